"""Adding another history file to this one: one that was set aside, or is from another computer."""

import heapq
import json
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from typing import NamedTuple

from minesweeper.rules.record import Move
from minesweeper.storage.history import game_tables, migrations
from minesweeper.storage.history.connection import (
    DATABASE_ERRORS,
    NEWER,
    plain_connection,
    reason_of,
)
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.imports import KnownGames
from minesweeper.storage.history.listing import Listing
from minesweeper.storage.history.rescue import rescue

_VERSION_BYTES = slice(60, 64)  # of SQLite's header
_OF_A_GAME = ("layouts", "moves", "gradings")


class Merged(NamedTuple):
    added: int
    already_there: int
    complete: bool  # all of the file could be read


def merge_history(history: History, path: str, header: bytes) -> Merged:
    """Its games count as they did there. Raises ValueError for the file, or Unavailable."""
    if int.from_bytes(header[_VERSION_BYTES], "big") > len(migrations.STEPS):
        raise ValueError(NEWER)
    with closing(plain_connection("")) as other:  # an empty name makes a temporary database
        try:
            rescued = rescue(path, other)
        except DATABASE_ERRORS as error:
            raise ValueError(reason_of(error)) from None
        if not (rescued.complete or rescued.games or rescued.results or rescued.answers):
            raise ValueError("no history of Minesweeper can be read in this database")
        if (counts := history.try_write(lambda db: _merge(db, other))) is None:
            raise Unavailable(history.failure)
    return Merged(*counts, rescued.complete)


def _merge(db: sqlite3.Connection, other: sqlite3.Connection) -> tuple[int, int]:
    ours, _ = game_tables.listings(db, game_tables.IN_SEQUENCE)
    theirs, _ = game_tables.listings(other, game_tables.IN_SEQUENCE)
    known, by_stamp = KnownGames(), {_stamp(game): game.id for game in ours}
    known.learn_new(db)
    tried_days = {game.day for game in ours if game.day and not game.imported}
    added = []
    for game in theirs:
        here = by_stamp.get(_stamp(game)) or _twin(db, known, other, game)
        if here is None:
            # A day has one first try, and what this history has said of it must hold.
            here = _copy_game(db, other, game, game.imported or game.day in tried_days)
            added.append(game._replace(id=here))
        _copy_rows(db, other, "mistakes", game.id, here)
    # Streaks go by the order of the games, so each history keeps its own, and the clock joins them.
    in_order = heapq.merge(ours, added, key=lambda game: game.updated)
    places = [(place, game.id) for place, game in enumerate(in_order, 1)] if added else []
    db.executemany("UPDATE games SET sequence = ? WHERE id = ?", places)
    answers = "SELECT lesson, solved, seconds FROM attempts ORDER BY rowid"
    new_answers = Counter(other.execute(answers)) - Counter(db.execute(answers))
    db.executemany("INSERT INTO attempts VALUES (?, ?, ?)", new_answers.elements())
    return len(added), len(theirs) - len(added)


def _stamp(game: Listing) -> tuple[object, ...]:
    """It tells a game even where its moves are lost."""
    return game.updated, game.size, game.seconds, game.outcome


def _twin(
    db: sqlite3.Connection, known: KnownGames, other: sqlite3.Connection, game: Listing
) -> int | None:
    stored = game_tables.fetch_game(other, game)
    with suppress(ValueError, TypeError, KeyError, IndexError):  # a damaged game has none
        rows, moves = json.loads(str(stored.layout))["rows"], list(map(Move._make, stored.moves))
        return known.twin(db, rows, moves, went_on=game.outcome.can_go_on)
    return None


def _copy_game(
    db: sqlite3.Connection, other: sqlite3.Connection, game: Listing, imported: bool
) -> int:
    _, *row = other.execute("SELECT * FROM games WHERE id = ?", [game.id]).fetchone()
    here = db.execute(f"INSERT INTO games VALUES (NULL{', ?' * len(row)})", row).lastrowid
    assert here is not None
    db.execute("UPDATE games SET imported = ? WHERE id = ?", (imported, here))
    for table in _OF_A_GAME:
        _copy_rows(db, other, table, game.id, here)
    return here


def _copy_rows(
    db: sqlite3.Connection, other: sqlite3.Connection, table: str, there: int, here: int
) -> None:
    """A game's rows, under its ID here. A mistake that is here already keeps its own progress."""
    rows = other.execute(f"SELECT * FROM {table} WHERE game = ?", [there])
    names = [name for name, *_ in rows.description]
    insert = f"INSERT OR IGNORE INTO {table} VALUES (:{', :'.join(names)})"
    db.executemany(insert, (dict(zip(names, row), game=here) for row in rows))
