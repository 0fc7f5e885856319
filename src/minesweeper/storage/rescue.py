"""Against damage: the spare, which is a checked copy beside the history, and the rescue.

A rescue gets all that can be read out of a history and its spare, and puts a mended file in place.
"""

import json
import os
import re
import shlex
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing, suppress
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minesweeper.formats.game_json import parse_layout, record_from_fields
from minesweeper.formats.sqlite_pages import Row, rows_in_pages
from minesweeper.rules.cancelling import with_progress
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.rules.listing import listing_of
from minesweeper.rules.record import Eligibility, Origin, Outcome
from minesweeper.rules.words import plural
from minesweeper.storage import connection, migrations, tables
from minesweeper.storage.connection import (
    FAILURES,
    LOGS,
    check,
    connect,
    has_a_log,
    new_draft,
    numbered_name,
)
from minesweeper.storage.files import Damaged, HistoryError
from minesweeper.storage.merge import Twins, merge, readable_part, replace_game
from minesweeper.storage.tables import FINISHED, MOVES_LOST, SOUND, StoredGame

_DAY = 86_400  # seconds
_PAGES_AT_A_TIME = 256  # a save can go between two such steps of the copying
_BUSY = 5  # SQLite's code

# Enough of each game to tell whether any part of it has changed.
_CHECKSUMS = (
    "SELECT id, layout, details, clicks, (SELECT total(seconds + row * 256 + col + unicode(kind))"
    " FROM moves WHERE moves.game = id) FROM games LEFT JOIN layouts ON layouts.game = id"
    " LEFT JOIN wasted_clicks ON wasted_clicks.game = id WHERE {}"
)


def spare_of(path: str) -> str:
    return f"{path}.spare"


def spare_is_due(spare: str, now: float) -> bool:
    try:
        return abs(now - os.path.getmtime(spare)) >= _DAY
    except OSError:
        return True


def is_worth_a_spare(db: sqlite3.Connection) -> bool:
    return any(_contents(db, FINISHED))


def renew_spare(path: str, spare: str, now: float) -> str:
    """Return what to say. Raises FAILURES, and then the old spare stays."""
    notice, draft = "", new_draft(spare)
    try:
        with closing(connect(path)) as history, closing(connect(draft)) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # or the history would be held meanwhile
            history.backup(copy, pages=_PAGES_AT_A_TIME, progress=_stop_if_busy)
            check(copy)
            for table in tables.SOUND:
                tables.select(copy, table, "1")
            must_be_kept = os.path.exists(spare) and _has_more(spare, copy)
        with open(draft, "r+b") as file:
            os.fsync(file.fileno())
        os.utime(draft, (now, now))
        if must_be_kept:
            os.replace(spare, kept := numbered_name(path, "spare"))
            notice = f"An older spare copy has games that the history lacks. {_way_back(kept)}"
        connection.remove_files(spare, connection.LOGS)
        os.replace(draft, spare)
    finally:
        new_draft(spare)
    return notice


def _stop_if_busy(status: int, *_: int) -> None:
    """Python would wait for ever."""
    if status == _BUSY:
        raise sqlite3.OperationalError("database is locked")


def _contents(db: sqlite3.Connection, which_games: str) -> tuple[int, int]:
    """The games, and the answers in lessons."""
    return tables.count(db, "games", which_games), tables.count(db, "attempts")


def _has_more(spare: str, copy: sqlite3.Connection) -> bool:
    """Whether replacing the spare by the copy would lose anything. Raises Damaged for the copy."""
    try:
        with closing(connect(spare)) as db:
            old = db.execute(_CHECKSUMS.format(FINISHED)).fetchall()
            answers = tables.count(db, "attempts")
    except FAILURES:
        return False  # a damaged spare is what a new one is for
    new = {row[0]: row for row in copy.execute(_CHECKSUMS.format("1"))}
    for row in old:
        if new.get(row[0], row) != row:
            tables.fetch_game(copy, tables.listings(copy, "id = ?", row[0])[0]).check()
    lost = Counter(row[1] for row in old if row[1]) - Counter(row[1] for row in new.values())
    return bool(lost) or answers > tables.count(copy, "attempts")


def forget_in_spare(spare: str, games: list[StoredGame]) -> None:
    """A spare that cannot be changed is removed, and then a new one is due."""
    if not os.path.exists(spare):
        return
    made = os.path.getmtime(spare)
    try:
        with closing(connect(spare)) as db:
            migrations.migrate(db)
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE")
            with db:
                twins = Twins(db)
                for game in games:
                    if twin := twins.find(game):
                        twins.taken.add(twin.listing.id)
                        tables.forget_game(db, game.listing._replace(id=twin.listing.id))
        os.utime(spare, (made, made))
    except FAILURES:
        os.remove(spare)


