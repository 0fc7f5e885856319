"""What a guess is worth: whether it survives, whether it leads on, and how often it wins."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census, RegionCache
from minesweeper.solver.counting.solution import WORK, Solution
from minesweeper.solver.guessing.best_move import Guesser
from minesweeper.solver.guessing.candidates import find_candidates
from minesweeper.solver.guessing.forecast import Forecast

MOST_RIVALS = 3
_MOST_CANDIDATES = 10
_CANDIDATES_WORK = 60_000  # after so much, no further square is tried as a rival
_DIGITS = 9  # figures that agree so far differ only by rounding


class ClueChance(NamedTuple):
    clue: int
    chance: float  # if the square is safe
    safe_after: int  # the hidden squares that are then proven safe
    ends_game: bool  # nothing but mines would be left


class Weight(NamedTuple):
    square: int
    survives: float  # an estimate, if the position is too tangled to count
    leads_on: float | None  # None in such a position
    wins: float | None  # None unless the endgame is searched
    clues: tuple[ClueChance, ...] = ()

    @property
    def teaches_nothing(self) -> bool:
        return len(self.clues) == 1

    @property
    def figures(self) -> tuple[float, ...]:
        """The higher, the better. Squares with the same figures are equals."""
        return tuple(
            round(each or 0, _DIGITS) for each in (self.wins, self.survives, self.leads_on)
        )


class GuessEvaluator(Guesser):
    """The figures of a position's guesses. Each is worked out when it is first asked for."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self._weights: dict[int, Weight] = {}
        self._regions: RegionCache = {}
        self._work_done = 0.0

    @property
    def win_chance(self) -> float | None:
        return self.endgame.most_won / self.endgame.layouts if self.endgame else None

    def layouts_won(self, squares: Collection[int]) -> int | None:
        """By revealing all of these at once. None unless the endgame is searched."""
        with suppress(OverBudget):
            return self.endgame.won_by(squares, Budget(WORK)) if self.endgame else None
        return None

    def weigh(self, square: int) -> Weight:
        """Any hidden square."""
        if square not in self._weights:
            self._weights[square] = self._weigh(square)
        return self._weights[square]

    @cached_property
    def guesses(self) -> list[Weight]:
        """The best guess, then its rivals, the safest square among them. None while one is safe."""
        if self.solution.safe or self.advice is None:
            return []
        best = self.weigh(self.advice.square)
        others = sorted(self._candidates(), key=lambda weight: weight.figures, reverse=True)
        # Beside the best, a player wants the safest, and the likeliest to get the game moving.
        safest = max([best, *others], key=lambda weight: round(weight.survives, _DIGITS))
        liveliest = max([best, *others], key=lambda weight: round(weight.leads_on or 0, _DIGITS))
        chosen: dict[tuple[float, ...], Weight] = {}
        for weight in (best, safest, *([] if self.endgame else [liveliest]), *others):
            chosen.setdefault(weight.figures, weight)
        rivals = list(chosen.values())[1 : 1 + MOST_RIVALS]
        return [best, *sorted(rivals, key=lambda weight: weight.figures, reverse=True)]

    def _candidates(self) -> list[Weight]:
        odds = self.solution.odds
        unproven = sorted(odds.keys() - self.solution.mines, key=lambda each: (odds[each], each))
        if self.endgame:
            squares = sorted(unproven, key=lambda square: -(self.layouts_won([square]) or 0))
            safest = [square for square in squares if odds[square] == odds[unproven[0]]]
            return list(map(self.weigh, [safest[0], *squares[: 2 * _MOST_CANDIDATES]]))
        promising = find_candidates(self.census, odds)[:_MOST_CANDIDATES] if self.census else []
        # The look-ahead passes over a square that teaches nothing, but it may be the safest.
        if not promising or odds[promising[0]] > odds[unproven[0]]:
            promising.insert(0, unproven[0])
        weights = [self.weigh(promising[0])]
        limit = self._work_done + _CANDIDATES_WORK
        return weights + [self.weigh(each) for each in promising[1:] if self._work_done < limit]

    def _weigh(self, square: int) -> Weight:
        survives, won = 1 - self.solution.odds[square], self.layouts_won([square])
        wins = won / self.endgame.layouts if self.endgame and won is not None else None
        if square in self.solution.mines:
            return Weight(square, 0.0, 0.0, wins)
        if self.census is None:
            return Weight(square, survives, None, wins)
        budget = Budget(WORK)
        try:
            sequels = list(Forecast(budget, self._regions).sequels(self.census, square))
        except OverBudget:
            return Weight(square, survives, None, wins)
        finally:
            self._work_done += WORK - budget.left
        safe_in = sum(after.layouts for _, _, after in sequels)
        clues, leading_on = [], 0
        for clue, _, after in sequels:
            safe_after = _count_safe(after)
            ends_game = after.layouts == 1 and not safe_after
            clues.append(ClueChance(clue, after.layouts / safe_in, safe_after, ends_game))
            if safe_after or ends_game:
                leading_on += after.layouts
        return Weight(square, survives, leading_on / self.census.layouts, wins, tuple(clues))


def _count_safe(census: Census) -> int:
    counted = sum(len(squares) for squares, mined, _ in census.shares_beside_clues if not mined)
    mined, total = census.interior_odds
    inside = len(census.interior) if total and not mined else 0
    return len(census.frontier.safe) + counted + inside
