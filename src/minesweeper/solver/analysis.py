"""The solver as the library offers it: rows and columns in, rows and columns out."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.rules.grid import Square
from minesweeper.rules.position import position_of
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.weighing import ClueChance, GuessEvaluator


class Guess(NamedTuple):
    row: int
    column: int
    survives: float
    leads_on: float | None
    wins: float | None
    clues: tuple[ClueChance, ...]


class Analysis:
    def __init__(self, evaluator: GuessEvaluator) -> None:
        solution = evaluator.solution
        self._grid = grid = solution.frontier.grid
        self._evaluator = evaluator
        self.exact: bool = solution.exact
        self.safe: list[Square] = [grid.square(index) for index in sorted(solution.safe)]
        self.mines: list[Square] = [grid.square(index) for index in sorted(solution.mines)]
        self.odds: list[list[float | None]] = [
            list(map(solution.odds.get, range(start, start + grid.columns)))
            for start in range(0, grid.size, grid.columns)
        ]

    @property
    def best(self) -> Square | None:
        """The square to reveal next; None if every hidden square is a mine."""
        move = self._evaluator.advice
        return self._grid.square(move.square) if move else None

    @property
    def win_chance(self) -> float | None:
        """With perfect play; None unless the endgame can be searched."""
        return self._evaluator.win_chance

    def weigh(self, row: int, column: int) -> Guess:
        """Raises IndexError off the board, and ValueError for a square that is revealed."""
        if type(row) is not int or type(column) is not int:
            raise ValueError(f"a row and a column are whole numbers, not {row!a} and {column!a}")
        index = self._grid.index(row, column)
        if index not in self._evaluator.solution.odds:
            raise ValueError(f"{self._grid.name(index)} is revealed, so there is nothing to weigh")
        return Guess(row, column, *self._evaluator.weigh(index)[1:])


def analyze(rows: Sequence[str], mines: int) -> Analysis:
    """Work out the odds of a position: strings of digits, '-' and 'F', and the total of mines.

    Raises ImpossiblePosition if no layout fits, and ValueError for malformed arguments.
    """
    return Analysis(GuessEvaluator(solve(position_of(rows, mines))))
