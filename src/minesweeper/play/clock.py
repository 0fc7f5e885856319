"""A game's clock. It never runs backwards, so a record's moves are always in order of time."""

from collections.abc import Callable

from minesweeper.rules.record import MOST_SECONDS

Now = Callable[[], float]  # seconds from any fixed moment


class Clock:
    def __init__(self, now: Now, seconds: float = 0.0) -> None:
        self._now = now
        self._start = self._seconds = seconds
        self._last_look: float | None = None  # None while it is stopped

    @property
    def running(self) -> bool:
        return self._last_look is not None

    def read(self) -> float:
        if self._last_look is not None:
            now = self._now()
            passed, self._last_look = max(now - self._last_look, 0.0), now
            self._seconds = min(self._seconds + passed, MOST_SECONDS)
        return max(round(self._seconds, 3), self._start)  # another program's times are finer

    def start(self) -> None:
        if not self.running:
            self._last_look = self._now()

    def stop(self) -> None:
        self.read()
        self._last_look = None
