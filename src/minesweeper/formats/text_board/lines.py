"""A board's text cut into lines and cells, each with its place for a message."""

import re
from typing import NamedTuple

from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.rules.grid import MAX_SIDE

BLANKS = " \t\u00a0"
SEVERAL_BOARDS = "more than one board starts here; keep one in a file"

_WORD = re.compile(r"[^\W\d_]{3,}")
_DELIMITER = re.compile(r"[,;\t]")


class Unreadable(Exception):
    """A text is no board, or not in the form that was tried. Lines and columns count from 1."""

    def __init__(self, cause: str, line: int = 0, column: int = 1) -> None:
        self.cause, self.line, self.column = cause, line, column


class Line(NamedTuple):
    number: int
    text: str


class Cell(NamedTuple):
    line: int
    column: int
    text: str


Table = list[list[Cell]]


def is_title(text: str) -> bool:
    """Squares, even with one mistyped, are no word: a damaged row must not pass for a title."""
    words = _WORD.findall(text.lower())
    has_word = any(word.strip("xfh") and len(word.replace("x", "")) > 1 for word in words)
    return has_word and not looks_like_id(text.strip())


def split_cells(line: Line) -> list[Cell]:
    """Cut at commas, semicolons or tabs; failing those, at spaces."""
    indent = len(line.text) - len(line.text.lstrip(BLANKS))
    content = line.text.strip(BLANKS)
    # Tabs beside a comma or a semicolon are padding.
    separator = re.compile("[,;]" if re.search("[,;]", content) else "\t")
    if not _DELIMITER.search(content):
        separator = re.compile(f"[{BLANKS}]+")
    cells = cut(Line(line.number, content), separator)
    return [Cell(line.number, cell.column + indent, _unquote(cell.text)) for cell in cells]


def cut(line: Line, separator: re.Pattern[str]) -> list[Cell]:
    cells = []
    start = 0
    # Twice the widest row leaves room for padding, and still shows a row to be too wide.
    for piece in separator.split(line.text, 2 * MAX_SIDE + 2):
        start = line.text.index(piece, start) if piece else start
        blanks = len(piece) - len(piece.lstrip(BLANKS))
        cells.append(Cell(line.number, start + blanks + 1, piece.strip(BLANKS)))
        start += len(piece) + 1
    return cells


def spread(cells: list[Cell]) -> list[Cell]:
    """A row without separators has one square a character."""
    if len(cells) != 1 or not cells[0].text:
        return cells
    line, column, text = cells[0]
    return [Cell(line, column + offset, char) for offset, char in enumerate(text[: MAX_SIDE + 1])]


def without_padding(lines: list[Line]) -> tuple[Table, bool]:
    """The cells, and whether a spreadsheet's empty columns were dropped from around them."""
    table = [split_cells(line) for line in lines]
    indent = min(next((n for n, cell in enumerate(row) if cell.text), 0) for row in table)
    padded = indent > 0 or any(not row[-1].text for row in table)
    padded = padded or all(_is_padded_with_tabs(line.text) for line in lines)
    for row in table:
        while len(row) > indent + 1 and not row[-1].text:
            row.pop()
    return [row[indent:] or row for row in table], padded


def _is_padded_with_tabs(text: str) -> bool:
    return "\t" in text.strip(BLANKS) and "\t" in (text[0], text[-1])


def _unquote(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
