"""What a player may know. The solver is given this and never a game, so it cannot cheat."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.rules.grid import MAX_SIDE, Grid, grid_of

CLUES = "012345678"


class Position(NamedTuple):
    grid: Grid
    marks: str  # one character a square: its clue, or '-' where it is not revealed
    mines: int


def position_of(rows: Sequence[str], mines: int) -> Position:
    """Build a position from strings of digits and '-', or raise ValueError with the cause."""
    if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
        raise ValueError("rows must be a list of strings, one for each row")
    if not (1 <= len(rows) <= MAX_SIDE and 1 <= len(rows[0]) <= MAX_SIDE):
        raise ValueError(f"a position has 1 to {MAX_SIDE} rows and columns")
    if type(mines) is not int:
        raise ValueError(f"mines must be a whole number, not {mines!a}")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} squares, but row 0 has {len(rows[0])}")
        if stray := row.lstrip(CLUES + "-"):
            column = len(row) - len(stray)
            raise ValueError(f"row {number}, column {column} is {stray[0]!a}, not 0 to 8 or '-'")
    return Position(grid_of(len(rows), len(rows[0])), "".join(rows), mines)
