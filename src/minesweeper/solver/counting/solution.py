"""The odds and the proofs of one position, within a budget."""

from contextlib import suppress
from copy import copy
from functools import cached_property
from math import nextafter

from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census, Share
from minesweeper.solver.counting.estimate import estimate_rest, local_shares
from minesweeper.solver.counting.region import Demands, Region, split_regions
from minesweeper.solver.frontier import Frontier

WORK = 1_200_000

_ALMOST_SAFE, _ALMOST_MINE = nextafter(0, 1), nextafter(1, 0)


class Solution:
    """`odds` has every hidden square, by index; `safe` and `mines` are proven."""

    def __init__(self, frontier: Frontier, work: float = WORK) -> None:
        self.frontier = frontier
        self.budget = budget = Budget(work)
        self.census: Census | None = None
        self.total_is_assumed = False
        with suppress(OverBudget):
            frontier.settle(budget)
        self.safe, self.mines = set(frontier.safe), set(frontier.mines)
        self.odds = dict.fromkeys(self.safe, 0.0) | dict.fromkeys(self.mines, 1.0)

        regions: list[Region] = []
        tangled: Demands = {}
        # Smallest first, so that one hopeless region does not cost the proofs in the others.
        for demands in sorted(split_regions(frontier.demands), key=len):
            try:
                budget.spend(0)
                regions.append(Region(frontier.grid, demands, budget))
            except OverBudget:
                tangled.update(demands)
        if not tangled:
            with suppress(OverBudget):
                self.census = Census(frontier, regions, budget)
        if self.census:
            self._take(self.census.shares)
        else:
            self._take(local_shares(frontier, regions))
            taken = sum(self.odds.values()) - len(frontier.mines)
            self.odds.update(estimate_rest(frontier, tangled, taken))

    @property
    def exact(self) -> bool:
        return self.census is not None

    @cached_property
    def interior_odds(self) -> float | None:
        """Those of the unknown squares that touch no clue, which are all alike; None if none is."""
        interior = filter(self.frontier.is_interior, self.frontier.unknown)
        return next((self.odds[square] for square in interior), None)

    def without_trusting_the_total(self, safe: set[int], mines: set[int]) -> "Solution":
        """A copy in which only these are proven, and all the other odds are estimates."""
        other = copy(self)
        other.census, other.total_is_assumed, other.safe, other.mines = None, True, safe, mines
        other.odds = {
            square: min(max(odds, _ALMOST_SAFE), _ALMOST_MINE) for square, odds in self.odds.items()
        }
        other.odds |= dict.fromkeys(safe, 0.0) | dict.fromkeys(mines, 1.0)
        return other

    def is_estimate(self, index: int) -> bool:
        return not self.exact and index not in self.safe and index not in self.mines

    def _take(self, shares: list[Share]) -> None:
        for squares, mined, total in shares:
            odds = mined / total
            if mined == 0:
                self.safe.update(squares)
            elif mined == total:
                self.mines.update(squares)
            else:
                odds = min(max(odds, _ALMOST_SAFE), _ALMOST_MINE)  # 0 and 1 are for proofs
            self.odds.update(dict.fromkeys(squares, odds))


def solve(position: Position, protected: int | None = None) -> Solution:
    """Raises ImpossiblePosition if it finds that no layout fits.

    `protected` is a square that the rules, and not the clues, make safe.
    """
    frontier = Frontier.of(position)
    if protected is not None:
        frontier.mark([protected], mine=False)
    return Solution(frontier)
