"""Choosing among the safer squares by what each would lead to one move later."""

from math import prod

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.census import Census, RegionCache, count_regions
from minesweeper.solver.frontier import Frontier, ImpossiblePosition

_CLOSE_ENOUGH = 0.9  # a candidate is at least this share as safe as the safest square
_BESIDE_CLUES, _INSIDE = 10, 5  # how many candidates of each kind
_PROGRESS_BONUS = 0.06  # the worth of a move that leads to a proven square
_SECOND_CHOICE = 0.2  # the weight of having a good second guess next time


def look_ahead(census: Census, odds: dict[int, float], budget: Budget) -> tuple[int, float] | None:
    """The most promising guess, and its chance of leading to a proven square."""
    cache: RegionCache = {}
    best, best_score = None, 0.0
    try:
        for square in _candidates(census, odds):
            result = _score(census, square, 1 - odds[square], best_score, budget, cache)
            if result:
                best_score, progress = result
                best = square, progress
    except OverBudget:
        pass  # the safest were tried first, so the best so far is a good answer
    return best


def is_dead(frontier: Frontier, square: int) -> bool:
    """Whether a square plainly has only one possible clue, and so can teach nothing."""
    around = frontier.unknown.intersection(frontier.grid.around[square])
    if not around:
        return True
    around.add(square)
    demands = frontier.demands
    return any(
        clue in demands and demands[clue][1] == around for clue in frontier.grid.around[square]
    )


def _candidates(census: Census, odds: dict[int, float]) -> list[int]:
    frontier, interior = census.frontier, set(census.interior)
    around = frontier.grid.around
    beside = [s for s in frontier.unknown - interior if not is_dead(frontier, s)]

    def strangers(square: int) -> int:
        return len(interior.intersection(around[square]))

    def chance_of_zero(square: int) -> float:
        return prod(1 - odds[other] for other in around[square] if other in frontier.unknown)

    # Inside, a clue says most where it has few neighbours about which nothing is known.
    kinds: dict[tuple[int, float], int] = {}
    for square in sorted(interior):
        if (count := strangers(square)) < 8 and not is_dead(frontier, square):
            kinds.setdefault((count, -chance_of_zero(square)), square)
    inside = [kinds[kind] for kind in sorted(kinds)[:_INSIDE]]
    beside.sort(key=lambda square: (odds[square], strangers(square), square))
    chosen = sorted(beside[:_BESIDE_CLUES] + inside, key=odds.__getitem__)
    return [s for s in chosen if 1 - odds[s] >= _CLOSE_ENOUGH * (1 - odds[chosen[0]])]


def _score(
    census: Census, square: int, safety: float, to_beat: float, budget: Budget, cache: RegionCache
) -> tuple[float, float] | None:
    """The chance of surviving this move and the next, raised by the chance of progress.

    Returns it and that chance of progress; None if it does not beat `to_beat` or is dead.
    """
    frontier = census.frontier
    around = frontier.grid.around[square]
    known = len(frontier.mines.intersection(around))
    survival = progress = 0.0
    untried = safety
    for clue in range(known, known + len(frontier.unknown.intersection(around)) + 1):
        if (survival + untried) * (1 + _PROGRESS_BONUS * (progress + untried)) <= to_beat:
            return None
        after = frontier.copy()
        try:
            after.add_clue(square, clue)
            after.settle(budget)
            outcome = Census(after, count_regions(after, budget, cache), budget)
        except ImpossiblePosition:
            continue
        chance = outcome.layouts / census.layouts
        if chance > safety * (1 - 1e-12):
            return None
        next_safety = _next_safety(outcome)
        survival += chance * next_safety
        progress += chance if next_safety == 1 else 0
        untried -= chance
    score = survival * (1 + _PROGRESS_BONUS * progress)
    return (score, progress) if score > to_beat + 1e-12 else None


def _next_safety(census: Census) -> float:
    frontier = census.frontier
    if frontier.safe or census.layouts == 1:
        return 1.0
    ranked = sorted((mined / total, squares) for squares, mined, total in census.shares)
    if ranked[0][0] == 0:
        return 1.0
    choices: list[float] = []
    for odds, squares in ranked:
        for square in squares:
            if not is_dead(frontier, square):
                choices.append(odds)
                if len(choices) == 2:
                    return 1 - (1 - _SECOND_CHOICE) * choices[0] - _SECOND_CHOICE * choices[1]
    return 1 - (choices or [ranked[0][0]])[0]
