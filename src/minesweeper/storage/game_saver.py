"""A game's place in the history while it is played: its rows as last saved, and its lock."""

from sqlite3 import Connection

from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Outcome, Record
from minesweeper.storage import tables
from minesweeper.storage.connection import Lock
from minesweeper.storage.merge import is_one_game
from minesweeper.storage.tables import StoredGame


class GameSaver:
    """While its game can go on, this copy of the program alone holds it."""

    def __init__(self, saved: StoredGame | None = None, lock: Lock | None = None) -> None:
        self.listing = saved.listing if saved else None  # as it is now, saved or not
        self.saved = saved  # as it is on the disk
        self.written = saved  # as it is in the latest transaction, which may yet be undone
        self.released = False  # other copies may have it, once it is saved
        self._lock = lock

    @property
    def id(self) -> int | None:
        return self.saved.listing.id if self.saved else None

    def write(self, listing: Listing, record: Record, db: Connection) -> None:
        """A restored backup, a merge or a rescue may have changed what its ID holds."""
        game, there = tables.stored_form(listing, record), tables.listing_with_id(db, self.id)
        if there and self.saved and there.stamp == self.saved.listing.stamp:
            self.written = tables.write_game(db, game.with_id(there.id), before=self.saved)
            return
        stored = tables.fetch_game(db, there) if there else None
        if stored:
            stored.check()
        if not (stored and is_one_game(stored, game)):
            self.written = tables.write_game(db, game)
        elif stored.listing.is_final:  # it was finished elsewhere, and that ending stands
            self.written = self.saved
        else:
            self.written = tables.write_game(db, game.with_id(stored.listing.id))

    def give_up(self, now: float, db: Connection) -> None:
        """As it was last saved. Without a reveal, or with its moves taken back, it is removed."""
        there = tables.listing_with_id(db, self.id)
        if there and self.saved and there.stamp == self.saved.listing.stamp:
            if self.listing and self.listing.outcome is Outcome.RUNNING:
                tables.abandon_game(db, there.id, now)
            else:
                tables.delete_game(db, there.id)
            self.written = None

    def hold(self, history: str) -> None:
        """Before the commit, so that no other copy ever sees the game unlocked."""
        game = self.written.listing if self.written else None
        if game and game.outcome.can_go_on and not (self._lock and self._lock.name == game.id):
            self._unlock(for_good=False)
            self._lock = Lock(history, game.id)

    def settle(self) -> None:
        """After the commit."""
        self.saved = self.written
        outcome = self.saved.listing.outcome if self.saved else Outcome.ABANDONED
        if self.released or not outcome.can_go_on:
            self._unlock(for_good=not outcome.unfinished)

    def _unlock(self, for_good: bool) -> None:
        if self._lock:
            self._lock.close(for_good)
        self._lock = None
