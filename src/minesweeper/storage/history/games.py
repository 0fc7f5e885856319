"""The stored games, as the game uses them."""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import date
from heapq import merge
from operator import attrgetter
from typing import TYPE_CHECKING

from minesweeper.formats.text import printable
from minesweeper.rules.record import Move, Outcome, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.history import game_tables, record_tables
from minesweeper.storage.history.listing import Connection, Listing, Score, Standing, local_day
from minesweeper.storage.history.store import Store

if TYPE_CHECKING:
    from minesweeper.storage.history.locks import Lock


class Unavailable(Exception):
    """A stored game cannot be had. The message names the cause."""


def _damaged(game: Listing, error: Exception) -> Unavailable:
    return Unavailable(printable(f"game {game.id} is damaged: {error}"))


class Slot:
    """One game's place in the history. While the game can go on, this copy alone holds it."""

    def __init__(self) -> None:
        self.id: int | None = None
        self.moves: tuple[Move, ...] = ()  # those stored
        self.wasted: object = None  # likewise
        self.played_day: str | None = None  # None until the first reveal
        self.lock: Lock | None = None
        self.resumable = False
        self.released = False


class History(Store):
    def __init__(self, folder: str, now: Callable[[], float]) -> None:
        super().__init__(folder)
        self.now = now  # the wall clock
        self._locks = os.path.join(folder, "locks")
        self._stored: set[Slot] = set()  # those whose IDs belong to the present file

    def today(self) -> date:
        return date.fromisoformat(local_day(self.now()))

    # Writing

    def save(self, slot: Slot, record: Record, standing: Standing, at_once: bool = True) -> None:
        now = self.now()
        day = slot.played_day or local_day(now)
        slot.played_day = None if record.outcome is Outcome.READY else day

        def write(db: Connection) -> None:
            # A game that was rescued from a damaged file has kept its ID.
            has_id = slot in self._stored or game_tables.holds(db, slot.id, record)
            game = game_tables.write_game(
                db, slot.id if has_id else None, record, standing, now, day
            )
            kept = min(len(slot.moves), len(record.moves)) if slot in self._stored else 0
            game_tables.write_moves(
                db, game, record, kept if slot.moves[:kept] == record.moves[:kept] else 0
            )
            if slot not in self._stored or slot.wasted is not record.wasted:
                game_tables.write_clicks(db, game, record)
            if game != slot.id or not record.outcome.can_go_on:
                self._unlock(slot, for_good=True)
            # Locked before it is committed, so that no other copy ever sees it unlocked.
            if record.outcome.can_go_on and not slot.lock:
                slot.lock = self._lock(game)
            db.commit()
            slot.id, slot.moves, slot.wasted = game, record.moves, record.wasted
            slot.resumable = record.outcome.unfinished
            self._stored.add(slot)

        self.write(write, slot, at_once)

    def discard(self, slot: Slot) -> None:
        """Forget a game that has no reveal. Its slot can be used again."""

        def delete(db: Connection) -> None:
            if slot in self._stored and slot.id is not None:
                game_tables.delete_game(db, slot.id)
            db.commit()
            self._stored.discard(slot)
            self._unlock(slot, for_good=True)

        slot.played_day = None
        if slot in self._stored or slot in self._unwritten:
            self.write(delete, slot)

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
        now = self.now()

        def write(db: Connection) -> None:
            if game_tables.listings(db, game_tables.WITH_ID, offered.id)[0] != [offered]:
                return
            if offered.outcome is Outcome.READY:
                game_tables.delete_game(db, offered.id)
            else:
                game_tables.abandon_game(db, offered.id, now)
            slot.resumable = False

        slot.released = True
        self.write(write, slot)

    def forget(self, games: list[Listing]) -> None:
        """Remove games that have ended, with their mistakes: all or none. Raises Unavailable."""

        def delete(db: Connection) -> None:
            for game in games:
                game_tables.delete_game(db, game.id)

        for game in games:
            if game.outcome.can_go_on and self.is_held(game.id):
                raise Unavailable(f"game {game.id} can still be played on")
            # Without it, the board could be tried again for the streak.
            if game.day == self.today().isoformat() and not game.imported:
                raise Unavailable(
                    f"game {game.id} is on today's daily board, so it stays until tomorrow"
                )
        self.try_write(delete)
        if self.failure:
            raise Unavailable(self.take_failure())

    def remember(self, setup: Setup) -> None:
        self.write(lambda db: game_tables.write_choices(db, setup), "choices")

    # Reading

    def waiting(self) -> Listing | None:
        """The latest unfinished game that no copy is playing."""
        return next((g for g in self._list(game_tables.UNFINISHED) if not self.is_held(g.id)), None)

    def ended(self) -> list[Listing]:
        """By date. Those played here keep the order of their endings, whatever the clock said."""
        games, date_of = self._list(game_tables.ENDED), attrgetter("updated")
        imported = sorted((game for game in games if game.imported), key=date_of)
        own = [game for game in games if not game.imported]
        return list(merge(own, imported, key=date_of)) if imported else own

    def marks(self, only_timed: bool = False) -> dict[int, record_tables.GameMarks]:
        """By ID, of the games that have been graded."""
        return self.read(lambda db: record_tables.marks_by_game(db, only_timed)) or {}

    def daily_games(self) -> list[Listing]:
        """Ended or not. Other games add nothing to its cost."""
        return self._list(game_tables.DAILY)

    def scores(self) -> list[Score]:
        """Of the games that count toward the records, in the order in which they ended."""
        return self.read(record_tables.scores) or []

    def listing(self, game: int) -> Listing | None:
        return next(iter(self._list(game_tables.WITH_ID, game)), None)

    def is_held(self, game: int) -> bool:
        from minesweeper.storage.history.locks import is_held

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
        slot.played_day = None if listing.outcome is Outcome.READY else listing.played_day
        self._stored.add(slot)
        return slot, record

    def record(self, game: Listing) -> Record:
        """Raises Unavailable."""
        try:
            return self.fetch(game).record()
        except ValueError as error:
            raise _damaged(game, error) from None

    def fetch(self, game: Listing) -> game_tables.StoredGame:
        """Raises Unavailable. Damage that is met here costs this one game."""

        def query(db: Connection) -> game_tables.StoredGame:
            from minesweeper.storage.history.database import damage_raised_as

            with damage_raised_as(lambda error: _damaged(game, error)):
                return game_tables.fetch_game(db, game)

        if stored := self.read(query):
            return stored
        raise Unavailable(self.take_failure())

    def best_time(self, setup: Setup) -> float | None:
        return self.read(lambda db: record_tables.best_time(db, setup))

    def choices(self) -> Setup:
        return self.read(game_tables.read_choices) or Setup()

    def _list(self, which: str, *values: object) -> list[Listing]:
        games, damaged = self.read(lambda db: game_tables.listings(db, which, *values)) or ([], [])
        if damaged:
            more = f" and {len(damaged) - 1} more" if len(damaged) > 1 else ""
            self._tell(f"Left out as damaged: game {damaged[0]}{more}.")
        return games

    def _lock_path(self, game: int) -> str:
        return os.path.join(self._locks, str(game))

    def _claim(self, game: int) -> Slot | None:
        """None if another copy holds the game."""
        slot = Slot()
        slot.id, slot.resumable, slot.lock = game, True, self._lock(game)
        return None if slot.lock.refused else slot

    def _lock(self, game: int) -> Lock:
        from minesweeper.storage.history.locks import Lock

        return Lock(self._lock_path(game))

    def _unlock(self, slot: Slot, for_good: bool) -> None:
        if slot.lock:
            slot.lock.release(for_good)
        slot.lock = None

    def _after_writing(self, key: object) -> None:
        if isinstance(key, Slot) and key.released:
            self.release(key)

    def _after_new_file(self, notice: str) -> None:
        self._stored.clear()
        super()._after_new_file(notice)
