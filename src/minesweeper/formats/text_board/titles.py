"""Telling the titles above a board from its rows. A row with a typo must not pass for one."""

import re

from minesweeper.formats.board import Purpose
from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.formats.text_board.lines import GARBLED
from minesweeper.formats.text_board.marks import BOARD_MARKS, POSITION_MARKS

_WORD = re.compile(r"[^\W\d_]{3,}")
_CAPITALISED = re.compile("[A-WYZ][a-z]{2}")
_ROW = re.compile(r"\s*[-.*xX0-8|_][-.*xX0-8|\s]+")


def has_word(text: str) -> bool:
    """Three letters or more, two of them not x. A run of flags and hidden squares is no word."""
    if not _ROW.fullmatch(text.replace(GARBLED, "")):
        text = text.replace(GARBLED, "e")  # it was a letter with an accent
    words = _WORD.findall(text.lower())
    found = any(word.strip("xfh") and len(word.replace("x", "")) > 1 for word in words)
    return found and not looks_like_id(text.strip())


def is_mistyped_row(text: str, width: int, purpose: Purpose) -> bool:
    """Whether a line with a word in it is still likelier to be a row of a board this wide."""
    text = text.strip()
    if purpose is Purpose.POSITION and POSITION_MARKS.issuperset(text):
        return True
    strays = [char.lower() for char in text if char not in BOARD_MARKS]
    kinds, has_marks = len(set(strays)), len(strays) < len(text)
    is_near = abs(len(text) - width) <= 1
    if kinds <= 1:
        return is_near or has_marks
    if _CAPITALISED.search(text):
        return False
    mostly_squares = sum(char in "-.*xX" for char in text) > len(strays)
    return (is_near and has_marks and kinds == 2) or (len(text) == width and mostly_squares)


def resembles_row(text: str, width: int) -> bool:
    """Such a title is worth a note."""
    word, *more = text.split()
    return not more and len(word) == width and not BOARD_MARKS.isdisjoint(word)
