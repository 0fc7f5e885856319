"""Adding another history file to this one: one that was set aside, or is from another computer."""

import heapq
import json
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from typing import NamedTuple

from minesweeper.rules.record import Move
from minesweeper.storage.folders import HEADER
from minesweeper.storage.history import game_tables, lesson_tables, migrations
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


class Merged(NamedTuple):
    added: int
    already_there: int
    complete: bool  # all of the file could be read


def merge_history(history: History, path: str, header: bytes) -> Merged:
    """Its games count as they did there. Raises ValueError for the file, or Unavailable."""
    version = int.from_bytes(header[_VERSION_BYTES], "big")
    if header.startswith(HEADER) and version > len(migrations.STEPS):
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
    ours = {game.id: game for game in game_tables.listings(db, game_tables.IN_SEQUENCE)[0]}
    theirs, _ = game_tables.listings(other, game_tables.IN_SEQUENCE)
    known, by_stamp = KnownGames(), {_stamp(game): game.id for game in ours.values()}
    known.learn_new(db)
    tries = {game.day: game.id for game in reversed(ours.values()) if not game.imported}
    added = []
    for game in theirs:
        here = by_stamp.get(_stamp(game)) or _twin(db, known, other, game)
        # A day has one first try, and what this history has said of it must hold.
        imported = game.imported or (game.day is not None and tries.get(game.day, here) != here)
        if here is None or (here in ours and _is_better(other, game, imported, db, ours[here])):
            here = _copy_game(db, other, game, imported, here)
            added.append(game._replace(id=here))
        # A newer grader here may have found that one of them was no mistake.
        if _grader_of(db, here) <= _grader_of(other, game.id):
            _copy_rows(db, other, "mistakes", game.id, here)
    # Streaks go by the order of the games, so each history keeps its own, and the clock joins them.
    replaced = {game.id for game in added}
    kept = [game for game in ours.values() if game.id not in replaced]
    in_order = heapq.merge(kept, added, key=lambda game: game.updated)
    places = [(place, game.id) for place, game in enumerate(in_order, 1)] if added else []
    db.executemany("UPDATE games SET sequence = ? WHERE id = ?", places)
    answers = "SELECT lesson, solved, seconds FROM attempts ORDER BY rowid"
    new_answers = Counter(other.execute(answers)) - Counter(db.execute(answers))
    db.executemany("INSERT INTO attempts VALUES (?, ?, ?)", new_answers.elements())
    for name, score in lesson_tables.achievements(other).items():
        lesson_tables.write_achievement(db, name, score)
    return len(added), len(theirs) - len(added)


def _grader_of(db: sqlite3.Connection, game: int) -> int:
    """Its version; 0 for a game that is not graded."""
    (version,) = db.execute("SELECT total(graded) FROM games WHERE id = ?", [game]).fetchone()
    return int(version)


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


def _is_better(
    other: sqlite3.Connection, game: Listing, imported: bool, db: sqlite3.Connection, twin: Listing
) -> bool:
    """Whether the twin here lacks the moves, or the place in the records, that the game has."""
    moves, moves_here = game_tables.moves_of(other, game.id), game_tables.moves_of(db, twin.id)
    counts_only_there = twin.imported and not imported
    return bool(moves) and (not moves_here or (counts_only_there and len(moves) == len(moves_here)))


def _copy_game(
    db: sqlite3.Connection,
    other: sqlite3.Connection,
    game: Listing,
    imported: bool,
    here: int | None,
) -> int:
    """In place of the game with the ID `here`, if there is one. Return its ID."""
    _, *row = other.execute("SELECT * FROM games WHERE id = ?", [game.id]).fetchone()
    here = db.execute(f"REPLACE INTO games VALUES (?{', ?' * len(row)})", [here, *row]).lastrowid
    assert here is not None
    db.execute("UPDATE games SET imported = ? WHERE id = ?", (imported, here))
    for table in game_tables.OF_A_GAME:
        db.execute(f"DELETE FROM {table} WHERE game = ?", [here])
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
