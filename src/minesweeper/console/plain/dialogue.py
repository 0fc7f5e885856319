"""Talking with the player line by line, while signals are heeded and the history is kept up."""

from typing import Protocol

from minesweeper.console.prompts import ask, is_yes, tell
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.signals import Signals
from minesweeper.play.tasks import POLL

_WAITS_FOR_GRADING = 30


class Timed(Protocol):
    def pause(self) -> None: ...

    def unpause(self) -> None: ...


class Dialogue:
    """`timed` has the clock that runs meanwhile: a game's keeper, or a lesson."""

    def __init__(self, keeper: Keeper, signals: Signals, timed: Timed | None = None) -> None:
        self._keeper, self._signals, self._timed = keeper, signals, timed
        self._paused = False

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input, and Stopped on a signal."""
        self._keeper.tick()
        for notice in self._keeper.history.take_notices():
            tell(notice)
        self._signals.at_once = self._handle_signals
        try:
            self._handle_signals()
            line = ask(prompt)
        finally:
            self._signals.at_once = None
        if self._paused and self._timed:
            self._timed.unpause()
        self._paused = False
        return line

    def confirmed(self, reply: Reply) -> Reply:
        if reply.question is None:
            return reply
        if is_yes(self.ask(f"{reply.question.warning} Go ahead? (y/n) ")):
            return reply.question.go_ahead()
        return Reply("The game goes on as it was.")

    def pause(self) -> None:
        """Until the next line."""
        if self._timed:
            self._timed.pause()
        self._paused = True

    def wait(self, grading: bool = False) -> None:
        """A moment, for work in the background."""
        self._keeper.history.catch_up()
        if grading:
            self._keeper.study.grader.grade_some()
        self._keeper.worker.wait(POLL)
        self._handle_signals()

    def grade_briefly(self) -> None:
        """A long history is finished another time."""
        for _ in range(_WAITS_FOR_GRADING):
            if self._keeper.study.grader.has_quick_work():
                self.wait(grading=True)

    def tell_statistics(self, spoken: bool) -> None:
        from minesweeper.console.reports import statistics_text

        self.pause()
        self.grade_briefly()
        print(statistics_text(self._keeper.history, self._keeper.study.work_on(), spoken))

    def _handle_signals(self) -> None:
        """Ctrl-Z stops the clock with the program."""
        if not self._signals.check():
            return
        if self._timed:
            self._timed.pause()
        self._keeper.history.catch_up()
        self._signals.suspend()
        if self._timed and not self._paused:
            self._timed.unpause()
