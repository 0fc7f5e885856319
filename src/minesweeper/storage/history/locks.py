"""Marking a game as being played. The system releases a lock when its process dies, however.

A lock is an empty database held open for writing, which works alike on every platform.
"""

import os
import sqlite3
from contextlib import closing, suppress

from minesweeper.storage.folders import make_folder
from minesweeper.storage.history.connection import DATABASE_ERRORS, is_busy


class Lock:
    def __init__(self, path: str) -> None:
        """On a read-only disk nothing can be locked, and nothing can be mixed up either."""
        self.refused = False  # another copy holds it
        self._path, self._db = path, None
        try:
            make_folder(os.path.dirname(path))
            self._db = sqlite3.connect(path, timeout=0.1, isolation_level=None)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except DATABASE_ERRORS as error:
            self.refused = is_busy(error)
            self.release()

    def release(self, for_good: bool = False) -> None:
        """The file stays while its game can go on: removing it could let two copies lock it."""
        if self._db:
            self._db.close()
        if for_good:
            with suppress(OSError):
                os.remove(self._path)


def is_held(path: str) -> bool:
    try:
        if os.path.exists(path):
            with closing(sqlite3.connect(path, timeout=0)) as db:
                db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return is_busy(error)
    return False
