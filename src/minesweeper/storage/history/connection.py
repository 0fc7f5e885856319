"""Opening the history's SQLite file: its journal, its format, and whether it is damaged."""

import os
import sqlite3
import stat
from contextlib import closing, suppress

from minesweeper.storage.folders import is_on_a_network, make_folder
from minesweeper.storage.history import migrations

# Python decodes SQLite's message, which can quote damaged text.
DATABASE_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)
NEWER = "the history is from a newer version of Minesweeper"

_BUSY_TIMEOUT = 2.0  # seconds to wait for another copy's write
_BRIEFLY = 0.1  # while opening, which is tried again, so that Ctrl-C is heard
_NO_SHARED_MEMORY = ("disk I/O error", "unable to open", "locking protocol")


class Refused(sqlite3.Error):
    """The file is sound, but this version cannot write to it."""


def connect(path: str) -> tuple[sqlite3.Connection, str]:
    """Open the file, in today's format. The text says why it cannot be written, if so."""
    make_folder(os.path.dirname(path))
    db = _open(path)
    try:
        version = migrations.version_of(db)
        if version > len(migrations.STEPS):
            raise Refused(NEWER)
        if version < len(migrations.STEPS) and is_damaged(db):
            raise sqlite3.DatabaseError("the history is damaged")
    except DATABASE_ERRORS:
        db.close()
        raise
    try:
        if version < len(migrations.STEPS):
            migrations.migrate(db, path)
    except Exception as error:  # whatever went wrong, the step is undone and the file is sound
        with closing(db):
            if is_busy(error):
                raise
            cause = f"the history could not be brought up to date: {reason_of(error)}"
            return _migrated_in_memory(db, cause), cause
    db.execute(f"PRAGMA busy_timeout = {round(_BUSY_TIMEOUT * 1000)}")
    return db, ""


def reason_of(error: Exception) -> str:
    return (
        "out of memory"
        if isinstance(error, MemoryError)
        else str(getattr(error, "strerror", None) or error)
    )


def is_busy(error: Exception) -> bool:
    """Whether another copy has the file. Error codes reach Python only from 3.11."""
    return "locked" in str(error)


def is_damage(error: Exception, db: sqlite3.Connection | None) -> bool:
    """Told by the error's class, or else by looking at the file."""
    if type(error) in (sqlite3.DatabaseError, UnicodeDecodeError):
        return True
    if "unsupported file format" in str(error):
        return True
    try:
        return db is not None and not is_busy(error) and is_damaged(db)
    except DATABASE_ERRORS as deeper:
        return is_damage(deeper, None)


def is_damaged(db: sqlite3.Connection) -> bool:
    """A value of the wrong type does not count: it costs only its own game."""
    db.execute("BEGIN")  # one view of a file that another copy may be making
    with db:
        findings = [line for (line,) in db.execute("PRAGMA quick_check").fetchall()]
        sound = all(line == "ok" or " value in " in line for line in findings)
        return not (sound and migrations.has_its_tables(db))


def _open(path: str) -> sqlite3.Connection:
    """With a write-ahead log a move costs no wait for the disk, and still survives kill -9.

    The log needs memory shared between the copies, which a network folder cannot give.
    """
    if os.path.exists(path) and not os.access(os.path.dirname(path), os.W_OK):
        return _open_read_only(path)
    _make_log_writable(path)
    if not is_on_a_network(path):
        try:
            return _with_journal(path, "WAL")
        except sqlite3.OperationalError as error:
            if not any(words in str(error) for words in _NO_SHARED_MEMORY):
                raise
    return _with_journal(path, "DELETE")


def _with_journal(path: str, journal: str) -> sqlite3.Connection:
    db = plain_connection(path)
    try:
        if journal != "WAL":  # alone, a connection reads an old log without shared memory
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("PRAGMA synchronous = NORMAL")
        if migrations.version_of(db) <= len(migrations.STEPS):
            # If the file is busy or read-only, the change waits for another launch.
            with suppress(sqlite3.OperationalError):
                db.execute(f"PRAGMA journal_mode = {journal}")
        db.execute("PRAGMA locking_mode = NORMAL")
        migrations.version_of(db)  # opens the log, or lets go of the exclusive lock
    except DATABASE_ERRORS:
        db.close()
        raise
    return db


def _make_log_writable(path: str) -> None:
    """A log made while the history was read-only is read-only too, and outlasts a chmod."""
    for name in (f"{path}-wal", f"{path}-shm"):
        with suppress(OSError):
            mode = os.stat(path).st_mode
            if mode & ~os.stat(name).st_mode & stat.S_IWUSR:
                os.chmod(name, stat.S_IMODE(mode))


def _open_read_only(path: str) -> sqlite3.Connection:
    """A write-ahead log needs files beside the database; 'immutable' reads without them."""
    from pathlib import Path

    if os.path.exists(f"{path}-shm"):
        return plain_connection(path)
    return plain_connection(f"{Path(path).as_uri()}?immutable=1", uri=True)


def _migrated_in_memory(source: sqlite3.Connection, cause: str) -> sqlite3.Connection:
    """So that a history that cannot be written can still be read."""
    db = plain_connection(":memory:")
    try:
        source.backup(db)
        migrations.migrate(db)
    except Exception:
        db.close()
        raise Refused(cause) from None
    return db


def plain_connection(name: str, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=_BRIEFLY, isolation_level=None, uri=uri)
    db.text_factory = lambda text: text.decode(errors="replace")
    return db
