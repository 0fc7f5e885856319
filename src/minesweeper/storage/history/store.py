"""Reading and writing the history's database without ever failing: saving may fail, and the game
goes on. What could not be written is kept and tried again.

sqlite3 is imported on first use, because it can be missing and a first launch does not need it.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from minesweeper.formats.text import printable
from minesweeper.storage.history.listing import Connection

if TYPE_CHECKING:
    from minesweeper.storage.history.database import Database

Result = TypeVar("Result")

_UNSAVED = "Games are not being saved"


class Store:
    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, "history.sqlite3")
        self.failure: str | None = None  # why the latest use failed
        self._database: Database | None = None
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

    def read(self, query: Callable[[Connection], Result]) -> Result | None:
        """None if there is no history yet, or if it cannot be read."""
        result = self._use(lambda database: database.read(query))
        self._tell_failure()
        return result

    def write(
        self, change: Callable[[Connection], None], key: object = None, at_once: bool = True
    ) -> None:
        """The change is kept until it is made, or until a later one has the same key."""
        self._unwritten[key or change] = change
        if at_once:
            self.catch_up()

    def try_write(
        self, change: Callable[[Connection], Result], patient: bool = True
    ) -> Result | None:
        """One try, with no notice: for what can be done again. `failure` says how it went."""
        return self._use(lambda database: database.write(change, patient), writing=True)

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    def catch_up(self) -> bool:
        """Write what is unwritten, in order. Return whether nothing is left."""
        for key, change in list(self._unwritten.items()):
            self.try_write(change)
            if self.failure:
                self._tell_failure()
                return False
            del self._unwritten[key]
            self._after_writing(key)
        return True

    def _after_writing(self, key: object) -> None:
        """The change with this key has been made."""

    def _use(self, work: Callable[[Database], Result], writing: bool = False) -> Result | None:
        self.failure = None
        if not (writing or os.path.exists(self.path)):
            return None
        try:
            from minesweeper.storage.history.database import Database, Unusable
        except ImportError:
            self.failure = "this Python has no sqlite3"
            return None
        self._database = self._database or Database(self.path, self._after_new_file)
        try:
            return work(self._database)
        except Unusable as error:
            self.failure = printable(str(error))
            return None

    def _after_new_file(self, notice: str) -> None:
        self._tell(notice)

    def _tell_failure(self) -> None:
        if self.failure:
            self._tell(f"{_UNSAVED}: {self.failure}.")

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(printable(notice))
