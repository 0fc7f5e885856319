"""One tile as cells: its bar, its face and, when large, the half blocks under the face."""

from functools import cache
from typing import NamedTuple

from minesweeper.formats.drawing import odds_text, square_text
from minesweeper.tui.drawing.frame import HALF_BLOCK
from minesweeper.tui.drawing.geometry import WIDE, TileSize
from minesweeper.tui.drawing.themes import BAR_OF, BOLD, DARK, ODDS_SHADES, UNDER, UNDERLINED

Tile = tuple[str, str]  # its mark and its role

BLANK_ZERO = "_"  # as a mark
ROLES = {"-": "hidden", "F": "flag", "x": "mine", "X": "exploded", "!": "wrong", "$": "bonus"}
ROLES |= {clue: clue for clue in "012345678"}

# These lie on the ground, with no face of their own.
_FLAT = frozenset([*"012345678", "finished", "faded clue"])
# The cursor takes these over whole. Any other colour means something, so the cursor frames it.
_PLAIN = _FLAT | {"hidden", "pressed", "faded hidden"}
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
        bar = "cursor" if cursor else BAR_OF + role
    return Cells(list(f"|{square_text(mark, size.face)}"), [bar, *[role] * size.face])


def _small_odds(mark: str, role: str, size: TileSize, dark: bool) -> Cells:
    """Always two digits, so that they cannot be taken for a clue."""
    estimate, digits = "~" in mark, mark.strip(" %~").zfill(2)
    if size == WIDE:
        return Cells(list(f"{'~' if estimate else '|'}{digits}"), ["ground", role, role])
    role = DARK + role if dark and role in ODDS_SHADES else role
    return Cells(list(digits), [UNDERLINED + role if estimate else role] * 2)
