"""What the commands that use the player's folders share."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper.play.keeper import Keeper
from minesweeper.storage.folders import user_folders
from minesweeper.storage.history.games import History


@contextmanager
def open_keeper() -> Iterator[Keeper]:
    """However the block ends, the game in hand is saved."""
    keeper = Keeper(History(user_folders().data, time.time), time.monotonic)
    try:
        yield keeper
    finally:
        keeper.close()
        keeper.history.close()
        with suppress(OSError):  # the terminal may be gone
            for notice in keeper.history.take_notices():  # those that no screen has shown
                print(f"minesweeper: {notice}", file=sys.stderr)


def take_keyboard_back() -> None:
    """After a file came through standard input, read the keys from the terminal."""
    if sys.platform != "win32" and sys.stdout.isatty():
        with suppress(OSError), open("/dev/tty", "rb") as terminal:
            os.dup2(terminal.fileno(), 0)
