"""Reading all that can be read of a history file, damaged or sound, of any version."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from minesweeper.formats.game_json import parse_layout, record_from_fields
from minesweeper.rules.record import Origin, Outcome
from minesweeper.rules.words import plural
from minesweeper.storage.folders import COMPANIONS
from minesweeper.storage.history import game_tables, migrations
from minesweeper.storage.history.connection import DATABASE_ERRORS, plain_connection
from minesweeper.storage.history.listing import Standing, local_day

Row = tuple[Any, ...]

_FIRST_ROWID, _LAST_ROWID = -1, 2**62


class Rescued(NamedTuple):
    games: int = 0
    results: int = 0  # of games whose moves are lost: they still count in the records
    mistakes: int = 0
    answers: int = 0  # in lessons
    uncounted: int = 0  # of the games, those whose place in the records is lost
    complete: bool = False  # every row could be read

    def __str__(self) -> str:
        results = f" and the results of {self.results} more" if self.results else ""
        learned = f"{plural(self.mistakes, 'mistake')} and {plural(self.answers, 'lesson answer')}"
        rest = "nothing was lost" if self.complete else "the rest could not be read"
        gone = f" ({self.uncounted} no longer in the records)" if self.uncounted else ""
        return f"{plural(self.games, 'game')}{gone}{results}, {learned}; {rest}"


def rescue(path: str, new: sqlite3.Connection) -> Rescued:
    """Fill an empty database, in today's format. Games keep their IDs. The file is only read."""
    with TemporaryDirectory() as folder:
        copy = os.path.join(folder, "history")
        shutil.copyfile(path, copy)
        for suffix in COMPANIONS:
            with suppress(FileNotFoundError):
                shutil.copyfile(path + suffix, copy + suffix)
        with closing(plain_connection(copy)) as old:
            reader = _Reader(old)
            reader.copy_to(new)
    migrations.migrate(new)
    with new:
        new.execute("BEGIN")
        for game in reader.without_moves:
            new.execute("DELETE FROM layouts WHERE game = ?", [game])
        uncounted = _rebuild_games(new, os.path.getmtime(path))
        _drop_loose_ends(new, regrade=not reader.complete)
    counted = ("layouts", "games", "mistakes", "attempts")
    counts = [new.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in counted]
    whole, games, mistakes, answers = counts
    return Rescued(whole, games - whole, mistakes, answers, uncounted, reader.complete)


class _Reader:
    def __init__(self, old: sqlite3.Connection) -> None:
        self.complete = True
        self.without_moves: list[int] = []
        self._old = old
        self._query("PRAGMA writable_schema = ON")  # so that a file which is cut short opens

    def copy_to(self, new: sqlite3.Connection) -> None:
        """In the version that its tables fit best, since its own number may be damaged."""
        versions = range(1, len(migrations.STEPS) + 1)
        version = max(versions, key=self._tables_that_fit)
        with new:
            new.execute("BEGIN")
            for step in migrations.STEPS[:version]:
                step(new)
            new.execute(f"PRAGMA user_version = {version}")
            for table, columns in migrations.tables_at(version).items():
                if table not in ("moves", "sqlite_sequence"):
                    self._insert(new, table, len(columns), list(self._rows(table)))
            for (game,) in new.execute("SELECT game FROM layouts").fetchall():
                if moves := self._query("SELECT * FROM moves WHERE game = ?", game):
                    self._insert(new, "moves", len(moves[0]), moves)
                else:
                    self.without_moves.append(game)

    def _tables_that_fit(self, version: int) -> int:
        return sum(
            len(self._query("SELECT * FROM pragma_table_info(?)", table) or ()) == len(columns)
            for table, columns in migrations.tables_at(version).items()
        )

    def _insert(self, new: sqlite3.Connection, table: str, width: int, rows: list[Row]) -> None:
        for row in rows:
            try:
                new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", row)
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                self.complete = False

    def _rows(self, table: str) -> Iterator[Row]:
        """A row at a time, so that a damaged page costs only its own rows."""
        after = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
        before = f"SELECT rowid, * FROM {table} WHERE rowid < ? ORDER BY rowid DESC LIMIT 1"
        last = _FIRST_ROWID
        while last < _LAST_ROWID:
            # Leap ever further until past the damage, and then walk back to its far edge.
            leap = 0
            while (found := self._query(after, last + leap)) is None and leap < _LAST_ROWID:
                leap = 2 * leap or 1
            rows, place = found or [], min(last + leap + 1, _LAST_ROWID)
            while leap and (back := self._query(before, place)) and last < back[0][0] < place:
                rows, place = back + rows, back[0][0]
            yield from (row[1:] for row in rows)
            last = found[0][0] if found and found[0][0] > last else _LAST_ROWID

    def _query(self, query: str, *values: object) -> list[Row] | None:
        try:
            return self._old.execute(query, values).fetchall()
        except (*DATABASE_ERRORS, OverflowError):
            self.complete = False
            return None


def _rebuild_games(db: sqlite3.Connection, when: float) -> int:
    """Of a layout and moves alone; return how many. Their assists are unknown, so none counts."""
    rebuilt = 0
    orphans = "SELECT game, layout FROM layouts WHERE game NOT IN (SELECT id FROM games)"
    for game, layout in db.execute(orphans).fetchall():
        fields = {"moves": game_tables.moves_of(db, game), "outcome": Outcome.ABANDONED.value}
        with suppress(ValueError, TypeError, AttributeError):
            record = record_from_fields(fields, parse_layout(json.loads(layout)))
            record = record._replace(origin=Origin.REPLAY)
            game_tables.write_game(db, game, record, Standing(False, False), when, local_day(when))
            db.execute("UPDATE games SET imported = 1 WHERE id = ?", [game])
            rebuilt += 1
    return rebuilt


def _drop_loose_ends(db: sqlite3.Connection, regrade: bool) -> None:
    playable = "SELECT game FROM layouts"
    db.execute(f"DELETE FROM games WHERE state IN ('ready', 'running') AND id NOT IN ({playable})")
    for table in game_tables.OF_A_GAME:
        db.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    db.execute(f"DELETE FROM mistakes WHERE game NOT IN ({playable})")
    if regrade:  # which brings back any gradings and mistakes that were lost
        db.execute("UPDATE games SET graded = 1 WHERE graded != 0")
