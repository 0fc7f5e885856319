"""Mines as other programs pack them: one bit a square, or a list of places."""

from collections.abc import Iterable

from minesweeper.rules.grid import Grid, Square
from minesweeper.rules.layout import Layout


def layout_with(grid: Grid, mines: Iterable[Square]) -> Layout:
    """Raises ValueError."""
    indexes: set[int] = set()
    for row, column in mines:
        if not (0 <= row < grid.rows and 0 <= column < grid.columns):
            size = f"{grid.rows}x{grid.columns}"
            raise ValueError(f"the mine at row {row}, column {column} is off the {size} board")
        if (index := grid.index(row, column)) in indexes:
            raise ValueError(f"the mine at {grid.name(index)} is listed twice")
        indexes.add(index)
    return Layout(grid, indexes)


def unpack(grid: Grid, groups: Iterable[int], width: int = 8) -> Layout:
    """From numbers of `width` bits each, row by row and high bit first. Padding is ignored."""
    bits = "".join(f"{group:0{width}b}" for group in groups)[: grid.size]
    return Layout(grid, [index for index, bit in enumerate(bits) if bit == "1"])


def pack(layout: Layout, width: int = 8) -> list[int]:
    bits = "".join("1" if index in layout.mines else "0" for index in range(layout.grid.size))
    starts = range(0, len(bits), width)
    return [int(bits[start : start + width].ljust(width, "0"), 2) for start in starts]
