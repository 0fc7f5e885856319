"""The few squares that are worth a look ahead, out of all that could be guessed."""

from math import prod

from minesweeper.rules.cancelling import cancellable
from minesweeper.solver.counting.census import Census
from minesweeper.solver.frontier import Frontier

_MOST_BESIDE_CLUES = 14
_MOST_IN_INTERIOR = 8
_SAFE_ENOUGH = 0.86  # a candidate is at least this share as safe as the safest


def find_candidates(census: Census, odds: dict[int, float]) -> list[int]:
    """The safest come first."""
    squares = _beside_clues(census, odds) + _in_interior(census, odds)
    if not squares:
        return []
    squares.sort(key=lambda square: odds[square])
    least_safety = _SAFE_ENOUGH * (1 - odds[squares[0]])
    return [square for square in squares if 1 - odds[square] >= least_safety]


def is_dead(frontier: Frontier, square: int) -> bool:
    """Whether a hidden square plainly has only one possible clue, and so can teach nothing."""
    unknown = frontier.unknown_around(square)
    if not unknown:
        return True
    if square in frontier.unknown:
        unknown.add(square)
    # A clue that already counts just these squares must touch each of them, so try any one.
    demands = frontier.demands
    for clue in frontier.grid.around[min(unknown)]:
        if clue in demands and demands[clue][1] == unknown:
            return True
    return False


def _beside_clues(census: Census, odds: dict[int, float]) -> list[int]:
    """The safest; among equals, those whose clue would bring in the fewest interior squares."""
    frontier, interior = census.frontier, set(census.interior)
    around = frontier.grid.around
    ranked = sorted(
        (odds[square], len(interior.intersection(around[square])), square)
        for square in cancellable(frontier.unknown - interior)
        if not is_dead(frontier, square)
    )
    return [square for _, _, square in ranked[:_MOST_BESIDE_CLUES]]


def _in_interior(census: Census, odds: dict[int, float]) -> list[int]:
    """All are equally safe, so take those with few interior neighbours, then the likeliest 0s."""
    frontier, interior = census.frontier, set(census.interior)
    # Squares that tie on both counts are nearly always alike, so one stands for them all.
    by_rank: dict[tuple[int, float], int] = {}
    for square in cancellable(census.interior_rim):
        if unknown := frontier.unknown_around(square):  # with none, it is dead
            interior_neighbours = len(unknown & interior)
            chance_of_zero = prod([1 - odds[other] for other in unknown])
            # Rounded, or the order of the multiplications would tell equals apart.
            by_rank.setdefault((interior_neighbours, -round(chance_of_zero, 12)), square)
    return [by_rank[rank] for rank in sorted(by_rank)[:_MOST_IN_INTERIOR]]
