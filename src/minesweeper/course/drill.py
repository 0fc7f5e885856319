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
        self._met: list[Puzzle] = []

    def begin(self) -> Reply:
        work = partial(pattern_example, self._pattern, Disguise.NONE, self.context.by_ear)
        return self.jobs.later(work, lambda example: self.read(*example, "start the clock"))

    def go_on(self) -> Reply:
        return self.jobs.later(partial(Drill._make_puzzle, self, self.new_seed()), self._ask)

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

    def _make_puzzle(self, seed: int) -> Puzzle:
        by_ear = self.context.by_ear
        return pattern_puzzle(self._pattern, Disguise.FLAGGED, stream(seed), by_ear, self._met)

    def _ask(self, puzzle: Puzzle) -> Reply:
        self._met = [*self._met, puzzle][-_TIMES_SHOWN:]
        return self.ask(puzzle, notice(f"Find the {self._pattern} pattern. {FIND}"))
