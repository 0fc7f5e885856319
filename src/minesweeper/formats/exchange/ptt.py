"""Board links of the PTT ZiNi calculator and LlamaSweeper, such as `b=55&m=200gg`."""

from minesweeper.formats.exchange.bitmap import pack, unpack
from minesweeper.formats.text import quoted
from minesweeper.rules.grid import grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.words import plural

_SITE = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_MAX_SIDE = 100
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5


def parse_ptt(size: str, mines: str | None) -> Layout:
    """From the values of `b` and `m`; a board with no mines has no `m`. Raises ValueError."""
    grid = grid_of(*_parse_size(size))
    if mines is None:
        return Layout(grid, [])
    if stray := mines.lower().lstrip(_DIGITS):
        raise ValueError(f"{quoted(stray[0])} does not belong in its mines")
    if len(mines) != (expected := (grid.size + _BITS - 1) // _BITS):
        digits = plural(len(mines), "digit")
        raise ValueError(f"it has {digits} of mines, and its size needs {expected}")
    return unpack(grid, map(_DIGITS.index, mines.lower()), _BITS)


def ptt_link(layout: Layout) -> str:
    """Raises ValueError if the board is too large."""
    rows, columns = layout.grid.rows, layout.grid.columns
    if max(rows, columns) > _MAX_SIDE:
        raise ValueError(f"a link holds at most {_MAX_SIDE} rows and columns")
    # The height may be one digit longer than the width, but not two.
    width = str(columns).zfill(len(str(rows)) - 1)
    size = width + str(rows).zfill(len(width))
    size = next((level for level, sides in _LEVELS.items() if sides == (rows, columns)), size)
    mines = "".join(_DIGITS[group] for group in pack(layout, _BITS))
    return f"{_SITE}?b={size}&m={mines}" if layout.mines else f"{_SITE}?b={size}"


def _parse_size(text: str) -> tuple[int, int]:
    if text in _LEVELS:
        return _LEVELS[text]
    if text.isascii() and text.isdigit() and 2 <= len(text) <= 6:
        # The site writes 5 by 100 as 5100, which its own rule reads as 51 by 0.
        middle = 1 if text[1:] == str(_MAX_SIDE) else len(text) // 2
        columns, rows = int(text[:middle]), int(text[middle:])
        if 1 <= rows <= _MAX_SIDE and 1 <= columns <= _MAX_SIDE:
            return rows, columns
    raise ValueError(f"{quoted(text)} is not a size of 1 to {_MAX_SIDE} rows and columns")
