"""The spare: a checked copy of the history that lies beside it, for a rescue to draw on."""

import os
import shlex
import sqlite3
from collections import Counter
from contextlib import closing

from minesweeper.rules.words import plural
from minesweeper.storage import connection, migrations, tables
from minesweeper.storage.connection import FAILURES, check, connect, new_draft, numbered_name
from minesweeper.storage.merge import Twins
from minesweeper.storage.tables import FINISHED, StoredGame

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
