"""The solver's work on a position that keeps changing. It is all done in the background."""

from functools import partial

from minesweeper.coach.explaining.hints import Hint, find_hint
from minesweeper.play.analysis.draft import Draft
from minesweeper.play.analysis.findings import Findings, examine
from minesweeper.play.pager import Pager
from minesweeper.play.tasks import Task, Worker
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight

_BRIEFLY = 0.004  # seconds to wait for a figure, before a frame goes without it


class Weigher:
    """Each attribute is of the latest position, or is empty until that is worked out."""

    def __init__(self, worker: Worker) -> None:
        self.findings: Findings | None = None
        self.guesses: list[Weight] = []
        self.at_cursor: Weight | None = None
        self.pager: Pager | None = None
        self.working = False
        self._findings: Task[Findings] = Task(worker)
        self._guesses: Task[list[Weight]] = Task(worker, _BRIEFLY)
        self._at_cursor: Task[Weight] = Task(worker, _BRIEFLY)
        self._hint: Task[Hint] = Task(worker)
        self._hint_near: int | None = None  # None while no hint is wanted

    def ask_hint(self, near: int) -> None:
        self._hint_near = near

    def drop_hint(self) -> bool:
        """Return whether there was one."""
        was_wanted, self._hint_near, self.pager = self._hint_near is not None, None, None
        return was_wanted

    def update(self, draft: Draft, cursor: int) -> None:
        self.findings, self.guesses, self.at_cursor = None, [], None
        self.working = not self._catch_up(draft, cursor)

    def _catch_up(self, draft: Draft, cursor: int) -> bool:
        """The worker has one job at a time, so each waits for the one before."""
        position = draft.position
        question = position, draft.total_is_assumed
        if not self._findings.ask(question, partial(examine, *question)):
            return False
        self.findings = self._findings.value
        if (evaluator := self.findings.evaluator) is None:
            return True
        if not self._guesses.ask(evaluator, partial(_best_and_rivals, evaluator)):
            return False
        self.guesses = self._guesses.value
        if (near := self._hint_near) is not None and self.pager is None:
            work = partial(
                find_hint, self.findings.position, evaluator.solution, near, draft.flags, evaluator
            )
            if not self._hint.ask((draft, near), work):
                return False
            self.pager = Pager(self._hint.value.pages)
        if cursor in evaluator.solution.odds:
            if not self._at_cursor.ask((evaluator, cursor), partial(evaluator.weigh, cursor)):
                return False
            self.at_cursor = self._at_cursor.value
        return True


def _best_and_rivals(evaluator: GuessEvaluator) -> list[Weight]:
    """A safe square has none."""
    return evaluator.guesses or (
        [evaluator.weigh(evaluator.advice.square)] if evaluator.advice else []
    )
