"""A progress bar on standard error, drawn only if that is a terminal."""

import sys
import time

_WIDTH = 20
_SECONDS_BETWEEN = 0.1


class ProgressBar:
    def __init__(self, doing: str, total: int) -> None:
        self._doing = doing
        self._total = total
        self._shown, self._shown_at = "", 0.0

    def __enter__(self) -> "ProgressBar":
        self.show(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def is_for(self, doing: str, total: int) -> bool:
        return (doing, total) == (self._doing, self._total)

    def show(self, done: int, note: str = "") -> None:
        is_due = time.monotonic() - self._shown_at > _SECONDS_BETWEEN or done >= self._total
        if is_due and self._total and sys.stderr and sys.stderr.isatty():
            done = min(done, self._total)
            filled = "#" * (_WIDTH * done // self._total)
            text = f"{self._doing} [{filled:<{_WIDTH}}] {done}/{self._total}{note}"
            self._shown, self._shown_at = text.ljust(len(self._shown)), time.monotonic()
            print(f"\r{self._shown}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Make room for a line of text."""
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
        self._shown = ""


class ProgressBars:
    """For work that goes in stages, each with a name and a total of its own."""

    def __init__(self) -> None:
        self._bar: ProgressBar | None = None

    def show(self, doing: str, done: int, total: int) -> None:
        if self._bar is None or not self._bar.is_for(doing, total):
            self._bar = ProgressBar(doing, total)
        self._bar.show(done)
        if done >= total:
            self._bar.clear()
