"""Telling the titles above a board from its rows. A row with a typo must not pass for one."""

import re

from minesweeper.formats.board import Purpose
from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.formats.text_board.lines import GARBLED, TextLine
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
    for row in re.findall(rf"(?<![^\s:=])(?:[-.*xX0-8][ ,;]?){{{width}}}(?![-.*\w])", text):
        if re.search("[xX*].*[-.]|[-.].*[xX*]", row):
            return True  # with a remark beside it
    if _CAPITALISED.search(text) or not text.strip(GARBLED):
        return False
    if purpose is Purpose.POSITION and len(text) == width:
        return len(set(text) - POSITION_MARKS) <= 1
    strays = [char.lower() for char in text if char not in BOARD_MARKS]
    kinds, has_marks = len(set(strays)), len(strays) < len(text)
    if len(text) == width:
        return kinds <= 1 + has_marks or sum(char in "-.*xX" for char in text) > len(strays)
    return has_marks and kinds <= (2 if abs(len(text) - width) == 1 else 1)


def title_doubt(title: TextLine, rows: list[str], purpose: Purpose) -> str:
    """A note, where the last title could be a row, or the first row its underline."""
    text = title.text.strip()
    if len(text) == len(rows[0]) and set(rows[0]) in ({"-"}, {"*"}):
        return f"line {title.number} is a title, and what is under it is a row and no underline"
    has_marks = purpose is Purpose.POSITION or not BOARD_MARKS.isdisjoint(text)
    is_like_row = len(text) == len(rows[0]) and has_marks and " " not in text
    return (
        f"line {title.number} is a title"
        if is_like_row or "-" * len(rows[0]) == text.split()[0]
        else ""
    )
