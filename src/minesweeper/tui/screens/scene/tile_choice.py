"""Which tile a square gets: its own, or that of its odds, or of an explanation's pointer."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.formats.drawing import odds_text
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import FLAG, HIDDEN, ZERO
from minesweeper.tui.drawing.board_view import Look
from minesweeper.tui.drawing.geometry import Geometry
from minesweeper.tui.drawing.text_flow import Paragraph, Span, unbroken
from minesweeper.tui.drawing.themes import ODDS_ROLES
from minesweeper.tui.drawing.tiles import Tile
from minesweeper.tui.gestures import Gesture
from minesweeper.tui.screens.scene.cursor import MarkOf

if TYPE_CHECKING:
    from minesweeper.solver.counting.solution import Solution

_SHADE_LIMITS = (0.2, 0.45)  # between the three shades that are not proofs


def clue_tile(grid: Grid, marks: Sequence[int], index: int) -> Tile:
    """It goes by the flags alone, right or wrong, so it gives nothing away."""
    around = [marks[index + step] for step in grid.steps[index]]
    clue, missing = chr(marks[index]), marks[index] - ZERO - around.count(FLAG)
    if missing < 0:
        return clue, "wrong clue"
    return clue, "finished" if missing == 0 and HIDDEN not in around else clue


def odds_tile(grid: Grid, marks: Sequence[int], solution: Solution, index: int) -> Tile:
    odds = solution.odds[index]
    if odds in (0, 1):
        role = "deadly" if odds else "safe"
    elif all(marks[index + step] in (HIDDEN, FLAG) for step in grid.steps[index]):
        role = "far odds"
    else:
        role = ODDS_ROLES[1 + bisect(_SHADE_LIMITS, odds)]
    return odds_text(odds, solution.is_estimate(index)), role


def pressed_tiles(pending: Gesture | None, geometry: Geometry, mark_of: MarkOf) -> dict[int, Tile]:
    """The hidden squares that letting go of the mouse would be aimed at."""
    if pending is None or (square := geometry.square_at(pending.y, pending.x)) is None:
        return {}
    aimed_at = (square,) if pending.kind == "reveal" else ()
    squares = geometry.grid.around[square] if mark_of(square).isdigit() else aimed_at
    return {index: ("-", "pressed") for index in squares if mark_of(index) == "-"}


def pointed_tiles(page: HintPage | None, tile_for: Look) -> dict[int, Tile]:
    pointers = page.pointers if page else {}
    return {index: _pointed_tile(tile_for(index), pointer) for index, pointer in pointers.items()}


def named_squares(page: HintPage | None) -> list[int]:
    """Those that a page points at, with the ones that its words speak of last."""
    return sorted(page.pointers, key=lambda square: square in page.words) if page else []


def _pointed_tile(tile: Tile, pointer: Pointer) -> Tile:
    mark, role = tile
    # What went wrong keeps its own mark, and the words then show that instead of a letter.
    if role in ("exploded", "wrong") or (role == "flag" and pointer.role == "known mine"):
        return tile
    role = "shown mine" if pointer.role == "mine" else pointer.role
    return pointer.label or (mark if len(mark) == 1 else "-"), role


def page_words(page: HintPage, tile_for: Look) -> list[Paragraph]:
    """A square that the words speak of is drawn among them, as its tile is on the board."""
    paragraphs: list[list[Span]] = [[]]
    pointed = pointed_tiles(page, tile_for)
    for word in page.words or [page.text]:
        if isinstance(word, int):
            mark, role = pointed.get(word) or tile_for(word)
            paragraphs[-1].append(Span(unbroken(f" {mark.replace('-', ' ')} "), role))
        else:
            first, *others = word.split("\n")
            paragraphs[-1].append(Span(first))
            paragraphs += [[Span(text)] for text in others]
    return list(paragraphs)
