"""The `N| |x|` board on the screen: where its tiles are, how each looks, and its labels.

The one geometry says both where a tile is drawn and what a click hits.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from minesweeper.formats.drawing import column_labels, label_width, odds_text, square_text
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.frame import HALF_BLOCK, RAISED, Box, Frame
from minesweeper.tui.drawing.themes import BAR_OF, BOLD, DARK, ODDS_SHADES, UNDER, UNDERLINED


class TileSize(NamedTuple):
    """In cells. A tile is its bar and what follows it, and when large the line below too."""

    height: int
    width: int

    @property
    def face(self) -> int:
        return self.width - 1


SMALL, LARGE = TileSize(1, 2), TileSize(2, 4)
WIDE = TileSize(1, 3)  # small, with a bar between odds where no colour can part them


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


def scrolled(
    before: range, length: int, room: int, cursor: int, others: Iterable[int] = ()
) -> range:
    """Scroll as little as shows the cursor and, as far as they fit, the others."""
    room = max(min(room, length), 1)
    first = before.start if before else cursor - room // 2
    for place in (*others, cursor):
        first = min(max(first, place - room + 1), place)
    first = min(max(first, 0), length - room)
    return range(first, first + room)


Tile = tuple[str, str]  # its mark and its role

BLANK_ZERO = "_"  # as a mark
ROLES = {"-": "hidden", "F": "flag", "x": "mine", "X": "exploded", "!": "wrong", "$": "bonus"}
ROLES |= {clue: clue for clue in "012345678"}

# These lie on the ground, with no face of their own.
_FLAT = frozenset([*"012345678", "finished", "faded clue"])
# The cursor takes these over whole. Any other colour means something, so the cursor frames it.
_PLAIN = _FLAT | {"hidden", "letter", "pressed", "faded hidden"}
# Small tiles alternate like a chessboard, so that neighbours stay apart.
_SHADES = {"hidden": ("light tile", "dark tile"), "faded hidden": ("faded light", "faded dark")}


class Cells(NamedTuple):
    chars: list[str]
    roles: list[str]


@cache
def cells_of(tile: Tile, size: TileSize, dark: bool, cursor: bool) -> tuple[Cells, ...]:
    """A line of cells for each line of the tile. `dark` picks the shade of a small one."""
    mark, role = tile
    if cursor and role in _PLAIN:
        role = "cursor"
    if mark == BLANK_ZERO:
        mark = "0" if cursor else " "  # under the cursor, nothing else would tell it from hidden
    if size.height == 1:
        return (_small_cells(mark, role, size, dark, cursor),)
    chars, roles = list(f"|{square_text(mark, size.face)}"), ["ground", role, role, role]
    if role in _FLAT:
        if role in "12345678":
            roles[2] = BOLD + role
        return Cells(chars, roles), Cells([" "] * size.width, ["ground"] * size.width)
    if cursor and role != "cursor" and len(mark) == 1:  # odds leave no room for brackets
        chars[1], chars[3] = "[]"
    under = UNDER + ("cursor" if cursor else role)
    return Cells(chars, roles), Cells([" ", *HALF_BLOCK * 3], ["ground", *[under] * 3])


def _small_cells(mark: str, role: str, size: TileSize, dark: bool, cursor: bool) -> Cells:
    if mark == odds_text(0, estimate=False):
        mark = "o"
    if len(mark) > 1:
        return _small_odds(mark, "cursor" if cursor else role, size, dark)
    if role in _SHADES:
        bar = role = _SHADES[role][dark]
    else:
        role = DARK + role if dark and role == "letter" else role
        bar = "cursor" if cursor else BAR_OF + role
    return Cells(list(f"|{square_text(mark, size.face)}"), [bar, *[role] * size.face])


def _small_odds(mark: str, role: str, size: TileSize, dark: bool) -> Cells:
    """Always two digits, so that they cannot be taken for a clue."""
    estimate, digits = "~" in mark, mark.strip(" %~").zfill(2)
    if size == WIDE:
        return Cells(list(f"{'~' if estimate else '|'}{digits}"), ["ground", role, role])
    role = DARK + role if dark and role in ODDS_SHADES else role
    return Cells(list(digits), [UNDERLINED + role if estimate else role] * 2)


Look = Callable[[int], Tile]  # of the square at an index

_CLUE_BEFORE_ODDS = re.compile(r"(?<=\|)[0-8](?=\d\d)")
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
        if size == SMALL:  # odds have no bar, so a 1 before 50 would read as 150
            for clue in _CLUE_BEFORE_ODDS.finditer("".join(chars)):
                chars[clue.start()] = RAISED[clue[0]]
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
