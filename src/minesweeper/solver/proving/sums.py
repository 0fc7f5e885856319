"""What the clues say about the number of mines, as a sum that a person can check."""

from collections.abc import Iterator, Mapping, Set

from minesweeper.rules.cancelling import cancellable
from minesweeper.solver.budget import Budget
from minesweeper.solver.frontier import Demand

_STARTS = 6  # a greedy choice often misses the best sum, and seldom from every start


def least_mines(demands: Mapping[int, Demand], budget: Budget) -> list[int]:
    """Clues that share no square, and together need as many mines as can be found."""
    choices = []
    for order in _orders(demands, budget, smallest_first=True):
        taken: set[int] = set()
        clues = []
        for clue in cancellable(order):
            need, squares = demands[clue]
            if need and taken.isdisjoint(squares):
                taken |= squares
                clues.append(clue)
        choices.append(clues)
    return max(choices, key=lambda clues: sum(demands[clue][0] for clue in clues), default=[])


def most_mines(
    demands: Mapping[int, Demand], unknown: Set[int], budget: Budget
) -> tuple[list[int], int]:
    """Clues that leave as little room for mines as can be found, and the squares they miss."""
    choices: list[tuple[list[int], int]] = [([], len(unknown))]
    for order in _orders(demands, budget, smallest_first=False):
        covered: set[int] = set()
        clues = []
        for clue in cancellable(order):
            need, squares = demands[clue]
            if len(squares - covered) > need:
                covered |= squares
                clues.append(clue)
        choices.append((clues, len(unknown) - len(covered)))
    return min(choices, key=lambda choice: sum(demands[clue][0] for clue in choice[0]) + choice[1])


def _orders(
    demands: Mapping[int, Demand], budget: Budget, smallest_first: bool
) -> Iterator[list[int]]:
    def promise(clue: int) -> tuple[int, int]:
        need, squares = demands[clue]
        return (-need, len(squares)) if smallest_first else (need - len(squares), need)

    budget.spend(len(demands))
    promises = {clue: promise(clue) for clue in cancellable(demands) if demands[clue][1]}
    order = sorted(promises, key=promises.__getitem__)
    for start in range(min(len(order), _STARTS)):
        budget.spend(len(order))
        yield order[start:] + order[:start]
