"""What a player may know. The solver is given this and never a game, so it cannot cheat."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.rules.grid import Grid, grid_under

CLUES = "012345678"


class Position(NamedTuple):
    grid: Grid
    marks: str  # one character a square: its clue, or '-' where it is not revealed
    mines: int


def position_of(rows: Sequence[str], mines: int) -> Position:
    """Build a position from strings of digits, '-' and 'F', or raise ValueError with the cause."""
    if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
        raise ValueError("rows must be a list of strings, one for each row")
    if type(mines) is not int:
        raise ValueError(f"mines must be a whole number, not {mines!a}")
    grid = grid_under(rows, "-F" + CLUES)
    return Position(grid, "".join(rows).replace("F", "-"), mines)  # a flag may be wrong
