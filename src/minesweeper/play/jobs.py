"""Slow work, done off the main thread so that it never holds up a key."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from minesweeper.play.replies import Reply
from minesweeper.rules.cancelling import is_cancelled

Result = TypeVar("Result")

POLL = 0.03  # seconds between two looks for a result
_GRACE = 0.015  # most work ends within this, and then the screen need not flicker
_NEVER = 1_000_000  # as a threshold of the garbage collector


class _Job:
    def __init__(self, work: "partial[Any]") -> None:
        self.work = work
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        # The main thread must win the interpreter back several times for each key.
        sys.setswitchinterval(0.001)
        self.thread = Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self) -> None:
        is_cancelled.set(lambda: self.cancelled)
        # A full collection over a large search cannot be interrupted, and can take 150 ms.
        thresholds = gc.get_threshold()
        gc.set_threshold(*thresholds[:2], _NEVER)
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error
        finally:
            gc.set_threshold(*thresholds)


class Jobs:
    """A cache of the latest result of each slow function. One job runs at a time.

    A frame asks for the results that it wants, the most wanted first, and draws without those that
    are not there yet. A job that a frame does not ask for is cancelled.
    """

    def __init__(self) -> None:
        self.pending = False  # this frame has asked for a result that is not there yet
        self._by_function: dict[object, _Job] = {}
        self._latest: _Job | None = None
        self._command: tuple[partial[Any], Callable[[Any], Reply]] | None = None

    def begin_frame(self) -> None:
        self.pending = False

    def end_frame(self) -> None:
        if not self.pending:
            self.cancel()

    def result(self, work: "partial[Result]", wait: float = _GRACE) -> Result | None:
        """None until it is there. New work is waited for a little. Raises what the work raised."""
        job = self._finished(work, wait)
        return job.result if job else None

    def wait(self, seconds: float) -> None:
        """For the job that is running, if one is."""
        if self._latest:
            self._latest.thread.join(seconds)

    def cancel(self) -> None:
        if self._latest and self._latest.thread.is_alive():
            self._latest.cancelled = True

    # A command that needs slow work ends in a later frame. Only the latest command waits.

    @property
    def command_waits(self) -> bool:
        return self._command is not None

    @property
    def awaited(self) -> object:
        """The function that the waiting command needs."""
        return self._command[0].func if self._command else None

    def later(
        self, work: "partial[Result]", then: Callable[[Result], Reply], wait: float = _GRACE
    ) -> Reply:
        """The reply is empty unless the work is quick. Otherwise `finish_command` brings it."""
        self._by_function.pop(work.func, None)  # the same deal again must give another board
        self._command, self.pending = (work, then), False
        return self.finish_command(wait) or Reply()

    def finish_command(self, wait: float = _GRACE) -> Reply | None:
        """The reply of the waiting command, once its work is done."""
        if self._command is None:
            return None
        (work, then), self._command = self._command, None
        if job := self._finished(work, wait):
            return then(job.result)
        self._command = work, then
        return None

    def drop_command(self) -> None:
        self._command = None

    def _finished(self, work: "partial[Any]", wait: float) -> _Job | None:
        job = self._by_function.get(work.func)
        if job is None or job.cancelled or job.work.args != work.args:
            job = None if self.pending else self._start(work, wait)
        if job is None or job.thread.is_alive():
            self.pending = True
            return None
        if job.error:
            del self._by_function[work.func]
            raise job.error
        return job

    def _start(self, work: "partial[Any]", wait: float) -> _Job | None:
        """None while the job before it has yet to notice that it is cancelled."""
        self.cancel()
        self.wait(wait)
        if self._latest and self._latest.thread.is_alive():
            return None
        self._latest = self._by_function[work.func] = _Job(work)
        self.wait(wait)
        return self._latest
