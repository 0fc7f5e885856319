"""The course: its lessons with the player's progress, and opening one. Nothing is locked."""

from random import Random
from typing import NamedTuple

from minesweeper.dealer.randomness import stream
from minesweeper.formats.text import quoted, whole_number
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.first_steps import FirstSteps
from minesweeper.play.learn.generated import SOLVED_TO_MOVE_ON, GeneratedLesson
from minesweeper.play.learn.lesson import KeyNames, Lesson
from minesweeper.play.learn.mistakes import FatalMistakeLesson, MistakesLesson
from minesweeper.play.study.work_on import FIRST_STEPS, GUESSING, SCORED_LESSONS
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.storage.history.study_tables import Progress

MISTAKES = "mistakes"
LESSONS = (*SCORED_LESSONS, MISTAKES)

_TITLES = {FIRST_STEPS: "First steps", GUESSING: "Guessing well", MISTAKES: "Your mistakes"}
_ABOUT = {
    FIRST_STEPS: "the rules, in two minutes",
    "one-clue": "a clue with all its mines",
    "1-1": "two 1s that share a mine",
    "1-2": "a 2 that fills a 1",
    "1-2-1": "mines beside the 1s",
    "1-2-2-1": "mines beside the 2s",
    "overlap": "any other two clues",
    "chain": "three clues or more",
    "mine-count": "the mines left as a clue",
    GUESSING: "when nothing is safe",
    MISTAKES: "puzzles from your games",
}


class Entry(NamedTuple):
    name: str  # one of LESSONS
    title: str
    about: str
    progress: str  # empty if the lesson has not been tried
    done: bool  # far enough to move on


def lesson_named(text: str) -> str:
    """The lesson with this name, title or place in the list. ValueError lists the names."""
    wanted, place = _plainly(text), whole_number(text)
    for number, name in enumerate(LESSONS, 1):
        if wanted in (_plainly(name), _plainly(_title(name))) or place == number:
            return name
    names = ", ".join(name.replace(" ", "-") for name in LESSONS)
    raise ValueError(f"{quoted(text)} is not a lesson: choose from {names}")


class Course:
    def __init__(self, keeper: Keeper, keys: KeyNames, random: Random | None = None) -> None:
        self.keeper, self.keys = keeper, keys
        self._random = random or stream(None)

    def entries(self) -> list[Entry]:
        progress = self.keeper.study.progress()
        return [self._entry(name, progress.get(name, Progress())) for name in LESSONS]

    def suggested(self) -> str:
        """Mistakes that are due; else the furthest lesson begun, or the next once it is done."""
        *lessons, mistakes = self.entries()
        if not mistakes.done:
            return MISTAKES
        furthest = max((place for place, each in enumerate(lessons) if each.progress), default=0)
        ahead = lessons[furthest:] + lessons[:furthest]
        return next((entry.name for entry in ahead if not entry.done), GUESSING)

    def open(self, name: str) -> Lesson:
        """One of LESSONS. Call its `begin` next."""
        keeper, title = self.keeper, _title(name)
        if name == FIRST_STEPS:
            return FirstSteps(title, keeper, self.keys, self._random)
        if name == MISTAKES:
            return MistakesLesson(title, keeper, self._random)
        pattern = None if name == GUESSING else PATTERNS[PATTERNS.index(name)]
        return GeneratedLesson(title, pattern, keeper, self._random)

    def open_fatal_mistake(self) -> Lesson:
        """The one puzzle of the mistake that lost the game in hand."""
        return FatalMistakeLesson("Your mistake", self.keeper, self._random)

    def _entry(self, name: str, progress: Progress) -> Entry:
        if name == MISTAKES:
            due = self.keeper.study.due_count()
            text, done = f"{due} due" if due else "none due", not due
            if not due and (
                self.keeper.history.failure or self.keeper.study.grader.count_left()[0]
            ):
                text = "not known yet"
        elif name == FIRST_STEPS:
            text, done = "done" if progress.solved else "", progress.solved > 0
        else:
            text = f"{progress.solved} of {progress.tried} solved" if progress.tried else ""
            done = progress.solved >= SOLVED_TO_MOVE_ON
        return Entry(name, _title(name), _ABOUT[name], text, done)


def _title(name: str) -> str:
    return _TITLES.get(name, name)


def _plainly(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").replace("_", " ").split())
