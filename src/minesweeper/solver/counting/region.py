"""Exact counting within one region: a set of clues linked by the unknown squares they share.

The squares are taken group by group. A state is what every clue still needs, five bits a clue.
Each state has a tally of the ways to reach it by number of mines: a polynomial, packed into one
integer with a fixed width for each term, so that Python's own arithmetic adds and multiplies it.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import combinations
from math import comb

from minesweeper.rules.cancelling import cancellable, stop_if_cancelled
from minesweeper.rules.grid import Grid
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.sweep import Group, sweep_order
from minesweeper.solver.frontier import Demand, clue_at_fault

Demands = dict[int, Demand]
Tallies = dict[int, int]  # by state
Choose = Callable[[list[int]], int]  # given some weights, the place of one

# A need of 0 to 8 fits in four bits. The fifth is set when a subtraction takes it below 0.
_BITS_PER_CLUE = 5
_BELOW_ZERO = 0b10000

_FEW_GROUPS = 32  # up to this many, finding a good order takes longer than counting in any
# For a group of each size: every number of mines, with the ways to place them.
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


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
        budget.spend(20 + 4 * len(members))
        order = _order_groups(list(members), demands, budget)
        self.groups = [members[group] for group in order]
        self.size = sum(map(len, self.groups))
        # A term must hold a count of layouts times the mines of one group, which is up to 8.
        self._width = self.size + 4
        # For each group: the tallies before it, and what one mine in it takes from a state.
        self._steps: list[tuple[Tallies, int]] = []
        tally = self._count(grid, demands, order, budget)
        self.least = ((tally & -tally).bit_length() - 1) // self._width
        self._term_shifts = range(self.least * self._width, tally.bit_length(), self._width)
        self._term_mask = (1 << self._width) - 1
        self.counts = [(tally >> shift) & self._term_mask for shift in self._term_shifts]

    def _count(self, grid: Grid, demands: Demands, order: list[Group], budget: Budget) -> int:
        # `room` is packed like a state: for each clue, its squares that are still to be taken.
        unit_of = {}
        needs = room = below_zero = 0
        for place, (clue, (need, squares)) in enumerate(demands.items()):
            unit_of[clue] = unit = 1 << (_BITS_PER_CLUE * place)
            needs += need * unit
            room += len(squares) * unit
            below_zero += _BELOW_ZERO * unit
        tallies = {needs: 1}
        width = self._width
        for group, members in zip(order, self.groups):
            one_mine = 0
            for clue in group:
                one_mine += unit_of[clue]
            room -= len(members) * one_mine
            self._steps.append((tallies, one_mine))
            # This pays for `mined` too. Long tallies take longer, and take memory.
            length = next(iter(tallies.values())).bit_length() + 4 * len(demands)
            budget.spend(4 + len(tallies) * (2 + length / 1200 + (length / 6000) ** 2))
            choices = _CHOICES[len(members)]
            after: Tallies = {}
            for state, tally in tallies.items():
                for mines, choice in choices:
                    reached = state - mines * one_mine
                    if reached & below_zero:
                        break  # a clue has too many mines
                    if (room - reached) & below_zero:
                        continue  # a clue needs more mines than it has room for
                    ways = (tally * choice) << (mines * width)
                    after[reached] = after[reached] + ways if reached in after else ways
            if not after:
                tightest = min(group, key=lambda clue: room // unit_of[clue] % _BELOW_ZERO)
                raise clue_at_fault(grid, tightest)
            tallies = after
        return tallies[0]

    @cached_property
    def mined(self) -> list[tuple[int, ...]]:
        """For each group, like `counts`, but with each way counted once for each mine in it."""
        width = self._width
        totals = []
        onward: Tallies = {0: 1}  # the ways to finish from each state that can finish
        for squares, (tallies, one_mine) in zip(self.groups[::-1], self._steps[::-1]):
            stop_if_cancelled()
            choices = _CHOICES[len(squares)]
            earlier: Tallies = {}
            total = 0
            for reached, rest in onward.items():
                for mines, choice in choices:
                    state = reached + mines * one_mine
                    if state in tallies:
                        ways = (rest * choice) << (mines * width)
                        earlier[state] = earlier[state] + ways if state in earlier else ways
                        if mines:
                            total += mines * ways * tallies[state]
            totals.append(total)
            onward = earlier
        totals.reverse()
        mask = self._term_mask
        by_term = [[(total >> shift) & mask for total in totals] for shift in self._term_shifts]
        return list(zip(*by_term))

    def share_out(self, mines: int, choose: Choose) -> list[tuple[list[int], int]]:
        """Each group with its part of so many mines. `choose` is given the ways for each part."""
        parts, reached = [], 0
        for squares, (tallies, one_mine) in zip(self.groups[::-1], self._steps[::-1]):
            ways = [
                choice * self._term(tallies.get(reached + here * one_mine, 0), mines - here)
                for here, choice in _CHOICES[len(squares)][: mines + 1]
            ]
            here = choose(ways)
            parts.append((squares, here))
            reached, mines = reached + here * one_mine, mines - here
        return parts

    def _term(self, tally: int, mines: int) -> int:
        return (tally >> (mines * self._width)) & self._term_mask

    def placements(self, mines: int) -> Iterator[tuple[int, ...]]:
        """Every way to satisfy the clues with exactly this many mines."""
        stack: list[tuple[int, int, int, tuple[int, ...]]] = [(len(self.groups), 0, mines, ())]
        while stack:
            step, reached, left, placed = stack.pop()
            if step == 0:
                yield placed
                continue
            squares, (tallies, one_mine) = self.groups[step - 1], self._steps[step - 1]
            for here in range(min(left, len(squares)) + 1):
                state = reached + here * one_mine
                if self._term(tallies.get(state, 0), left - here):
                    for chosen in combinations(squares, here):
                        stack.append((step - 1, state, left - here, placed + chosen))


def _order_groups(groups: list[Group], demands: Demands, budget: Budget) -> list[Group]:
    if len(groups) <= _FEW_GROUPS:
        return groups
    groups_of: dict[int, list[Group]] = {clue: [] for clue in reversed(demands)}
    for group in groups:
        for clue in group:
            groups_of[clue].append(group)
    order = sweep_order(groups_of, budget)
    if order is None:
        raise OverBudget
    return order


def _group_squares(demands: Demands) -> dict[Group, list[int]]:
    clues_of: dict[int, Group] = {}
    for clue, (_, squares) in demands.items():
        for square in squares:
            clues_of[square] = (*clues_of.get(square, ()), clue)
    members: dict[Group, list[int]] = {}
    for square, group in clues_of.items():
        members.setdefault(group, []).append(square)
    return members
