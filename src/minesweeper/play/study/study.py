"""What a player has learned and has yet to: progress in the lessons, and mistakes to practise.

It holds nothing itself. An answer that cannot be saved yet counts once it is.
"""

from minesweeper.play.study.grading_queue import GRADER_VERSION, Grader
from minesweeper.play.study.work_on import (
    COSTED_GAMES,
    FIRST_STEPS,
    SprintBests,
    WorkOn,
    costs_of,
    losses_of,
    trends_of,
)
from minesweeper.play.tasks import Worker
from minesweeper.rules.record import MOST_SECONDS, Record
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.storage.history import lesson_tables, study_tables
from minesweeper.storage.history.games import History, Slot, Unavailable
from minesweeper.storage.history.lesson_tables import Progress
from minesweeper.storage.history.listing import Connection
from minesweeper.storage.history.study_tables import Calendar, Grading, Mistake
from minesweeper.training.schedule import INTERVALS, TO_LEARN, Stage, after_answer, way_to_learning

MOST_LISTED = 200  # more than one sitting takes; a long history has thousands that are due

_SPRINTS = {True: "sprint", False: "sprint without the clock"}  # their names in the history


class Study:
    def __init__(self, history: History, worker: Worker) -> None:
        self.grader = Grader(history, worker)
        self._history = history

    def record_attempt(self, lesson: str, solved: bool, seconds: float) -> None:
        seconds = min(float(seconds), MOST_SECONDS) if seconds > 0 else 0.0

        def write(db: Connection) -> None:
            before = lesson_tables.latest_answers(db, lesson)
            lesson_tables.write_attempt(db, lesson, solved, seconds)
            # Once learned, a lesson stays so: practice must cost nothing.
            if _shows_learning(lesson, before) or _shows_learning(lesson, (solved, *before)):
                lesson_tables.write_achievement(db, lesson)

        self._history.write(write)

    def progress(self) -> dict[str, Progress]:
        """Of each lesson that has been tried."""
        stored = self._history.read(lesson_tables.progress_by_lesson) or {}
        return {
            lesson: each._replace(learned=each.learned or _shows_learning(lesson, each.latest))
            for lesson, each in stored.items()
        }

    def has_cleared(self, setup: Setup) -> bool:
        return bool(self._history.read(lambda db: lesson_tables.has_cleared(db, setup)))

    def record_sprint(self, score: int, timed: bool) -> None:
        self._history.write(lambda db: lesson_tables.write_achievement(db, _SPRINTS[timed], score))

    def sprint_bests(self) -> SprintBests:
        scores = self._history.read(lesson_tables.achievements) or {}
        return SprintBests(scores.get(_SPRINTS[True], 0), scores.get(_SPRINTS[False], 0))

    def work_on(self) -> WorkOn:
        """From the games that are graded so far."""
        games = self._history.read(study_tables.graded_games) or []
        latest = [game.id for game in games[-COSTED_GAMES:]]
        mistakes = self._history.read(lambda db: study_tables.mistakes_of(db, latest)) or []
        counts = len(games), *self.grader.count_left(), self.due_count()
        found = losses_of(games), trends_of(games), self.progress(), costs_of(mistakes)
        return WorkOn(*counts, *found, self.sprint_bests())

    def keep_grading(self, slot: Slot, record: Record, grading: Grading) -> None:
        """Of the game in hand, whose mistake is to be practised at once."""

        def write(db: Connection) -> None:
            if slot.id is not None:  # by now the game is written, since writes keep their order
                study_tables.write_grading(db, slot.id, record, grading, GRADER_VERSION)

        self._history.write(write)

    def due_count(self) -> int:
        return self._history.read(lambda db: study_tables.count_due(db, self._calendar)) or 0

    def due_mistakes(self) -> list[Mistake]:
        due = self._history.read(
            lambda db: study_tables.due_mistakes(db, self._calendar, MOST_LISTED)
        )
        if due is not None and len(due) < min(self.due_count(), MOST_LISTED):
            self._history.try_write(study_tables.retire_damaged_mistakes)
        return due or []

    def why_some_may_be_missing(self) -> str:
        """Empty if every mistake that is due can be listed."""
        self.due_count()
        if failure := self._history.failure:
            return f"Your mistakes cannot be read: {failure}."
        ungraded, _ = self.grader.count_left()
        if ungraded and self.grader.failure:
            return f"{plural(ungraded, 'game')} cannot be graded now: {self.grader.failure}."
        if ungraded:
            return f"No mistake is due so far, with {plural(ungraded, 'game')} still to be graded."
        if failed := self._history.read(study_tables.count_ungradable):
            return f"No mistake is due, but {plural(failed, 'game')} could not be graded."
        return ""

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
        calendar = self._calendar

        def write(db: Connection) -> None:
            # Solving it again before its rest is over shows nothing.
            if (due := study_tables.due_mistake(db, calendar, mistake.key)) or not solved:
                stage = after_answer(Stage((due or mistake).solved), solved, calendar.today)
                study_tables.write_stage(db, mistake.key, *stage)

        self._history.write(write)

    def retire(self, mistake: Mistake) -> None:
        """For a mistake of which no puzzle can be made."""
        self._history.write(lambda db: study_tables.write_stage(db, mistake.key, 0, None))

    @property
    def _calendar(self) -> Calendar:
        """With a day to spare, for a journey to another time zone."""
        return Calendar(self._history.today().toordinal(), INTERVALS[-1] + 1)


def _shows_learning(lesson: str, latest: tuple[bool, ...]) -> bool:
    return any(latest) if lesson == FIRST_STEPS else way_to_learning(latest) == TO_LEARN
