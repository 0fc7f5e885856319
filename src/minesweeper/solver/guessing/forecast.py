"""Counting the positions that could follow a position."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.census import Census, RegionCache, count_regions
from minesweeper.solver.frontier import Frontier, ImpossiblePosition


class Sequel(NamedTuple):
    clue: int
    chance: float
    census: Census


class Forecast:
    """Serves one search: its positions differ little, so they share most of their regions."""

    def __init__(self, budget: Budget, regions: RegionCache | None = None) -> None:
        self._budget = budget
        self._regions = {} if regions is None else regions

    def sequels(self, census: Census, square: int) -> Iterator[Sequel]:
        """One for each clue that the square could show. Their chances add up to its safety."""
        frontier = census.frontier
        lowest = len(frontier.mines.intersection(frontier.grid.around[square]))
        highest = lowest + len(frontier.unknown_around(square))
        for clue in range(lowest, highest + 1):
            supposed = frontier.copy()
            supposed.add_clue(square, clue)
            if after := self._count(supposed):
                yield Sequel(clue, after.layouts / census.layouts, after)

    def chance_of(self, census: Census, safe: Iterable[int], mines: Iterable[int]) -> float:
        """That these unknown squares are all safe, and those all mines."""
        supposed = census.frontier.copy()
        supposed.mark(mines, mine=True)
        supposed.mark(safe, mine=False)
        after = self._count(supposed)
        return after.layouts / census.layouts if after else 0.0

    def _count(self, frontier: Frontier) -> Census | None:
        """None if no layout fits."""
        try:
            frontier.settle(self._budget)
            regions = count_regions(frontier, self._budget, self._regions)
            return Census(frontier, regions, self._budget)
        except ImpossiblePosition:
            return None
