"""Using the history's file: every failure becomes one error, and a damaged file is set aside."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from minesweeper.storage.history.connection import (
    DATABASE_ERRORS,
    Refused,
    connect,
    is_busy,
    is_damage,
)

Result = TypeVar("Result")


class Unusable(Exception):
    """The message names the cause."""


@contextmanager
def damage_raised_as(instead: Callable[[Exception], Exception]) -> Iterator[None]:
    """Damage that is met in the block raises another error, so the file is not set aside."""
    try:
        yield
    except DATABASE_ERRORS as error:
        if is_damage(error, None):
            raise instead(error) from None
        raise


class Database:
    def __init__(self, path: str, on_set_aside: Callable[[str], None]) -> None:
        self._path = path
        self._on_set_aside = on_set_aside  # is told where the damaged file went
        self._db: sqlite3.Connection | None = None
        self._why_unwritable = ""
        self._opened_as: tuple[int, ...] = ()
        self._last_error = ""

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def read(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        """Raises Unusable."""
        try:
            return query(self._connection())
        except DATABASE_ERRORS as error:
            if not self._recover(error):
                raise self._unusable(error) from None
        try:
            return query(self._connection())
        except DATABASE_ERRORS as error:
            raise self._unusable(error) from None

    def write(self, change: Callable[[sqlite3.Connection], Result], patient: bool = True) -> Result:
        """In one transaction. Raises Unusable, and at once for a busy file unless `patient`."""

        def in_transaction(db: sqlite3.Connection) -> Result:
            if self._why_unwritable:
                raise Refused(self._why_unwritable)
            if patient:
                db.execute("BEGIN IMMEDIATE")
            else:
                self._begin_at_once(db)
            with db:
                return change(db)

        return self.read(in_transaction)

    def _begin_at_once(self, db: sqlite3.Connection) -> None:
        (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
        db.execute("PRAGMA busy_timeout = 5")
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if is_busy(error):  # too short a wait to change how later writes are tried
                raise self._unusable(error) from None
            raise
        finally:
            db.execute(f"PRAGMA busy_timeout = {int(patience)}")

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            try:
                self._db, self._why_unwritable = connect(self._path)
            finally:
                self._opened_as = self._identity()
        return self._db

    def _identity(self) -> tuple[int, ...]:
        """Changes when another file takes the name, or the permissions change."""
        with suppress(OSError):
            file, folder = os.stat(self._path), os.stat(os.path.dirname(self._path))
            return file.st_ino, file.st_mode, folder.st_mode
        return ()

    def _recover(self, error: Exception) -> bool:
        """Return whether another try could go better."""
        is_new, self._last_error = str(error) != self._last_error, str(error)
        identity = self._identity()
        if is_damage(error, self._db if is_new else None):  # looking takes too long for every move
            self.close()
            with suppress(OSError):
                done_by_another_copy = identity[:1] != self._opened_as[:1]
                folder = f"in {os.path.dirname(self._path)}"
                self._on_set_aside(folder if done_by_another_copy else self._set_aside())
                self._last_error = ""
                return True
        elif identity != self._opened_as:
            self.close()
            return True
        elif self._db and is_busy(error):  # do not make every later move wait too
            self._db.execute("PRAGMA busy_timeout = 20")
        return False

    def _set_aside(self) -> str:
        """Move the file, with its log, to a name that is not taken; return that name."""
        number = 1
        while os.path.exists(aside := f"{self._path}.damaged-{number}"):
            number += 1
        for suffix in ("-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                os.rename(self._path + suffix, aside + suffix)
        os.rename(self._path, aside)
        return aside

    def _unusable(self, error: Exception) -> Unusable:
        return Unusable(f"{getattr(error, 'strerror', None) or error} ({self._path})")
