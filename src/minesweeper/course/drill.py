"""A pattern's drill: its puzzles against the clock, with the times so far."""

from functools import partial
from statistics import median

from minesweeper.course.lesson import FIND, Lesson, LessonContext, LessonView, Topic
from minesweeper.course.patterns import Disguise, pattern_example, pattern_puzzle
from minesweeper.course.puzzle import Puzzle
from minesweeper.dealer.randomness import stream
from minesweeper.play.replies import Reply, notice
from minesweeper.solver.proving.patterns import Pattern

_TIMES_SHOWN = 5


class Drill(Lesson):
    """The known mines are flagged in every puzzle, so that the times can be compared."""

    def __init__(self, topic: Topic, pattern: Pattern, context: LessonContext) -> None:
        super().__init__(topic, None, context)
        self._pattern = pattern
        self._times = self.progress.solving_times(topic.name)

    def begin(self) -> Reply:
        return self.read(*pattern_example(self._pattern), "start the clock")

    def upcoming(self) -> "partial[Puzzle]":
        return partial(_drill_puzzle, self._pattern, self.seed, self.context.by_ear, self.met)

    def go_on(self) -> Reply:
        question = notice(f"Find the {self._pattern} pattern. {FIND}")
        return self.ask_the_next(lambda puzzle: self.ask(puzzle, question))

    def view(self) -> LessonView:
        return super().view()._replace(seconds_taken=self.seconds_taken if self.is_asking else None)

    def record(self, solved: bool, seconds: float) -> str:
        self.progress.record_attempt(self.topic.name, solved, seconds)
        if not solved:
            return ""
        self._times.append(seconds)
        return f"That took {seconds:.1f} s."

    def note(self) -> str:
        if len(self._times) < 2:
            return ""
        last = ", ".join(f"{seconds:.1f}" for seconds in self._times[-_TIMES_SHOWN:])
        return f"Your last times: {last} s."

    def score(self) -> str:
        """The median of the latest times, beside that of the first ones."""
        count = min(len(self._times) // 2, _TIMES_SHOWN)
        if not count:
            return super().score()
        first, now = median(self._times[:count]), median(self._times[-count:])
        return f"Now {now:.1f} s, at first {first:.1f} s"


def _drill_puzzle(pattern: Pattern, seed: int, by_ear: bool, met: tuple[Puzzle, ...]) -> Puzzle:
    return pattern_puzzle(pattern, Disguise.FLAGGED, stream(seed), by_ear, met)
