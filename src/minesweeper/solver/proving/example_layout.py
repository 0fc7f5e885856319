"""One layout that fits a position and has a mine on a given square."""

from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.frontier import Frontier, ImpossiblePosition


def layout_with_mine(position: Position, square: int) -> set[int] | None:
    """Its mines; None if the square is safe, or the position too tangled to count."""
    frontier = Frontier.of(position)
    frontier.mark([square], mine=True)
    try:
        census = Solution(frontier).census
    except ImpossiblePosition:
        return None
    if census is None:
        return None
    # Bit n of totals[k] says whether the first k regions can hold n mines between them.
    totals = [1]
    for region in cancellable(census.regions):
        reached = 0
        for held, ways in enumerate(region.counts, region.least):
            if ways:
                reached |= totals[-1] << held
        totals.append(reached)
    interior, left = sorted(census.interior), frontier.mines_left
    inside = next(n for n in range(min(len(interior), left), -1, -1) if _has(totals[-1], left - n))
    # Spread evenly, since a heap of mines in one corner would look as if it meant something.
    mines = frontier.mines | {interior[n * len(interior) // inside] for n in range(inside)}
    left -= inside
    for region, before in cancellable(zip(census.regions[::-1], totals[-2::-1])):
        held = next(
            held
            for held, ways in enumerate(region.counts, region.least)
            if ways and held <= left and _has(before, left - held)
        )
        mines.update(next(region.placements(held)))
        left -= held
    return mines


def _has(bits: int, place: int) -> bool:
    return bool((bits >> place) & 1)
