"""What the commands share: the player's history, the front ends, and a progress bar."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from minesweeper.play.controller import Controller
from minesweeper.play.signals import noting_signals
from minesweeper.rules.cancelling import show_progress
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import user_folders
from minesweeper.tui.app import App, all_actions
from minesweeper.tui.question import Go, Place
from minesweeper.tui.screen import Context
from minesweeper.tui.settings import SettingsStore

if TYPE_CHECKING:
    from minesweeper.storage.history import History
    from minesweeper.tui.terminal.display import Terminal

_NO_WINDOWS_CURSES = (
    "curses is missing. For the full screen, install Python 3.14 for x64, and run "
    "'py -3.14 -m pip install .' in the game's folder and then 'py -3.14 -m minesweeper'"
)
_WIDTH = 20
_SECONDS_BETWEEN = 0.1


def run_alone(arguments: list[str]) -> int:
    """`minesweeper` with no arguments. It is the usual launch, and is spared loading argparse."""
    with open_controller(playing=True) as controller:
        controller.follows_bonus_choice = True
        if is_spoken_by_default():
            play_plain(controller, Setup(), spoken=True)
        else:
            play(controller, Setup())
    return 0


def is_spoken_by_default() -> bool:
    return SettingsStore(user_folders().settings_file, all_actions).preferences.spoken


@contextmanager
def open_controller(playing: bool = False, odds: bool = False) -> Iterator[Controller]:
    """However the block ends, the game in hand is saved. Play goes on without a history."""

    def open_history() -> History:
        from minesweeper.storage.history import History

        return History(user_folders().data, time.time, strict=not playing)

    show_progress.set(_show_stages())
    controller = Controller(open_history, time.monotonic, odds)
    try:
        yield controller
    finally:
        controller.close()
        controller.history.close()
        with suppress(OSError):  # the terminal may be gone
            for notice in controller.history.take_notices():  # those that no screen has shown
                print(f"minesweeper: {notice}", file=sys.stderr)


def play(
    controller: Controller,
    setup: Setup,
    offered: Callable[[], Setup] | None = None,
    theme: str | None = None,
) -> None:
    """On the full screen if it can be had. `offered` is what its start screen opens with."""
    if obstacle := why_no_full_screen():
        print(f"Playing line by line, because {obstacle}.")
        play_plain(controller, setup)
    else:
        run_full_screen(
            controller, Go(Place.BOARD if controller.has_game else Place.START), theme, offered
        )


def play_plain(
    controller: Controller,
    setup: Setup,
    spoken: bool = False,
    place: str = "play",
    topic: str | None = None,
) -> None:
    from minesweeper.console.game import play_line_by_line

    play_line_by_line(controller, setup, spoken, place, topic)


def why_no_full_screen() -> str | None:
    """What stands in the way of the full screen, and what to do about it."""
    if not _on_a_terminal():
        return "this is not a terminal (run minesweeper in one, without a pipe)"
    try:
        return _terminal_class().why_unusable()
    except ImportError:
        if sys.platform == "win32":
            return _NO_WINDOWS_CURSES
        return "this Python was built without curses (install one that has it)"


def _on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _terminal_class() -> type[Terminal]:
    from minesweeper.tui.terminal.display import Terminal  # curses can be missing

    return Terminal


def run_full_screen(
    controller: Controller, first: Go, theme: str | None, offered: Callable[[], Setup] | None = None
) -> None:
    """Until the player quits. Raises Stopped."""
    theme = theme or ("monochrome" if os.environ.get("NO_COLOR") else None)
    settings = SettingsStore(
        user_folders().settings_file, all_actions, {"theme": theme} if theme else {}
    )
    context = Context(controller, settings, offered or (lambda: controller.history.choices()))
    app = App(context, first)
    with noting_signals() as signals, _terminal_class().open(signals) as terminal:
        app.run(terminal)
    # They name files and commands, which are easier to copy from here.
    for notice in controller.take_notices(again=True):
        print(f"minesweeper: {notice}", file=sys.stderr)
    for text in context.to_print_on_exit:
        print(text)


def take_keyboard_back() -> None:
    """After a file came through standard input, read the keys from the terminal."""
    if sys.platform != "win32" and sys.stdout.isatty():
        with suppress(OSError), open("/dev/tty", "rb") as terminal:
            os.dup2(terminal.fileno(), 0)


class ProgressBar:
    """On standard error, and drawn only if that is a terminal."""

    def __init__(self, doing: str, total: int) -> None:
        self._doing = doing
        self._total = total
        self._shown, self._shown_at = "", 0.0

    def __enter__(self) -> ProgressBar:
        self.show(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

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


def _show_stages() -> Callable[[str, int, int], None]:
    """For work that goes in stages, each with a name and a total of its own."""
    bar_of = lru_cache(maxsize=1)(ProgressBar)

    def show(doing: str, done: int, total: int) -> None:
        bar_of(doing, total).show(done)
        if done >= total:
            bar_of(doing, total).clear()

    return show
