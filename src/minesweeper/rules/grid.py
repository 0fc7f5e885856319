"""The shape of a board, and which squares touch which.

People name a square as (row, column). Inside, it is an index: row * columns + column.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

Square = tuple[int, int]

MAX_SIDE = 255


class Neighbours(dict[int, tuple[int, ...]]):
    """The indexes around each index, worked out on first use: a full table of 255x255 is slow."""

    def __init__(self, steps: list[tuple[int, ...]]) -> None:
        self._steps = steps

    def __missing__(self, index: int) -> tuple[int, ...]:
        self[index] = around = tuple([index + step for step in self._steps[index]])
        return around


class Grid:
    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns
        self.size = rows * columns
        # For each index, what to add to it to reach its neighbours.
        self.steps = [steps for down in _moves(rows) for steps in _row_steps(down, columns)]
        self.around = Neighbours(self.steps)

    def index(self, row: int, column: int) -> int:
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise IndexError(
                f"row {row}, column {column} is off the board: rows go from 0 to "
                f"{self.rows - 1} and columns from 0 to {self.columns - 1}"
            )
        return row * self.columns + column

    def square(self, index: int) -> Square:
        return divmod(index, self.columns)

    def name(self, index: int) -> str:
        row, column = self.square(index)
        return f"row {row}, column {column}"

    def distance(self, first: int, second: int) -> int:
        """The square of the straight-line distance, which is enough to find the nearest."""
        (row, column), (other_row, other_column) = self.square(first), self.square(second)
        return (row - other_row) ** 2 + (column - other_column) ** 2

    def rectangle(self, squares: Collection[int], margin: int = 0) -> frozenset[int]:
        """The least one that holds the squares, with a margin as far as the board goes."""
        rows, columns = zip(*map(self.square, squares))
        down = range(max(min(rows) - margin, 0), min(max(rows) + margin + 1, self.rows))
        across = range(max(min(columns) - margin, 0), min(max(columns) + margin + 1, self.columns))
        return frozenset(row * self.columns + column for row in down for column in across)

    @property
    def centre(self) -> int:
        return self.index(self.rows // 2, self.columns // 2)

    def split(self, marks: str) -> list[str]:
        """Cut one character a square into rows."""
        return [marks[start : start + self.columns] for start in range(0, self.size, self.columns)]


@lru_cache(maxsize=4)
def grid_of(rows: int, columns: int) -> Grid:
    """The shared grid of this shape, so that neighbours are worked out once."""
    return Grid(rows, columns)


def checked_grid(rows: int, columns: int) -> Grid:
    """Raises ValueError."""
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise ValueError(f"a board has 1 to {MAX_SIDE} rows and columns, not {rows}x{columns}")
    return grid_of(rows, columns)


def grid_under(rows: Sequence[Sequence[object]], marks: str) -> Grid:
    """The grid of these rows. Raises ValueError unless they are even, and of only these marks."""
    grid, allowed = checked_grid(len(rows), len(rows[0]) if rows else 0), set(marks)
    for number, row in enumerate(rows):
        if len(row) != grid.columns:
            raise ValueError(f"row {number} has {len(row)} squares, but row 0 has {grid.columns}")
        for column, mark in enumerate(row):
            if str(mark) not in allowed:
                raise ValueError(f"row {number}, column {column} is {mark!a}, not one of {marks}")
    return grid


def _moves(length: int) -> list[tuple[int, ...]]:
    """For each place along a side, the moves that stay on the board."""
    if length == 1:
        return [(0,)]
    return [(0, 1), *[(-1, 0, 1)] * (length - 2), (-1, 0)]


@lru_cache(maxsize=16)
def _row_steps(downs: tuple[int, ...], columns: int) -> list[tuple[int, ...]]:
    return [
        tuple(down * columns + right for down in downs for right in rights if down or right)
        for rights in _moves(columns)
    ]
