"""What a player has learned and has yet to: progress in the lessons, and mistakes to practise.

It holds nothing itself. An answer that cannot be saved yet counts once it is.
"""

from minesweeper.play.study.grading_queue import GRADER_VERSION, Grader
from minesweeper.play.study.work_on import COSTED_GAMES, WorkOn, costs_of, losses_of, trends_of
from minesweeper.play.tasks import Worker
from minesweeper.rules.record import MOST_SECONDS, Record
from minesweeper.storage.history import study_tables
from minesweeper.storage.history.games import History, Slot, Unavailable
from minesweeper.storage.history.store import Connection
from minesweeper.storage.history.study_tables import Grading, Mistake, Progress
from minesweeper.training.schedule import Stage, after_answer

MOST_LISTED = 200  # more than one sitting takes; a long history has thousands that are due


class Study:
    def __init__(self, history: History, worker: Worker) -> None:
        self.grader = Grader(history, worker)
        self._history = history

    def record_attempt(self, lesson: str, solved: bool, seconds: float) -> None:
        seconds = min(float(seconds), MOST_SECONDS) if seconds > 0 else 0.0
        self._history.write(lambda db: study_tables.write_attempt(db, lesson, solved, seconds))

    def progress(self) -> dict[str, Progress]:
        """Of each lesson that has been tried."""
        return self._history.read(study_tables.progress_by_lesson) or {}

    def work_on(self) -> WorkOn:
        """From the games that are graded so far."""
        games = self._history.read(study_tables.graded_games) or []
        latest = [game.id for game in games[-COSTED_GAMES:]]
        mistakes = self._history.read(lambda db: study_tables.mistakes_of(db, latest)) or []
        counts = len(games), *self.grader.count_left(), self.due_count()
        return WorkOn(
            *counts, losses_of(games), trends_of(games), self.progress(), costs_of(mistakes)
        )

    def keep_grading(self, slot: Slot, record: Record, grading: Grading | None) -> None:
        """Of the game in hand, whose mistake is to be practised at once."""

        def write(db: Connection) -> None:
            if slot.id is not None:  # by now the game is written, since writes keep their order
                study_tables.write_grading(db, slot.id, record, grading, GRADER_VERSION)

        self._history.write(write)

    def due_count(self) -> int:
        return self._history.read(lambda db: study_tables.count_due(db, self._today)) or 0

    def due_mistakes(self) -> list[Mistake]:
        due = self._history.read(lambda db: study_tables.due_mistakes(db, self._today, MOST_LISTED))
        if due is not None and len(due) < min(self.due_count(), MOST_LISTED):
            self._history.try_write(study_tables.retire_damaged_mistakes)
        return due or []

    def record_of(self, mistake: Mistake) -> Record:
        """Raises Unavailable. A mistake whose game is damaged is not due again."""
        history = self._history
        try:
            listing = history.listing(mistake.game)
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
        today = self._today

        def write(db: Connection) -> None:
            if stored := study_tables.mistake_with_key(db, mistake.key):
                stage = after_answer(Stage(stored.solved, stored.due), solved, today)
                study_tables.write_stage(db, mistake.key, *stage)

        self._history.write(write)

    def retire(self, mistake: Mistake) -> None:
        """For a mistake of which no puzzle can be made."""
        self._history.write(lambda db: study_tables.write_stage(db, mistake.key, 0, None))

    @property
    def _today(self) -> int:
        return self._history.today().toordinal()
