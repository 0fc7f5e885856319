"""Using the history's file: every failure becomes one error, and a damaged file is replaced."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from minesweeper.storage.folders import COMPANIONS
from minesweeper.storage.history.connection import (
    DATABASE_ERRORS,
    Refused,
    connect,
    is_busy,
    is_damage,
    plain_connection,
    reason_of,
)
from minesweeper.storage.history.locks import Lock

Result = TypeVar("Result")

_LONGEST_WAIT = 120  # seconds, at a launch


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
    def __init__(self, path: str, on_new_file: Callable[[str], None]) -> None:
        self._path = path
        self._on_new_file = on_new_file  # is given what to tell the player
        self._waits_until = time.monotonic() + _LONGEST_WAIT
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
        if self._db and self._was_replaced():  # or its writes would go to the old file
            self.close()
            self._on_new_file("The history was replaced meanwhile. Saving goes on in the new one.")
        while self._db is None:
            try:
                self._db, self._why_unwritable = connect(self._path)
            except sqlite3.OperationalError as error:
                # Another copy may be bringing a long history up to date.
                if not is_busy(error) or time.monotonic() > self._waits_until:
                    raise
                time.sleep(0.05)
            finally:
                self._opened_as = self._identity()
        return self._db

    def _was_replaced(self) -> bool:
        return self._identity()[:1] != self._opened_as[:1]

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
            with suppress(*DATABASE_ERRORS):
                self._on_new_file(self._rescue())
                self._last_error = ""
                return True
        elif identity != self._opened_as:
            self.close()
            return True
        elif self._db and is_busy(error):  # do not make every later move wait too
            self._db.execute("PRAGMA busy_timeout = 20")
        return False

    def _rescue(self) -> str:
        """Put all that can be read in a new file, and keep the old. Return what to say."""
        from minesweeper.storage.history.rescue import rescue

        folder, draft = os.path.dirname(self._path), f"{self._path}.part"
        while (lock := Lock(os.path.join(folder, "locks", "rescue"))).refused:
            time.sleep(0.05)
        try:
            if self._was_replaced():
                return f"The history was damaged, and another copy has mended it, in {folder}"
            with suppress(FileNotFoundError):
                os.remove(draft)
            with closing(plain_connection(draft)) as new:
                saved = rescue(self._path, new)
            aside = self._set_aside()
            os.replace(draft, self._path)
        finally:
            lock.release()
        return f"The history was damaged. A new one has {saved}. The old one is {aside}"

    def _set_aside(self) -> str:
        """Move the file, with its log, to a name that is not taken; return that name."""
        number = 1
        while os.path.exists(aside := f"{self._path}.damaged-{number}"):
            number += 1
        os.rename(self._path, aside)  # first: Windows refuses it while another copy has it open
        for suffix in COMPANIONS:
            with suppress(FileNotFoundError):
                os.rename(self._path + suffix, aside + suffix)
        return aside

    def _unusable(self, error: Exception) -> Unusable:
        return Unusable(f"{reason_of(error)} ({self._path})")
