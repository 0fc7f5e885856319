"""The move most likely to win, which is often not the square with the lowest odds."""

from contextlib import suppress
from typing import Literal, NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census, count_regions
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.coin_toss import find_coin_toss
from minesweeper.solver.guessing.endgame import search_endgame
from minesweeper.solver.guessing.lookahead import look_ahead

_ENDGAME_LAYOUTS = 2000
_ENDGAME_WORK = 150_000
_LOOKAHEAD_WORK = 300_000


class Advice(NamedTuple):
    square: int
    method: Literal["proven", "safest", "coin toss", "endgame", "look-ahead"]
    chance: float = 0.0  # of winning, where the endgame was searched


def best_move(solution: Solution) -> Advice | None:
    """None if every hidden square is a proven mine."""
    if solution.safe:
        return Advice(min(solution.safe), "proven")
    odds, around = solution.odds, solution.frontier.grid.around
    unproven = odds.keys() - solution.mines
    if not unproven:
        return None
    if solution.exact:
        with suppress(OverBudget):
            if advice := _best_guess(solution):
                return advice
    lowest = min(odds[square] for square in unproven)
    safest = sorted(square for square in unproven if odds[square] == lowest)
    return Advice(min(safest, key=lambda s: len(unproven.intersection(around[s]))), "safest")


def _best_guess(solution: Solution) -> Advice | None:
    budget = Budget(solution.budget.left)
    census = solution.census
    assert census is not None
    frontier = census.frontier
    if counted_mines := solution.mines - frontier.mines:
        frontier = frontier.copy()
        frontier.mark(counted_mines, mine=True)
        frontier.settle(budget)
        census = Census(frontier, count_regions(frontier, budget, {}), budget)
    searching = Budget(min(budget.left / 2, _ENDGAME_WORK))
    looking = Budget(min(budget.left / 2, _LOOKAHEAD_WORK))
    if census.layouts <= _ENDGAME_LAYOUTS:
        with suppress(OverBudget):
            found = search_endgame(census, searching)
            return Advice(found[0], "endgame", found[1]) if found else None
    if (square := find_coin_toss(frontier)) is not None:
        return Advice(square, "coin toss")
    square = look_ahead(census, solution.odds, looking)
    return None if square is None else Advice(square, "look-ahead")
