"""A progress bar on standard error, drawn only if that is a terminal."""

import sys

_WIDTH = 20


class ProgressBar:
    def __init__(self, doing: str, total: int) -> None:
        self._doing = doing
        self._total = total
        self._shown = ""

    def __enter__(self) -> "ProgressBar":
        self.show(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, done: int) -> None:
        if self._total and sys.stderr and sys.stderr.isatty():
            done = min(done, self._total)
            filled = "#" * (_WIDTH * done // self._total)
            self._shown = f"{self._doing} [{filled:<{_WIDTH}}] {done}/{self._total}"
            print(f"\r{self._shown}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Make room for a line of text."""
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
        self._shown = ""
