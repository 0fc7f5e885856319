"""A game played by a student's `choose(rows, mines)`, and why it was lost."""

import operator
import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from minesweeper.coach.grading.grades import cause_of_loss, grade_squares
from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.record import Move, Origin, Record
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve

StudentPlayer = Callable[[list[str], int], object]


class BadAnswer(Exception):
    """`choose` returned something that cannot be revealed. The message says what."""


class LostGame(NamedTuple):
    cause: str  # one of CAUSES
    record: Record


class StudentGame:
    """It is left as it stood if `choose` fails, so that the position can be shown."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup._replace(bonus=False)
        self.game = game_of(self._setup)
        self.reveals: list[int] = []

    def play(self, choose: StudentPlayer) -> None:
        """Raises BadAnswer, and whatever `choose` raises."""
        game = self.game
        while not game.over:
            square = _square_of(choose(game.position(), game.mines), game)
            self.reveals.append(square)
            game.apply("reveal", square)

    def loss(self) -> LostGame | None:
        """Once it is over; None if it was won."""
        game = self.game
        if game.state == "won":
            return None
        record = self._record()
        # A mine uncovers nothing, so the position is still the one before it.
        fatal = grade_squares(game, solve(game.as_position()), self.reveals[-1:])
        return LostGame(cause_of_loss(fatal), record)

    def _record(self) -> Record:
        """A program has no pace. Its moves are two seconds apart, so none is an opening guess."""
        game = self.game
        moves = tuple(
            Move(2.0 * number, "reveal", *game.grid.square(square))
            for number, square in enumerate(self.reveals)
        )
        record = Record(self._setup, Origin.SEED, game.layout, moves, moves[-1].seconds)
        return record._replace(dealt_for=self.reveals[0], wasted=()).with_outcome_of(game)


def _square_of(answer: Any, game: Game) -> int:
    returned = f"choose returned {reprlib.repr(answer)}"
    if answer is None:
        raise BadAnswer(f"{returned}: it must end with 'return row, column'")
    answer = answer.tolist() if hasattr(answer, "tolist") else answer  # NumPy's arrays
    is_a_pair = isinstance(answer, (tuple, list)) and len(answer) == 2
    if not is_a_pair or not all(map(_is_a_whole_number, answer)):
        raise BadAnswer(f"{returned}, which is not a (row, column) of two whole numbers")
    try:
        square = game.grid.index(*map(operator.index, answer))
    except IndexError as error:
        raise BadAnswer(f"{returned}, but {error}") from None
    if game.is_revealed(square):
        raise BadAnswer(f"{returned}, but {game.grid.name(square)} is already revealed")
    return square


def _is_a_whole_number(value: object) -> bool:
    """NumPy's count too."""
    return hasattr(value, "__index__") and not isinstance(value, bool)
