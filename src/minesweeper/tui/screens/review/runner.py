"""Playing a list of timed steps at its own pace."""

from bisect import bisect
from collections.abc import Sequence

from minesweeper.play.clock import Now
from minesweeper.tui.screens.screen import IDLE


class Runner:
    def __init__(self, now: Now, times: Sequence[float]) -> None:
        self._now, self._times = now, times
        self._started: float | None = None  # when the game began on our clock

    @property
    def running(self) -> bool:
        return self._started is not None

    def start(self, step: int) -> int:
        """Return the step that it starts from: from the end, that is the first."""
        step = 0 if step >= len(self._times) - 1 else step
        self._started = self._now() - (self._times[step - 1] if step else 0)
        return step

    def stop(self) -> None:
        self._started = None

    def catch_up(self, step: int) -> tuple[int, float]:
        """The step that is due, and the time until the next."""
        if self._started is None:
            return step, IDLE
        now = self._now() - self._started
        step = bisect(self._times, now, lo=step)
        if step < len(self._times):
            return step, self._times[step] - now
        self.stop()
        return step, IDLE