def what_only_the_spare_has(spare: str, history: sqlite3.Connection | None) -> str:
    """A notice if the history is missing or empty, has fewer games, or has begun afresh."""
    games, answers = _contents(history, "1") if history else (0, 0)
    try:
        with closing(connect(spare)) as db:
            spare_games, spare_answers = _contents(db, FINISHED)
            first = db.execute(
                "SELECT updated FROM games WHERE state IN ('won', 'lost')"
            ).fetchone()
    except FAILURES:  # an import reads more of a damaged file than SQLite does
        return "" if games or answers else f"Only a spare copy has games. {_way_back(spare)}"
    query = "SELECT 1 FROM games WHERE updated = ?"
    is_afresh = first and history and not history.execute(query, first).fetchone()
    state = "lacks some of them" if games else "is missing or empty"
    notice = f"The spare copy has {plural(spare_games, 'game')}, and the history {state}."
    has_more = spare_games > games or spare_answers > answers or is_afresh
    return f"{notice} {_way_back(spare)}" if has_more else ""


def _way_back(path: str) -> str:
    name = f'"{path}"' if os.name == "nt" else shlex.quote(path)
    return f"Delete that copy if you do not want them, or else run: minesweeper import {name}"


# A stray row's table is told by its shape. A letter for each value: n is a number,
# t is text, and - is NULL or the row's own ID.
_SHAPES = {
    "games": "-n{5}tn{4}t(nn(tt[t-]ntnn([n-]n)?)?)?",
    "gradings": "-[t-]n{3}(n{4}(nnt?)?)?",
    "mistakes": "-nnt[t-]nnn[n-]",
    "attempts": "tnn",
}
_KINDS_OF_GAME = (  # all, those without their moves, and those rebuilt from their moves
    "NOT forgotten",
    f"details = '{MOVES_LOST}' AND NOT forgotten",
    "origin = 'replay' AND NOT (imported OR assisted)",
)


class Contents(NamedTuple):
    """A history file's contents, in memory and in today's format."""

    db: Connection
    is_whole: bool
    despite_its_log: int = 0  # games that are in the file, and that its log would have undone


def read_history(path: str, logs: tuple[str, ...] = LOGS) -> Contents:
    """Of any version, damaged or sound. The file is only read. Raises HistoryError and FAILURES."""
    path, db = os.path.realpath(path), connect(":memory:")
    is_whole = _load(path, logs, db)
    migrations.migrate(db)
    is_whole = _drop_nonsense(db, os.path.getmtime(path)) and is_whole
    if not (logs and has_a_log(path)):
        return Contents(db, is_whole)
    # A backup may have been copied over the file that the log belongs to.
    alone = read_history(path, logs=())
    if alone.is_whole and not is_whole:
        db.close()
        return Contents(alone.db, True, tables.count(alone.db, "games"))
    with closing(alone.db):
        if not (alone.is_whole or os.path.exists(f"{path}-wal")):
            return Contents(db, is_whole)  # it was in the middle of a save, which is now undone
        try:
            imported = merge(db, alone.db, is_our_copy=True)
        except Damaged:  # checking every game is slow, so it is done only now
            _drop_damaged_games(db)
            imported = merge(db, alone.db, is_our_copy=True)
    return Contents(db, is_whole, imported.gained)


def _load(path: str, logs: tuple[str, ...], db: Connection) -> bool:
    """Return whether SQLite could read it. It works on a copy, since it writes to what it opens."""
    with TemporaryDirectory() as folder:
        connection.copy_file(path, copy := os.path.join(folder, "history"))
        for suffix in logs:
            with suppress(FileNotFoundError):
                connection.copy_file(path + suffix, copy + suffix)
        if connection.looks_damaged(copy):
            with open(copy, "rb") as file:
                _salvage(file.read(), db)
            return False
        with closing(connect(copy)) as source:
            source.execute("PRAGMA journal_mode = DELETE")
            source.backup(db)
        return True


