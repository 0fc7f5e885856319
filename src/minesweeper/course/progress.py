"""What a player has learned and has yet to: progress in the lessons, and mistakes to practise."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from minesweeper.play.controller import Controller
from minesweeper.rules.learning import Answer, Calendar, Mistake, Progress
from minesweeper.rules.record import MOST_SECONDS, Record
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError

FIRST_STEPS = "first steps"
TO_LEARN = 5  # puzzles solved, with at most one miss among them
_DRILL = "-drill"
INTERVALS = (1, 3, 7, 21)  # days of rest after the first solving, the second, and so on


def drill_of(pattern: str) -> str:
    """The name of the lesson that drills it against the clock."""
    return pattern + _DRILL


class SprintBests(NamedTuple):
    """Each is 0 until a puzzle is solved in such a sprint."""

    best: int = 0
    best_without_clock: int = 0


class Stage(NamedTuple):
    """A new mistake is due at once."""

    solved: int = 0  # times in a row
    due: int | None = 0  # None once it has retired


def after_answer(stage: Stage, solved: bool, today: int) -> Stage:
    """For a mistake that is due."""
    if not solved:
        return Stage(0, today)
    if stage.solved >= len(INTERVALS):
        return Stage(stage.solved + 1, None)
    return Stage(stage.solved + 1, today + INTERVALS[stage.solved])


def way_to_learning(latest: Sequence[bool]) -> int:
    """How many of TO_LEARN these results give, the newest first. Each further solving adds one."""
    misses = [place for place, solved in enumerate(latest) if not solved]
    return min(sum(latest[: misses[1]] if len(misses) > 1 else latest), TO_LEARN)


MOST_LISTED = 200  # more than one sitting takes; a long history has thousands that are due

_TIMES_KEPT = 20  # the usual time is the median of this many, so that it follows the player
_SPRINTS = {True: "sprint", False: "sprint without the clock"}  # their names in the history


class CourseProgress:
    """It holds nothing itself. An answer that cannot be saved yet counts once it is."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._history = controller, controller.history

    def record_attempt(self, lesson: str, solved: bool, seconds: float) -> None:
        seconds = min(float(seconds), MOST_SECONDS) if seconds > 0 else 0.0
        before = _latest(self._history.answers(lesson))
        self._history.add_answer(Answer(lesson, solved, seconds))
        # Once learned, a lesson stays so: practice must cost nothing.
        if _shows_learning(lesson, before) or _shows_learning(lesson, (solved, *before)):
            self._history.add_achievement(lesson)

    def by_lesson(self) -> dict[str, Progress]:
        """Of each lesson that has been tried."""
        answers = defaultdict(list)
        for answer in self._history.answers():
            answers[answer.lesson].append(answer)
        learned = self._history.achievements()
        return {name: _progress(answers[name], name in learned) for name in sorted(answers)}

    def solving_times(self, lesson: str) -> list[float]:
        """Oldest first."""
        return [answer.seconds for answer in self._history.answers(lesson) if answer.solved][::-1]

    def has_cleared(self, setup: Setup) -> bool:
        return self._history.has_cleared(setup)

    def record_sprint(self, score: int, timed: bool) -> None:
        self._history.add_achievement(_SPRINTS[timed], score)

    def sprint_bests(self) -> SprintBests:
        scores = self._history.achievements()
        return SprintBests(scores.get(_SPRINTS[True], 0), scores.get(_SPRINTS[False], 0))

    def reason_to_learn(self) -> str:
        """A few words for the start screen."""
        if due := self.due_count():
            return f"{plural(due, 'mistake')} to practise"
        return "new here? two minutes" if self._history.is_empty() and not self.by_lesson() else ""

    def due_count(self) -> int:
        return self._history.count_due(self._calendar)

    def due_mistakes(self) -> list[Mistake]:
        return self._history.mistakes_due(self._calendar, MOST_LISTED)

    def knows_all_mistakes(self) -> bool:
        return not (self._why_unreadable() or self._controller.grader.count_left()[0])

    def why_some_may_be_missing(self) -> str:
        """Empty if every mistake that is due can be listed."""
        if cause := self._why_unreadable():
            return f"Your mistakes cannot be read: {cause}."
        ungraded, _ = self._controller.grader.count_left()
        if ungraded and (failure := self._controller.grader.failure):
            return f"{plural(ungraded, 'game')} cannot be graded now: {failure}."
        if ungraded:
            return f"No mistake is due so far, with {plural(ungraded, 'game')} still to be graded."
        if failed := self._history.count_ungradable():
            return f"No mistake is due, but {plural(failed, 'game')} could not be graded."
        return ""

    def record_of(self, mistake: Mistake) -> Record:
        """Raises HistoryError. A mistake that its game does not have is not due again."""
        with self._history.strictly():
            listing = self._history.listing(mistake.game)
        record = self._history.record(listing) if listing and listing.has_ended else None
        if record is None or mistake.move >= len(record.moves):
            self.retire(mistake)
            raise HistoryError("its game is missing from the history")
        return record

    def record_answer(self, mistake: Mistake, solved: bool) -> None:
        calendar, stored = self._calendar, self._history.mistake(mistake.key) or mistake
        stage = after_answer(Stage(stored.solved), solved, calendar.today)
        # Solving it again before its rest is over shows nothing.
        self._history.set_stage(mistake.key, *stage, if_due=calendar if solved else None)

    def retire(self, mistake: Mistake) -> None:
        """For a mistake of which no puzzle can be made."""
        self._history.set_stage(mistake.key, 0, None)

    def _why_unreadable(self) -> str:
        try:
            with self._history.strictly():
                self.due_mistakes()
        except HistoryError as error:
            return str(error)
        return ""

    @property
    def _calendar(self) -> Calendar:
        """With a day to spare, for a journey to another time zone."""
        return Calendar(self._history.today().toordinal(), INTERVALS[-1] + 1)


def _progress(answers: list[Answer], is_learned: bool) -> Progress:
    """Of one lesson's answers, the newest first."""
    times, latest = [answer.seconds for answer in answers if answer.solved], _latest(answers)
    usual = median(times[:_TIMES_KEPT]) if times else None
    is_learned = is_learned or _shows_learning(answers[0].lesson, latest)
    return Progress(len(answers), len(times), usual, latest, is_learned)


def _latest(answers: list[Answer]) -> tuple[bool, ...]:
    return tuple(answer.solved for answer in answers[: TO_LEARN + 1])


def _shows_learning(lesson: str, latest: tuple[bool, ...]) -> bool:
    if lesson.endswith(_DRILL):  # it has no end
        return False
    return any(latest) if lesson == FIRST_STEPS else way_to_learning(latest) == TO_LEARN
