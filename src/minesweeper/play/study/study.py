"""What a player has learned and has yet to: progress in the lessons, and mistakes to practise.

What the history has not taken yet is kept here too, so all of it works without a database. The
start screen asks how many mistakes are due, so this file loads neither the solver nor sqlite3.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.play.study.grader import Grader, grade_or_none
from minesweeper.play.study.work_on import COSTED_GAMES, TIMES_KEPT, Progress, WorkOn, work_on
from minesweeper.play.tasks import Worker
from minesweeper.rules.record import MOST_SECONDS, Record
from minesweeper.storage.history import study_tables
from minesweeper.storage.history.games import History, Slot, Unavailable
from minesweeper.storage.history.listing import local_day
from minesweeper.storage.history.study_tables import Grading, Mistake, Tries
from minesweeper.training.schedule import Stage, after_answer

if TYPE_CHECKING:
    from sqlite3 import Connection

__all__ = ["Mistake", "Progress", "Study", "WorkOn"]

MOST_LISTED = 200  # more than one sitting takes; a long history has thousands that are due


class Study:
    def __init__(
        self,
        history: History,
        now: Callable[[], float],
        lost_game: Callable[[], tuple[Slot, Record] | None] = lambda: None,
    ) -> None:
        """`now` is the wall clock. `lost_game` gives the game in hand, if it is lost."""
        self.working = False  # the latest `fatal_mistake` had no answer yet
        self._history = history
        self._now = now
        self._lost_game = lost_game
        self._grader = Grader(history, now)
        self._unsaved_attempts: dict[object, tuple[str, bool, float]] = {}
        self._unsaved_mistakes: dict[int, Mistake] = {}  # by key
        self._records: dict[tuple[int, int | None, int], Record] = {}  # of games lost in this run
        self._last_loss: tuple[Slot, Mistake | None] | None = None

    # Lessons

    def record_attempt(self, lesson: str, solved: bool, seconds: float) -> None:
        """A lesson is a pattern's name, "first steps" or "guessing"."""
        seconds = min(float(seconds), MOST_SECONDS) if seconds > 0 else 0.0
        key = object()

        def write(db: Connection) -> None:
            study_tables.write_attempt(db, lesson, solved, seconds)
            db.commit()
            del self._unsaved_attempts[key]

        self._unsaved_attempts[key] = lesson, solved, seconds
        self._history.write(key, write)

    def progress(self) -> dict[str, Progress]:
        """Of each lesson that has been tried."""
        lessons = self._history.read(lambda db: study_tables.tries_by_lesson(db, TIMES_KEPT)) or {}
        for lesson, solved, seconds in self._unsaved_attempts.values():
            before = lessons.get(lesson, Tries(0, 0, []))
            times = [*before.times, seconds] if solved else before.times
            lessons[lesson] = Tries(before.tried + 1, before.solved + solved, times)
        return {lesson: Progress.of(tries) for lesson, tries in lessons.items()}

    # Grading

    def grade_some(self, worker: Worker) -> bool:
        """Grade stored games in the background; return whether more is left. It never waits.

        Call it for each frame, on a screen that has no other job for the worker.
        """
        return self._grader.grade_some(worker)

    def grade_now(
        self, most: int | None = None, on_progress: Callable[[int], None] = lambda done: None
    ) -> None:
        """Grade the stored games, or the newest `most` of them, before returning."""
        self._grader.grade_now(most, on_progress)

    def ungraded_count(self) -> int:
        return self._grader.count_ungraded()

    def work_on(self) -> WorkOn:
        """From the games that are graded so far."""
        from minesweeper.solver.proving.patterns import PATTERNS

        games = self._history.read(study_tables.graded_games) or []
        latest = [game.id for game in games[-COSTED_GAMES:]]
        mistakes = self._history.read(lambda db: study_tables.mistakes_of(db, latest)) or []
        mistakes = [mistake for mistake in mistakes if mistake.pattern in (None, *PATTERNS)]
        return work_on(games, mistakes, self.progress(), self.ungraded_count(), self.due_count())

    # Mistakes

    def due_count(self) -> int:
        today, unsaved = self._today(), self._unsaved_mistakes
        stored = self._history.read(lambda db: study_tables.count_due(db, today)) or 0
        outdated = filter(None, map(self._stored, unsaved))
        return stored - len(_due(outdated, today)) + len(_due(unsaved.values(), today))

    def due_mistakes(self) -> list[Mistake]:
        """Up to MOST_LISTED: those that come back, new ones from the newest game, failed ones."""
        history, today = self._history, self._today()
        most = MOST_LISTED + len(self._unsaved_mistakes)
        stored = history.read(lambda db: study_tables.due_mistakes(db, today, most)) or []
        count = history.read(lambda db: study_tables.count_due(db, today)) or 0
        if len(stored) < min(count, most):
            history.try_write(study_tables.retire_damaged_mistakes)
        mistakes = {mistake.key: mistake for mistake in stored} | self._unsaved_mistakes
        due = _due(mistakes.values(), today)
        return sorted(due, key=study_tables.place_in_the_queue)[:MOST_LISTED]

    def record_of(self, mistake: Mistake) -> Record:
        """Raises Unavailable. A mistake whose game is damaged is not due again."""
        if record := self._records.get((mistake.key, mistake.game, mistake.move)):
            return record
        history = self._history
        try:
            listing = None if mistake.game is None else history.listing(mistake.game)
            if listing is None or not listing.has_ended:
                raise Unavailable(history.take_failure() or "its game is missing from the history")
            record = history.record(listing)
            if record.layout is None or mistake.move >= len(record.moves):
                raise Unavailable(f"game {listing.id} is damaged: it has no such move")
        except Unavailable:
            if not history.failure:
                self.retire(mistake)
            raise
        return record

    def record_answer(self, mistake: Mistake, solved: bool) -> None:
        mistake = self._unsaved_mistakes.get(mistake.key) or self._stored(mistake.key) or mistake
        stage = after_answer(_stage(mistake), solved, self._today())
        self._save_stage(mistake._replace(solved=stage.solved, due=stage.due))

    def retire(self, mistake: Mistake) -> None:
        """For a mistake of which no puzzle can be made."""
        self._save_stage(mistake._replace(due=None))

    def fatal_mistake(self, worker: Worker | None = None) -> Mistake | None:
        """The mistake that lost the game in hand, if one did. The game is graded once, and kept.

        Given a worker it does not wait: while `working` is set, ask again.
        """
        self.working = False
        if not (lost := self._lost_game()):
            return None
        slot, record = lost
        if self._last_loss is None or self._last_loss[0] is not slot:

            def grade() -> list[Grading | None]:
                return [grade_or_none(lambda: record)]

            graded = worker.get(("loss", slot), grade) if worker else grade()
            if graded is None:
                self.working = True
                return None
            self._last_loss = slot, self._keep_loss(slot, record, graded[0])
        return self._last_loss[1]

    def _keep_loss(self, slot: Slot, record: Record, grading: Grading | None) -> Mistake | None:
        """Return the fatal mistake."""
        mistakes = [m._replace(game=slot.id) for m in grading.to_practise] if grading else []
        for mistake in mistakes:
            self._records[mistake.key, mistake.game, mistake.move] = record

        def write(db: Connection) -> None:
            if slot.id is not None:  # by now the game is written, since writes keep their order
                study_tables.write_grading(db, slot.id, record.outcome, record.seconds, grading)

        self._save(("grading", slot), write, mistakes)
        return next((mistake for mistake in mistakes if mistake.fatal), None)

    def _stored(self, key: int) -> Mistake | None:
        return self._history.read(lambda db: study_tables.mistake_with_key(db, key))

    def _save_stage(self, mistake: Mistake) -> None:
        self._save(object(), partial(study_tables.write_stage, mistake=mistake), [mistake])

    def _save(
        self, key: object, change: Callable[[Connection], None], mistakes: list[Mistake]
    ) -> None:
        """These mistakes stand in for the stored ones until the change is made."""

        def write(db: Connection) -> None:
            change(db)
            db.commit()
            for mistake in mistakes:
                if self._unsaved_mistakes.get(mistake.key) is mistake:
                    del self._unsaved_mistakes[mistake.key]

        self._unsaved_mistakes |= {mistake.key: mistake for mistake in mistakes}
        self._history.write(key, write)

    def _today(self) -> int:
        return date.fromisoformat(local_day(self._now())).toordinal()


def _stage(mistake: Mistake) -> Stage:
    return Stage(mistake.solved, mistake.due)


def _due(mistakes: Iterable[Mistake], today: int) -> list[Mistake]:
    return [mistake for mistake in mistakes if _stage(mistake).is_due(today)]
