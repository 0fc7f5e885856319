"""A board's text cut into lines and cells, and what a reader makes of them."""

import re
from functools import cached_property
from typing import NamedTuple

from minesweeper.formats.board import Purpose
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.words import plural

BLANKS = " \t\u00a0"
GARBLED = "\ufffd"  # stands for a byte that is not UTF-8, as Windows-1252 has them
SEVERAL_BOARDS = "more than one board starts here; keep one in a file"

_MOST_LINES = MAX_SIDE + 10  # enough to show that a board is too tall, or that another follows


class Unreadable(Exception):
    """A text is no board, or not in the form that was tried. Lines and columns count from 1."""

    def __init__(self, cause: str, line: int = 0, column: int = 1) -> None:
        self.cause, self.line, self.column = cause, line, column


class TextLine(NamedTuple):
    number: int
    text: str


class TextCell(NamedTuple):
    line: int
    column: int
    text: str


CellTable = list[list[TextCell]]


class Block:
    """The part of a file that may be a board. `start` is the number of its first line."""

    def __init__(self, texts: list[str], start: int, purpose: Purpose) -> None:
        self.texts, self.start, self.purpose = texts, start, purpose
        self.lines: list[TextLine] = []  # those with something on them
        for number, text in enumerate(texts, start):
            if text and len(self.lines) < _MOST_LINES and not is_blank(text):
                self.lines.append(TextLine(number, text))

    @cached_property
    def cells(self) -> CellTable:
        return [split_cells(line) for line in self.lines]

    def part(self, first: int, end: int | None = None) -> "Block":
        """From one line's number up to another's."""
        stop = None if end is None else end - self.start
        return Block(self.texts[first - self.start : stop], first, self.purpose)


class Reading(NamedTuple):
    rows: list[str]  # in the text's own marks
    notes: tuple[str, ...] = ()  # the judgements that it rests on
    sure: bool = True  # if not, it gives way to a plain form
    total: int | None = None  # of mines, where a position brings it

    def noting(self, note: str) -> "Reading":
        return self._replace(notes=(*self.notes, note))

    @property
    def size(self) -> str:
        return f"{plural(len(self.rows), 'row')} of {len(self.rows[0])}"


def is_blank(text: str) -> bool:
    """A spreadsheet saves an empty row as its separators."""
    return not text.strip(BLANKS + ',;"')


def split_cells(line: TextLine) -> list[TextCell]:
    """Cut at commas or semicolons; failing those, at tabs; failing those, at spaces."""
    indent = len(line.text) - len(line.text.lstrip(BLANKS))
    content = line.text.strip(BLANKS)
    separator = next((each for each in ("[,;]", "\t") if re.search(each, content)), f"[{BLANKS}]+")
    cells = cut(TextLine(line.number, content), separator)
    return [TextCell(line.number, cell.column + indent, _unquote(cell.text)) for cell in cells]


def cut(line: TextLine, separator: str) -> list[TextCell]:
    cells = []
    start = 0
    # Twice the widest row leaves room for padding, and still shows a row to be too wide.
    for piece in re.split(separator, line.text, maxsplit=2 * MAX_SIDE + 2):
        start = line.text.index(piece, start) if piece else start
        blanks = len(piece) - len(piece.lstrip(BLANKS))
        cells.append(TextCell(line.number, start + blanks + 1, piece.strip(BLANKS)))
        start += len(piece) + 1
    return cells


def spread(cells: list[TextCell]) -> list[TextCell]:
    """A row without separators has one square a character."""
    if len(cells) != 1 or not cells[0].text:
        return cells
    line, column, text = cells[0]
    return [TextCell(line, place, char) for place, char in enumerate(text[: MAX_SIDE + 1], column)]


def _unquote(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
