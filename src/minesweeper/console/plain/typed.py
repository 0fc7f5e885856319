"""Plain play's commands that read the board out and change nothing."""

import re

from minesweeper.console.plain.readings import Reader
from minesweeper.formats.answers import parse_square
from minesweeper.formats.text import whole_number
from minesweeper.rules.grid import Grid
from minesweeper.rules.words import plural

_CLUES_AT_ONCE = 8


class BadArguments(Exception):
    """A command's arguments make no sense. The message says what it needs."""


def square_from(text: str, grid: Grid, what: str, command: str = "") -> int:
    """It may be typed as it is spoken: row 4, column 4."""
    try:
        return grid.index(*parse_square(re.sub("(?i)row|column", " ", text), grid))
    except ValueError as error:
        example = f"{command} 0 0".strip()
        raise BadArguments(f"{what} {error}, like {example}.") from None


def read_row(reader: Reader, text: str, cursor: int) -> str:
    row, _ = reader.grid.square(cursor)
    return reader.row(_line_number(text, "row", reader.grid.rows) if text else row)


def read_column(reader: Reader, text: str, cursor: int) -> str:
    _, column = reader.grid.square(cursor)
    return reader.column(_line_number(text, "column", reader.grid.columns) if text else column)


def read_clues(reader: Reader, text: str, cursor: int) -> list[str]:
    """The nearest few, unless a number or `all` is asked for: a long list cannot be skimmed."""
    clues = reader.unfinished_clues(cursor)
    count = {"": _CLUES_AT_ONCE, "all": reader.grid.size}.get(text.lower(), whole_number(text))
    if count is None or count < 1:
        raise BadArguments("Clues takes a number or the word all, like clues 20.")
    if not clues:
        return ["No clue is unfinished." if reader.game.revealed() else "Nothing is revealed yet."]
    lines = [reader.clue(index) for index in clues[:count]]
    if len(clues) > count:
        lines.append(f"{plural(len(clues) - count, 'more clue')}: type clues all for every one.")
    return lines


def _line_number(text: str, noun: str, count: int) -> int:
    number = whole_number(text)
    if number is None or not 0 <= number < count:
        raise BadArguments(f"A {noun} is a number from 0 to {count - 1}, like {noun} 0.")
    return number
