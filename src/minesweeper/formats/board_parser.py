"""Reading a board as people really save it. What is ambiguous is an error, never a guess."""

import re
from typing import NamedTuple

from minesweeper.formats.board import Board, BoardError, board_error
from minesweeper.formats.tatham import looks_like_id, parse_id
from minesweeper.formats.text import decode, quoted, split_lines
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.position import CLUES
from minesweeper.rules.words import plural

MAX_BYTES = 1_000_000

_MARKS = {"x": "x", "X": "x", "*": "x", "-": "-", ".": "-"} | {clue: clue for clue in CLUES}
_HIDDEN_MARKS = dict.fromkeys("Ff?!$_#", "-")  # how other games show squares that are not clues
_LONG_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_BLANKS = " \t\u00a0"

_WORD = re.compile(r"[^\W\d_]{3,}")
_DELIMITER = re.compile(r"[,;\t]")
_DRAWN_ROW = re.compile(r"\s*([0-9]{1,9}|_|)\s*\|")


class _Line(NamedTuple):
    number: int
    text: str


class _Cell(NamedTuple):
    column: int  # in its line, from 1
    text: str


def parse_board(data: bytes, name: str, any_hidden: bool = False) -> Board:
    """Raises BoardError. With `any_hidden`, flags and the like are taken for hidden squares."""
    if len(data) > MAX_BYTES:
        raise board_error(name, "larger than 1 MB, which is too large for a board")
    return _Parser(name, any_hidden).parse(decode(data))


class _Parser:
    def __init__(self, name: str, any_hidden: bool) -> None:
        self.name = name
        self.marks = _MARKS | _HIDDEN_MARKS if any_hidden else _MARKS

    def parse(self, text: str) -> Board:
        lines = self._board_lines(text)
        first = lines[0]
        if looks_like_id(game_id := first.text.strip()):
            if len(lines) > 1:
                raise self._error("nothing may follow a game ID", lines[1])
            return parse_id(game_id, self.name, first.number)
        if _DRAWN_ROW.match(first.text):
            return Board(self.name, self._drawn_rows(lines))
        return Board(self.name, self._rows(lines, self._listed_cells(lines)))

    def _board_lines(self, text: str) -> list[_Line]:
        """The lines that are left without the blank ones and the title."""
        lines: list[_Line] = []
        # Old DOS tools end a file with Ctrl-Z.
        for number, content in enumerate(split_lines(text.removesuffix("\x1a")), 1):
            line = _Line(number, content)
            if "\0" in content:
                raise self._error("this is a binary file, not text", line, content.index("\0") + 1)
            if content.strip(_BLANKS + ',;"') and (lines or not _is_title(content)):
                lines.append(line)
            if len(lines) > MAX_SIDE + 3:  # a drawing has up to three lines of labels
                raise self._error(f"more than {MAX_SIDE} rows", lines[MAX_SIDE])
        if not lines:
            cause = (
                "no board here: a line with a word in it is taken for a title"
                if text.strip()
                else "the file is empty"
            )
            raise board_error(self.name, cause, 1)
        return lines

    def _listed_cells(self, lines: list[_Line]) -> list[list[_Cell]]:
        table = [_split(line.text) for line in lines]
        # A spreadsheet pads with empty columns. An empty cell elsewhere is an error.
        indent = min(next((n for n, cell in enumerate(row) if cell.text), 0) for row in table)
        for row in table:
            while row and not row[-1].text:
                row.pop()
        return [_spread(row[indent:]) for row in table]

    def _drawn_rows(self, lines: list[_Line]) -> list[str]:
        table: list[list[_Cell]] = []
        labels: list[_Line] = []
        for line in lines:
            start = _DRAWN_ROW.match(line.text)
            if not start or not line.text.rstrip().endswith("|"):
                raise self._error("a line of a drawing must look like 0| |x|", line)
            if not start[1].isdigit():
                labels.append(line)
            elif labels or int(start[1]) != len(table):
                raise self._error(f"row {start[1]} is where row {len(table)} should be", line)
            else:
                cells = _cut(line.text, re.compile(r"\|"))[1:-1]
                table.append([cell._replace(text=cell.text or "-") for cell in cells])
        if not table:
            raise self._error("the drawing has labels but no rows", lines[0])
        rows = self._rows(lines, table)
        for line in labels:
            if (count := line.text.count("|") - 1) != len(rows[0]):
                cause = f"{plural(count, 'label')} for {plural(len(rows[0]), 'column')}"
                raise self._error(cause, line)
        return rows

    def _rows(self, lines: list[_Line], table: list[list[_Cell]]) -> list[str]:
        if len(table) > MAX_SIDE:
            raise self._error(f"more than {MAX_SIDE} rows", lines[MAX_SIDE])
        rows: list[str] = []
        for line, cells in zip(lines, table):
            row = "".join(self._mark(line, cell) for cell in cells[: MAX_SIDE + 1])
            if len(row) > MAX_SIDE:
                raise self._error(f"more than {MAX_SIDE} columns", line, cells[MAX_SIDE].column)
            if not row:
                raise self._error("this row has no squares", line)
            if rows and len(row) != (width := len(rows[0])):
                column = cells[width].column if len(row) > width else cells[-1].column + 1
                cause = f"this row has {plural(len(row), 'square')}, but the first has {width}"
                raise self._error(cause, line, column)
            rows.append(row)
        return rows

    def _mark(self, line: _Line, cell: _Cell) -> str:
        if cell.text in self.marks:
            return self.marks[cell.text]
        if not cell.text:
            cause = "an empty square; write '-' for a square with no mine"
        elif any(dash in cell.text for dash in _LONG_DASHES):
            cause = "a long dash, which a word processor makes of '-' or '--'; retype it as hyphens"
        elif _is_title(line.text):
            cause = "words are allowed only in a title above the board"
        elif len(cell.text) > 1 and all(char in self.marks for char in cell.text):
            cause = f"{quoted(cell.text, 12)} is not one square; separate all squares or none"
        else:
            cause = f"{quoted(cell.text)} is not a square; use x, - or 0 to 8"
            if cell.text in ("F", "f", "?"):
                cause += " ('odds --mines N' takes it for hidden)"
        raise self._error(cause, line, cell.column)

    def _error(self, cause: str, line: _Line, column: int = 1) -> BoardError:
        return board_error(self.name, cause, line.number, column)


