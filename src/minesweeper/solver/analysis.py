"""The solver as the library offers it: rows and columns in, rows and columns out."""

from collections.abc import Sequence
from functools import cached_property

from minesweeper.rules.grid import Square
from minesweeper.rules.position import position_of
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.guessing.best_move import best_move


class Analysis:
    def __init__(self, solution: Solution) -> None:
        self._grid = grid = solution.frontier.grid
        self._solution = solution
        self.exact: bool = solution.exact
        self.safe: list[Square] = [grid.square(index) for index in sorted(solution.safe)]
        self.mines: list[Square] = [grid.square(index) for index in sorted(solution.mines)]
        self.odds: list[list[float | None]] = [
            list(map(solution.odds.get, range(start, start + grid.columns)))
            for start in range(0, grid.size, grid.columns)
        ]

    @cached_property
    def best(self) -> Square | None:
        """The square to reveal next; None if every hidden square is a mine."""
        move = best_move(self._solution)
        return self._grid.square(move.square) if move else None


def analyze(rows: Sequence[str], mines: int) -> Analysis:
    """Work out the odds of a position: strings of digits and '-', and the total of mines.

    Raises ImpossiblePosition if no layout fits, and ValueError for malformed arguments.
    """
    return Analysis(solve(position_of(rows, mines)))
