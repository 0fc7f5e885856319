"""A player that follows the solver's advice, to measure how good the advice is."""

from math import sqrt

from minesweeper.dealer.deal import game_of
from minesweeper.rules.layout import ZERO
from minesweeper.rules.setup import Setup
from minesweeper.solver.first_reveal import best_first_reveal
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guess import best_move
from minesweeper.solver.solution import Solution

_Z95 = 1.959964


def bot_wins(setup: Setup) -> bool:
    """Play one game without the bonus. The choices see the revealed clues and nothing else."""
    game = game_of(setup._replace(bonus=False))
    frontier = Frontier.of(game.position())
    squares = [best_first_reveal(setup)]
    while True:
        for square in squares:
            if not game.is_revealed(square):
                changed = game.apply("reveal", square)
                if game.over:
                    return game.state == "won"
                for index in changed:
                    frontier.add_clue(index, game.marks[index] - ZERO)
        squares = _next_reveals(frontier)


def _next_reveals(frontier: Frontier) -> list[int]:
    if frontier.find_safe():
        return list(frontier.safe)
    solution = Solution(frontier)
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
