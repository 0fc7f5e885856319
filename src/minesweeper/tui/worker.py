"""Slow work off the main thread, so that it never holds up a key."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from threading import Thread

Result = TypeVar("Result")

POLL = 0.03  # how often a screen looks for a result
_GRACE = 0.015  # most work ends within this, and then the screen need not flicker


class Worker(Generic[Result]):
    """Runs one job at a time. A result is only given for the key that it was asked with."""

    def __init__(self) -> None:
        self._thread: Thread | None = None
        self._key: object = None
        self._result: Result | None = None
        self._error: Exception | None = None

    def get(self, key: object, job: Callable[[], Result]) -> Result | None:
        """The job's result, or None if it is not ready: ask again."""
        if key != self._key and not self._busy():
            self._start(key, job)
        if key != self._key or self._busy():
            return None
        if self._error:
            raise self._error
        return self._result

    def _busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def _start(self, key: object, job: Callable[[], Result]) -> None:
        from threading import Thread  # the first frame does not need it

        def work() -> None:
            try:
                self._result = job()
            except Exception as error:
                self._error = error

        # The main thread must win the interpreter back several times for each key.
        sys.setswitchinterval(0.001)
        self._key, self._result, self._error = key, None, None
        self._thread = Thread(target=work, daemon=True)
        self._thread.start()
        self._thread.join(_GRACE)
