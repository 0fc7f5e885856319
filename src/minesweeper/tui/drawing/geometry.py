"""Where tiles are. The one geometry says both where a tile is drawn and what a click hits."""

from typing import NamedTuple

from minesweeper.formats.drawing import label_width
from minesweeper.rules.grid import Grid


class TileSize(NamedTuple):
    """In cells. A tile is its bar and what follows it, and when large the line below too."""

    height: int
    width: int

    @property
    def face(self) -> int:
        return self.width - 1


SMALL, LARGE = TileSize(1, 2), TileSize(2, 4)
WIDE = TileSize(1, 3)  # small, with a bar between odds where no colour can part them


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def right(self) -> int:
        return self.left + self.width


class Geometry(NamedTuple):
    grid: Grid
    size: TileSize
    top: int  # of the first tile in view
    left: int
    rows: range  # in view
    columns: range
    bare: bool = False  # without column labels, and the arrows above and below

    def y_of(self, row: int) -> int:
        return self.top + (row - self.rows.start) * self.size.height

    def x_of(self, column: int) -> int:
        return self.left + (column - self.columns.start) * self.size.width

    def shows(self, index: int) -> bool:
        row, column = self.grid.square(index)
        return row in self.rows and column in self.columns

    def square_at(self, y: int, x: int) -> int | None:
        row = self.rows.start + (y - self.top) // self.size.height
        column = self.columns.start + (x - self.left) // self.size.width
        return self.grid.index(row, column) if row in self.rows and column in self.columns else None


def unplaced(grid: Grid) -> Geometry:
    """That of a board which has not been drawn yet."""
    return Geometry(grid, SMALL, 0, 0, range(0), range(0))


def label_lines(grid: Grid, size: TileSize) -> int:
    """Under the board. Small tiles have their tens above their units."""
    digits = label_width(grid.columns)
    return digits if digits > size.face else 1


def extent(grid: Grid, size: TileSize) -> tuple[int, int]:
    """The height and width of the whole drawing, with its labels and its closing bar."""
    height = grid.rows * size.height + label_lines(grid, size)
    return height, label_width(grid.rows) + grid.columns * size.width + 1
