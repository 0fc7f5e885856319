"""Slow work off the main thread, so that it never holds up a key. There is one job at a time."""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any, Generic, TypeVar

from minesweeper.rules.cancelling import is_cancelled

Result = TypeVar("Result")

POLL = 0.03  # how often a front end looks for a result

_GRACE = 0.015  # most work ends within this, and then the screen need not flicker
_NEVER = 1_000_000  # as a threshold of the garbage collector


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Cancel the solver's work in this block, once it has had the processor for so long."""
    was_cancelled, end = is_cancelled.get(), time.thread_time() + seconds
    token = is_cancelled.set(lambda: was_cancelled() or time.thread_time() > end)
    try:
        yield
    finally:
        is_cancelled.reset(token)


class _Job:
    def __init__(self, work: Callable[[], object]) -> None:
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


class Worker:
    def __init__(self) -> None:
        self._job: _Job | None = None
        self._asked = False

    def finish(self, work: Callable[[], object], wait: float) -> _Job | None:
        """For a task: the job once it is done. Other work that is in hand is cancelled for it."""
        self._asked = True
        job = self._job
        if job is None or job.cancelled or job.work is not work:
            self.cancel()
            self.wait(wait)
            if job and job.thread.is_alive():
                return None
            self._job = job = _Job(work)
            self.wait(wait)
        if job.thread.is_alive():
            return None
        self._job = None
        return job

    def wait(self, seconds: float) -> None:
        if self._job:
            self._job.thread.join(seconds)

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled = True

    def drop_unwanted(self) -> None:
        """Cancel a job that no task has asked for since the last call."""
        if not self._asked:
            self.cancel()
        self._asked = False


class Task(Generic[Result]):
    """One question at a time for the worker, and its answer. New work is waited for `wait` s."""

    value: Result  # once it is ready

    def __init__(self, worker: Worker, wait: float = _GRACE) -> None:
        self.pending = self.ready = False
        self._worker, self._wait = worker, wait
        self._key: object = None

    def ask(self, key: object, work: Callable[[], Result]) -> bool:
        """Return whether the answer is ready. It is worked out once, while the key is the same."""
        if key != self._key or not (self.pending or self.ready):
            self.start(work)
            self._key = key
        self.collect()
        return self.ready

    def start(self, work: Callable[[], Result]) -> None:
        """A new question, whatever was asked before. `collect` sets the work going."""
        self._work, self.pending, self.ready = work, True, False

    def collect(self) -> bool:
        """Return whether the answer has just come. Raises what the work raised."""
        if not (job := self.pending and self._worker.finish(self._work, self._wait)):
            return False
        self.pending = False
        if job.error:
            raise job.error
        self.value, self.ready = job.result, True
        return True

    def drop(self) -> None:
        """Stop waiting. An answer that has come is kept."""
        self.pending = False
