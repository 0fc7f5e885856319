"""The history's file. Every failure becomes a HistoryError, and all damage leads to one rescue.

The file is opened for each use and keeps a rollback journal. So between two saves it is the whole
history, and it can be copied or replaced while the game runs.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import TypeVar

from minesweeper.rules.cancelling import show_progress
from minesweeper.storage import connection, migrations, rescue
from minesweeper.storage.connection import FAILURES, Lock, connect, has_a_log, is_busy, is_damage
from minesweeper.storage.files import HistoryError, make_folder

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

# Seconds of waiting: between two frames, for a save, and for another copy's merge or rescue.
BRIEFLY, A_MOMENT, PATIENTLY = 0.02, 2.0, 120.0

NOT_SAVED = "Games are not being saved"

_WAITING = "Waiting for another copy"


class Database:
    def __init__(self, path: str, tell: Callable[[str], None]) -> None:
        self._path, self._spare, self._tell = path, rescue.spare_of(path), tell
        self._obstacle: HistoryError | None = None  # why the file cannot be mended or migrated
        self._stand_in: sqlite3.Connection | None = None  # what is read in its place meanwhile
        self._last_failure = ""
        self._wait = A_MOMENT  # for a program that holds the file
        self._spare_maker: Thread | None = None
        self._found_damaged: int | None = None  # the file that the spare's check has faulted

    def read(self, query: Work[Result]) -> Result:
        def attempt() -> Result:
            with closing(connect(self._path)) as db:
                db.execute("BEGIN")  # one view, however many statements it takes
                return query(db)

        try:
            return self._use(attempt)
        except HistoryError:
            if not self._stand_in:
                raise
        with self.failures_named():
            return query(self._stand_in)

    def write(self, change: Work[Result], wait: float = PATIENTLY, commit: bool = True) -> Result:
        """In one transaction. Without `commit` it is only tried out, and waits for no disk."""

        def attempt() -> Result:
            with self.locked(wait), closing(connect(self._path, min(wait, A_MOMENT))) as db:
                db.execute("PRAGMA synchronous = FULL")
                db.execute("PRAGMA secure_delete = ON")  # or a rescue could find forgotten games
                db.execute("PRAGMA cache_spill = OFF")  # others can read during a long merge
                db.execute("BEGIN IMMEDIATE")
                result = change(db)
                if commit:
                    db.commit()
                return result

        return self._use(attempt)

    @contextmanager
    def locked(self, wait: float = PATIENTLY, name: str = "history") -> Iterator[None]:
        """Whoever writes, copies or replaces the file holds this. It works on a damaged one too."""
        began = time.monotonic()
        while (lock := Lock(self._path, name, min(wait, 0.1))).refused:
            if (waited := time.monotonic() - began) >= wait:
                raise HistoryError("another copy of Minesweeper is using the history")
            if waited > A_MOMENT:
                show_progress.get()(_WAITING, int(waited), int(wait))
        with closing(lock):
            if time.monotonic() - began > A_MOMENT:
                show_progress.get()(_WAITING, int(wait), int(wait))
            yield

    @contextmanager
    def failures_named(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            raise self._error(error) from None

    def look_over(self) -> None:
        """At the first use, say if the file is read-only or has less than its spare."""
        exists, folder = os.path.exists(self._path), os.path.dirname(self._path)
        if exists and not (os.access(self._path, os.W_OK) and os.access(folder, os.W_OK)):
            self._tell(f"{NOT_SAVED}: the history is read-only ({self._path}).")
        if os.path.exists(self._spare):
            compare = partial(rescue.what_only_the_spare_has, self._spare)
            with suppress(HistoryError):
                self._tell(self.read(compare) if exists else compare(None))

    def keep_spare(self, now: float, wait: bool) -> None:
        """Renew the spare if that is due. Its check takes seconds, so it runs beside the game."""
        with suppress(HistoryError):
            is_free = not (self._spare_maker or self._obstacle)
            if (
                is_free
                and rescue.spare_is_due(self._spare, now)
                and self.read(rescue.is_worth_a_spare)
            ):
                self._spare_maker = Thread(target=self._make_spare, args=[now], daemon=True)
                self._spare_maker.start()
            if wait and (maker := self._spare_maker):
                maker.join()
            if (file := self._found_damaged) is not None:
                self._found_damaged = None
                self._mend(file)

    def forget_obstacle(self) -> None:
        self._obstacle = self._stand_in = None

    def _make_spare(self, now: float) -> None:
        file = self._identity()
        try:
            with self.locked(0, "spare"):
                if rescue.spare_is_due(self._spare, now):  # another copy may have been quicker
                    self._tell(rescue.renew_spare(self._path, self._spare, now))
            self._spare_maker = None
        except (*FAILURES, HistoryError) as error:  # it is tried again at the next launch
            self._found_damaged = file if is_damage(error) else None

    def _is_ready(self) -> bool:
        """Whether the file is there, in today's format, and has no log beside it."""
        if has_a_log(self._path) or not os.path.exists(self._path):
            return False
        try:
            with closing(connect(self._path, self._wait)) as db:
                is_current = migrations.version_of(db) == len(migrations.STEPS)
                self._wait = A_MOMENT
                return is_current and db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        except sqlite3.OperationalError as error:
            if is_busy(error):
                raise
            return False  # an earlier release's file cannot even be read without writing

    def _use(self, attempt: Callable[[], Result], may_mend: bool = True) -> Result:
        """The file may have to be made ready, or to be mended, before an attempt can succeed."""
        file = self._identity()
        try:
            if not (self._obstacle or self._is_ready()):
                self._make_ready()
            if self._obstacle:
                raise self._obstacle
            return attempt()
        except FAILURES as error:
            self._wait = BRIEFLY if is_busy(error) else A_MOMENT  # not again at every key
            if not self._is_damage(error):
                raise self._error(error) from None
            if may_mend:
                self._mend(file)
            else:  # or every use would start a rescue
                self._obstacle = self._error(error, "the history is damaged: ")
        return self._use(attempt, may_mend=False)

    def _is_damage(self, error: Exception) -> bool:
        """Looking through the file is slow, so a failure that repeats is looked into once."""
        is_new, self._last_failure = str(error) != self._last_failure, str(error)
        may_be = is_new and isinstance(error, sqlite3.Error) and not is_busy(error)
        return is_damage(error) or (may_be and connection.looks_damaged(self._path))

    def _make_ready(self) -> None:
        """Raises FAILURES for a damaged file, and for a new one that cannot be made."""
        make_folder(os.path.dirname(self._path))
        with self.locked():
            is_new = not os.path.exists(self._path) or not os.path.getsize(self._path)
            try:
                if not is_new and has_a_log(self._path):
                    self._tell(rescue.take_in_log(self._path))
                self._migrate()
            except FAILURES as error:
                if is_new or is_damage(error):
                    raise
                self._only_read(self._error(error, "the history cannot be brought up to date: "))

    def _migrate(self) -> None:
        with closing(connect(self._path)) as db:
            version = migrations.version_of(db)
            is_old = version != len(migrations.STEPS)  # another copy may have been quicker
            if is_old:
                connection.check(db)
            if is_old and version:
                connection.copy_file(self._path, f"{self._path}.version-{version}")
            db.execute("PRAGMA journal_mode = DELETE")
            if is_old:
                migrations.migrate(db)

    def _mend(self, file: int) -> None:
        with self.locked():
            try:
                if self._identity() == file:  # or else another copy has mended it meanwhile
                    self._tell(rescue.rescue(self._path))
                self._last_failure = ""
            except FAILURES as error:
                self._only_read(self._error(error, "the damaged history cannot be mended: "))

    def _only_read(self, obstacle: HistoryError) -> None:
        """A history that cannot be written is still read, from a copy in memory."""
        self._obstacle = obstacle
        self._tell(f"{NOT_SAVED}: {obstacle}.")
        with suppress(*FAILURES):
            self._stand_in, _ = rescue.mended_in_memory(self._path)

    def _identity(self) -> int:
        """It changes when another file takes the name."""
        return os.stat(self._path).st_ino if os.path.exists(self._path) else 0

    def _error(self, error: Exception, what: str = "") -> HistoryError:
        cause = connection.cause_of_failure(error, os.path.dirname(self._path))
        return HistoryError(f"{what}{cause} ({self._path})")
