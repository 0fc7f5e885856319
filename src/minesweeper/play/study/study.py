"""What a player has learned and has yet to: progress in the lessons, and mistakes to practise.

It holds nothing itself. An answer that cannot be saved yet counts once it is.
"""

from collections import defaultdict
from statistics import median

from minesweeper.course.schedule import INTERVALS, TO_LEARN, Stage, after_answer, way_to_learning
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
from minesweeper.rules.learning import Answer, Calendar, Grading, Mistake, Progress
from minesweeper.rules.record import MOST_SECONDS, Record
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.history import History

MOST_LISTED = 200  # more than one sitting takes; a long history has thousands that are due

_TIMES_KEPT = 20  # the usual time is the median of this many, so that it follows the player
_SPRINTS = {True: "sprint", False: "sprint without the clock"}  # their names in the history


class Study:
    def __init__(self, history: History, worker: Worker) -> None:
        self.grader = Grader(history, worker)
        self._history = history

    def record_attempt(self, lesson: str, solved: bool, seconds: float) -> None:
        seconds = min(float(seconds), MOST_SECONDS) if seconds > 0 else 0.0
        before = _latest(self._history.answers(lesson))
        self._history.add_answer(Answer(lesson, solved, seconds))
        # Once learned, a lesson stays so: practice must cost nothing.
        if _shows_learning(lesson, before) or _shows_learning(lesson, (solved, *before)):
            self._history.add_achievement(lesson)

    def progress(self) -> dict[str, Progress]:
        """Of each lesson that has been tried."""
        answers = defaultdict(list)
        for answer in self._history.answers():
            answers[answer.lesson].append(answer)
        learned = self._history.achievements()
        return {name: _progress(answers[name], name in learned) for name in sorted(answers)}

    def has_cleared(self, setup: Setup) -> bool:
        return self._history.has_cleared(setup)

    def record_sprint(self, score: int, timed: bool) -> None:
        self._history.add_achievement(_SPRINTS[timed], score)

    def sprint_bests(self) -> SprintBests:
        scores = self._history.achievements()
        return SprintBests(scores.get(_SPRINTS[True], 0), scores.get(_SPRINTS[False], 0))

    def work_on(self) -> WorkOn:
        """From the games that are graded so far."""
        games = self._history.graded_games()
        latest = [game.id for game in games[-COSTED_GAMES:]]
        mistakes = self._history.mistakes_of(latest)
        counts = len(games), *self.grader.count_left(), self.due_count()
        found = losses_of(games), trends_of(games), self.progress(), costs_of(mistakes)
        return WorkOn(*counts, *found, self.sprint_bests())

    def keep_grading(self, saver: GameSaver, grading: Grading) -> None:
        """Of the game in hand, whose mistake is to be practised at once."""
        self._history.add_grading(saver, grading, GRADER_VERSION)

    def due_count(self) -> int:
        return self._history.count_due(self._calendar)

    def due_mistakes(self) -> list[Mistake]:
        return self._history.mistakes_due(self._calendar, MOST_LISTED)

    def knows_all_mistakes(self) -> bool:
        return not (self._why_unreadable() or self.grader.count_left()[0])

    def why_some_may_be_missing(self) -> str:
        """Empty if every mistake that is due can be listed."""
        if cause := self._why_unreadable():
            return f"Your mistakes cannot be read: {cause}."
        ungraded, _ = self.grader.count_left()
        if ungraded and self.grader.failure:
            return f"{plural(ungraded, 'game')} cannot be graded now: {self.grader.failure}."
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
    return any(latest) if lesson == FIRST_STEPS else way_to_learning(latest) == TO_LEARN
