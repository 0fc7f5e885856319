"""Signals are only noted when they come, so that a save or a repaint is never cut in half."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesweeper.rules.cancelling import is_cancelled

HANGUP = 1  # Windows has no name for it

_CAUGHT = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Stopped(BaseException):
    """A signal, or the loss of the terminal, ends the program. No handler of errors takes it."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number
        self.exit_code = 128 + signal_number


class Signals:
    def __init__(self) -> None:
        self.noted: list[int] = []
        self.at_once: Callable[[], None] | None = None  # set while nothing can be cut in half

    def check(self) -> bool:
        """Raise Stopped for a signal that ends the program; return whether one suspends it."""
        suspended = bool(self.noted)
        while self.noted:
            if (number := self.noted.pop()) != getattr(signal, "SIGTSTP", None):
                raise Stopped(number)
        return suspended

    def suspend(self) -> None:
        """Stop until `fg`. Raises Stopped if the job is killed meanwhile."""
        if sys.platform != "win32":
            while True:
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                signal.raise_signal(signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, handler)
                self.check()
                if not _in_background():  # after `bg`, the terminal is not ours to touch
                    return

    def _stop_if_ended(self) -> bool:
        if any(number != getattr(signal, "SIGTSTP", None) for number in self.noted):
            self.check()
        return False

    def _note(self, number: int, _: object) -> None:
        self.noted.append(number)
        if act := self.at_once:
            self.at_once = None
            act()
            self.at_once = act


@contextmanager
def noting_signals(suspending: bool = True) -> Iterator[Signals]:
    signals = Signals()
    handlers = {}
    for name in (*_CAUGHT, "SIGTSTP") if suspending else _CAUGHT:
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            handlers[number] = signal.signal(number, signals._note)
    # Long work looks up often, and never in the middle of a save, so it can stop there too.
    token = is_cancelled.set(signals._stop_if_ended)
    try:
        yield signals
    finally:
        is_cancelled.reset(token)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _in_background() -> bool:
    try:
        return sys.platform != "win32" and os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False
