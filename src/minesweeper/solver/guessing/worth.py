"""What a position is worth, judged without playing on from it.

Worth is the chance of winning, as a share of that chance after a wide opening. A position falls
short of 1 by how likely it is to need another guess soon, and by how risky that guess would be.
The weights are rounded from a fit to games played on from several candidates in the same layout.
"""

from bisect import insort
from heapq import nsmallest
from math import log, prod
from typing import NamedTuple

from minesweeper.rules.cancelling import cancellable
from minesweeper.solver.counting.census import Census
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.candidates import is_dead

_COST_OF_RISK = 0.62  # the worth lost for the risk of each of the two best next guesses
_WORST_RISK = 0.5  # a guess between two squares is never worse than a coin toss
_PLENTY = 4  # with this many quick proofs, the odds are not worth working out
_NEXT_GUESSES = 3
_SHELTERED_SQUARES = 6  # enough for some to be in the interior still, after a few more clues
_CORNER_NEIGHBOURS = 3

# The weights below hold from this many mines a square up, and shrink in proportion under it.
_FULL_DENSITY = 0.2
_USUAL_RISK = 0.15  # of a next guess, where the odds were not worked out
_RISK_PER_NEIGHBOUR = 0.015
_COST_PER_NEIGHBOUR = 0.0025
_COST_OF_INTERIOR = 0.014
_WORTH_OF_NEWS = 0.01  # each time the number of layouts is divided by e


class NextGuess(NamedTuple):
    risk: float  # its odds, and a little more for each unknown neighbour that blurs its clue
    square: int
    odds: float


class Outlook(NamedTuple):
    worth: float
    proven: list[int]  # the safe squares that can teach something
    next_guesses: list[NextGuess]  # the least risky first; none where they were not needed


class Judge:
    """Judges the positions that could follow `start`, so that they can be compared."""

    def __init__(self, start: Census) -> None:
        self._start = start
        frontier = start.frontier
        density = frontier.mines_left / len(frontier.unknown)
        self._crowding = min(1.0, density / _FULL_DENSITY)
        self._sheltered = _most_sheltered(start)

    def cost_of_guessing(self, square: int) -> float:
        """The worth that a guess at `start` loses by making the frontier longer."""
        frontier = self._start.frontier
        cost = _COST_PER_NEIGHBOUR * len(frontier.unknown_around(square))
        if frontier.is_interior(square):
            cost += _COST_OF_INTERIOR
        return self._crowding * cost

    def outlook(self, census: Census) -> Outlook:
        news = log(self._start.layouts) - log(census.layouts)
        worth = 1 + self._crowding * _WORTH_OF_NEWS * news
        if census.layouts == 1:
            return Outlook(worth, proven=[], next_guesses=[])

        frontier = census.frontier
        proven = [square for square in frontier.safe if not is_dead(frontier, square)]
        if len(proven) >= _PLENTY:
            next_guesses = []
            risk = 2 * self._crowding * _USUAL_RISK
        else:
            proven += _proven_by_counting(census)
            next_guesses = self._next_guesses(census)
            risk = _risk_of_best_two(next_guesses)
        worth -= _chance_of_getting_stuck(frontier, proven) * _COST_OF_RISK * risk
        return Outlook(worth, proven, next_guesses)

    def _next_guesses(self, census: Census) -> list[NextGuess]:
        frontier = census.frontier
        per_neighbour = self._crowding * _RISK_PER_NEIGHBOUR
        # A square that is not dead has an unknown neighbour, which limits how low its risk can be.
        most_under_odds = per_neighbour * (_CORNER_NEIGHBOURS - 1)
        sheltered = list(filter(frontier.is_interior, self._sheltered))[:_NEXT_GUESSES]
        shares = [*census.shares_beside_clues, (sheltered, *census.interior_odds)]
        by_odds = [
            (mined / total, squares) for squares, mined, total in shares if 0 < mined < total
        ]
        by_odds.sort()
        best: list[NextGuess] = []
        for odds, squares in by_odds:
            if len(best) == _NEXT_GUESSES and odds - most_under_odds > best[-1].risk:
                break
            for square in squares:
                neighbours = len(frontier.unknown_around(square))
                risk = odds + per_neighbour * (neighbours - _CORNER_NEIGHBOURS)
                has_a_place = len(best) < _NEXT_GUESSES or risk <= best[-1].risk
                if has_a_place and not is_dead(frontier, square):
                    insort(best, NextGuess(risk, square, odds))
                    del best[_NEXT_GUESSES:]
        return best


def _most_sheltered(census: Census) -> list[int]:
    """The interior squares with the fewest unknown neighbours, which stand for all the rest."""
    unknown_around = census.frontier.unknown_around
    ranked = [(len(unknown_around(square)), square) for square in cancellable(census.interior_rim)]
    return [square for _, square in nsmallest(_SHELTERED_SQUARES, ranked)]


def _proven_by_counting(census: Census) -> list[int]:
    safe = []
    for squares, mined, _ in census.shares_beside_clues:
        if mined == 0:
            safe += squares
    mined_in_interior, _ = census.interior_odds
    if mined_in_interior == 0:
        safe += census.interior
    return [square for square in safe if not is_dead(census.frontier, square)]


def _risk_of_best_two(next_guesses: list[NextGuess]) -> float:
    """Their sum. The second matters because one guess often leads straight to another."""
    risks = [min(guess.risk, _WORST_RISK) for guess in next_guesses[:2]]
    if not risks:
        return 2 * _WORST_RISK
    if len(risks) == 1:
        return 2 * risks[0]
    return sum(risks)


def _chance_of_getting_stuck(frontier: Frontier, proven: list[int]) -> float:
    """Roughly, that revealing all these squares proves no more.

    A clue proves nothing one time in three with one unknown neighbour, and two in three with seven.
    """
    neighbours = [len(frontier.unknown_around(square)) for square in proven]
    return prod([(count + 1) / (count + 5) for count in neighbours])
