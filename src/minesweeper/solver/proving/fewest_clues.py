"""A small set of clues that proves a square, for when no simple pattern does."""

from collections.abc import Callable
from contextlib import suppress

from minesweeper.rules.cancelling import cancellable
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census, count_regions
from minesweeper.solver.frontier import Frontier, ImpossiblePosition

_WORK = 200_000
_GOALS_TRIED = 8


def fewest_clues(frontier: Frontier, goals: list[int], mine: bool) -> tuple[int, list[int], bool]:
    """One of the proven goals, the clues that prove it, and whether the total is needed too."""
    budget = Budget(_WORK)
    live = [clue for clue, (_, squares) in cancellable(frontier.demands.items()) if squares]
    beside = {square for clue in cancellable(live) for square in frontier.demands[clue][1]}
    for with_total in (False, True):
        found = []
        with suppress(OverBudget):
            for goal in [goal for goal in goals if with_total or goal in beside][:_GOALS_TRIED]:
                budget.spend(len(live))
                by_distance = sorted(live, key=lambda clue: frontier.grid.distance(clue, goal))
                trial = _Trial(frontier, goal, mine, with_total, budget)
                if (clues := fewest_that(trial.proves, by_distance)) is not None:
                    found.append((goal, clues, with_total))
        if found:
            return min(found, key=lambda result: len(result[1]))
    # The solver proved it from everything, so everything is a proof.
    return goals[0], sorted(live, key=lambda clue: frontier.grid.distance(clue, goals[0])), True


def fewest_that(suffice: Callable[[list[int]], bool], nearest_first: list[int]) -> list[int] | None:
    """Widen until the clues suffice, then drop each one that is not needed. None if all do not."""
    count = 4
    while not suffice(clues := nearest_first[:count]):
        if count >= len(nearest_first):
            return None
        count *= 2
    with suppress(OverBudget):
        for clue in clues[::-1]:
            if suffice(fewer := [other for other in clues if other != clue]):
                clues = fewer
    return clues


class _Trial:
    def __init__(
        self, frontier: Frontier, goal: int, mine: bool, with_total: bool, budget: Budget
    ) -> None:
        self.frontier, self.goal, self.mine = frontier, goal, mine
        self.with_total, self.budget = with_total, budget

    def proves(self, clues: list[int]) -> bool:
        """Whether supposing the opposite of the goal leaves no layout."""
        whole = self.frontier
        self.budget.spend(len(clues))
        demands = {clue: whole.demands[clue] for clue in clues}
        beside = {self.goal}.union(*[squares for _, squares in demands.values()])
        trial = Frontier(whole.grid, whole.mines_left, whole.unknown if self.with_total else beside)
        trial.demands = demands
        try:
            trial.mark([self.goal], mine=not self.mine)
            trial.apply_one_clue()
            regions = count_regions(trial, self.budget, {})
            if self.with_total:
                Census(trial, regions, self.budget)
        except ImpossiblePosition:
            return True
        return False
