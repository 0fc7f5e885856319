"""Guesses that no later clue can settle. They cost the same whenever they are taken, so take
them first: what they reveal may spare a guess elsewhere.

A guess may also turn out to have been a coin toss, once the squares around it prove to be mines:

    x - - x    The mines are a and d, or b and c. Each - touches one of either pair, so its clue
    - a b -    is the same both ways. Only the corners could tell, and they are mines.
    - c d -
    x - - x
"""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from minesweeper.rules.grid import Grid
from minesweeper.solver.counting.census import Census
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.forecast import Forecast

# A toss that needs more mines than this, of those not yet proven, is too rare to count.
_MOST_MINES_NEEDED = 4


class _Toss(NamedTuple):
    """Its safe squares and its mines could trade places, and only a witness's clue would change."""

    safe: frozenset[int]
    mines: frozenset[int]
    witnesses: frozenset[int]


def find_coin_toss(frontier: Frontier) -> int | None:
    """A square whose risk cannot be avoided, on a frontier with all its proofs marked."""
    for heads, tails in _rivals(frontier):
        if len(heads) == len(tails) and _witnesses(frontier.grid, heads, tails) <= frontier.mines:
            return min(*heads, *tails)
    return None


def chance_of_winning_a_toss(forecast: Forecast, census: Census, square: int) -> float:
    """That the square is on the safe side of a pair or a 2x2 box whose witnesses are all mines."""
    frontier = census.frontier
    chance = 0.0
    for toss in _tosses_won_by(frontier.grid, square):
        needed = toss.mines | (toss.witnesses - frontier.mines)
        if len(needed) <= _MOST_MINES_NEEDED and needed | toss.safe <= frontier.unknown:
            chance += forecast.chance_of(census, safe=toss.safe, mines=needed)
    return chance


@lru_cache(maxsize=1024)
def _tosses_won_by(grid: Grid, square: int) -> list[_Toss]:
    """A pair with each neighbour alongside, and a box with each neighbour on a diagonal."""
    around = grid.around
    tosses = []
    for other in around[square]:
        if grid.distance(square, other) == 1:
            safe, mines = frozenset([square]), frozenset([other])
        else:
            safe = frozenset([square, other])
            mines = frozenset(around[square]).intersection(around[other])
        tosses.append(_Toss(safe, mines, _witnesses(grid, safe, mines)))
    return tosses


def _rivals(frontier: Frontier) -> Iterator[tuple[Collection[int], Collection[int]]]:
    """Two sets of squares that cannot both hold mines."""
    opposites: dict[int, list[int]] = {}
    for _, (need, squares) in sorted(frontier.demands.items()):
        if need == 1:
            for first, second in combinations(sorted(squares), 2):
                yield [first], [second]
            if len(squares) == 2:
                opposites.setdefault(first, []).append(second)
                opposites.setdefault(second, []).append(first)
    # Chains of pairs with one mine each, in which mines and safe squares must alternate.
    while opposites:
        chain = [min(opposites)]
        side = {chain[0]: True}
        for square in chain:
            for other in opposites.pop(square):
                if other not in side:
                    side[other] = not side[square]
                    chain.append(other)
        yield [s for s in chain if side[s]], [s for s in chain if not side[s]]


def _witnesses(grid: Grid, heads: Collection[int], tails: Collection[int]) -> frozenset[int]:
    """The squares outside the two sets whose clue, shown or to come, tells which has the mines."""
    balance = Counter(neighbour for square in heads for neighbour in grid.around[square])
    balance.subtract(neighbour for square in tails for neighbour in grid.around[square])
    uneven = frozenset(square for square, difference in balance.items() if difference)
    return uneven.difference(heads, tails)
