"""The odds and the hint for a position, worked out in the background. It needs no game.

The solver and the coach are imported by the jobs, so a game that asks for none never loads them.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from minesweeper.play.pager import Pager
from minesweeper.play.tasks import Task, Worker
from minesweeper.rules.position import Position

if TYPE_CHECKING:
    from minesweeper.coach.explaining.hints import Hint
    from minesweeper.solver.counting.solution import Solution


class Advisor:
    def __init__(self, worker: Worker) -> None:
        self.solution: Solution | None = None  # of the position, once it is known
        self.pager: Pager | None = None  # the hint, once it is known
        self._odds: Task[Solution] = Task(worker)
        self._hint: Task[Hint] = Task(worker)
        self._presses = 0  # before the hint was known
        self._asked: tuple[int, frozenset[int]] = (0, frozenset())  # the cursor and the flags

    @property
    def working(self) -> bool:
        return self._odds.pending or self._hint.pending

    @property
    def hinting(self) -> bool:
        return self._presses > 0

    def ask_hint(self, cursor: int, flags: frozenset[int]) -> None:
        if not self._presses:
            self._asked = cursor, flags
        self._presses += 1

    def drop_hint(self) -> None:
        self._presses, self.pager = 0, None
        self._hint.drop()

    def update(self, position: Position | None, protected: int | None = None) -> bool:
        """With None, nothing is wanted. Return whether a hint has just come."""
        self.solution = None
        if position is None:
            self._odds.drop()
        elif self._odds.ask((position, protected), partial(_solve, position, protected)):
            self.solution = self._odds.value
            work = partial(_hint, position, self.solution, *self._asked)
            if self.hinting and not self.pager and self._hint.ask((position, self._asked), work):
                self.pager = Pager(self._hint.value.pages)
                self.pager.turn(self._presses - 1)
                return True
        return False


def _solve(position: Position, protected: int | None) -> Solution:
    from minesweeper.solver.counting.solution import solve

    return solve(position, protected=protected)


def _hint(position: Position, solution: Solution, cursor: int, flags: frozenset[int]) -> Hint:
    from minesweeper.coach.explaining.hints import find_hint

    return find_hint(position, solution, cursor, flags)
