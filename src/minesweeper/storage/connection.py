"""What is done with any of the history's SQLite files: opening, checking, copying and locking."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count

from minesweeper.storage import migrations
from minesweeper.storage.files import Damaged, cause_of, make_folder, write_whole

# Python decodes SQLite's message, which can quote damaged text.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError, Damaged)
LOGS = ("-wal", "-journal")  # what SQLite adds to a file's name for the changes that it holds back

_ROOM_FOR_A_SAVE = 100_000  # bytes
_WRITE_VERSION = 18  # the place in the header of a byte that makes the file read-only if over 2


def connect(path: str, wait: float = 2.0) -> sqlite3.Connection:
    """`wait` is the seconds that it gives another program to let go of the file."""
    db = sqlite3.connect(path, timeout=wait, isolation_level=None)
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def check(db: sqlite3.Connection) -> None:
    """Raises Damaged, or SQLite's own error, unless all of the file can be read."""
    db.execute("BEGIN")  # one view of a file that another copy may be writing
    with db:
        if not migrations.has_its_tables(db):
            raise Damaged("its tables are not those of a history")
        if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damaged(finding)


def is_damage(error: Exception) -> bool:
    is_corrupt = type(error) in (Damaged, sqlite3.DatabaseError, UnicodeDecodeError)
    return is_corrupt or "unsupported file format" in str(error)


def looks_damaged(path: str) -> bool:
    """For a failure that does not tell by itself, such as a table that is missing."""
    try:
        with open(path, "rb") as file:
            if file.read(_WRITE_VERSION + 1)[_WRITE_VERSION:] > b"\2":
                return True
        with closing(connect(path)) as db:
            check(db)
    except FAILURES as error:
        return is_damage(error)
    return False


def is_busy(error: Exception) -> bool:
    """Whether another program has the file. Error codes reach Python only from 3.11."""
    return isinstance(error, sqlite3.OperationalError) and "locked" in str(error)


def cause_of_failure(error: Exception, folder: str) -> str:
    """SQLite often calls a full disk an I/O error, or says that it cannot open the file."""
    is_full = "is full" in str(error) or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
    if "I/O" in str(error) or "unable to open" in str(error):
        with suppress(OSError):
            is_full = shutil.disk_usage(folder).free < _ROOM_FOR_A_SAVE
    if is_full:
        return "the disk is full"
    if is_busy(error):
        return "another program is using the history"
    if "readonly" in str(error):
        return "the history is read-only"
    if isinstance(error, MemoryError):
        return "out of memory"
    return cause_of(error) if isinstance(error, OSError) else str(error)


def has_a_log(path: str) -> bool:
    """Whether SQLite would play a log onto the file. A journal starts with 0 until it is valid."""
    for suffix in LOGS:
        with suppress(OSError), open(path + suffix, "rb") as log:
            if any(log.read(1)):
                return True
    return False


def remove_files(path: str, suffixes: tuple[str, ...]) -> None:
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            os.remove(path + suffix)


def new_draft(path: str) -> str:
    """The name under which a file is made before it takes the place of `path`."""
    remove_files(draft := f"{path}.part", ("", *LOGS))
    return draft


def copy_file(path: str, name: str) -> None:
    """Not within a transaction on it: closing any file drops this process's locks on that file."""
    with open(path, "rb") as file:
        write_whole(name, file.read())


def numbered_name(path: str, kind: str) -> str:
    """The first name such as history.sqlite3.damaged-1 that is not taken."""
    names = (f"{path}.{kind}-{number}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


class Lock:
    """An empty database held open for writing, which works alike on every platform.

    The system releases it when its process dies, however that happens.
    """

    def __init__(self, history: str, name: object, wait: float = 0.1) -> None:
        """On a read-only disk nothing can be locked, and nothing can be mixed up either."""
        self.name = name
        self.refused = False  # another copy holds it
        self._path, self._db = _lock_path(history, name), None
        try:
            make_folder(os.path.dirname(self._path))
            self._db = sqlite3.connect(self._path, timeout=wait, isolation_level=None)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except FAILURES as error:
            self.refused = is_busy(error)
            self.close()

    def close(self, for_good: bool = False) -> None:
        """The file stays while it may be needed: removing it could let two copies lock it."""
        if self._db:
            self._db.close()
        if for_good:
            with suppress(OSError):
                os.remove(self._path)


def is_locked(history: str, name: object) -> bool:
    try:
        if os.path.exists(path := _lock_path(history, name)):
            with closing(sqlite3.connect(path, timeout=0)) as db:
                db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return is_busy(error)
    return False


def _lock_path(history: str, name: object) -> str:
    return os.path.join(os.path.dirname(history), "locks", str(name))
