"""Choosing among the safer squares by what each would lead to one move later.

The weights are rounded from a fit of the bot's Expert wins to what its guesses revealed.
"""

from contextlib import suppress
from itertools import islice
from math import prod

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.census import Census, RegionCache, count_regions
from minesweeper.solver.frontier import Frontier, ImpossiblePosition

_CLOSE_ENOUGH = 0.86  # a candidate is at least this share as safe as the safest
_BESIDE_CLUES, _INSIDE = 14, 8  # how many candidates of each kind
_STUCK = 0.85  # the worth of surviving another guess, against having many proven squares
_SHORTFALL, _EACH_PROVEN = 0.28, 0.6  # the worth lost, and the share left by each proven square
_SECOND_CHOICE = 0.5  # the weight of the second safest square in the next guess
_EXPECTED = 0.08  # the worth lost by a clue that was sure to come: a likely one tells less
_PLENTY = 3  # with this many quick proofs, the full count is not worth its time
_MOST_FLANKS = 3  # a coin toss that needs more mines around it than this is too rare to count
_TIE = 1e-12


def look_ahead(census: Census, odds: dict[int, float], budget: Budget) -> int | None:
    """The most promising guess; None if no candidate can teach anything."""
    probe = _Probe(census, budget)
    best, best_score = None, 0.0
    # The safest are tried first, so the best so far is a good answer at any point.
    with suppress(OverBudget):
        for square in _candidates(census, odds):
            score = probe.score(square, 1 - odds[square], best_score)
            if score > best_score + _TIE:
                best, best_score = square, score
    return best


def _candidates(census: Census, odds: dict[int, float]) -> list[int]:
    frontier, interior = census.frontier, set(census.interior)
    around = frontier.grid.around
    beside = [s for s in frontier.unknown - interior if not _is_dead(frontier, s)]

    def strangers(square: int) -> int:
        return len(interior.intersection(around[square]))

    def chance_of_zero(square: int) -> float:
        return prod(1 - odds[other] for other in around[square] if other in frontier.unknown)

    # Inside, a clue says most where it has few neighbours about which nothing is known.
    kinds: dict[tuple[int, float], int] = {}
    for square in sorted(interior):
        if (count := strangers(square)) < 8 and not _is_dead(frontier, square):
            kinds.setdefault((count, -chance_of_zero(square)), square)
    inside = [kinds[kind] for kind in sorted(kinds)[:_INSIDE]]
    beside.sort(key=lambda square: (odds[square], strangers(square), square))
    chosen = sorted(beside[:_BESIDE_CLUES] + inside, key=odds.__getitem__)
    return [s for s in chosen if 1 - odds[s] >= _CLOSE_ENOUGH * (1 - odds[chosen[0]])]


class _Probe:
    """Counts the positions that could follow one position."""

    def __init__(self, census: Census, budget: Budget) -> None:
        self._census, self._frontier, self._budget = census, census.frontier, budget
        self._cache: RegionCache = {}

    def score(self, square: int, safety: float, to_beat: float) -> float:
        """The worth of each clue that it could show, by its chance; 0 if dead or sure to lose."""
        frontier = self._frontier
        around = frontier.grid.around[square]
        known = len(frontier.mines.intersection(around))
        # Where the square turns out to be half of a coin toss, its risk was owed anyway.
        boost = 1 + self._chance_of_winning_a_toss(square)
        score, untried = 0.0, safety
        for clue in range(known, known + len(frontier.unknown.intersection(around)) + 1):
            if (score + untried) * boost <= to_beat:
                return 0.0
            after = frontier.copy()
            after.add_clue(square, clue)
            if outcome := self._count(after):
                chance = outcome.layouts / self._census.layouts
                if chance > safety - _TIE:
                    return 0.0
                score += chance * _worth(outcome) * (1 - _EXPECTED * chance / safety)
                untried -= chance
        return score * boost

    def _chance_of_winning_a_toss(self, square: int) -> float:
        """That it is safe, a neighbour is a mine, and all that could tell them apart are mines."""
        frontier, grid = self._frontier, self._frontier.grid
        layouts = 0
        for other in frontier.unknown.intersection(grid.around[square]):
            flanks = set(grid.around[square]).symmetric_difference(grid.around[other])
            flanks = flanks - {square, other} - frontier.mines
            alongside = grid.distance(square, other) == 1
            if alongside and len(flanks) <= _MOST_FLANKS and flanks <= frontier.unknown:
                after = frontier.copy()
                after.mark([*flanks, other], mine=True)
                after.mark([square], mine=False)
                layouts += outcome.layouts if (outcome := self._count(after)) else 0
        return layouts / self._census.layouts

    def _count(self, frontier: Frontier) -> Census | None:
        with suppress(ImpossiblePosition):
            frontier.settle(self._budget)
            regions = count_regions(frontier, self._budget, self._cache)
            return Census(frontier, regions, self._budget)
        return None


def _worth(census: Census) -> float:
    """From 0 to 1: the chance of winning from here, against that after a wide opening."""
    frontier = census.frontier
    if census.layouts == 1:
        return 1.0
    proven = sum(not _is_dead(frontier, square) for square in frontier.safe)
    if proven < _PLENTY:
        proven += sum(len(squares) for squares, mined, _ in census.shares if not mined)
    if proven:
        return 1 - _SHORTFALL * _EACH_PROVEN**proven
    ranked = sorted((mined / total, squares) for squares, mined, total in census.shares)
    living = (odds for odds, squares in ranked for s in squares if not _is_dead(frontier, s))
    safest = list(islice(living, 2)) or [ranked[0][0]]
    return (1 - (1 - _SECOND_CHOICE) * safest[0] - _SECOND_CHOICE * safest[-1]) * _STUCK


def _is_dead(frontier: Frontier, square: int) -> bool:
    """Whether a hidden square plainly has only one possible clue, and so can teach nothing."""
    around, demands = frontier.grid.around, frontier.demands
    unknown = frontier.unknown.intersection((square, *around[square]))
    if unknown <= {square}:
        return True
    return any(clue in demands and demands[clue][1] == unknown for clue in around[min(unknown)])
