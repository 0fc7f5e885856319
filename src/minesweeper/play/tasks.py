"""Slow work off the main thread, so that it never holds up a key. There is one job at a time."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from threading import Thread

Result = TypeVar("Result")

POLL = 0.03  # how often a front end looks for a result
GRACE = 0.015  # most work ends within this, and then the screen need not flicker

_NEVER = 1_000_000  # as a threshold of the garbage collector


class _Job:
    def __init__(self, key: object, work: Callable[[], object]) -> None:
        from threading import Thread  # the first frame does not need it

        self.key = key
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        # The main thread must win the interpreter back several times for each key.
        sys.setswitchinterval(0.001)
        self.thread: Thread = Thread(target=self._run, args=[work], daemon=True)
        self.thread.start()

    def _run(self, work: Callable[[], object]) -> None:
        from minesweeper.solver.budget import is_cancelled

        is_cancelled.set(lambda: self.cancelled)
        # A full collection over a large search cannot be interrupted, and can take 150 ms.
        thresholds = gc.get_threshold()
        gc.set_threshold(*thresholds[:2], _NEVER)
        try:
            self.result = work()
        except Exception as error:
            self.error = error
        finally:
            gc.set_threshold(*thresholds)


class Worker:
    def __init__(self) -> None:
        self._job: _Job | None = None
        self._asked = False

    @property
    def busy(self) -> bool:
        return self._job is not None and self._job.thread.is_alive()

    def get(self, key: object, work: Callable[[], Result], wait: float = GRACE) -> Result | None:
        """The result, given once, or None if it is not ready: ask again with the same key.

        Asking with another key cancels the job. `wait` is how long a new job is waited for.
        """
        self._asked = True
        job = self._job
        if job is None or job.cancelled or job.key != key:
            self.cancel()
            if job:
                job.thread.join(wait)
            if self.busy:
                return None
            self._job = job = _Job(key, work)
            job.thread.join(wait)
        if self.busy:
            return None
        self._job = None
        if job.error:
            raise job.error
        result: Result = job.result
        return result

    def wait(self, seconds: float) -> None:
        if self._job:
            self._job.thread.join(seconds)

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled = True

    def drop_unwanted(self) -> None:
        """Cancel a job that nobody has asked for since the last call."""
        if not self._asked:
            self.cancel()
        self._asked = False
