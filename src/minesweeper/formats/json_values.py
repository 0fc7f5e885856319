"""The values in a game's JSON, each checked. ValueError says which is wrong, and why."""

from typing import Any

from minesweeper.rules.grid import Grid, Square
from minesweeper.rules.record import MOST_SECONDS

Fields = dict[str, Any]


def optional_field(fields: Fields, name: str, usual: object) -> Any:
    value = fields.get(name)
    if value is None:
        return usual
    if type(value) is not type(usual):
        kinds = {bool: "true or false", int: "a whole number", str: "a string", list: "a list"}
        raise ValueError(f'"{name}" must be {kinds.get(type(usual), "an object")}')
    return value


def checked_square(value: object, grid: Grid, what: str) -> Square:
    row, column = value if isinstance(value, (list, tuple)) and len(value) == 2 else (None, None)
    if type(row) is not int or type(column) is not int:
        raise ValueError(f"{what} needs a row and a column as whole numbers")
    if not (0 <= row < grid.rows and 0 <= column < grid.columns):
        raise ValueError(f"{what} is off the {grid.rows}x{grid.columns} board")
    return row, column


def checked_seconds(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise ValueError(f"{what} must be a number of seconds")
    if not 0 <= value <= MOST_SECONDS:
        raise ValueError(f"{what} must be from 0 to {MOST_SECONDS:.0f} seconds")
    return float(value)
