"""The board on the screen: the `N| |x|` drawing, scrolled to the cursor."""

from collections.abc import Callable, Collection
from functools import lru_cache

from minesweeper.formats.drawing import column_labels, label_width
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import SMALL, Box, Geometry, TileSize, extent, label_lines
from minesweeper.tui.drawing.tiles import Tile, cells_of
from minesweeper.tui.drawing.viewport import Window

Look = Callable[[int], Tile]  # of the square at an index

_column_labels = lru_cache(maxsize=4)(column_labels)


class BoardView:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.geometry = Geometry(grid, SMALL, 0, 0, range(0), range(0))  # as last drawn
        self._rows, self._columns = Window(), Window()

    @property
    def page(self) -> tuple[int, int]:
        """How many rows and columns are in view."""
        return len(self.geometry.rows), len(self.geometry.columns)

    def scroll(self, box: Box, size: TileSize, focus: int, others: Collection[int]) -> None:
        """Fit the board in the box, with the focus in view and, as far as they fit, the others."""
        grid, margin = self.grid, label_width(self.grid.rows)
        if size != self.geometry.size:
            self._rows, self._columns = Window(), Window()  # centre on the focus again
        height, width = extent(grid, size)
        # A board that scrolls gives up a line or a column on each side for the arrows.
        tall, wide = height > box.height, width > box.width
        row, column = grid.square(focus)
        squares = [grid.square(index) for index in others]
        room = (box.height - label_lines(grid, size) - (2 if tall else 0)) // size.height
        rows = self._rows.follow(grid.rows, room, row, [square[0] for square in squares])
        room = (box.width - margin - 1 - (4 if wide else 0)) // size.width
        columns = self._columns.follow(grid.columns, room, column, [s[1] for s in squares])
        left = box.left + (box.width - margin - len(columns) * size.width - 1) // 2
        top = box.top + 1 if tall else box.top
        self.geometry = Geometry(grid, size, top, left + margin, rows, columns)

    def draw(self, frame: Frame, look: Look, cursor: int | None) -> None:
        for row in self.geometry.rows:
            self._draw_row(frame, row, look, cursor)
        self._draw_labels(frame, cursor)
        self._draw_arrows(frame)

    def _draw_row(self, frame: Frame, row: int, look: Look, cursor: int | None) -> None:
        geometry, first = self.geometry, row * self.grid.columns
        size = geometry.size
        tiles = [
            cells_of(look(first + column), size, (row + column) % 2 == 1, first + column == cursor)
            for column in geometry.columns
        ]
        for line in range(size.height):
            chars: list[str] = []
            roles: list[str] = []
            for tile in tiles:
                chars += tile[line].chars
                roles += tile[line].roles
            chars.append(" " if line else "|")
            frame.put_cells(geometry.y_of(row) + line, geometry.left, chars, [*roles, "ground"])

    def _draw_labels(self, frame: Frame, cursor: int | None) -> None:
        geometry, margin = self.geometry, label_width(self.grid.rows)
        rows, columns, left = geometry.rows, geometry.columns, geometry.left - margin
        lit_row, lit_column = (-1, -1) if cursor is None else self.grid.square(cursor)
        for row in rows:
            role = "lit label" if row == lit_row else "label"
            frame.put(geometry.y_of(row), left, f"{row:>{margin}}", role)
        lines = _column_labels(self.grid.columns, geometry.size.face)
        for y, labels in enumerate(lines, geometry.y_of(rows.stop)):
            corner, bar = "_|" if labels is lines[-1] else "  "
            text = f"{corner:>{margin}}{bar}{bar.join(labels[columns.start : columns.stop])}{bar}"
            frame.put(y, left, text, "label")
        if lit_column in columns:  # the units alone: the tens would cost every move more bytes
            frame.put(y, geometry.x_of(lit_column) + 1, lines[-1][lit_column], "lit label")

    def _draw_arrows(self, frame: Frame) -> None:
        geometry, grid = self.geometry, self.grid
        rows, columns, right = geometry.rows, geometry.columns, geometry.x_of(geometry.columns.stop)
        for y in map(geometry.y_of, rows):
            if columns.start:
                frame.put(y, geometry.left - label_width(grid.rows) - 2, "<", "key", "scroll_left")
            if columns.stop < grid.columns:
                frame.put(y, right + 2, ">", "key", "scroll_right")
        length = right - geometry.left + 1
        arrows = "   ".join("^" * max(length // 4, 1)).center(length)
        if rows.start:
            frame.put(geometry.top - 1, geometry.left, arrows, "key", "scroll_up")
        if rows.stop < grid.rows:
            y = geometry.y_of(rows.stop) + label_lines(grid, geometry.size)
            frame.put(y, geometry.left, arrows.replace("^", "v"), "key", "scroll_down")
