"""A game played by a student's `choose(rows, mines)`, and why it was lost."""

import operator
import reprlib
import time
from collections.abc import Callable
from typing import Any

from minesweeper.coach.grading.grades import cause_of_loss, grade_squares
from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.record import Move, Origin, Record
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.first_reveal import best_first_reveal

StudentPlayer = Callable[[list[str], int], object]


class BadAnswer(Exception):
    """`choose` returned something that cannot be revealed. The message says what."""


class StudentGame:
    """It is left as it stood if `choose` fails, so that the position can be shown."""

    def __init__(self, setup: Setup, even_start: bool = False) -> None:
        """With an even start our first reveal is made for it, so all players get the same board."""
        self._setup = setup._replace(bonus=False)
        self.game = game_of(self._setup)
        self.reveals = [best_first_reveal(setup)] if even_start else []
        self.calls, self.seconds = 0, 0.0  # of `choose`
        for square in self.reveals:
            self.game.apply("reveal", square)

    def play(self, choose: StudentPlayer, before_each: Callable[[], None] = lambda: None) -> None:
        """Raises BadAnswer, and whatever `choose` raises."""
        game = self.game
        while not game.over:
            before_each()
            rows, began = game.position(), time.perf_counter()
            answer = choose(rows, game.mines)
            self.calls, self.seconds = self.calls + 1, self.seconds + time.perf_counter() - began
            square = _square_of(answer, game)
            self.reveals.append(square)
            game.apply("reveal", square)

    def cause_of_loss(self) -> str | None:
        """Once it is over; None if it was won."""
        game = self.game
        if game.state == "won":
            return None
        # A mine uncovers nothing, so the position is still the one before it.
        fatal = grade_squares(game, solve(game.as_position()), self.reveals[-1:])
        return cause_of_loss(fatal)

    def record(self) -> Record:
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
