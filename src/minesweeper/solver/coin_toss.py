"""Guesses that no later clue can settle. They cost the same whenever they are taken, so take
them first: what they reveal may spare a guess elsewhere.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from minesweeper.solver.frontier import Frontier


def find_coin_toss(frontier: Frontier) -> int | None:
    """A square whose risk cannot be avoided, on a frontier with all its proofs marked."""
    for heads, tails in _rivals(frontier):
        if len(heads) == len(tails) and _look_alike(frontier, heads, tails):
            return min(*heads, *tails)
    return None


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


def _look_alike(frontier: Frontier, heads: Collection[int], tails: Collection[int]) -> bool:
    """Whether every clue outside them, shown or still to come, is the same either way."""
    around = frontier.grid.around
    balance = Counter(neighbour for square in heads for neighbour in around[square])
    balance.subtract(neighbour for square in tails for neighbour in around[square])
    return all(
        not difference or square in frontier.mines or square in heads or square in tails
        for square, difference in balance.items()
    )
