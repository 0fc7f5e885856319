"""The course: its topics in their order, the player's progress in each, and opening one.

It has four stages, each of lessons and then a real game. Nothing is locked.
"""

from typing import NamedTuple

from minesweeper.course.drill import Drill
from minesweeper.course.first_steps import FirstSteps
from minesweeper.course.guessing import (
    COIN_TOSS,
    COUNT_LAYOUTS,
    LEADS_ON,
    LOWEST_ODDS,
    TEACHES_NOTHING,
)
from minesweeper.course.lesson import GOAL, KeyNames, Lesson, LessonContext, Topic
from minesweeper.course.mistakes import FatalMistakeLesson, MistakesLesson
from minesweeper.course.path import SAFE_OR_NOT, PathLesson
from minesweeper.course.progress import (
    FIRST_STEPS,
    TO_LEARN,
    CourseProgress,
    drill_of,
    way_to_learning,
)
from minesweeper.course.sprint import Sprint
from minesweeper.dealer.randomness import stream
from minesweeper.formats.text import quoted, whole_number
from minesweeper.play.controller import Controller
from minesweeper.play.replies import Reply
from minesweeper.rules.learning import Progress
from minesweeper.rules.setup import LEVELS, Setup
from minesweeper.solver.proving.patterns import PATTERNS

MISTAKES, SPRINT = "mistakes", "sprint"


def _game(level: str, difficulty: str | None = None) -> Setup:
    """Without the bonus, which would win it with nothing learned."""
    setup = Setup(*LEVELS[level], bonus=False)
    return setup._replace(no_guess=True, difficulty=difficulty) if difficulty else setup


PATH = (
    Topic(FIRST_STEPS, "First steps", "the rules, in two minutes"),
    Topic("one-clue", "One clue", "a clue with all its mines"),
    Topic("easy-game", "An easy game", "one clue at a time wins it", _game("beginner", "easy")),
    Topic("1-1", "1-1", "two 1s that share a mine"),
    Topic("1-2", "1-2", "a 1 beside a 2"),
    Topic("1-2-1", "1-2-1", "mines beside the 1s"),
    Topic("1-2-2-1", "1-2-2-1", "mines beside the 2s"),
    Topic("overlap", "Overlap", "any other two clues"),
    Topic(
        "normal-game",
        "A normal game",
        "two clues at a time win it",
        _game("intermediate", "normal"),
    ),
    Topic("chain", "Chain", "three clues or more"),
    Topic("mine-count", "Mine count", "the mines left as a clue"),
    Topic(
        "hard-game", "A hard game", "it takes chains, but no guess", _game("intermediate", "hard")
    ),
    Topic(SAFE_OR_NOT, "Safe or not", "whether you must guess"),
    Topic(LOWEST_ODDS, "Lowest odds", "when nothing is safe"),
    Topic(LEADS_ON, "Leads on", "a guess that proves more"),
    Topic(TEACHES_NOTHING, "Teaches nothing", "a guess not worth its risk"),
    Topic(COIN_TOSS, "Coin toss", "a guess to take at once"),
    Topic(COUNT_LAYOUTS, "Count layouts", "the best guess at the end"),
    Topic("expert-game", "An Expert game", "it takes all that, and luck", _game("expert")),
)
PRACTICE = (
    Topic(MISTAKES, "Your mistakes", "puzzles from your games"),
    Topic(SPRINT, "Sprint", "three minutes, three lives"),
)
TOPICS = {topic.name: topic for topic in (*PATH, *PRACTICE)}
# These are not in the list. The progress screen leads to the one that is worth the time.
DRILLS = {drill_of(pattern): pattern for pattern in PATTERNS[1:]}
NUMBERS = {name: number for number, name in enumerate(TOPICS, 1)}  # as plain play lists them
_KINDS: dict[str, type[Lesson]] = {
    FIRST_STEPS: FirstSteps,
    MISTAKES: MistakesLesson,
    SPRINT: Sprint,
}


def topic_named(text: str) -> str:
    """The name of the topic with this name, title or number. ValueError lists the names."""
    for name, topic in TOPICS.items():
        if (
            _plainly(text) in map(_plainly, (name, topic.title))
            or whole_number(text) == NUMBERS[name]
        ):
            return name
    for name in DRILLS:
        if _plainly(text) == _plainly(name):
            return name
    names = ", ".join(name.replace(" ", "-") for name in TOPICS)
    raise ValueError(f"{quoted(text)} is not a lesson: choose from {names}")


