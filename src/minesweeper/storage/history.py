"""The history as the game uses it. Nothing here raises: a failure costs the saving, not the game.

sqlite3 is imported on first use, because it can be missing and a first launch does not need it.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from minesweeper.formats.text import printable
from minesweeper.rules.record import Move, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage import tables
from minesweeper.storage.entries import UNFINISHED, Entry, Standing

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper.storage.database import Lock

Result = TypeVar("Result")

_UNSAVED = "Games are not being saved"


class Slot:
    """One game's place in the history, held by this copy of the program alone."""

    def __init__(self) -> None:
        self.id: int | None = None
        self.moves: tuple[Move, ...] = ()  # those stored
        self.finished = False
        self.lock: Lock | None = None
        self.era = 0  # which database the id belongs to


class History:
    def __init__(self, folder: str, now: Callable[[], float] = time.time) -> None:
        self.path = os.path.join(folder, "history.sqlite3")
        self.failure: str | None = None  # why the latest use failed
        self._folder = folder
        self._now = now
        self._db: Connection | None = None
        self._file: int | None = None  # which file was opened under that path
        self._era = 0
        self._notices: list[str] = []
        self._warned = False

    def take_notices(self) -> list[str]:
        """What the player should be told; each is given once."""
        notices, self._notices = self._notices, []
        return notices

    def take_failure(self) -> str | None:
        """Why the latest use failed, for a caller that reports it in its own words."""
        self._notices = [notice for notice in self._notices if not notice.startswith(_UNSAVED)]
        return self.failure

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def save(self, slot: Slot, record: Record, standing: Standing) -> None:
        def write(db: Connection) -> None:
            from minesweeper.storage.database import Lock

            if slot.era != self._era:  # its database was set aside, so store it anew
                self.release(slot)
                slot.era = self._era
            kept = len(slot.moves) if record.moves[: len(slot.moves)] == slot.moves else 0
            game = tables.write_game(db, slot.id, record, standing, self._now(), kept)
            # Locked before it is committed, so that no other copy ever sees it unlocked.
            lock = slot.lock or Lock(self._lock_path(game))
            try:
                db.commit()
            except Exception:
                if lock is not slot.lock:
                    lock.release()
                raise
            slot.id, slot.moves, slot.lock = game, record.moves, lock
            slot.finished = standing.state not in UNFINISHED

        self._write(write)

    def discard(self, slot: Slot) -> None:
        if (game := slot.id) is not None and slot.era == self._era:
            self._write(lambda db: tables.delete_game(db, game))
            slot.finished = True
        self.release(slot)

    def release(self, slot: Slot) -> None:
        if slot.lock:
            slot.lock.release(for_good=slot.finished)
        slot.id, slot.moves, slot.lock = None, (), None

    def waiting(self) -> Entry | None:
        """The latest unfinished game that no copy is playing."""

        def find(db: Connection) -> Entry | None:
            from minesweeper.storage.database import Lock

            games = tables.unfinished(db)
            return next((g for g in games if not Lock.is_held(self._lock_path(g.id))), None)

        return self._read(find)

    def take(self, game: int) -> tuple[Slot, Record] | None:
        """Claim an unfinished game; None if another copy has it, or has finished it."""
        slot = self._claim(game)
        record = slot and self.record(game)
        if slot and record:
            slot.moves = record.moves
            return slot, record
        if slot:
            self.release(slot)
        return None

    def abandon(self, offered: Entry) -> None:
        """Give up a waiting game, unless another copy has played it since it was offered."""
        if slot := self._claim(offered.id):
            if self.entry(offered.id) != offered:
                self.release(slot)
            elif offered.state == "ready":
                self.discard(slot)
            else:
                self._write(lambda db: tables.abandon_game(db, offered.id, self._now()))
                slot.finished = True
                self.release(slot)

    def record(self, game: int) -> Record | None:
        try:
            return self._read(lambda db: tables.read_game(db, game))
        except ValueError as error:
            self.failure = printable(f"game {game} is damaged: {error}")
            return None

    def entry(self, game: int) -> Entry | None:
        return self._read(lambda db: tables.entry(db, game))

    def finished(self) -> list[Entry]:
        return self._read(tables.finished) or []

    def best_time(self, setup: Setup) -> float | None:
        return self._read(lambda db: tables.best_time(db, setup))

    def choices(self) -> Setup:
        return self._read(tables.read_choices) or Setup()

    def remember(self, setup: Setup) -> None:
        self._write(lambda db: tables.write_choices(db, setup))

    def _lock_path(self, game: int) -> str:
        return os.path.join(self._folder, "locks", str(game))

    def _claim(self, game: int) -> Slot | None:
        import sqlite3

        from minesweeper.storage.database import Lock

        slot = Slot()
        try:
            slot.lock = Lock(self._lock_path(game))
        except (sqlite3.Error, OSError) as error:
            if "locked" in str(error):
                return None
            # On a read-only disk nothing can be locked, and nothing can be mixed up either.
        slot.id, slot.era = game, self._era
        entry = self.entry(game)
        if entry and entry.state in UNFINISHED:
            return slot
        self.release(slot)
        return None

    def _read(self, query: Callable[[Connection], Result]) -> Result | None:
        return self._use(query) if os.path.exists(self.path) else None

    def _write(self, change: Callable[[Connection], None]) -> None:
        def in_transaction(db: Connection) -> None:
            from minesweeper.storage.database import transaction

            with transaction(db):
                change(db)

        self._use(in_transaction)

    def _use(self, work: Callable[[Connection], Result], first_try: bool = True) -> Result | None:
        try:
            import sqlite3

            from minesweeper.storage import database
        except ImportError:
            self._fail("this Python has no sqlite3")
            return None
        try:
            if self._db is None:
                try:
                    self._db = database.connect(self.path)
                finally:
                    self._file = database.identity(self.path)
            result = work(self._db)
        except (sqlite3.Error, OSError) as error:
            if first_try and database.is_damage(error) and self._set_aside():
                return self._use(work, first_try=False)
            if self._db and "locked" in str(error):  # do not make every later move wait too
                self._db.execute("PRAGMA busy_timeout = 20")
            self._fail(f"{getattr(error, 'strerror', None) or error} ({self.path})")
            return None
        self.failure = None
        return result

    def _set_aside(self) -> bool:
        from minesweeper.storage.database import identity, set_aside

        replaced = identity(self.path) != self._file  # another copy has seen to it
        self.close()
        try:
            aside = f"in {self._folder}" if replaced else set_aside(self.path)
        except OSError:
            return False
        self._era += 1
        notice = f"The history was damaged, so a new one was started. The old one is {aside}"
        self._notices.append(printable(notice))
        return True

    def _fail(self, cause: str) -> None:
        self.failure = printable(cause)
        if not self._warned:
            self._warned = True
            self._notices.append(f"{_UNSAVED}: {self.failure}.")
