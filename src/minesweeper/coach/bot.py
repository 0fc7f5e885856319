"""A player that follows the solver's advice, to measure how good the advice is."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt

from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.position import Position, position_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.guessing.first_reveal import best_first_reveal

_Z95 = 1.959964
_FEW_CLUES = 12  # a position with no more than this comes up again in other games


def bot_wins(setup: Setup) -> bool:
    """Play one game by the advice. Its choices see the revealed clues and nothing else."""
    return wins_with(_next_reveals, setup)


def wins_with(next_reveals: Callable[[Game, Frontier], list[int]], setup: Setup) -> bool:
    """Play one game without the bonus, from the best first reveal."""
    game = game_of(setup._replace(bonus=False))
    frontier = Frontier.of(game.as_position())
    squares = [best_first_reveal(setup)]
    while True:
        for square in squares:
            if not game.is_revealed(square):
                changed = game.apply("reveal", square)
                if game.over:
                    return game.state == "won"
                for index in changed:
                    frontier.add_clue(index, game.marks[index] - ZERO)
        squares = next_reveals(game, frontier)


def our_player() -> Callable[[list[str], int], tuple[int, int]]:
    """The same advice as a student's `choose`, for one game."""
    planned: list[int] = []

    def choose(rows: list[str], mines: int) -> tuple[int, int]:
        marks = "".join(rows)
        planned[:] = [square for square in planned if marks[square] == "-"]
        if not planned:
            planned.extend(_reveals_advised(solve(position_of(rows, mines))))
        return divmod(planned.pop(), len(rows[0]))

    return choose


def _next_reveals(game: Game, frontier: Frontier) -> list[int]:
    if frontier.find_safe():
        return list(frontier.safe)
    clues = game.grid.size - len(frontier.unknown) - len(frontier.mines)
    if clues <= _FEW_CLUES:
        return _reveals_in_early_position(game.as_position())
    return _reveals_advised(Solution(frontier))


@lru_cache(maxsize=2048)
def _reveals_in_early_position(position: Position) -> list[int]:
    return _reveals_advised(solve(position))


def _reveals_advised(solution: Solution) -> list[int]:
    if solution.safe:
        return list(solution.safe)
    advice = best_move(solution)
    assert advice is not None, "a running game has a safe square left"
    return [advice.square]


def win_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate."""
    if not games:
        return 0.0, 1.0
    centre = won + _Z95**2 / 2
    reach = _Z95 * sqrt(won * (games - won) / games + _Z95**2 / 4)
    scale = games + _Z95**2
    return max((centre - reach) / scale, 0.0), min((centre + reach) / scale, 1.0)
