"""A puzzle, and the random games that puzzles are found in.

A game is played with one pattern left for last, so that it stalls where only that pattern will do.
"""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.dealer.randomness import pick, scatter
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import ZERO, Layout
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.weighing import Weight
from minesweeper.solver.proving.patterns import PATTERNS, Pattern, Shape, shapes_from
from minesweeper.solver.proving.proofs import Proof


class Puzzle(NamedTuple):
    layout: Layout  # its revealed squares are the clues
    flags: frozenset[int]  # given at the start, and all on proven mines
    solution: Solution
    answer: int  # the square that the proof settles, or else the best guess
    proof: Proof | None  # None where no square is safe
    may_be_stuck: bool = False  # the player may answer that no square is safe, rightly or not
    # In a lesson on guessing:
    idea: str = ""
    choices: tuple[Weight, ...] = ()  # in reading order; the answer is one of them
    # In a puzzle from a mistake:
    played: int | None = None
    area: frozenset[int] = frozenset()  # the part that it asks about; empty for the whole board

    @property
    def position(self) -> Position:
        return Game.of(self.layout).as_position()

    @property
    def asks_for_a_mine(self) -> bool:
        return self.proof is not None and self.proof.steps[-1].mine

    @property
    def needs_the_total(self) -> bool:
        """Where the task leaves open whether a square is safe, it must not be given away."""
        if self.proof is None or self.may_be_stuck:
            return True
        return any(step.mines_left is not None for step in self.proof.steps)

    def unfinished_clues(self) -> list[int]:
        """Those that touch a hidden square. With an area, those in it and those of the proof."""
        game = self.game()
        around = game.grid.around
        clues = {clue for clue in self.layout.revealed if "-" in map(game.look, around[clue])}
        if self.area:
            steps = self.proof.steps if self.proof else []
            clues &= self.area.union(*[step.clues for step in steps])
        return sorted(clues)

    def game(self) -> Game:
        game = Game.of(self.layout)
        for square in self.flags:
            game.apply("flag", square)
        return game

    def rows(self) -> list[str]:
        """As a board file holds it."""
        return self.layout.rows(self.layout.revealed)


Example = tuple[Puzzle, list[HintPage]]  # a worked one


class Turn(NamedTuple):
    grid: Grid
    flip_rows: bool
    flip_columns: bool
    swap: bool  # rows for columns

    def square(self, index: int) -> int:
        grid = self.grid
        row, column = grid.square(index)
        if self.flip_rows:
            row = grid.rows - 1 - row
        if self.flip_columns:
            column = grid.columns - 1 - column
        return grid.index(column, row) if self.swap else grid.index(row, column)

    def layout(self, layout: Layout) -> Layout:
        mines, revealed = map(self.square, layout.mines), map(self.square, layout.revealed)
        return Layout(self.grid, mines, revealed=revealed)


def turns_of(grid: Grid) -> list[Turn]:
    """All that keep the grid's shape, so that it fits the screen as it did. The first is none."""
    swaps = (False, True) if grid.rows == grid.columns else (False,)
    return [Turn(grid, *choice) for choice in product((False, True), (False, True), swaps)]


BY_COUNTING = ("chain", "mine-count")


def stalled_positions(
    deal: Callable[[], tuple[Layout, int]], wanted: Pattern | None, random: Random
) -> Iterator[tuple[Layout, Position]]:
    """Without end. `deal` gives a layout and its first reveal."""
    while True:
        stop_if_cancelled()
        layout, first = deal()
        for game in _stalls(layout, first, wanted, random):
            yield Layout(layout.grid, layout.mines, revealed=game.revealed()), game.as_position()


def deal_at_random(grid: Grid, mines: int, random: Random) -> tuple[Layout, int]:
    first = pick(random, range(grid.size))
    return Layout(grid, scatter(random, grid, mines, {first, *grid.around[first]})), first


def _stalls(layout: Layout, first: int, wanted: Pattern | None, random: Random) -> Iterator[Game]:
    """Play the layout, and yield the game wherever the pattern seems to be the way on.

    With None for a pattern, that is wherever a guess is forced. Its own guesses are lucky.
    """
    game = Game.of(layout)
    frontier = Frontier.of(game.as_position())
    frontier.mark([first], mine=False)
    while True:
        for square in sorted(frontier.safe):
            if not game.is_revealed(square):
                for index in game.apply("reveal", square):
                    frontier.add_clue(index, game.marks[index] - ZERO)
        if game.over:
            return
        frontier.apply_one_clue()
        if frontier.safe:
            if wanted == "one-clue":
                yield game
        elif shape := _next_shape(frontier, wanted):
            if shape.pattern == wanted and shape.safe:
                yield game
            frontier.mark(shape.mines, mine=True)
            frontier.mark(shape.safe, mine=False)
        elif wanted is None or wanted in BY_COUNTING:
            safe = Solution(frontier).safe
            if bool(safe) == (wanted is not None):
                yield game
            frontier.mark(safe or [_lucky_guess(frontier, layout, random)], mine=False)
        else:
            frontier.mark([_lucky_guess(frontier, layout, random)], mine=False)


def _next_shape(frontier: Frontier, wanted: Pattern | None) -> Shape | None:
    shapes = [shape for clue in sorted(frontier.demands) for shape in shapes_from(frontier, clue)]
    return min(shapes, key=lambda s: (s.pattern == wanted, PATTERNS.index(s.pattern)), default=None)


def _lucky_guess(frontier: Frontier, layout: Layout, random: Random) -> int:
    """Beside a clue if it can be, as a player's would be."""
    safe = sorted(frontier.unknown - layout.mines)
    return pick(random, [square for square in safe if not frontier.is_interior(square)] or safe)
