"""Whether a guess is one that no clue could ever settle, and that costs nothing to take now."""

from collections import Counter

from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.weighing import GuessEvaluator

_MOST_LAYOUTS = 40

Mines = frozenset[int]


def is_a_free_toss(evaluator: GuessEvaluator, square: int) -> bool:
    """Waiting can pay even where no clue settles a guess: one may show which side to take.

    False where that is too much work to tell.
    """
    solution = evaluator.solution
    if not solution.exact or square in solution.safe or square in solution.mines:
        return False
    sides = _two_sides(solution, square) if solution.odds[square] == 0.5 else None
    is_a_toss = sides is not None and _are_twins(solution, *sides)
    if sides and is_a_toss and _tell_alike(solution, *sides):
        return True
    part = _sealed_region(solution, square) or evaluator
    if not (is_a_toss or _all_have_twins(part.solution, square)):
        return False
    return part.endgame is not None and part.layouts_won([square]) == part.endgame.most_won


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


def _tell_alike(solution: Solution, heads: Mines, tails: Mines) -> bool:
    """Whether the clues under either side would say the same about the rest of the board."""
    around = solution.frontier.grid.around
    rest = solution.odds.keys() - solution.safe - solution.mines - heads - tails

    def seen_from(side: Mines) -> Counter[Mines]:
        return Counter(frozenset(rest.intersection(around[square])) for square in side)

    return seen_from(heads) == seen_from(tails)


def _sealed_region(solution: Solution, square: int) -> GuessEvaluator | None:
    """The square's region as a game of its own, if nothing else on the board can bear on it."""
    assert solution.census is not None
    whole = solution.frontier
    for region in solution.census.regions:
        squares = {each for group in region.groups for each in group}
        if square in squares and len(region.counts) == 1:
            beside = {neighbour for each in squares for neighbour in whole.grid.around[each]}
            if (wall := (beside & solution.odds.keys()) - squares) <= solution.mines:
                frontier = Frontier(whole.grid, region.least + len(wall), squares)
                frontier.mines = wall
                frontier.demands = {
                    clue: (need, among)
                    for clue, (need, among) in whole.demands.items()
                    if among & squares
                }
                return GuessEvaluator(Solution(frontier))
    return None


def _all_have_twins(solution: Solution, square: int) -> bool:
    """Whether each layout has a twin that differs on this square, and in no clue that both show."""
    census = solution.census
    if census is None or census.layouts > _MOST_LAYOUTS:
        return False
    layouts = [frozenset(layout) for layout in census.list_layouts()]
    mined = [layout for layout in layouts if square in layout]
    spared = [layout for layout in layouts if square not in layout]
    twins = [(one, other) for one in mined for other in spared if _are_twins(solution, one, other)]
    return len({layout for pair in twins for layout in pair}) == len(layouts)


def _are_twins(solution: Solution, one: Mines, other: Mines) -> bool:
    stop_if_cancelled()
    around = solution.frontier.grid.around
    beside = {neighbour for square in one ^ other for neighbour in around[square]}
    return len(one) == len(other) and all(
        len(one.intersection(around[square])) == len(other.intersection(around[square]))
        for square in beside - one - other - solution.mines
    )
