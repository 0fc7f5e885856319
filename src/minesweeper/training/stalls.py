"""A player that leaves one pattern for last, so that its games stall where only that will do."""

from collections.abc import Callable, Iterator
from random import Random

from minesweeper.dealer.randomness import pick, scatter
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import ZERO, Layout
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import PATTERNS, Pattern, Shape, shapes_from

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