def _salvage(data: bytes, db: Connection) -> None:
    """Fill an empty database, in the oldest version whose tables have room for the rows."""
    found: dict[str, dict[int, Row]] = defaultdict(dict)
    migrations.migrate(db, 1)
    db.execute("BEGIN")
    for rowid, row in rows_in_pages(data):
        if rowid is None and len(row) == 6 and row[3] in MOVE_KINDS:
            db.execute("INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?, ?, ?)", row)
        elif rowid is not None and (table := _table_of(row)):
            found[table][rowid] = [rowid, *row[1:]] if row[0] is None else row
    db.commit()
    widths = {table: max(map(len, rows.values())) for table, rows in found.items()}
    for version in range(1, len(migrations.STEPS) + 1):
        columns = migrations.tables_at(version)
        if all(width <= len(columns.get(table, ())) for table, width in widths.items()):
            break
    migrations.migrate(db, version)
    for table, rows in found.items():
        for _, row in sorted(rows.items()):
            names = ", ".join(column[1] for column in columns[table][: len(row)])
            marks = ", ".join("?" * len(row))
            db.execute(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", row)


def _table_of(row: Row) -> str | None:
    shape = "".join("-" if each is None else "t" if isinstance(each, str) else "n" for each in row)
    if shape == "-t":
        return "wasted_clicks" if row[1].startswith('{"wasted"') else "layouts"
    if shape == "tn" and row[0] != "games":  # that one is SQLite's own count of their IDs
        return "choices" if row[0] in tables.CHOICES else "achievements"
    return next((table for table, form in _SHAPES.items() if re.fullmatch(form, shape)), None)


def _drop_nonsense(db: Connection, date: float) -> bool:
    """Drop rows that make no sense, and rebuild what can be. Return whether all was sound."""
    changes = db.total_changes
    for table, sound in SOUND.items():
        db.execute(f"DELETE FROM {table} WHERE ({sound}) IS NOT 1")
    orphans = "SELECT * FROM layouts WHERE game > 0 AND game NOT IN (SELECT id FROM games)"
    for game, layout in db.execute(orphans).fetchall():
        _rebuild_game(db, game, layout, date)
    return db.total_changes == changes


def _rebuild_game(db: Connection, game: int, layout: str, date: float) -> None:
    """From its layout and moves alone. Its assists are unknown, so it does not count."""
    fields = {"moves": [*tables.moves_of(db, game)], "outcome": Outcome.ABANDONED.value}
    with suppress(ValueError, TypeError, AttributeError):
        record = record_from_fields(fields, parse_layout(json.loads(layout)))
        record = record._replace(origin=Origin.REPLAY)
        listing = listing_of(record, Eligibility(False, False), date)._replace(id=game)
        if record.moves:
            rebuilt = tables.stored_form(listing, record)
            tables.write_game(db, rebuilt, before=rebuilt)


def _drop_damaged_games(db: Connection) -> None:
    """A game whose moves are lost keeps its result, and so its place in the records."""
    for game in with_progress(tables.listings(db), "Checking games"):
        stored = tables.fetch_game(db, game)
        if (readable := readable_part(stored)) is None:
            tables.delete_game(db, game.id)
        elif readable != stored:
            replace_game(db, readable)


def take_in_log(path: str) -> str:
    """For the log of a run that was killed. Return what to say. Raises Damaged."""
    with closing(connect(":memory:")) as db:  # an earlier release may have to open it again
        if _load(path, LOGS, db) and (version := migrations.version_of(db)) < len(migrations.STEPS):
            with closing(connect(f"{path}.version-{version}")) as copy:
                db.backup(copy)
    db, is_whole, games = read_history(path)
    with closing(db):
        if not is_whole:
            raise Damaged("it cannot be read, with its log or without")
        _put_in_place(db, path, f"{path}.before-log")
    notice = f"A crash had left a log that would have undone {plural(games, 'game')}."
    return f"{notice} Nothing is lost." if games else ""


def mended_in_memory(path: str) -> tuple[Connection, int]:
    """All that can be read of the file and of its spare, and how many games the spare gave."""
    db, from_the_spare = read_history(path).db, 0
    _drop_damaged_games(db)
    for table in ("layouts", "moves", "wasted_clicks", "gradings"):
        db.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    db.execute("DELETE FROM mistakes WHERE game NOT IN (SELECT game FROM layouts)")
    if os.path.exists(spare := spare_of(path)):
        with suppress(HistoryError, OSError), closing(other := read_history(spare).db):
            from_the_spare = merge(db, other, is_our_copy=True).gained
    # Grading again brings back the gradings and the mistakes that were lost.
    db.execute("UPDATE games SET graded = 0 WHERE id NOT IN (SELECT game FROM gradings)")
    db.execute(
        "UPDATE games SET graded = 1 WHERE id IN (SELECT game FROM gradings WHERE mistakes)"
        " AND id NOT IN (SELECT game FROM mistakes)"
    )
    return db, from_the_spare


def rescue(path: str) -> str:
    """Put a mended file in the place of the damaged one, which is kept. Return what to say."""
    db, from_the_spare = mended_in_memory(path)
    with closing(db):
        games, results, rebuilt = (tables.count(db, "games", which) for which in _KINDS_OF_GAME)
        damaged = connection.numbered_name(path, "damaged")
        with suppress(FileNotFoundError):
            connection.copy_file(f"{path}-wal", f"{damaged}-wal")
        _put_in_place(db, path, damaged)
    notes = [
        f"The history was damaged, and now has {plural(games, 'game')}.",
        from_the_spare and f"The spare copy gave {from_the_spare} of them.",
        results and f"For {plural(results, 'game')}, only the result is left.",
        rebuilt and f"The records have lost {plural(rebuilt, 'game')}.",
        f"If anything is missing, import a backup. The damaged file is kept as {damaged}",
    ]
    return " ".join(note for note in notes if note)


def _put_in_place(db: Connection, path: str, old_name: str) -> None:
    """With one rename, so that there is a history at every moment. The old file is copied first."""
    try:
        with closing(connect(draft := new_draft(path))) as file:
            db.backup(file)
        os.chmod(draft, os.stat(path).st_mode)
        connection.copy_file(path, old_name)
        os.replace(draft, path)
    finally:
        new_draft(path)  # on a full disk, half a draft would keep it full
    connection.remove_files(path, (*LOGS, "-shm"))