def _is_title(text: str) -> bool:
    """Mines or flags, even with one mistyped, are no word: a damaged row must not pass for this."""
    words = _WORD.findall(text.lower())
    has_word = any(word.strip("xf") and len(word.replace("x", "")) > 1 for word in words)
    return has_word and not looks_like_id(text.strip())


def _split(text: str) -> list[_Cell]:
    """Cut at commas, semicolons or tabs; failing those, at spaces."""
    indent = len(text) - len(text.lstrip(_BLANKS))
    content = text.strip(_BLANKS)
    # Tabs beside a comma or a semicolon are padding.
    separator = re.compile("[,;]" if re.search("[,;]", content) else "\t")
    if not _DELIMITER.search(content):
        separator = re.compile(f"[{_BLANKS}]+")
    cells = _cut(content, separator)
    return [_Cell(cell.column + indent, _unquote(cell.text)) for cell in cells]


def _cut(text: str, separator: re.Pattern[str]) -> list[_Cell]:
    cells = []
    start = 0
    # Twice the widest row leaves room for padding, and still shows a row to be too wide.
    for piece in separator.split(text, 2 * MAX_SIDE + 2):
        start = text.index(piece, start) if piece else start
        blanks = len(piece) - len(piece.lstrip(_BLANKS))
        cells.append(_Cell(start + blanks + 1, piece.strip(_BLANKS)))
        start += len(piece) + 1
    return cells


def _unquote(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def _spread(cells: list[_Cell]) -> list[_Cell]:
    """A row without separators has one square a character."""
    if len(cells) != 1:
        return cells
    column, text = cells[0]
    return [_Cell(column + offset, char) for offset, char in enumerate(text[: MAX_SIDE + 1])]
