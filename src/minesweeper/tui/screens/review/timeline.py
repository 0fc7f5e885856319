"""A whole game on one line: its guesses and mistakes, each a place to click."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from minesweeper.coach.grading.grades import Grade
from minesweeper.tui.drawing.board import Tile
from minesweeper.tui.drawing.frame import Span, unbroken

# For the steps that share a cell: its tile, and the step that a click on it goes to.
StandIn = Callable[[range], tuple[Tile, int]]


class Seek(NamedTuple):
    """A click that goes to the board before this move, counted from 0."""

    step: int


# From the least to the most worth seeing, since moves may have to share a cell.
_GRADE_TILES = {
    "": ("-", "light tile"),
    "proven": ("-", "safe"),
    "undecided": ("~", "guess"),
    "forced guess": ("?", "guess"),
    "poor guess": ("!", "wrong"),
    "needless guess": ("!", "wrong"),
    "blunder": ("X", "deadly"),
}
_RANKS = {label: rank for rank, label in enumerate(_GRADE_TILES)}
_TILES_BY_RANK = list(_GRADE_TILES.values())


def rank_of(grade: Grade | None) -> int:
    return _RANKS[grade.label] if grade else 0


def timeline(count: int, step: int, width: int, stand_in: StandIn) -> list[Span]:
    """Of so many steps, with `step` picked out."""
    cells = []
    # Steps share a cell in a long game, and in a short one a step has several.
    for steps, run in groupby(
        _steps_in(cell, count, width) for cell in range(width if count else 0)
    ):
        (mark, role), worst = stand_in(steps)
        length = len(list(run))
        cells += [
            Span("-" * (length // 2), role, Seek(worst)),
            Span(mark, "here" if step in steps else role, Seek(worst)),
            Span("-" * ((length - 1) // 2), role, Seek(worst)),
        ]
    return cells


def worst_grade(ranks: bytearray, steps: range) -> tuple[Tile, int]:
    """From a rank for each move, as bytes so that a long game is quick."""
    rank = max(ranks[steps.start : steps.stop])
    return _TILES_BY_RANK[rank], ranks.index(rank, steps.start)


def _steps_in(cell: int, moves: int, width: int) -> range:
    first = cell * moves // width
    return range(first, max((cell + 1) * moves // width, first + 1))


def chip(label: str) -> Span:
    """A grade as the timeline shows it."""
    mark, role = _GRADE_TILES[label]
    return Span(unbroken(f" {mark} "), role)
