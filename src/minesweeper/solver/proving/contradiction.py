"""Why no layout fits a position: a few clues that cannot all hold, or else the total."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import count_regions
from minesweeper.solver.counting.solution import WORK
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import Frontier, ImpossiblePosition
from minesweeper.solver.proving.fewest_clues import fewest_that


class Contradiction(NamedTuple):
    clues: list[int]  # none if the clues agree with each other, and the total is at fault
    totals: Sequence[int] = ()  # then: those that fit


def find_contradiction(position: Position, error: ImpossiblePosition) -> Contradiction:
    """Short of work, it knows only what the solver's error does."""
    grid, budget = position.grid, Budget(WORK)
    hidden = frozenset(index for index, mark in enumerate(position.marks) if mark == "-")
    clues = [index for index, mark in enumerate(position.marks) if mark != "-"]

    def disagree(some: list[int]) -> bool:
        """By these clues alone, whatever the total."""
        budget.spend(5 * len(some))
        beside = hidden.intersection(square for clue in some for square in grid.around[clue])
        frontier = Frontier(grid, position.mines, beside)
        try:
            for clue in some:
                frontier.add_clue(clue, int(position.marks[clue]))
            frontier.apply_one_clue()
            count_regions(frontier, budget, {})
        except ImpossiblePosition:
            return True
        return False

    try:
        totals = solve_for_any_total(position).totals
    except ImpossiblePosition as cause:
        assert cause.clue is not None, "the total played no part"
        centre = cause.clue
        clues.sort(key=lambda clue: grid.distance(clue, centre))
        with suppress(OverBudget):
            return Contradiction(sorted(fewest_that(disagree, clues) or [centre]))
        return Contradiction([centre])
    return Contradiction([] if totals or error.clue is None else [error.clue], totals)
