"""The history as the game uses it. A failure costs the saving, never the game, and what could
not be written is kept and tried again.

sqlite3 is imported on first use, because it can be missing and a first launch does not need it.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from minesweeper.formats.text import printable
from minesweeper.rules.record import Move, Outcome, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage import tables
from minesweeper.storage.listing import Listing, Standing

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper.storage.database import Database
    from minesweeper.storage.locks import Lock

Result = TypeVar("Result")

_UNSAVED = "Games are not being saved"


class Unavailable(Exception):
    """A stored game cannot be had. The message names the cause."""


class Slot:
    """One game's place in the history. While the game can go on, this copy alone holds it."""

    def __init__(self) -> None:
        self.id: int | None = None
        self.moves: tuple[Move, ...] = ()  # those stored
        self.lock: Lock | None = None
        self.resumable = False
        self.released = False


class History:
    """With no folder, it keeps nothing."""

    def __init__(self, folder: str | None, now: Callable[[], float] = time.time) -> None:
        self.path = folder and os.path.join(folder, "history.sqlite3")
        self.failure: str | None = None  # why the latest use failed
        self._locks = os.path.join(folder or "", "locks")
        self._now = now
        self._database: Database | None = None
        self._stored: set[Slot] = set()  # those whose IDs belong to the present file
        self._unwritten: dict[object, Callable[[Connection], None]] = {}  # oldest first
        self._notices: list[str] = []
        self._told: set[str] = set()

    def take_notices(self) -> list[str]:
        """What the player should be told; each is given once."""
        notices, self._notices = self._notices, []
        return notices

    def take_failure(self) -> str | None:
        """Why the latest use failed, for a caller that reports it in its own words."""
        self._notices = [notice for notice in self._notices if not notice.startswith(_UNSAVED)]
        return self.failure

    def close(self) -> None:
        """What is unwritten gets a last try, on a new connection with all its patience."""
        if self._database:
            self._database.close()
            if not self.catch_up():
                self._tell(f"Your last moves could not be saved: {self.failure}.")
            self._database.close()

    # Writing

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    def catch_up(self) -> bool:
        """Write what is unwritten, in order. Return whether nothing is left."""
        for key, change in list(self._unwritten.items()):
            self._use(change, writing=True)
            if self.failure:
                return False
            del self._unwritten[key]
            if isinstance(key, Slot) and key.released:
                self.release(key)
        return True

    def save(self, slot: Slot, record: Record, standing: Standing, at_once: bool = True) -> None:
        now = self._now()

        def write(db: Connection) -> None:
            from minesweeper.storage.locks import Lock

            game = tables.write_game(
                db, slot.id if slot in self._stored else None, record, standing, now
            )
            kept = min(len(slot.moves), len(record.moves)) if slot in self._stored else 0
            tables.write_moves(
                db, game, record, kept if slot.moves[:kept] == record.moves[:kept] else 0
            )
            if game != slot.id or not record.outcome.can_go_on:
                self._unlock(slot, for_good=True)
            # Locked before it is committed, so that no other copy ever sees it unlocked.
            if record.outcome.can_go_on and not slot.lock:
                slot.lock = Lock(self._lock_path(game))
            db.commit()
            slot.id, slot.moves = game, record.moves
            slot.resumable = record.outcome.unfinished
            self._stored.add(slot)

        self._write(slot, write, at_once)

    def discard(self, slot: Slot) -> None:
        """Forget a game that has no reveal. Its slot can be used again."""

        def delete(db: Connection) -> None:
            if slot in self._stored and slot.id is not None:
                tables.delete_game(db, slot.id)
            db.commit()
            self._stored.discard(slot)
            self._unlock(slot, for_good=True)

        if slot in self._stored or slot in self._unwritten:
            self._write(slot, delete)

    def release(self, slot: Slot) -> None:
        """Let other copies have the game, once all of it is written."""
        slot.released = True
        if slot not in self._unwritten:
            self._unlock(slot, for_good=not slot.resumable)
            self._stored.discard(slot)

    def abandon(self, offered: Listing) -> None:
        """Give up a waiting game, unless another copy has played it since it was offered."""
        if not (slot := self._claim(offered.id)):
            return
        now = self._now()

        def write(db: Connection) -> None:
            if tables.listings(db, tables.WITH_ID, offered.id)[0] != [offered]:
                return
            if offered.outcome is Outcome.READY:
                tables.delete_game(db, offered.id)
            else:
                tables.abandon_game(db, offered.id, now)
            slot.resumable = False

        slot.released = True
        self._write(slot, write)

    def remember(self, setup: Setup) -> None:
        self._write("choices", lambda db: tables.write_choices(db, setup))

    # Reading

    def waiting(self) -> Listing | None:
        """The latest unfinished game that no copy is playing."""
        return next((g for g in self._list(tables.UNFINISHED) if not self.is_held(g.id)), None)

    def ended(self) -> list[Listing]:
        """In the order in which they ended."""
        return self._list(tables.ENDED)

    def listing(self, game: int) -> Listing | None:
        return next(iter(self._list(tables.WITH_ID, game)), None)

    def is_held(self, game: int) -> bool:
        from minesweeper.storage.locks import is_held

        return is_held(self._lock_path(game))

    def take(self, game: int) -> tuple[Slot, Record]:
        """Claim an unfinished game. Raises Unavailable."""
        slot = self._claim(game)
        try:
            listing = slot and self.listing(game)
            if not (slot and listing and listing.outcome.unfinished):
                raise Unavailable(self.failure or "another copy of Minesweeper has it")
            record = self.record(listing)
        except Unavailable:
            self.release(slot or Slot())
            raise
        slot.moves = record.moves
        self._stored.add(slot)
        return slot, record

    def record(self, game: Listing) -> Record:
        """Raises Unavailable. Damage that is met here costs this one game."""

        def read(db: Connection) -> Record:
            from minesweeper.storage.connection import TROUBLE, is_damage

            try:
                return tables.read_game(db, game)
            except (ValueError, *TROUBLE) as error:
                if isinstance(error, ValueError) or is_damage(error, None):
                    raise Unavailable(printable(f"game {game.id} is damaged: {error}")) from None
                raise

        if record := self._use(read):
            return record
        raise Unavailable(self.take_failure())

    def best_time(self, setup: Setup) -> float | None:
        return self._use(lambda db: tables.best_time(db, setup))

    def choices(self) -> Setup:
        return self._use(tables.read_choices) or Setup()

    def _list(self, which: str, *values: object) -> list[Listing]:
        games, damaged = self._use(lambda db: tables.listings(db, which, *values)) or ([], [])
        if damaged:
            more = f" and {len(damaged) - 1} more" if len(damaged) > 1 else ""
            self._tell(f"Left out as damaged: game {damaged[0]}{more}.")
        return games

    def _lock_path(self, game: int) -> str:
        return os.path.join(self._locks, str(game))

    def _claim(self, game: int) -> Slot | None:
        """None if another copy holds the game."""
        from minesweeper.storage.connection import TROUBLE
        from minesweeper.storage.locks import Lock

        slot = Slot()
        try:
            slot.lock = Lock(self._lock_path(game))
        except TROUBLE as error:
            if "locked" in str(error):
                return None
            # On a read-only disk nothing can be locked, and nothing can be mixed up either.
        slot.id, slot.resumable = game, True
        return slot

    def _unlock(self, slot: Slot, for_good: bool) -> None:
        if slot.lock:
            slot.lock.release(for_good)
        slot.lock = None

    def _write(
        self, key: object, change: Callable[[Connection], None], at_once: bool = True
    ) -> None:
        if self.path:
            self._unwritten[key] = change
        if at_once:
            self.catch_up()

    def _use(self, work: Callable[[Connection], Result], writing: bool = False) -> Result | None:
        self.failure = None
        if not (self.path and (writing or os.path.exists(self.path))):
            return None
        try:
            from minesweeper.storage.database import Database, Unusable
        except ImportError:
            self._fail("this Python has no sqlite3")
            return None
        self._database = self._database or Database(self.path, self._start_anew)
        try:
            return self._database.write(work) if writing else self._database.read(work)
        except Unusable as error:
            self._fail(str(error))
            return None

    def _start_anew(self, old_file: str) -> None:
        self._stored.clear()
        self._tell(f"The history was damaged, so a new one was started. The old one is {old_file}")

    def _fail(self, cause: str) -> None:
        self.failure = printable(cause)
        self._tell(f"{_UNSAVED}: {cause}.")

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(printable(notice))
