"""The course, line by line."""

from random import Random

from minesweeper.console.plain.lesson import TYPED_KEYS, PlainLesson
from minesweeper.console.plain.typed import Typed, parse_line
from minesweeper.console.plain.waiting import ask_player, handle_signals
from minesweeper.console.prompts import tell
from minesweeper.formats.text import capital, narrowed
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.course import LESSONS, Course, lesson_named
from minesweeper.play.signals import Signals
from minesweeper.play.tasks import POLL

_POLLS_FOR_GRADING = 30  # before the list is printed; a long history is finished another time


class PlainCourse:
    def __init__(
        self, keeper: Keeper, signals: Signals, spoken: bool = False, random: Random | None = None
    ) -> None:
        self.keeper, self.signals, self.spoken = keeper, signals, spoken
        self.course = Course(keeper, TYPED_KEYS, random)

    def run(self, name: str | None = None) -> None:
        """Go on until Q. Raises EOFError at the end of the input, and Stopped on a signal."""
        while name := name or self._choose():
            lesson = self.course.open(name)
            if not PlainLesson(lesson, self._ask, self._wait, self.spoken).run():
                return
            name = None

    def _choose(self) -> str | None:
        for _ in range(_POLLS_FOR_GRADING):
            if self.keeper.study.grader.has_quick_work():
                self._wait(grading=True)
        self._list()
        suggested = LESSONS.index(self.course.suggested()) + 1
        prompt = f"Lesson, or Q to quit [{suggested}]: "
        while parse_line(line := self._ask(prompt)) != Typed("quit"):
            try:
                return lesson_named(narrowed(line) or str(suggested))
            except ValueError as error:
                tell(f"{capital(str(error))}.")
        return None

    def _list(self) -> None:
        for number, entry in enumerate(self.course.entries(), 1):
            if self.spoken:
                progress = f" {capital(entry.progress)}." if entry.progress else ""
                print(f"Lesson {number}, {entry.title}: {entry.about}.{progress}")
            else:
                print(f"{number:2}  {entry.title:<15}{entry.about:<27}{entry.progress}".rstrip())

    def _ask(self, prompt: str) -> str:
        return ask_player(prompt, self.keeper, self.signals)

    def _wait(self, grading: bool) -> None:
        if grading:
            self.keeper.study.grader.grade_some()
        self.keeper.worker.wait(POLL)
        handle_signals(self.keeper, self.signals)
