"""Layouts that can be cleared by proof alone.

A random layout is played by the solver's quick proofs. Where they get stuck, a few mines are
moved so that they can go on. Moving mines changes clues that were already used, so a layout is
accepted only when a fresh pass, which is told nothing but the clues it reveals, moves none.
An easy layout is made in the same way, by a pass that looks at only one clue at a time.
"""

from contextlib import suppress
from random import Random

from minesweeper.dealer.randomness import pick, sample, scatter
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import Layout
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import interior_of
from minesweeper.solver.frontier import Frontier

_WORK = 1_800_000
_PASSES = 25  # on one layout, before it is thrown away for a new one


def find_no_guess(
    random: Random, grid: Grid, count: int, first: int, keep_clear: set[int], easy: bool = False
) -> Layout | None:
    """None if the budget runs out first."""
    budget = Budget(_WORK)
    new_pass = _EasyPass if easy else _Pass
    with suppress(OverBudget):
        while True:
            mines = set(scatter(random, grid, count, keep_clear))
            for _ in range(_PASSES):
                if new_pass(random, grid, mines, keep_clear, budget).needs_no_repair(first):
                    return Layout(grid, mines)
    return None


class _Pass:
    """One attempt to clear the board. It moves mines in `mines` wherever it is stuck."""

    def __init__(
        self, random: Random, grid: Grid, mines: set[int], keep_clear: set[int], budget: Budget
    ) -> None:
        budget.spend(30 + grid.size / 4)
        self.random = random
        self.mines = mines
        self.keep_clear = keep_clear
        self.budget = budget
        self.frontier = Frontier(grid, len(mines), range(grid.size))

    def needs_no_repair(self, first: int) -> bool:
        self.frontier.mark([first], mine=False)
        self._play()
        if not self.frontier.unknown:
            return True
        while self.frontier.unknown and self._repair():
            self._play()
        return False

    def _play(self) -> None:
        frontier, around = self.frontier, self.frontier.grid.around
        while self._find_safe():
            self.budget.spend(2 + 7 * len(frontier.safe))
            for square in sorted(frontier.safe):
                frontier.add_clue(square, len(self.mines.intersection(around[square])))

    def _find_safe(self) -> bool:
        return self.frontier.find_safe()

    def _repair(self) -> bool:
        """Move mines to unstick one clue. Return whether this pass can go on from there."""
        frontier, mines, random = self.frontier, self.mines, self.random
        self.budget.spend(20 + 2 * len(frontier.demands) + len(frontier.unknown) / 8)
        if not frontier.demands:
            self._breach()
            return False
        # To empty a clue's squares or to fill them, whichever moves the fewest mines.
        repairs = [
            (moves, clue, fill)
            for clue, (need, squares) in frontier.demands.items()
            for moves, fill in ((need, False), (len(squares) - need, True))
        ]
        fewest = min(repairs)[0]
        _, clue, fill = pick(random, sorted(repair for repair in repairs if repair[0] == fewest))
        squares = frontier.demands[clue][1]
        changing = squares - mines if fill else squares & mines
        inside = [square for square in interior_of(frontier) if (square in mines) == fill]
        if len(inside) < fewest:
            self._swap_anywhere(squares & mines, squares)
            return False
        # No clue sees the interior, so what the pass knows stays true but for these squares.
        frontier.mark(squares & mines, mine=True)
        frontier.mark(squares - mines, mine=False)
        (frontier.safe if fill else frontier.mines).difference_update(changing)
        (frontier.mines if fill else frontier.safe).update(changing)
        mines.symmetric_difference_update([*changing, *sample(random, sorted(inside), fewest)])
        return True

    def _breach(self) -> None:
        """Mines wall the unknown squares in: move one of the wall away."""
        frontier = self.frontier
        around = frontier.grid.around
        wall = [s for s in sorted(frontier.mines) if not frontier.unknown.isdisjoint(around[s])]
        self._swap_anywhere(frozenset([pick(self.random, wall)]), frozenset())

    def _swap_anywhere(self, moving: frozenset[int], avoid: frozenset[int]) -> None:
        grid = self.frontier.grid
        self.budget.spend(grid.size / 8)
        taken = self.mines | self.keep_clear | avoid
        count = min(len(moving), grid.size - len(taken))
        self.mines.difference_update(sorted(moving)[:count])
        self.mines.update(scatter(self.random, grid, count, taken))


class _EasyPass(_Pass):
    def _find_safe(self) -> bool:
        frontier = self.frontier
        frontier.apply_one_clue()
        if not frontier.safe and frontier.mines_left == len(frontier.unknown):
            frontier.mark(frontier.unknown, mine=True)  # only mines are left: the game is won
        return bool(frontier.safe)
