"""Turning and mirroring a board."""

from itertools import product
from typing import NamedTuple

from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import Layout


class Turn(NamedTuple):
    grid: Grid
    flip_rows: bool
    flip_columns: bool
    swap: bool  # rows for columns

    def square(self, index: int) -> int:
        grid = self.grid
        row, column = grid.square(index)
        if self.flip_rows:
            row = grid.rows - 1 - row
        if self.flip_columns:
            column = grid.columns - 1 - column
        return grid.index(column, row) if self.swap else grid.index(row, column)

    def layout(self, layout: Layout) -> Layout:
        mines, revealed = map(self.square, layout.mines), map(self.square, layout.revealed)
        return Layout(self.grid, mines, revealed=revealed)


def turns_of(grid: Grid) -> list[Turn]:
    """All that keep the grid's shape, so that it fits the screen as it did. The first is none."""
    swaps = (False, True) if grid.rows == grid.columns else (False,)
    return [Turn(grid, *choice) for choice in product((False, True), (False, True), swaps)]
