"""All the layouts that fit a position: the regions and the interior, tied by the total of mines.

The interior is the unknown squares that touch no clue. Everything is counted in integers, so a
share of none or of all is a proof and never a rounded float.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations, product
from math import comb, gcd, perm, prod
from operator import mul

from minesweeper.rules.cancelling import cancellable, stop_if_cancelled
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.region import Choose, Region, split_regions
from minesweeper.solver.frontier import Demand, Frontier, total_at_fault

Share = tuple[list[int], int, int]  # squares, and the odds of each as numerator and denominator
RegionCache = dict[frozenset[tuple[int, Demand]], Region]

_STRIDE = 128
_ALL_NEIGHBOURS = 8


def count_regions(frontier: Frontier, budget: Budget, cache: RegionCache) -> list[Region]:
    """Count every region of a settled frontier; the cache spares those already counted."""
    budget.spend(10 + 2 * len(frontier.demands) + len(frontier.unknown) / 20)
    regions = []
    for demands in split_regions(frontier.demands):
        key = frozenset(demands.items())
        if key not in cache:
            cache[key] = Region(frontier.grid, demands, budget)
        regions.append(cache[key])
    return regions


class Census:
    def __init__(self, frontier: Frontier, regions: list[Region], budget: Budget) -> None:
        self.frontier = frontier
        self.regions = regions
        self._inside = len(frontier.unknown) - sum(region.size for region in regions)
        self._spare = frontier.mines_left - sum(region.least for region in regions)
        # A region with only one possible number of mines does not depend on the rest.
        self._fixed = [region for region in regions if len(region.counts) == 1]
        self._varying = [region for region in regions if len(region.counts) > 1]
        spread = sum(len(region.counts) - 1 for region in self._varying)
        # This pays for `shares` too.
        budget.spend(20 + spread**2 * (0.5 + spread / 150) + (self._inside / 300) ** 2)
        self._weights, common = _interior_ways(self._inside, self._spare, spread)
        self._total = _fold(self._weights, self._varying)[0]
        if not self._total:
            raise total_at_fault(frontier.total)
        self.layouts = self._total * common * prod(region.counts[0] for region in self._fixed)

    @cached_property
    def interior(self) -> list[int]:
        return interior_of(self.frontier)

    @cached_property
    def interior_rim(self) -> list[int]:
        """The interior squares that are not surrounded by eight others, in order."""
        interior, around = set(self.interior), self.frontier.grid.around
        return [
            square
            for square in cancellable(sorted(interior))
            if len(around[square]) < _ALL_NEIGHBOURS or not interior.issuperset(around[square])
        ]

    @cached_property
    def shares(self) -> list[Share]:
        """The odds of every unknown square; the interior's come last, if there is one."""
        if not self._inside:
            return self.shares_beside_clues
        return [*self.shares_beside_clues, (self.interior, *self.interior_odds)]

    @cached_property
    def shares_beside_clues(self) -> list[Share]:
        shares: list[Share] = []
        for region in self._fixed:
            shares += region_shares(region, [1])
        return shares + self._varying_shares

    @cached_property
    def interior_odds(self) -> tuple[int, int]:
        """As numerator and denominator, which are both 0 if there is no interior."""
        # Summed over all layouts, the mines that the varying regions do not take are inside.
        mines = self._spare + sum(region.least for region in self._varying)
        taken = sum([mined for _, mined, _ in self._varying_shares])
        return mines * self._total - taken, self._inside * self._total

    @cached_property
    def _varying_shares(self) -> list[Share]:
        shares: list[Share] = []
        for region, outside in _outsides(self._weights, self._varying):
            shares += region_shares(region, outside)
        return shares

    def list_layouts(self) -> Iterator[tuple[int, ...]]:
        """The unknown mines of every layout. Only for use when `layouts` is small."""
        for extras in self._splits():
            parts: list[Iterable[tuple[int, ...]]] = [
                region.placements(region.least + extra)
                for region, extra in zip(self._varying, extras)
            ]
            parts += [region.placements(region.least) for region in self._fixed]
            parts.append(combinations(self.interior, self._spare - sum(extras)))
            for pieces in product(*parts):
                yield sum(pieces, ())

    def share_out(self, choose: Choose) -> list[tuple[list[int], int]]:
        """Sets of alike squares, each with its mines. A fair `choose` favours no layout."""
        onwards = [self._weights]
        for region in self._varying[:0:-1]:
            onwards.append(_fold(onwards[-1], [region]))
        parts, taken = [], 0
        for region, onward in zip(self._varying, onwards[::-1]):
            extra = choose(list(map(mul, region.counts, onward[taken:])))
            parts += region.share_out(region.least + extra, choose)
            taken += extra
        for region in cancellable(self._fixed):
            parts += region.share_out(region.least, choose)
        return [*parts, (sorted(self.interior), self._spare - taken)]

    def _splits(self) -> list[tuple[int, ...]]:
        """The ways to share the spare mines among the varying regions that some layout has."""
        splits: list[tuple[int, ...]] = [()]
        for place, region in enumerate(self._varying, 1):
            onward = _fold(self._weights, self._varying[place:])
            splits = [
                (*split, extra)
                for split in splits
                for extra, count in enumerate(region.counts)
                if count and onward[sum(split) + extra]
            ]
        return splits


