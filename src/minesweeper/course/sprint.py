"""The sprint: mixed puzzles that grow harder, for three minutes or three lives."""

from functools import partial

from minesweeper.course.judge import Judgement, is_right, judge
from minesweeper.course.lesson import (
    FIND_IF_ANY,
    Lesson,
    LessonCommand,
    LessonContext,
    LessonView,
    Topic,
)
from minesweeper.course.patterns import safe_or_not, sprint_puzzle_kind
from minesweeper.course.puzzle import Puzzle
from minesweeper.dealer.randomness import stream
from minesweeper.play.replies import Pager, Reply, notice
from minesweeper.play.running_game import Clock
from minesweeper.rules.words import plural

SECONDS, LIVES = 180, 3

_TOO_SOON = 1.0  # seconds after the time is up, in which a key was still meant for the puzzle
_STUCK = 0.2  # of the puzzles
_RULES = (
    "Reveal a provably safe square in each puzzle, or say that there is none. They grow harder, "
    "and a wrong answer costs a life."
)


def _sprint_puzzle(asked: int, seed: int, by_ear: bool, met: tuple[Puzzle, ...]) -> Puzzle:
    random = stream(seed)
    return safe_or_not(*sprint_puzzle_kind(asked, random), _STUCK, random, by_ear, met)


class Sprint(Lesson):
    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        super().__init__(topic, follows, context)
        self._timed = not context.by_ear
        self._clock = Clock(self.now)
        self._running = self._paused = False
        self._remark = ""  # on the last answer
        self._misses: list[tuple[Puzzle, list[int]]] = []
        self._misses_shown = 0
        self._best_before = 0
        self._summary = ""  # once it has ended
        self._timed_out_at: float | None = None

    def begin(self) -> Reply:
        limits = "Three minutes and three lives." if self._timed else "Three lives, and no clock."
        return self.read(None, [notice(f"{limits} {_RULES}")], "start")

    def upcoming(self) -> "partial[Puzzle]":
        asked = self.tried + (1 if self.is_asking else 0) if self._running else 0
        return partial(_sprint_puzzle, asked, self.seed, self.context.by_ear, self.met)

    def view(self) -> LessonView:
        if self._paused:
            stopped = Pager([notice("The clock is stopped.")])
            return LessonView(self.topic.title, stopped, {"next": "go on"}, score=self.score())
        view = super().view()
        if not self._running:
            return view
        left = max(SECONDS - self._clock.read(), 0) if self._timed else None
        return view._replace(seconds_left=left)

    def actions(self) -> dict[LessonCommand, str]:
        if self._running:
            return {"next": "go on"} if self._paused else self.moves()
        if self._summary:
            return super().actions() | {"again": "sprint again"}
        if self.context.keys.typed:
            return super().actions() | {"clock": "turn it off" if self._timed else "turn it on"}
        return super().actions()

    def score(self) -> str:
        if not self._running:
            return f"Miss {self._misses_shown} of {len(self._misses)}" if self._puzzle else ""
        lives = LIVES - len(self._misses)
        return f"{self.solved} solved, {lives} {'life' if lives == 1 else 'lives'} left"

    def note(self) -> str:
        return ""

    def update(self) -> Reply | None:
        return self._time_out() if self._is_time_up() else super().update()

    def move(self, kind: str, index: int) -> Reply:
        return self._time_out() if self._is_time_up() else super().move(kind, index)

    def say_none(self) -> Reply:
        return self._time_out() if self._is_time_up() else super().say_none()

    def answer(self, puzzle: Puzzle, squares: list[int], mine: bool) -> Reply:
        """The reasons are worked out only afterwards, for the misses."""
        right = is_right(puzzle, squares)
        self._remark = self.count(right, 0)
        if not right:
            self._misses.append((puzzle, squares))
        return self._end("No life is left.") if len(self._misses) == LIVES else self._await()

    def record(self, solved: bool, seconds: float) -> str:
        if solved:  # at once, so that quitting loses no best score
            self.progress.record_sprint(self.solved, self._timed)
        return "Right!" if solved else "Wrong: that cost a life."

    def go_on(self) -> Reply:
        if self._paused:
            self.unpause()
            return Reply(changed=True)
        if not self._summary:
            return self._start()
        if self._timed_out_at is not None and self.now() - self._timed_out_at < _TOO_SOON:
            return Reply()
        if self._misses_shown == len(self._misses):
            return self._sum_up() if self._puzzle else self.leave()
        puzzle, squares = self._misses[self._misses_shown]
        return self.jobs.later(partial(judge, puzzle, squares), partial(self._show_miss, puzzle))

    def start_again(self) -> Reply:
        return self._start()

    def switch_clock(self) -> Reply:
        if "clock" not in self.offered():
            return Reply()
        self._timed = not self._timed
        return self.begin()

    def pause(self) -> None:
        if self._running and self._timed:
            self._paused = True
            self._clock.stop()

    def unpause(self) -> None:
        if self._paused and self.is_asking:
            self._clock.start()
        self._paused = False

    def leave(self, to: Topic | None = None) -> Reply:
        return self._end("You ended the sprint.") if self._running else super().leave(to)

    def _start(self) -> Reply:
        bests = self.progress.sprint_bests()
        self._best_before = bests.best if self._timed else bests.best_without_clock
        self._clock, self._running = Clock(self.now), True
        self.tried = self.solved = self._misses_shown = 0
        self._misses, self._summary, self._remark, self._timed_out_at = [], "", "", None
        return self._await()

    def _await(self) -> Reply:
        """Should the next puzzle be late, the clock waits for it."""
        self._clock.stop()
        return self.ask_the_next(self._ask)

    def _ask(self, puzzle: Puzzle) -> Reply:
        if not self._paused:
            self._clock.start()
        return self.ask(puzzle, notice(FIND_IF_ANY))._replace(text=self._remark)

    def _is_time_up(self) -> bool:
        return self._running and self._timed and self._clock.read() >= SECONDS

    def _time_out(self) -> Reply:
        if not self.context.keys.typed:
            self._timed_out_at = self.now()
        return self._end("Time is up.")

    def _end(self, why: str) -> Reply:
        self._running = self._paused = False
        best = "Your best" if self._timed else "Your best without the clock"
        if self.solved > self._best_before:
            before = f", up from {self._best_before}" if self._best_before else ""
            comparison = f"{best} so far{before}!"
        else:
            comparison = f"{best} is {self._best_before}." if self._best_before else ""
        solved = f"You solved {plural(self.solved, 'puzzle')}, and missed {len(self._misses)}."
        self._summary = f"{why} {solved} {comparison}".strip()
        return self._sum_up()

    def _sum_up(self) -> Reply:
        has_more = self._misses_shown < len(self._misses)
        onward = "go through the misses" if has_more else "finish"
        return self.read(None, [notice(self._summary)], onward)

    def _show_miss(self, puzzle: Puzzle, judgement: Judgement) -> Reply:
        self._misses_shown += 1
        onward = "next miss" if self._misses_shown < len(self._misses) else "the score"
        return self.read(puzzle, judgement.pages, onward, "wrong")
