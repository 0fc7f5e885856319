"""What the commands that use the player's folders share."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from minesweeper.rules.setup import Setup
from minesweeper.storage.folders import user_folders
from minesweeper.storage.history import History

if TYPE_CHECKING:
    from minesweeper.tui.app import App


@contextmanager
def open_history() -> Iterator[History]:
    history = History(user_folders().data)
    try:
        yield history
    finally:
        history.close()
        for notice in history.take_notices():  # those that no screen has shown
            print(f"minesweeper: {notice}", file=sys.stderr)


def make_app(setup: Setup, history: History, odds: bool = False) -> "App":
    from minesweeper.tui.app import App
    from minesweeper.tui.preferences import load_preferences

    preferences = load_preferences(user_folders().settings_file)
    return App(setup, history, preferences, time.monotonic, odds)


def take_keyboard_back() -> None:
    """After a file came through standard input, read the keys from the terminal."""
    if sys.platform != "win32" and sys.stdout.isatty():
        with suppress(OSError), open("/dev/tty", "rb") as terminal:
            os.dup2(terminal.fileno(), 0)
