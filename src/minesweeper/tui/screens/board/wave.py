"""The wave that crosses the board at an ending."""

from minesweeper.tui.drawing.board import Geometry

WAVE_SECONDS = 0.7
FRAME_SECONDS = 0.03

_WIDTH = 2.5  # squares


def wave_squares(geometry: Geometry, centre: int, seconds: float) -> list[int]:
    """The squares in view that the ring from `centre` is passing after so long."""
    grid, rows, columns = geometry.grid, geometry.rows, geometry.columns
    in_view = [row * grid.columns + column for row in rows for column in columns]
    reach = {square: grid.distance(square, centre) ** 0.5 for square in in_view}
    radius = seconds / WAVE_SECONDS * (max(reach.values(), default=0) + _WIDTH)
    return [square for square in in_view if 0 < radius - reach[square] <= _WIDTH]