def interior_of(frontier: Frontier) -> list[int]:
    return list(frontier.unknown.difference(*[squares for _, squares in frontier.demands.values()]))


def region_shares(region: Region, outside: list[int]) -> list[Share]:
    """The odds in a region, given the ways to fill the rest of the board for each of its counts."""
    total = sum(map(mul, region.counts, outside))
    return [
        (squares, sum(map(mul, mined, outside)), total * len(squares))
        for squares, mined in zip(region.groups, region.mined)
    ]


@lru_cache(maxsize=64)  # the positions of one look-ahead ask for the same few
def _interior_ways(inside: int, spare: int, spread: int) -> tuple[list[int], int]:
    """The ways to fill the interior when the regions take 0 to `spread` of the spare mines.

    Their common factor is returned apart: on a large board it is most of their length.
    """
    ways: list[int] = []
    for mines in range(spare, spare - spread - 1, -1):
        if ways and ways[-1]:
            ways.append(ways[-1] * (mines + 1) // (inside - mines))
        else:
            ways.append(_choose(inside, mines) if mines >= 0 else 0)
    common = gcd(*ways) or 1
    return [way // common for way in ways], common


def _choose(squares: int, mines: int) -> int:
    """math.comb in strides: on Python 3.10 one large call holds up the keys for 0.3 s."""
    ways = comb(squares, done := mines % _STRIDE)
    while done < mines and ways:
        stop_if_cancelled()
        ways = ways * perm(squares - done, _STRIDE) // perm(done + _STRIDE, _STRIDE)
        done += _STRIDE
    return ways


def _fold(weights: list[int], regions: list[Region]) -> list[int]:
    """Absorb regions into the weights, which then go by the spare mines that the others take."""
    for region in regions:
        stop_if_cancelled()
        counts, span = region.counts, len(region.counts)
        weights = [
            sum(map(mul, counts, weights[taken : taken + span]))
            for taken in range(len(weights) - span + 1)
        ]
    return weights


def _outsides(weights: list[int], regions: list[Region]) -> Iterator[tuple[Region, list[int]]]:
    """Each region, with the weights left once all the others are absorbed; by halves, for speed."""
    if len(regions) == 1:
        yield regions[0], weights
    elif regions:
        left, right = regions[: len(regions) // 2], regions[len(regions) // 2 :]
        yield from _outsides(_fold(weights, right), left)
        yield from _outsides(_fold(weights, left), right)
