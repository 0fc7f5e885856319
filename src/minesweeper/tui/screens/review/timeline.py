"""A whole game on one line: its guesses and mistakes, each a place to click."""

from itertools import groupby
from typing import NamedTuple

from minesweeper.coach.grading.grades import Grade
from minesweeper.tui.drawing.text_flow import Span, unbroken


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


def timeline(ranks: bytes | bytearray, step: int, width: int) -> list[Span]:
    """From a rank for each move, as bytes so that a long game is quick. `step` is picked out."""
    moves = len(ranks)
    cells = []
    # Moves share a cell in a long game, and in a short one a move has several.
    for steps, run in groupby(
        _steps_in(cell, moves, width) for cell in range(width if moves else 0)
    ):
        rank = max(ranks[steps.start : steps.stop])
        worst = ranks.index(rank, steps.start)
        mark, role = _TILES_BY_RANK[rank]
        length = len(list(run))
        cells += [
            Span("-" * (length // 2), role, Seek(worst)),
            Span(mark, "here" if step in steps else role, Seek(worst)),
            Span("-" * ((length - 1) // 2), role, Seek(worst)),
        ]
    return cells


def _steps_in(cell: int, moves: int, width: int) -> range:
    first = cell * moves // width
    return range(first, max((cell + 1) * moves // width, first + 1))


def chip(label: str) -> Span:
    """A grade as the timeline shows it."""
    mark, role = _GRADE_TILES[label]
    return Span(unbroken(f" {mark} "), role)
