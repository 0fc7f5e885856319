"""What the commands that use the player's folders share."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper.cli.progress_bar import ProgressBars
from minesweeper.play.keeper import Keeper
from minesweeper.rules.cancelling import show_progress
from minesweeper.storage.files import user_folders
from minesweeper.storage.history import History


@contextmanager
def open_keeper(playing: bool = False) -> Iterator[Keeper]:
    """However the block ends, the game in hand is saved. Play goes on without a history."""
    history = History(user_folders().data, time.time, strict=not playing)
    show_progress.set(ProgressBars().show)
    keeper = Keeper(history, time.monotonic)
    try:
        yield keeper
    finally:
        keeper.close()
        history.close()
        with suppress(OSError):  # the terminal may be gone
            for notice in history.take_notices():  # those that no screen has shown
                print(f"minesweeper: {notice}", file=sys.stderr)


def take_keyboard_back() -> None:
    """After a file came through standard input, read the keys from the terminal."""
    if sys.platform != "win32" and sys.stdout.isatty():
        with suppress(OSError), open("/dev/tty", "rb") as terminal:
            os.dup2(terminal.fileno(), 0)
