"""The history's SQLite file: opening it, its format, and what happens when it fails."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

VERSION = 1

_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    updated REAL NOT NULL,
    rows INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    mines INTEGER NOT NULL,
    no_guess INTEGER NOT NULL,
    state TEXT NOT NULL,
    won INTEGER NOT NULL,
    counts INTEGER NOT NULL,
    timed INTEGER NOT NULL,
    seconds REAL NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX unfinished ON games (updated) WHERE state IN ('ready', 'running');
CREATE INDEX times ON games (rows, columns, mines, no_guess, seconds) WHERE timed;
CREATE TABLE layouts (game INTEGER PRIMARY KEY, layout TEXT NOT NULL);
CREATE TABLE moves (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seconds REAL NOT NULL,
    kind TEXT NOT NULL,
    row INTEGER NOT NULL,
    col INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE choices (name TEXT PRIMARY KEY, value INTEGER NOT NULL)
"""

_PATIENCE = 2.0  # seconds to wait for another copy's write
_DAMAGE = ("malformed", "not a database", "no such table", "no such column", "already exists")


class NewerFormat(sqlite3.Error):
    pass


def is_damage(error: Exception) -> bool:
    """By its words, because error codes reach Python only from 3.11."""
    return any(words in str(error) for words in _DAMAGE)


def connect(path: str) -> sqlite3.Connection:
    """Open the database, making it if need be. One from a newer version is not written to."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    try:
        # With a write-ahead log a move costs no wait for the disk, and still survives kill -9.
        db.execute("PRAGMA synchronous = NORMAL")
        if _version(db) < VERSION:
            _create(db)
    except sqlite3.Error as error:
        db.close()
        if os.path.exists(path) and not os.access(os.path.dirname(path), os.W_OK):
            return _connect_read_only(path)
        raise error
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def identity(path: str) -> int | None:
    """Tells the file from another that has taken its name."""
    with suppress(OSError):
        return os.stat(path).st_ino
    return None


def set_aside(path: str) -> str:
    """Move a damaged database, with its log, to a name that is not taken; return that name."""
    number = 1
    while os.path.exists(aside := f"{path}.damaged-{number}"):
        number += 1
    for suffix in ("-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            os.rename(path + suffix, aside + suffix)
    os.rename(path, aside)
    return aside


class Lock:
    """Marks a game as being played. The system releases it when its process dies, however.

    It is an empty database held open for writing, which locks alike on every platform.
    """

    def __init__(self, path: str) -> None:
        """Raises sqlite3.OperationalError if another copy holds it."""
        os.makedirs(os.path.dirname(path), exist_ok=True)
        self._path = path
        self._db = sqlite3.connect(path, timeout=0.1, isolation_level=None)
        try:
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            self._db.close()
            raise

    def release(self, for_good: bool = False) -> None:
        """The file stays while its game can go on: removing it could let two copies lock it."""
        self._db.close()
        if for_good:
            with suppress(OSError):
                os.remove(self._path)

    @staticmethod
    def is_held(path: str) -> bool:
        if not os.path.exists(path):
            return False
        with closing(sqlite3.connect(path, timeout=0)) as db:
            try:
                db.execute("PRAGMA user_version")
            except sqlite3.OperationalError:
                return True
        return False


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerFormat("the history is from a newer version of Minesweeper")
    return version


def _create(db: sqlite3.Connection) -> None:
    # This change of mode does not wait for another copy that is making the database too.
    for tries_left in reversed(range(20)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or not tries_left:
                raise
            time.sleep(0.02)
    with transaction(db):
        if _version(db) < VERSION:
            for statement in _SCHEMA.split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {VERSION}")


def _connect_read_only(path: str) -> sqlite3.Connection:
    """A write-ahead log needs files beside the database; 'immutable' reads without them."""
    from pathlib import Path

    db = sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True, isolation_level=None)
    try:
        _version(db)
    except sqlite3.Error:
        db.close()
        raise
    return db