def _plainly(name: str) -> str:
    """A pattern may be typed as it is said: one two one."""
    words = name.lower().replace("-", " ").replace("_", " ").split()
    return " ".join({"one": "1", "two": "2"}.get(word, word) for word in words)


class Entry(NamedTuple):
    topic: Topic
    status: str = ""
    done: bool = False  # a lesson is learned, or a game is won
    way: int | None = None  # of TO_LEARN, in a lesson that can be learned
    begun: bool = False


class Overview(NamedTuple):
    entries: list[Entry]  # one for each of TOPICS
    next: str | None  # on the path; None once all of it is done
    suggested: str  # where the cursor goes

    @property
    def headline(self) -> str:
        if self.next is None:
            return "You have finished the course"
        lessons = [entry for entry in self.entries if entry.way is not None]
        return f"{sum(entry.done for entry in lessons)} of {len(lessons)} learned"


class Course:
    def __init__(self, controller: Controller, keys: KeyNames, by_ear: bool = False) -> None:
        self._context = LessonContext(controller, keys, stream(None), by_ear)
        self._progress = CourseProgress(controller)

    def overview(self) -> Overview:
        path, due = self._path(), self._progress.due_count()
        # A game may have been won before the course was begun, so only lessons move the mark.
        learned = [entry.topic for entry in path if entry.done and not entry.topic.game]
        ahead = _next_after(learned[-1] if learned else None, path)
        path = [each._replace(status="next") if each.topic == ahead else each for each in path]
        suggested = ahead.name if ahead else SPRINT
        if due and not (ahead and any(entry.begun for entry in path)):
            suggested = MISTAKES
        entries = [*path, self._mistakes(due), self._sprint()]
        return Overview(entries, ahead.name if ahead else None, suggested)

    def open(self, name: str) -> Lesson:
        """One of DRILLS, or of TOPICS that is no game. Call its `begin` next."""
        if pattern := DRILLS.get(name):
            return Drill(Topic(name, f"{TOPICS[pattern].title} drill", ""), pattern, self._context)
        topic, others = TOPICS[name], [each for each in self._path() if each.topic.name != name]
        follows = _next_after(topic, others) if topic in PATH else None
        return _KINDS.get(name, PathLesson)(topic, follows, self._context)

    def play(self, name: str) -> Reply:
        """Take one of the course's games in hand. It may ask first."""
        setup = TOPICS[name].game
        assert setup is not None
        reply = self._context.controller.start_for_the_course(setup)
        if reply.failed:
            return reply._replace(text=f"Your saved game cannot go on: {reply.text}.")
        return reply

    def open_fatal_mistake(self) -> Lesson:
        """The one puzzle of the mistake that lost the game in hand."""
        return FatalMistakeLesson(Topic(MISTAKES, "Your mistake", ""), None, self._context)

    def _path(self) -> list[Entry]:
        progress, entries = self._progress.by_lesson(), []
        for topic in PATH:
            if topic.game:
                won = self._progress.has_cleared(topic.game)
                entries.append(Entry(topic, "won" if won else "", won))
            elif (so_far := progress.get(topic.name, Progress())).learned:
                entries.append(Entry(topic, "learned", True, TO_LEARN, True))
            else:
                way = way_to_learning(so_far.latest)
                entries.append(Entry(topic, way=way, begun=so_far.tried > 0))
        return entries

    def _mistakes(self, due: int) -> Entry:
        if not due and not self._progress.knows_all_mistakes():
            return Entry(TOPICS[MISTAKES], "not known yet")
        return Entry(TOPICS[MISTAKES], f"{due} due" if due else "none due")

    def _sprint(self) -> Entry:
        best, unhurried = self._progress.sprint_bests()
        if unhurried and not best:
            return Entry(TOPICS[SPRINT], f"best {unhurried}, untimed")
        return Entry(TOPICS[SPRINT], f"best {best}" if best else "")


def goal_of(topic: Topic) -> str:
    """What it takes for the list to show the topic as done."""
    if topic.game:
        return "A real game, without the bonus. It counts if you win it with no assist."
    return GOAL if topic in PATH and topic.name != FIRST_STEPS else ""


def _next_after(topic: Topic | None, path: list[Entry]) -> Topic | None:
    """The first that is not done, further on or else from the start."""
    place = PATH.index(topic) if topic else -1
    left = [entry.topic for entry in path if not entry.done]
    return next((each for each in left if PATH.index(each) > place), left[0] if left else None)
