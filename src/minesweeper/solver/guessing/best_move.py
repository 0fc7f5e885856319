"""The move most likely to win, which is often not the square with the lowest odds."""

from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census, count_regions
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.coin_toss import find_coin_toss
from minesweeper.solver.guessing.endgame import Endgame
from minesweeper.solver.guessing.lookahead import look_ahead

_ENDGAME_LAYOUTS = 2000
_ENDGAME_WORK = 150_000
_LOOKAHEAD_WORK = 300_000


class Advice(NamedTuple):
    square: int
    method: Literal["proven", "safest", "coin toss", "endgame", "look-ahead"]


class Guesser:
    """The best move in one position, and the endgame's search if there was one to be had."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self._budget = Budget(solution.budget.left)

    @cached_property
    def census(self) -> Census | None:
        """With every proven mine marked. None if the position is too tangled to count."""
        census, budget = self.solution.census, self._budget
        if census is None or not (counted_mines := self.solution.mines - census.frontier.mines):
            return census
        frontier = census.frontier.copy()
        frontier.mark(counted_mines, mine=True)
        with suppress(OverBudget):
            frontier.settle(budget)
            return Census(frontier, count_regions(frontier, budget, {}), budget)
        return None

    @cached_property
    def endgame(self) -> Endgame | None:
        counted = self.solution.census
        if counted and counted.layouts <= _ENDGAME_LAYOUTS and self.census:
            with suppress(OverBudget):
                return Endgame(self.census, Budget(min(self._budget.left / 2, _ENDGAME_WORK)))
        return None

    @cached_property
    def advice(self) -> Advice | None:
        """None if every hidden square is a proven mine."""
        solution = self.solution
        if solution.safe:
            return Advice(min(solution.safe), "proven")
        odds, around = solution.odds, solution.frontier.grid.around
        unproven = odds.keys() - solution.mines
        if not unproven:
            return None
        if self.census and (advice := self._best_guess(self.census)):
            return advice
        lowest = min(odds[square] for square in unproven)
        safest = sorted(square for square in unproven if odds[square] == lowest)
        return Advice(min(safest, key=lambda s: len(unproven.intersection(around[s]))), "safest")

    def _best_guess(self, census: Census) -> Advice | None:
        if endgame := self.endgame:
            return None if endgame.best is None else Advice(endgame.best, "endgame")
        if (square := find_coin_toss(census.frontier)) is not None:
            return Advice(square, "coin toss")
        looking = Budget(min(self._budget.left / 2, _LOOKAHEAD_WORK))
        square = look_ahead(census, self.solution.odds, looking)
        return None if square is None else Advice(square, "look-ahead")


def best_move(solution: Solution) -> Advice | None:
    return Guesser(solution).advice
