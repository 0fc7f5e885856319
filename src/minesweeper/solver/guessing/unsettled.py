"""Whether a guess is one that no clue could ever settle, so that waiting gains nothing."""

from collections.abc import Collection

from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.solver.counting.solution import Solution

_MOST_LAYOUTS = 40

Mines = frozenset[int]


def can_never_be_settled(solution: Solution, square: int) -> bool:
    """Whether every layout has a twin that differs on this square, and in no clue that both show.

    False where that is too much work to tell.
    """
    if not solution.exact or square in solution.safe or square in solution.mines:
        return False
    sides = _two_sides(solution, square) if solution.odds[square] == 0.5 else None
    if sides and _are_twins(solution, *sides):
        return True
    layouts = _few_layouts(solution, square)
    mined = [layout for layout in layouts if square in layout]
    spared = [layout for layout in layouts if square not in layout]
    twins = [(one, other) for one in mined for other in spared if _are_twins(solution, one, other)]
    if not twins or len({layout for pair in twins for layout in pair}) < len(layouts):
        return False
    # The guess must be taken somewhere among the twins, but not on their riskier squares.
    rivals = frozenset().union(*[one ^ other for one, other in twins])
    return solution.odds[square] <= min(solution.odds[rival] for rival in rivals)


def _two_sides(solution: Solution, square: int) -> tuple[Mines, Mines] | None:
    """The squares that are mines just when this one is, and those that are just when it is not."""
    supposed = []
    for mine in (True, False):
        frontier = solution.frontier.copy()
        frontier.mark([square], mine)
        supposed.append(Solution(frontier))
    if_mine, if_safe = supposed
    tails = frozenset(if_mine.safe & if_safe.mines)
    return (frozenset(if_mine.mines & if_safe.safe), tails) if tails else None


def _few_layouts(solution: Solution, square: int) -> Collection[Mines]:
    """Every way to fill the board, or else the square's region; none if there are many."""
    census = solution.census
    assert census is not None
    if census.layouts <= _MOST_LAYOUTS:
        return [frozenset(layout) for layout in census.list_layouts()]
    for region in census.regions:
        if sum(region.counts) <= _MOST_LAYOUTS and any(square in group for group in region.groups):
            totals = range(region.least, region.least + len(region.counts))
            return [frozenset(mines) for total in totals for mines in region.placements(total)]
    return []


def _are_twins(solution: Solution, one: Mines, other: Mines) -> bool:
    stop_if_cancelled()
    around = solution.frontier.grid.around
    beside = {neighbour for square in one ^ other for neighbour in around[square]}
    return len(one) == len(other) and all(
        len(one.intersection(around[square])) == len(other.intersection(around[square]))
        for square in beside - one - other - solution.mines
    )
