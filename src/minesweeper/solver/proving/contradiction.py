"""Why no layout fits a position: a few clues that cannot all hold, or else the total."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import count_regions
from minesweeper.solver.counting.region import Region
from minesweeper.solver.counting.solution import WORK
from minesweeper.solver.frontier import Frontier, ImpossiblePosition
from minesweeper.solver.proving.fewest_clues import fewest_that


class Contradiction(NamedTuple):
    clues: list[int]  # none if the clues agree with each other, and the total is at fault
    totals: range | None = None  # then: from the fewest mines that fit them to the most


def find_contradiction(position: Position, error: ImpossiblePosition) -> Contradiction:
    """Short of work, it knows only what the solver's error does."""
    grid, budget = position.grid, Budget(WORK)
    hidden = frozenset(index for index, mark in enumerate(position.marks) if mark == "-")
    clues = [index for index, mark in enumerate(position.marks) if mark != "-"]

    def counted(some: list[int]) -> tuple[Frontier, list[Region]]:
        """By these clues alone, whatever the total. Raises ImpossiblePosition."""
        budget.spend(5 * len(some))
        beside = hidden.intersection(square for clue in some for square in grid.around[clue])
        frontier = Frontier(grid, position.mines, beside)
        for clue in some:
            frontier.add_clue(clue, int(position.marks[clue]))
        frontier.apply_one_clue()
        return frontier, count_regions(frontier, budget, {})

    def disagree(some: list[int]) -> bool:
        try:
            counted(some)
        except ImpossiblePosition:
            return True
        return False

    blamed = error.clue
    with suppress(OverBudget):
        try:
            frontier, regions = counted(clues)
        except ImpossiblePosition as cause:
            assert cause.clue is not None, "the total played no part"
            blamed = centre = cause.clue
            clues.sort(key=lambda clue: grid.distance(clue, centre))
            return Contradiction(sorted(fewest_that(disagree, clues) or [centre]))
        fewest = len(frontier.mines) + sum(region.least for region in regions)
        interior = len(hidden) - len(frontier.mines | frontier.safe | frontier.unknown)
        spread = sum(len(region.counts) - 1 for region in regions)
        return Contradiction([], range(fewest, fewest + spread + interior + 1))
    return Contradiction([] if blamed is None else [blamed])
