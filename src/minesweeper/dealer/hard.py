"""No-guess layouts on which the player meets chains: proofs that take three clues or more.

Few random layouts have several, so a layout is built forward. From a checkpoint, the mines that
no revealed clue touches are drawn again until the quick proofs stall on a chain, and that stall is
the next checkpoint. A new draw changes no clue that has been seen, so the earlier chains stay.
A dead end goes back one checkpoint. With enough chains, the rest is drawn again until it clears.

Every choice here rests on what a position implies, never on the order in which the solver finds
it or on what that costs. The budget can end a search, but it cannot steer one to another layout.
"""

from contextlib import suppress
from math import ceil
from random import Random

from minesweeper.dealer.randomness import sample, scatter
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import Layout
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import (
    RegionCache,
    count_regions,
    interior_of,
    region_shares,
)
from minesweeper.solver.frontier import Frontier

_WORK = 3_200_000

# To change any of these is to change the boards of seeds and of past days.
_SQUARES_FOR_A_CHAIN = 160  # one chain on Beginner, two on Intermediate and three on Expert
_STEPS_FOR_A_CHAIN = 4  # forward or back, before starting afresh
_DRAWS_FOR_A_CHAIN = 100
_DRAWS_TO_CLEAR = 12
_LEEWAY = 1.5  # times its even share of the board that the way to one chain may use up


def chains_needed(grid: Grid) -> int:
    return ceil(grid.size / _SQUARES_FOR_A_CHAIN)


def find_hard(
    random: Random, grid: Grid, count: int, opening: set[int], work: float = _WORK
) -> Layout | None:
    """`opening` is the first reveal and its neighbours. None if the work runs out first."""
    budget = Budget(work)
    with suppress(OverBudget):
        while True:
            frontier = Frontier(grid, count, range(grid.size))
            frontier.mark(opening, mine=False)
            start = _Walk(frontier, set(scatter(random, grid, count, opening)), budget, {})
            if mines := _build(random, start):
                return Layout(grid, mines)
    return None


def _build(random: Random, start: "_Walk") -> set[int] | None:
    """The mines of a hard layout; None if this attempt came to a dead end."""
    needed = chains_needed(start.frontier.grid)
    checkpoints = [start]  # and then one after each chain
    for _ in range(_STEPS_FOR_A_CHAIN * (needed + 1)):
        chains_left = needed + 1 - len(checkpoints)
        if chains_left == 0:
            if mines := _clear_the_rest(random, checkpoints[-1]):
                return mines
        elif walk := _next_chain(random, checkpoints[-1], chains_left):
            checkpoints.append(walk)
            continue
        if len(checkpoints) > 1:
            checkpoints.pop()
    return None


def _next_chain(random: Random, checkpoint: "_Walk", chains_left: int) -> "_Walk | None":
    unknown = len(checkpoint.frontier.unknown)
    reserve = unknown - _LEEWAY * unknown / (chains_left + 1)
    unseen = sorted(interior_of(checkpoint.frontier))
    for _ in range(_DRAWS_FOR_A_CHAIN):
        walk = checkpoint.with_mines(_redraw(random, checkpoint.mines, unseen))
        if walk.stalls_before(reserve) and walk.take_chain() and not walk.is_doomed():
            return walk
    return None


def _clear_the_rest(random: Random, checkpoint: "_Walk") -> set[int] | None:
    """Draw again only around the squares that are left unknown, so that what works is kept."""
    unseen = set(interior_of(checkpoint.frontier))
    around, mines = checkpoint.frontier.grid.around, checkpoint.mines
    for _ in range(_DRAWS_TO_CLEAR):
        walk = checkpoint.with_mines(mines)
        if walk.clears():
            return mines
        stuck = walk.frontier.unknown
        near = stuck.union(*[around[square] for square in stuck])
        mines = _redraw(random, mines, sorted(near & unseen))
    return None


def _redraw(random: Random, mines: set[int], squares: list[int]) -> set[int]:
    kept = mines.difference(squares)
    return kept.union(sample(random, squares, len(mines) - len(kept)))


class _Walk:
    """A layout, and what a player knows of it who has so far taken every provable square."""

    def __init__(
        self, frontier: Frontier, mines: set[int], budget: Budget, counted: RegionCache
    ) -> None:
        self.frontier = frontier
        self.mines = mines
        self.budget = budget
        self.counted = counted

    def with_mines(self, mines: set[int]) -> "_Walk":
        """The same knowledge, of another layout that fits it."""
        self.budget.spend(30 + len(self.frontier.unknown) / 20 + len(mines) / 2)
        return _Walk(self.frontier.copy(), mines, self.budget, self.counted)

    def stalls_before(self, reserve: float) -> bool:
        """Play the quick proofs. Return whether they stall with over so many squares unknown."""
        frontier, around = self.frontier, self.frontier.grid.around
        while frontier.find_safe():
            if len(frontier.unknown) <= reserve:
                return False
            self.budget.spend(2 + 7 * len(frontier.safe))
            for square in sorted(frontier.safe):
                frontier.add_clue(square, len(self.mines.intersection(around[square])))
        return len(frontier.unknown) > reserve

    def take_chain(self) -> bool:
        """At a stall, take all that the clues prove. Return whether that was a chain."""
        frontier = self.frontier
        regions = count_regions(frontier, self.budget, self.counted)
        fewest = sum(region.least for region in regions)
        most = fewest + sum(len(region.counts) - 1 for region in regions)
        interior = len(frontier.unknown) - sum(region.size for region in regions)
        # Only if the interior can make up any difference does the mine count prove nothing.
        if not most < frontier.mines_left < fewest + interior:
            return False
        for region in regions:
            for squares, mined, total in region_shares(region, [1] * len(region.counts)):
                if mined in (0, total):
                    frontier.mark(squares, mine=mined > 0)
        return bool(frontier.safe)

    def clears(self) -> bool:
        while self.stalls_before(0):
            if not self.take_chain():
                return False
        return True

    def is_doomed(self) -> bool:
        """Whether the squares beside the clues would need a guess even if all others were shown."""
        trial = self.with_mines(self.mines)
        unseen = set(interior_of(trial.frontier))
        beside_clues = trial.frontier.unknown - unseen
        trial.frontier.mark(unseen & self.mines, mine=True)
        trial.frontier.mark(unseen - self.mines, mine=False)
        around = trial.frontier.grid.around
        # Of the squares given away, only these have a clue that can help.
        trial.frontier.safe -= unseen.difference(*[around[square] for square in beside_clues])
        self.budget.spend(len(unseen))
        return trial.stalls_before(0)
