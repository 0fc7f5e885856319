"""The history, as named queries. Whatever goes wrong, they raise HistoryError.

A change is only noted when it is made, and `catch_up` saves all that are noted at once, so that a
key need not wait for the disk. A query sees them meanwhile.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from sqlite3 import Connection
from typing import Any, TypeVar

from minesweeper.formats.text import printable
from minesweeper.rules.learning import Answer, Calendar, Grading, Mistake, TimeSpent
from minesweeper.rules.listing import (
    GameFile,
    Imported,
    Listing,
    PastGame,
    by_date,
    difficulty_of,
    listing_of,
    local_day,
)
from minesweeper.rules.record import Eligibility, Outcome, Record
from minesweeper.rules.setup import DIFFICULTIES, Setup
from minesweeper.storage import connection, merge, rescue, tables
from minesweeper.storage.connection import Lock
from minesweeper.storage.database import A_MOMENT, BRIEFLY, NOT_SAVED, PATIENTLY, Database
from minesweeper.storage.files import Damaged, HistoryError
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.tables import ENDED, FINISHED, UNFINISHED, StoredGame

Result = TypeVar("Result")

_WON = "(bonus OR state = 'won')"
_OF_A_KIND = "rows = ? AND columns = ? AND mines = ? AND no_guess = ? AND difficulty = ?"
# games.graded is the version of the grader that last took the game, and 0 until one has.
_TO_GRADE = f"graded < ? AND {FINISHED} AND NOT forgotten"
_NEXT_TO_GRADE = f"{_TO_GRADE} ORDER BY graded, sequence DESC LIMIT ?"
# A day that is further off than any rest was set by a wrong clock. One that failed has no rest.
_IS_DUE = "(due <= :today OR due > :today AND (solved = 0 OR due > :today + :longest_rest))"


class History:
    def __init__(self, folder: str, now: Callable[[], float], strict: bool = True) -> None:
        """Unless it is `strict`, a query that fails gives a notice and answers as if empty."""
        self.folder = folder
        self.path = os.path.realpath(os.path.join(folder, "history.sqlite3"))
        self.now = now  # the wall clock
        self.is_behind = False  # some changes could not be saved, and are tried again
        self._strict = strict
        self._database = Database(self.path, self._tell)
        self._unsaved: dict[object, Callable[[Connection], object]] = {}  # oldest first
        self._notices: dict[str, bool] = {}  # and whether each has been taken
        self._is_looked_over = False

    def today(self) -> date:
        return date.fromisoformat(local_day(self.now()))

    def take_notices(self, again: bool = False) -> list[str]:
        """What the player should be told. Each is given once, unless it is asked for `again`."""
        notices = [notice for notice, taken in list(self._notices.items()) if again or not taken]
        self._notices.update(dict.fromkeys(notices, True))
        return notices

    @contextmanager
    def strictly(self) -> Iterator[None]:
        """For queries whose empty answer would mislead."""
        was_strict, self._strict = self._strict, True
        try:
            yield
        finally:
            self._strict = was_strict

    def catch_up(self) -> None:
        """Save the changes that are noted. If that fails the game goes on, and they are kept."""
        try:
            self._save_changes(BRIEFLY if self.is_behind else A_MOMENT)
        except HistoryError as error:
            self._tell(f"{NOT_SAVED}: {error}.")

    def keep_spare(self, wait: bool = False) -> None:
        """For a moment when no clock runs."""
        if self._is_looked_over and os.path.exists(self.path):
            self._database.keep_spare(self.now(), wait)

    def close(self) -> None:
        if self._unsaved:
            self._database.forget_obstacle()
        try:
            self._save_changes(PATIENTLY)
        except HistoryError as error:
            self._tell(f"Your last moves could not be saved: {error}.")
        self.keep_spare(wait=True)

    # The game in hand

    def save(
        self,
        saver: GameSaver | None,
        record: Record,
        eligibility: Eligibility,
        day: str | None = None,
    ) -> GameSaver:
        """A game's first save makes its saver. `day` is the date that a daily try counts for."""
        saver = saver or GameSaver()
        game, before = listing_of(record, eligibility, self.now()), saver.listing
        if before and Outcome.READY not in (before.outcome, game.outcome):
            game = game._replace(began=before.began, played_day=before.played_day)
        elif game.outcome is not Outcome.READY:
            # A later try at a daily board must be later, whatever was done to the clock.
            tries = self._listings("origin = 'daily' AND day = ?", game.day) if game.day else []
            earlier = [(each.began or each.updated) + 0.001 for each in tries]
            game = game._replace(began=max([game.updated, *earlier]))
        saver.listing = game._replace(played_day=day or game.played_day)
        self._unsaved[saver] = partial(saver.write, saver.listing, record)
        return saver

    def discard(self, saver: GameSaver) -> None:
        """Forget a game that has no reveal. Its saver can be used again."""
        saver.listing = None
        if saver.saved:
            self._unsaved[saver] = partial(saver.give_up, self.now())
        else:
            self._unsaved.pop(saver, None)
            saver.written = None

    def abandon(self, offered: Listing) -> None:
        """Give up a waiting game, unless another copy has played it since it was offered."""
        if not (lock := Lock(self.path, offered.id)).refused:
            saver = GameSaver(StoredGame(offered, ""), lock)
            self._unsaved[saver] = partial(saver.give_up, self.now())
            self.release(saver)

    def release(self, saver: GameSaver) -> None:
        """Let other copies have the game, once all of it is saved."""
        saver.released = True
        if saver not in self._unsaved:
            saver.settle()

    def take(self, game: int) -> tuple[GameSaver, Record]:
        """Claim an unfinished game."""
        self.catch_up()
        lock = Lock(self.path, game)
        try:
            stored = None if lock.refused else self._whole_game(game)
            if not (stored and stored.listing.outcome.unfinished):
                is_taken = stored or lock.refused
                raise HistoryError("another copy has it" if is_taken else "it is no longer stored")
        except HistoryError:
            lock.close()
            raise
        return GameSaver(stored, lock), stored.record()

    def is_held(self, game: int) -> bool:
        return connection.is_locked(self.path, game)

    # Stored games

    def is_empty(self) -> bool:
        return not self._select("games", "id", "1 LIMIT 1")

    def listing(self, game: int) -> Listing | None:
        return next(iter(self._listings("id = ? AND NOT forgotten", game)), None)

    def waiting(self) -> Listing | None:
        """The latest unfinished game that no copy is playing."""
        games = self._listings(f"{UNFINISHED} AND NOT forgotten ORDER BY sequence DESC")
        return next((game for game in games if not self.is_held(game.id)), None)

    def ended(self) -> list[Listing]:
        return by_date(self._listings(f"{ENDED} ORDER BY sequence"))

    def past_games(self, after: int, most: int) -> list[PastGame]:
        """The games that have ended, with their gradings: so many, from the ID after this one."""
        return self._past_games(f"id > ? AND {ENDED} ORDER BY id LIMIT ?", [after, most])

    def past_games_among(self, games: list[int]) -> list[PastGame]:
        return self._past_games(f"id IN ({_places_for(games)}) AND {ENDED}", games)

    def daily_games(self) -> list[Listing]:
        """Ended or not, and forgotten or not. Other games add nothing to its cost."""
        return self._listings("origin = 'daily' ORDER BY sequence")

    def record(self, game: Listing) -> Record:
        stored = self._whole_game(game.id)
        if not (stored and stored.has_moves):
            raise HistoryError(f"the moves of game {game.id} were lost to damage")
        return stored.record()

    def forget(self, games: list[Listing]) -> None:
        """Remove games that have ended, with their mistakes, here and in the spare."""

        def delete(db: Connection) -> None:
            now = [tables.listing_with_id(db, game.id) for game in games]
            if [game and game.stamp for game in now] != [game.stamp for game in games]:
                raise HistoryError("the history has changed meanwhile")
            stored = [tables.fetch_game(db, game) for game in games]
            for game in games:
                tables.forget_game(db, game)
            rescue.forget_in_spare(rescue.spare_of(self.path), stored)

        self._save_changes(A_MOMENT)
        for game in games:
            if game.outcome.can_go_on and self.is_held(game.id):
                raise HistoryError(f"game {game.id} can still be played on")
        with self._database.locked(name="spare"):
            self._database.write(delete)

    def add_files(self, files: list[GameFile]) -> Imported:
        self._look_over()
        return self._database.write(lambda db: merge.add_files(db, files))

    def merge(self, path: str) -> Imported:
        """Add another history. This one is copied first, and the copy stays if anything changes."""

        def add(db: Connection) -> tuple[Imported, bool]:
            return merge.merge(db, other.db), db.total_changes > 0

        self._is_looked_over = True  # so nothing is said of the spare, which this may well be
        with self._database.failures_named():
            other = rescue.read_history(path)
        copy, has_changed = "", False
        try:
            if not (other.is_whole or tables.count(other.db, "games")):
                raise HistoryError("no history of Minesweeper can be read in this database")
            if not self.is_empty() or self._count("attempts", "1"):
                with self._database.failures_named(), self._database.locked():
                    copy = connection.numbered_name(self.path, "before-import")
                    connection.copy_file(self.path, copy)
            imported, has_changed = self._database.write(add)
        finally:
            other.db.close()
            if not has_changed and os.path.exists(copy):
                os.remove(copy)
        if not other.is_whole:
            self._tell(f"{path}: it is damaged; all that could be read is taken")
        if copy and has_changed:
            self._tell(f"Your history as it was before this import is kept as {copy}")
        return imported

    # The records

    def best_times(self, setup: Setup, most: int) -> list[float]:
        which = f"timed AND {_OF_A_KIND} ORDER BY seconds LIMIT ?"
        return [
            time for (time,) in self._select("games", "seconds", which, [*_kind_of(setup), most])
        ]

    def games_of_day(self, day: str, setup: Setup) -> list[Listing]:
        """Of those that count toward the records of this kind of board."""
        which = f"played_day = ? AND counts AND {_OF_A_KIND} AND {ENDED}"
        return self._listings(which, day, *_kind_of(setup))

    def has_won(self, games: int) -> bool:
        """Whether so many games were won, imported ones too: those are no newcomer's."""
        return bool(self._select("games", "id", f"{_WON} LIMIT 1 OFFSET ?", [games - 1]))

    def has_cleared(self, setup: Setup) -> bool:
        """Whether such a board was dealt at random here, and cleared without an assist."""
        fairly = "state = 'won' AND origin = 'random' AND NOT (assisted OR imported)"
        return self._count("games", f"{fairly} AND {_OF_A_KIND}", _kind_of(setup)) > 0

    def reset_records(self) -> None:
        """Take the games that have ended out of the records."""
        reset = f"UPDATE games SET counts = 0, timed = 0 WHERE counts AND {ENDED}"
        self._database.write(lambda db: db.execute(reset))

    # Gradings

    def count_to_grade(self, version: int) -> tuple[int, int]:
        """The games that no grader has taken, and those that one before `version` has."""
        never = self._count("games", f"{_TO_GRADE} AND graded = 0", [version])
        return never, self._count("games", f"{_TO_GRADE} AND graded > 0", [version])

    def count_ungradable(self) -> int:
        return self._count("games", "graded AND id NOT IN (SELECT game FROM gradings)")

    def next_to_grade(self, version: int, most: int) -> list[Listing]:
        return self._listings(_NEXT_TO_GRADE, version, most)

    def fetch(self, game: Listing) -> StoredGame:
        """Its rows, which are not checked yet: that is slow, and can be done in the background."""
        return self._database.read(lambda db: tables.fetch_game(db, game))

    def save_gradings(
        self, gradings: Mapping[Listing, Grading | None], version: int, wait: bool
    ) -> None:
        """They can be made again, so they are not kept if this fails."""

        def write(db: Connection) -> None:
            for game, grading in gradings.items():
                tables.write_grading(db, game, grading, version)
            if not gradings.keys().isdisjoint(tables.listings(db, _NEXT_TO_GRADE, version, 1)):
                raise Damaged("a game stays among the ungraded")  # and would be taken without end

        failed = {game: self.fetch(game) for game, grading in gradings.items() if grading is None}
        for game, stored in failed.items():
            self._whole_game(game.id)  # if damage is the cause, this mends it
            if self.fetch(game) != stored:
                return  # they are all graded again
        self._database.write(write, A_MOMENT if wait else BRIEFLY)

    def add_grading(self, saver: GameSaver, grading: Grading, version: int) -> None:
        """Of the game in hand, which may not be saved yet."""

        def write(db: Connection) -> None:
            if saver.written:  # by now it is, since changes keep their order
                tables.write_grading(db, saver.written.listing, grading, version)

        self._unsaved[write] = write

    def time_spent_in(self, games: list[int]) -> list[list[TimeSpent]]:
        """For each of these games whose grading has it."""
        rows = self._select("gradings", "time", f"game IN ({_places_for(games)})", games)
        return [spent for (text,) in rows if (spent := tables.time_spent(text))]

    # Mistakes

    def count_due(self, calendar: Calendar) -> int:
        return self._count("mistakes", _IS_DUE, calendar._asdict())

    def mistakes_due(self, calendar: Calendar, most: int) -> list[Mistake]:
        """Those that come back, then new ones from the newest game, then failed ones."""
        order = "ORDER BY solved = 0, due, game DESC, fatal DESC, move LIMIT :most"
        return self._mistakes(f"{_IS_DUE} {order}", calendar._asdict() | {"most": most})

    def mistakes_of(self, games: list[int]) -> list[Mistake]:
        return self._mistakes(f"game IN ({_places_for(games)})", games)

    def mistake(self, key: int) -> Mistake | None:
        return next(iter(self._mistakes("key = ?", [key])), None)

    def set_stage(
        self, key: int, solved: int, due: int | None, if_due: Calendar | None = None
    ) -> None:
        """With a calendar, only if the mistake is due."""
        change = "UPDATE mistakes SET solved = :solved, due = :due WHERE key = :key"
        values = {"key": key, "solved": solved, "due": due} | (if_due._asdict() if if_due else {})
        self._note(f"{change} AND {_IS_DUE}" if if_due else change, values)

    # Lessons

    def answers(self, lesson: str | None = None) -> list[Answer]:
        """In one lesson or in all, the newest first."""
        which, values = ("lesson = ?", [lesson]) if lesson else ("1", [])
        rows = self._select("attempts", "*", f"{which} ORDER BY rowid DESC", values)
        return [Answer(name, bool(solved), seconds) for name, solved, seconds in rows]

    def add_answer(self, answer: Answer) -> None:
        self._note("INSERT INTO attempts VALUES (?, ?, ?)", answer)

    def achievements(self) -> dict[str, int]:
        """A learned lesson has the score 1, and a kind of sprint has its best."""
        return dict(self._select("achievements", "name, score"))

    def add_achievement(self, name: str, score: int = 1) -> None:
        self._unsaved[name, score] = lambda db: tables.write_achievement(db, name, score)

    # The start screen's choices

    def choices(self) -> Setup:
        """The last ones; the defaults if there are none that make sense."""
        stored = dict(self._select("choices", "name, value"))
        try:
            size = stored["rows"], stored["columns"], stored["mines"]
            difficulty = dict(enumerate(DIFFICULTIES)).get(stored.get("difficulty", -1), "normal")
            bonus, no_guess = bool(stored["bonus"]), bool(stored["no_guess"])
            return Setup(*size, bonus, no_guess=no_guess, difficulty=difficulty).checked()
        except (KeyError, ValueError):
            return Setup()

    def remember(self, setup: Setup) -> None:
        choices = {name: getattr(setup, name) for name in tables.CHOICES}
        choices["difficulty"] = DIFFICULTIES.index(setup.difficulty)
        write = "REPLACE INTO choices VALUES (?, ?)"
        self._unsaved["choices"] = lambda db: db.executemany(write, choices.items())

    # What the queries share

    def _select(
        self, table: str, columns: str, which: str = "1", values: tables.Parameters = ()
    ) -> list[Any]:
        return self._read(lambda db: tables.select(db, table, columns, which, values), [])

    def _count(self, table: str, which: str, values: tables.Parameters = ()) -> int:
        return self._read(lambda db: tables.count(db, table, which, values), 0)

    def _listings(self, which: str, *values: object) -> list[Listing]:
        return self._read(lambda db: tables.listings(db, which, *values), [])

    def _past_games(self, which: str, values: tables.Parameters) -> list[PastGame]:
        return self._read(lambda db: tables.select_past_games(db, which, values), [])

    def _mistakes(self, which: str, values: tables.Parameters) -> list[Mistake]:
        return self._read(lambda db: tables.select_mistakes(db, which, values), [])

    def _whole_game(self, game: int) -> StoredGame | None:
        """Checked as it is read, so that damage to it leads to a rescue."""

        def query(db: Connection) -> StoredGame | None:
            if listing := tables.listing_with_id(db, game):
                (stored := tables.fetch_game(db, listing)).check()
            return stored if listing else None

        with self.strictly():
            return self._read(query, None)

    def _read(self, query: Callable[[Connection], Result], if_empty: Result) -> Result:
        def after_the_changes(db: Connection) -> Result:
            self._make_changes(db)
            return query(db)

        self._look_over()
        if self._unsaved and not self.is_behind:
            with suppress(HistoryError):
                return self._database.write(after_the_changes, BRIEFLY, commit=False)
        try:
            return self._database.read(query) if os.path.exists(self.path) else if_empty
        except HistoryError as error:
            if self._strict:
                raise
            self._tell(f"{NOT_SAVED}: {error}.")
            return if_empty

    def _note(self, statement: str, values: tables.Parameters) -> None:
        self._unsaved[object()] = lambda db: db.execute(statement, values)

    def _make_changes(self, db: Connection) -> None:
        for change in self._unsaved.values():
            change(db)

    def _save_changes(self, wait: float) -> None:
        savers = [key for key in self._unsaved if isinstance(key, GameSaver)]

        def write(db: Connection) -> None:
            self._make_changes(db)
            for saver in savers:
                saver.hold(self.path)

        if self._unsaved:
            self._look_over()
            self.is_behind = True
            self._database.write(write, wait)
            for notice in [each for each in list(self._notices) if each.startswith(NOT_SAVED)]:
                del self._notices[notice]  # it is no longer true
        self._unsaved, self.is_behind = {}, False
        for saver in savers:
            saver.settle()

    def _look_over(self) -> None:
        if not self._is_looked_over:
            self._is_looked_over = True
            self._database.look_over()

    def _tell(self, notice: str) -> None:
        if notice:
            self._notices.setdefault(printable(notice), False)


def _places_for(values: list[int]) -> str:
    return ", ".join("?" * len(values))


def _kind_of(setup: Setup) -> tuple[object, ...]:
    return *setup.size, setup.no_guess, difficulty_of(setup)
