"""The size line that other programs write above a board."""

import re
from typing import NamedTuple

from minesweeper.formats.text_board.lines import BLANKS, Line

_NUMBER = "([0-9]{1,5})"
_BETWEEN = r"(?: ?[xX\u00d7] ?|[ \t,;]+)"
_SIZE = re.compile(f"{_NUMBER}(?:{_BETWEEN}{_NUMBER})?(?:{_BETWEEN}{_NUMBER})?")
_LONGEST = 40


class Size(NamedTuple):
    sides: tuple[int, int]  # either way round
    mines: int | None
    plain: bool  # two numbers: one or three are as likely a damaged row

    def __str__(self) -> str:
        return f"{self.sides[0]} by {self.sides[1]}"

    def fits(self, rows: list[str]) -> bool:
        """A position shows no mines to count."""
        mines = "".join(rows).count("x")
        counted = self.mines is None or mines in (self.mines, 0)
        return counted and sorted(self.sides) == sorted((len(rows), len(rows[0])))


def size_of(line: Line) -> Size | None:
    match _numbers(line):
        case [side] if side:
            return Size((side, side), None, plain=False)
        case [first, second] if first and second:
            return Size((first, second), None, plain=True)
        case [first, second, mines] if first and second:
            return Size((first, second), mines, plain=False)
    return None


def is_closing(line: Line) -> bool:
    return _numbers(line) == [0, 0]


def next_board(size: Size, body: list[Line]) -> Line | None:
    """The line under a board of this size, if more than a closing line is there."""
    for rows in size.sides:
        # A list of the mines' places has two numbers on every line.
        has_more = len(body) > rows + 1 and len(_numbers(body[rows - 1])) != 2
        if has_more and len(_numbers(body[rows])) == (2 if size.mines is None else 3):
            return body[rows]
    return None


def _numbers(line: Line) -> list[int]:
    text = line.text.strip(BLANKS + ",;").replace('"', "")
    found = _SIZE.fullmatch(text) if len(text) <= _LONGEST else None
    return [int(number) for number in found.groups() if number] if found else []
