"""One tile as cells: its bar, its face and, when large, the half blocks under the face."""

from functools import cache
from typing import NamedTuple

from minesweeper.formats.drawing import square_text
from minesweeper.tui.drawing.frame import HALF_BLOCK
from minesweeper.tui.drawing.geometry import TileSize
from minesweeper.tui.drawing.themes import BAR_OF, BOLD, UNDER

Tile = tuple[str, str]  # its mark and its role

ROLES = {"-": "hidden", "F": "flag", "x": "mine", "X": "exploded", "!": "wrong", "$": "bonus"}
ROLES |= {clue: clue for clue in "012345678"}

_FLAT = frozenset([*"012345678", "finished"])  # they lie on the ground, with no face of their own
# The cursor takes these over whole. Any other colour means something, so the cursor frames it.
_PLAIN = _FLAT | {"hidden", "pressed", "far odds"}


class Cells(NamedTuple):
    chars: list[str]
    roles: list[str]


@cache
def cells_of(tile: Tile, size: TileSize, dark: bool, cursor: bool) -> tuple[Cells, ...]:
    """A line of cells for each line of the tile. `dark` picks the shade of a small hidden one."""
    mark, role = tile
    if cursor and role in _PLAIN:
        role = "cursor"
    chars = list(f"|{square_text(mark, size.face)}")
    if size.height == 1:
        if role == "hidden":
            bar = role = "dark tile" if dark else "light tile"
        else:
            bar = "cursor" if cursor else BAR_OF + role
        return (Cells(chars, [bar, *[role] * size.face]),)
    roles = ["ground", role, role, role]
    if role in _FLAT:
        if role not in ("0", "finished"):
            roles[2] = BOLD + role
        return Cells(chars, roles), Cells([" "] * size.width, ["ground"] * size.width)
    if cursor and role != "cursor" and len(mark) == 1:  # odds leave no room for brackets
        chars[1], chars[3] = "[]"
    under = UNDER + ("cursor" if cursor else role)
    return Cells(chars, roles), Cells([" ", *HALF_BLOCK * 3], ["ground", *[under] * 3])
