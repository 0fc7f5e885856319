"""MBF, the board of Minesweeper X and Arbiter: a size, a count, and each mine's column and row."""

from minesweeper.formats.exchange.bitmap import layout_with
from minesweeper.rules.grid import checked_grid
from minesweeper.rules.layout import Layout
from minesweeper.rules.words import plural

_HEADER = 4


def expected_length(data: bytes) -> int:
    return _HEADER + 2 * int.from_bytes(data[2:_HEADER], "big")


def is_mbf(data: bytes) -> bool:
    """It has no signature, so only reading all of it tells."""
    try:
        parse_mbf(data)
    except ValueError:
        return False
    return True


def parse_mbf(data: bytes) -> Layout:
    """Raises ValueError."""
    if len(data) != (expected := expected_length(data)):
        length = plural(len(data), "byte")
        raise ValueError(f"it has {length}, and its count of mines needs {expected}")
    columns, rows = data[_HEADER::2], data[_HEADER + 1 :: 2]
    return layout_with(checked_grid(data[1], data[0]), zip(rows, columns))


def mbf_bytes(layout: Layout) -> bytes:
    grid = layout.grid
    data = bytearray([grid.columns, grid.rows]) + len(layout.mines).to_bytes(2, "big")
    for row, column in map(grid.square, sorted(layout.mines)):
        data += bytes([column, row])
    return bytes(data)
