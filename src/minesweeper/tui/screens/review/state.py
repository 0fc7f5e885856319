"""What a review works out in the background: the grades, the pauses, and one step's details."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import Pause, grade_moves, longest_pauses
from minesweeper.play.tasks import Worker
from minesweeper.rules.position import Position
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.tui.screens.review.timeline import rank_of

Result = TypeVar("Result")


class ReviewWork:
    def __init__(self, record: Record, worker: Worker) -> None:
        self.grades: list[Grade | None] = []  # as far as they are known
        self.ranks = bytearray(len(record.moves))  # for the timeline
        self.pauses: list[Pause] | None = None
        self.working = False
        self._record, self._worker = record, worker
        self._known: dict[str, tuple[int, Any]] = {}  # of each kind, the latest step's

    @property
    def graded(self) -> bool:
        return len(self.grades) == len(self._record.moves)

    def grade_at(self, step: int) -> Grade | None:
        return self.grades[step] if step < len(self.grades) else None

    def update(self) -> None:
        """Call it first for each frame. The worker has one job, so the rest waits for this."""
        if self.pauses is None:
            self.pauses = self._worker.get(self, self._grade)
        self.working = self.pauses is None

    def pages(self, step: int) -> list[HintPage]:
        grade = self.grade_at(step)
        return (grade and self._answer("pages", step, lambda: grade.pages)) or []

    def odds(self, step: int, position: Callable[[], Position]) -> Solution | None:
        if (known := self._known.get("odds")) and known[0] == step and known[1]:
            solution: Solution = known[1]
            return solution
        return self._answer("odds", step, partial(solve, position()))

    def _answer(self, kind: str, step: int, work: Callable[[], Result]) -> Result | None:
        answer: Result | None
        asked, answer = self._known.get(kind, (-1, None))
        if asked != step or answer is None:
            answer = None if self.working else self._worker.get((self, kind, step), work)
            self._known[kind] = step, answer
            self.working = answer is None
        return answer

    def _grade(self) -> list[Pause]:
        """Each grade can be shown as soon as it is known."""
        for number, grade in enumerate(grade_moves(self._record)):
            if number == len(self.grades):
                self.ranks[number] = rank_of(grade)
                self.grades.append(grade)
        return longest_pauses(self._record)
