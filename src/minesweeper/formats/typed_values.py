"""What players type: a size, a number of mines, a square. ValueError names the allowed range."""

from minesweeper.formats.text import narrowed, whole_number
from minesweeper.rules.grid import MAX_SIDE, Grid, Square


def parse_size(text: str) -> tuple[int, int]:
    """'12' is a square board; '16x30' is rows by columns."""
    sides = [whole_number(side) or 0 for side in narrowed(text).lower().split("x")]
    if len(sides) > 2 or not all(1 <= side <= MAX_SIDE for side in sides):
        raise ValueError(f"must be 1 to {MAX_SIDE}, like 12 or 16x30")
    return sides[0], sides[-1]


def parse_mines(text: str, rows: int, columns: int) -> int:
    mines = whole_number(text)
    if mines is None or not 0 <= mines < rows * columns:
        raise ValueError(f"must be 0 to {rows * columns - 1} on {rows}x{columns}")
    return mines


def parse_square(text: str, grid: Grid) -> Square:
    """A row and a column, with a space or a comma between."""
    numbers = [whole_number(word) for word in narrowed(text).replace(",", " ").split()]
    match numbers:
        case [int(row), int(column)] if 0 <= row < grid.rows and 0 <= column < grid.columns:
            return row, column
    raise ValueError(
        f"needs a row from 0 to {grid.rows - 1} and a column from 0 to {grid.columns - 1}"
    )
