"""The odds, the hint and the verdict for the game on the screen, worked out in the background.

The solver and the coach are imported by the jobs, so a game that asks for none never loads them.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from minesweeper.play import Play
from minesweeper.rules.position import Position
from minesweeper.rules.record import Record
from minesweeper.tui.worker import Worker

if TYPE_CHECKING:
    from minesweeper.coach.hints import Hint, Page
    from minesweeper.solver.solution import Solution


class Advisor:
    def __init__(self) -> None:
        self.solution: Solution | None = None  # of the current position, or None
        self.page: Page | None = None
        self.has_more = False
        self.verdict: str | None = None
        self.working = False
        self._presses = 0
        self._asked: tuple[int, frozenset[int]] = (0, frozenset())  # the cursor and the flags
        self._solver: Worker[Solution] = Worker()
        self._hinter: Worker[Hint] = Worker()
        self._judge: Worker[str] = Worker()

    @property
    def hinting(self) -> bool:
        return self._presses > 0

    def ask_hint(self, play: Play, cursor: int) -> None:
        if not self._presses:
            self._asked = cursor, play.game.flags()
        self._presses += 1
        self.page = None

    def drop_hint(self) -> None:
        self._presses, self.page = 0, None

    def update(self, play: Play, odds: bool) -> int | None:
        """Collect what is ready. Returns the square that a new page of a hint points to."""
        game = play.game
        self.solution, self.verdict, self.working = None, None, False
        if game.state == "lost":
            self.verdict = self._judge.get(play.moves, partial(_verdict, play.record()))
            self.working = self.verdict is None
        if game.over or play.protected or not (odds or self.hinting):
            return None
        position = game.position()
        self.solution = self._solver.get(position, partial(_solve, position, play.protected_square))
        if self.solution and self.hinting and not self.page:
            job = partial(_hint, position, self.solution, *self._asked)
            if hint := self._hinter.get((position, self._asked), job):
                self.page = hint.pages[min(self._presses, len(hint.pages)) - 1]
                self.has_more = self._presses < len(hint.pages)
                return self.page.cursor
        self.working = not self.solution or (self.hinting and not self.page)
        return None


def _solve(position: Position, protected: int | None) -> Solution:
    from minesweeper.solver.solution import solve

    return solve(position, protected=protected)


def _hint(position: Position, solution: Solution, cursor: int, flags: frozenset[int]) -> Hint:
    from minesweeper.coach.hints import find_hint

    return find_hint(position, solution, cursor, flags)


def _verdict(record: Record) -> str:
    from minesweeper.coach.grades import verdict

    return verdict(record)
