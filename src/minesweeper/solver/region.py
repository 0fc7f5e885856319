"""Exact counting within one region: a set of clues linked by the unknown squares they share.

The squares are taken group by group. A state is what every clue still needs, four bits a clue.
Each state has a tally of the ways to reach it by number of mines: a polynomial, packed into one
integer with a fixed width for each term, so that Python's own arithmetic adds and multiplies it.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from math import comb

from minesweeper.rules.grid import Grid
from minesweeper.solver.budget import Budget, OverBudget, cancellable, stop_if_cancelled
from minesweeper.solver.frontier import Demand, clue_at_fault
from minesweeper.solver.sweep import Group, sweep_order

Demands = dict[int, Demand]
Tallies = dict[int, int]  # by state

_CHOICES = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]


def split_regions(demands: Demands) -> list[Demands]:
    """Sort the demands into regions, each listed outward from one of its clues."""
    clues_of: dict[int, list[int]] = {}
    for clue, (_, squares) in cancellable(demands.items()):
        for square in squares:
            clues_of.setdefault(square, []).append(clue)
    regions = []
    seen: set[int] = set()
    for start in sorted(demands):
        if start in seen:
            continue
        stop_if_cancelled()
        seen.add(start)
        members = [start]
        for clue in members:
            for square in demands[clue][1]:
                for other in clues_of.pop(square, ()):
                    if other not in seen:
                        seen.add(other)
                        members.append(other)
        regions.append({clue: demands[clue] for clue in members})
    return regions


class Region:
    """`counts[n]` is the number of ways to satisfy its clues with `least + n` mines."""

    def __init__(self, grid: Grid, demands: Demands, budget: Budget) -> None:
        members = _group_squares(demands)
        groups_of: dict[int, list[Group]] = {clue: [] for clue in reversed(demands)}
        for group in members:
            for clue in group:
                groups_of[clue].append(group)
        budget.spend(20 + 4 * len(members))
        order = sweep_order(groups_of, budget)
        if order is None:
            raise OverBudget
        self.groups = [members[group] for group in order]
        # A term must hold a count of layouts times the mines of one group, which is up to 8.
        self._width = sum(map(len, self.groups)) + 4
        # For each group: the tallies before it, and what one mine in it takes from a state.
        self._steps: list[tuple[Tallies, int]] = []
        tally = self._count(grid, demands, order, budget)
        self.least = ((tally & -tally).bit_length() - 1) // self._width
        self.counts = self._terms(tally)

    def _count(self, grid: Grid, demands: Demands, order: list[Group], budget: Budget) -> int:
        shift_of = {clue: 4 * place for place, clue in enumerate(demands)}
        room = {clue: len(squares) for clue, (_, squares) in demands.items()}
        tallies = {sum(need << shift_of[clue] for clue, (need, _) in demands.items()): 1}
        width = self._width
        for group, squares in zip(order, self.groups):
            size = len(squares)
            one_mine = 0
            checks = []
            for clue in group:
                room[clue] -= size
                one_mine += 1 << shift_of[clue]
                checks.append((shift_of[clue], room[clue]))
            self._steps.append((tallies, one_mine))
            # This pays for `mined` too. Long tallies take longer, and take memory.
            length = next(iter(tallies.values())).bit_length() + 4 * len(demands)
            budget.spend(4 + len(tallies) * (2 + length / 1200 + (length / 6000) ** 2))
            choices = _CHOICES[size]
            after: Tallies = {}
            for state, tally in tallies.items():
                fewest, most = 0, size
                for shift, room_left in checks:
                    need = (state >> shift) & 15
                    if need < most:
                        most = need
                    if need - room_left > fewest:
                        fewest = need - room_left
                for mines in range(fewest, most + 1):
                    reached = state - mines * one_mine
                    ways = (tally * choices[mines]) << (mines * width)
                    after[reached] = after[reached] + ways if reached in after else ways
            if not after:
                raise clue_at_fault(grid, min(group, key=room.__getitem__))
            tallies = after
        return tallies[0]

    @cached_property
    def mined(self) -> list[list[int]]:
        """For each group, like `counts`, but with each way counted once for each mine in it."""
        width = self._width
        result = []
        onward: Tallies = {0: 1}  # the ways to finish from each state that can finish
        for squares, (tallies, one_mine) in zip(self.groups[::-1], self._steps[::-1]):
            stop_if_cancelled()
            choices = _CHOICES[len(squares)]
            earlier: Tallies = {}
            total = 0
            for reached, rest in onward.items():
                for mines, choice in enumerate(choices):
                    state = reached + mines * one_mine
                    if state in tallies:
                        ways = (rest * choice) << (mines * width)
                        earlier[state] = earlier[state] + ways if state in earlier else ways
                        if mines:
                            total += mines * ways * tallies[state]
            result.append(self._terms(total))
            onward = earlier
        return result[::-1]

    def placements(self, mines: int) -> Iterator[tuple[int, ...]]:
        """Every way to satisfy the clues with exactly this many mines."""
        term = (1 << self._width) - 1
        stack: list[tuple[int, int, int, tuple[int, ...]]] = [(len(self.groups), 0, mines, ())]
        while stack:
            step, reached, left, placed = stack.pop()
            if step == 0:
                yield placed
                continue
            squares, (tallies, one_mine) = self.groups[step - 1], self._steps[step - 1]
            for here in range(min(left, len(squares)) + 1):
                state = reached + here * one_mine
                if (tallies.get(state, 0) >> ((left - here) * self._width)) & term:
                    for chosen in combinations(squares, here):
                        stack.append((step - 1, state, left - here, placed + chosen))

    def _terms(self, tally: int) -> list[int]:
        width, term = self._width, (1 << self._width) - 1
        tally >>= self.least * width
        return [(tally >> shift) & term for shift in range(0, tally.bit_length(), width)]


def _group_squares(demands: Demands) -> dict[Group, list[int]]:
    clues_of: dict[int, Group] = {}
    for clue, (_, squares) in demands.items():
        for square in squares:
            clues_of[square] = (*clues_of.get(square, ()), clue)
    members: dict[Group, list[int]] = {}
    for square, group in clues_of.items():
        members.setdefault(group, []).append(square)
    return members
