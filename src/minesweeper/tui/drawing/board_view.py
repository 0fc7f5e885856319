"""The board on the screen: the `N| |x|` drawing, scrolled to the cursor."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from minesweeper.formats.drawing import column_labels, label_width
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import Box, Geometry, TileSize, extent, label_lines
from minesweeper.tui.drawing.tiles import Tile, cells_of
from minesweeper.tui.drawing.viewport import scrolled

Look = Callable[[int], Tile]  # of the square at an index

_column_labels = lru_cache(maxsize=4)(column_labels)


def fit_board(
    before: Geometry, box: Box, size: TileSize, wanted: Sequence[int], bare: bool = False
) -> Geometry:
    """Scrolled from where it was to show the wanted squares. The later, the more wanted."""
    grid, margin = before.grid, label_width(before.grid.rows)
    # With another size of tile, it is centred again.
    rows, columns = (before.rows, before.columns) if size == before.size else (range(0), range(0))
    height, width = extent(grid, size)
    # A board that scrolls gives up a line or a column on each side for the arrows.
    tall, wide = height > box.height and not bare, width > box.width
    *others, (row, column) = map(grid.square, wanted)
    lines = box.height if bare else box.height - label_lines(grid, size) - (2 if tall else 0)
    rows = scrolled(rows, grid.rows, lines // size.height, row, [square[0] for square in others])
    room = (box.width - margin - 1 - (4 if wide else 0)) // size.width
    columns = scrolled(columns, grid.columns, room, column, [square[1] for square in others])
    left = box.left + (box.width - margin - len(columns) * size.width - 1) // 2
    top = box.top + 1 if tall else box.top
    return Geometry(grid, size, top, left + margin, rows, columns, bare)


def draw_board(frame: Frame, geometry: Geometry, look: Look, cursor: int | None) -> None:
    for row in geometry.rows:
        _draw_row(frame, geometry, row, look, cursor)
    _draw_labels(frame, geometry, cursor)
    _draw_arrows(frame, geometry)


def _draw_row(frame: Frame, geometry: Geometry, row: int, look: Look, cursor: int | None) -> None:
    first = row * geometry.grid.columns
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


def _draw_labels(frame: Frame, geometry: Geometry, cursor: int | None) -> None:
    margin = label_width(geometry.grid.rows)
    rows, columns, left = geometry.rows, geometry.columns, geometry.left - margin
    lit_row, lit_column = (-1, -1) if cursor is None else geometry.grid.square(cursor)
    for row in rows:
        role = "lit label" if row == lit_row else "label"
        frame.put(geometry.y_of(row), left, f"{row:>{margin}}", role)
    if geometry.bare:
        return
    lines = _column_labels(geometry.grid.columns, geometry.size.face)
    for y, labels in enumerate(lines, geometry.y_of(rows.stop)):
        corner, bar = "_|" if labels is lines[-1] else "  "
        text = f"{corner:>{margin}}{bar}{bar.join(labels[columns.start : columns.stop])}{bar}"
        frame.put(y, left, text, "label")
    if lit_column in columns:  # the units alone: the tens would cost every move more bytes
        frame.put(y, geometry.x_of(lit_column) + 1, lines[-1][lit_column], "lit label")


def _draw_arrows(frame: Frame, geometry: Geometry) -> None:
    grid = geometry.grid
    rows, columns, right = geometry.rows, geometry.columns, geometry.x_of(geometry.columns.stop)
    for y in map(geometry.y_of, rows):
        if columns.start:
            frame.put(y, geometry.left - label_width(grid.rows) - 2, "<", "key", "scroll_left")
        if columns.stop < grid.columns:
            frame.put(y, right + 2, ">", "key", "scroll_right")
    if geometry.bare:
        return
    length = right - geometry.left + 1
    arrows = "   ".join("^" * max(length // 4, 1)).center(length)
    if rows.start:
        frame.put(geometry.top - 1, geometry.left, arrows, "key", "scroll_up")
    if rows.stop < grid.rows:
        y = geometry.y_of(rows.stop) + label_lines(grid, geometry.size)
        frame.put(y, geometry.left, arrows.replace("^", "v"), "key", "scroll_down")
