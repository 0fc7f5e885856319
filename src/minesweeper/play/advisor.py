"""The odds, the hint and the verdict for the game in hand, worked out in the background.

The solver and the coach are imported by the jobs, so a game that asks for none never loads them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from minesweeper.play.game_in_hand import GameInHand
from minesweeper.play.tasks import Worker
from minesweeper.rules.position import Position
from minesweeper.rules.record import Record

if TYPE_CHECKING:
    from minesweeper.coach.explaining.hints import Hint
    from minesweeper.coach.explaining.pages import HintPage
    from minesweeper.coach.grading.grades import Loss
    from minesweeper.solver.counting.solution import Solution

Result = TypeVar("Result")


class Advisor:
    def __init__(self, worker: Worker) -> None:
        self.solution: Solution | None = None  # of the current position, or None
        self.page: HintPage | None = None
        self.page_number = 0  # of that page, from 1
        self.page_count = 0
        self.verdict: str | None = None
        self.verdict_pages: list[HintPage] = []  # the verdict, to be drawn on the board
        self.lost_by_mistake = False
        self.working = False
        self._worker = worker
        self._presses = 0
        self._asked: tuple[int, frozenset[int]] = (0, frozenset())  # the cursor and the flags
        self._known: dict[str, tuple[object, Any]] = {}  # the latest question of each kind

    @property
    def hinting(self) -> bool:
        return self._presses > 0

    @property
    def has_more(self) -> bool:
        return self.page_number < self.page_count

    def ask_hint(self, in_hand: GameInHand, cursor: int) -> None:
        if not self._presses:
            self._asked = cursor, in_hand.game.flags()
        self._presses += 1
        self.page = None

    def drop_hint(self) -> None:
        self._presses, self.page = 0, None
        self.page_number = self.page_count = 0

    def update(self, in_hand: GameInHand, odds: bool) -> bool:
        """Collect what is ready. Return whether a hint has come to a new page."""
        game = in_hand.game
        self.solution, self.verdict, self.working = None, None, False
        self.verdict_pages, self.lost_by_mistake = [], False
        if game.state == "lost":
            question = game.layout, in_hand.moves
            if loss := self._answer("verdict", question, partial(_verdict, in_hand.record())):
                self.verdict_pages, self.lost_by_mistake = loss.pages, loss.by_mistake
                self.verdict = loss.pages[0].text
        if game.over or in_hand.protected or not (odds or self.hinting):
            return False
        position, protected = game.position(), in_hand.protected_square
        self.solution = self._answer(
            "odds", (position, protected), partial(_solve, position, protected)
        )
        if self.solution and self.hinting and not self.page:
            work = partial(_hint, position, self.solution, *self._asked)
            if hint := self._answer("hint", (position, self._asked), work):
                self.page_count = len(hint.pages)
                self.page_number = min(self._presses, self.page_count)
                self.page = hint.pages[self.page_number - 1]
                return True
        return False

    def _answer(self, kind: str, question: object, work: Callable[[], Result]) -> Result | None:
        answer: Result | None
        asked, answer = self._known.get(kind, (None, None))
        if answer is None or asked != question:
            answer = self._worker.get((kind, question), work)
            self._known[kind] = question, answer
        self.working = answer is None
        return answer


def _solve(position: Position, protected: int | None) -> Solution:
    from minesweeper.solver.counting.solution import solve

    return solve(position, protected=protected)


def _hint(position: Position, solution: Solution, cursor: int, flags: frozenset[int]) -> Hint:
    from minesweeper.coach.explaining.hints import find_hint

    return find_hint(position, solution, cursor, flags)


def _verdict(record: Record) -> Loss:
    from minesweeper.coach.grading.grades import judge_loss

    return judge_loss(record)
