"""Odds for a position too tangled to count within the budget."""

from minesweeper.rules.cancelling import cancellable, stop_if_cancelled
from minesweeper.solver.counting.census import Share, interior_of, region_shares
from minesweeper.solver.counting.region import Demands, Region
from minesweeper.solver.frontier import Frontier, total_at_fault

_FITTING_STEPS = 400_000  # visits to a square, over all rounds
_MOST_ROUNDS = 30
_MARGIN = 0.001  # an estimate is never 0 or 1, which would pass for a proof


def local_shares(frontier: Frontier, regions: list[Region]) -> list[Share]:
    """The odds in counted regions, with the board's density standing in for the total.

    Every count of mines keeps some weight, so a share of none or of all is still a proof.
    """
    if sum(region.least for region in regions) > frontier.mines_left:
        raise total_at_fault(frontier.total)
    mines = max(frontier.mines_left, 1)
    clear = max(len(frontier.unknown) - mines, 1)
    shares = []
    for region in regions:
        stop_if_cancelled()
        span = len(region.counts)
        outside = [mines**extra * clear ** (span - extra) for extra in range(span)]
        shares += region_shares(region, outside)
    return shares


def estimate_rest(frontier: Frontier, tangled: Demands, taken: float) -> dict[int, float]:
    """Estimate the tangled regions and the interior; the counted regions hold `taken` mines."""
    density = _clamp(frontier.mines_left / max(len(frontier.unknown), 1))
    odds = {square: density for _, squares in tangled.values() for square in squares}
    visits = sum(len(squares) for _, squares in tangled.values())
    for _ in range(min(_MOST_ROUNDS, 1 + _FITTING_STEPS // (visits + 1))):
        # Scale each clue's squares toward the number of mines that it needs.
        for need, squares in cancellable(tangled.values()):
            expected = sum([odds[square] for square in squares])
            ratio = need * (len(squares) - expected + _MARGIN)
            ratio /= (len(squares) - need + _MARGIN) * (expected + _MARGIN)
            for square in squares:
                scaled = odds[square] * ratio
                odds[square] = scaled / (scaled + 1 - odds[square])
    if interior := interior_of(frontier):
        inside = frontier.mines_left - taken - sum(odds.values())
        odds.update(dict.fromkeys(interior, inside / len(interior)))
    return {square: _clamp(value) for square, value in cancellable(odds.items())}


def _clamp(odds: float) -> float:
    return min(max(odds, _MARGIN), 1 - _MARGIN)
