"""Which tile a square gets: its own, that of its odds, or a pressed one."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesweeper.formats.drawing import odds_text
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import FLAG, HIDDEN, ZERO
from minesweeper.tui.drawing.board import BLANK_ZERO, ROLES, Geometry, Look, Tile
from minesweeper.tui.drawing.themes import ODDS_SHADES
from minesweeper.tui.screens.scene.cursor import MarkOf
from minesweeper.tui.terminal.events import Gesture

if TYPE_CHECKING:
    from minesweeper.solver.counting.solution import Solution

_SHADE_LIMITS = (0.2, 0.45)  # between the three shades that are not proofs
_PROVEN_SAFE = odds_text(0, estimate=False), "safe"
_BLANKS = {("0", role): (BLANK_ZERO, role) for role in ("0", "faded clue")}


def own_tile(grid: Grid, marks: Sequence[int], mark_clues: bool, index: int) -> Tile:
    """A clue is marked by the flags alone, right or wrong, so that gives nothing away."""
    mark = chr(marks[index])
    if not (mark_clues and "1" <= mark <= "8"):
        return mark, ROLES[mark]
    around = [marks[index + step] for step in grid.steps[index]]
    missing = marks[index] - ZERO - around.count(FLAG)
    if missing < 0:
        return mark, "wrong clue"
    return mark, "finished" if missing == 0 and HIDDEN not in around else mark


def odds_tile(solution: Solution, mark: str, index: int) -> Tile:
    """For a hidden or a flagged square. What is settled is quiet, and the interior is blank."""
    if index in solution.mines:
        return "F" if mark == "F" else "x", "proven mine"
    if mark == "F":
        return mark, ROLES[mark]
    if index in solution.safe:
        return _PROVEN_SAFE
    if solution.frontier.is_interior(index):
        return mark, ROLES[mark]
    odds = solution.odds[index]
    return odds_text(odds, not solution.exact), ODDS_SHADES[bisect(_SHADE_LIMITS, odds)]


def without_zeros(look: Look) -> Look:
    def tile_for(index: int) -> Tile:
        tile = look(index)
        return _BLANKS.get(tile, tile)

    return tile_for


def pressed_tiles(pending: Gesture | None, geometry: Geometry, mark_of: MarkOf) -> dict[int, Tile]:
    """The hidden squares that letting go of the mouse would be aimed at."""
    if pending is None or (square := geometry.square_at(pending.y, pending.x)) is None:
        return {}
    aimed_at = (square,) if pending.kind == "reveal" else ()
    squares = geometry.grid.around[square] if mark_of(square).isdigit() else aimed_at
    return {index: ("-", "pressed") for index in squares if mark_of(index) == "-"}
