"""The history's format, as the ordered steps that build it. Step n makes version n.

A released step never changes: a new format is a new step, and it changes a table.
"""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from minesweeper.formats.game_json import parse_layout, record_from_fields
from minesweeper.rules.listing import local_day
from minesweeper.storage.files import HistoryError

_FIRST_TABLES = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    updated REAL NOT NULL,
    rows INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    mines INTEGER NOT NULL,
    no_guess INTEGER NOT NULL,
    state TEXT NOT NULL,
    won INTEGER NOT NULL,
    counts INTEGER NOT NULL,
    timed INTEGER NOT NULL,
    seconds REAL NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX unfinished ON games (updated) WHERE state IN ('ready', 'running');
CREATE INDEX times ON games (rows, columns, mines, no_guess, seconds) WHERE timed;
CREATE TABLE layouts (game INTEGER PRIMARY KEY, layout TEXT NOT NULL);
CREATE TABLE moves (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seconds REAL NOT NULL,
    kind TEXT NOT NULL,
    row INTEGER NOT NULL,
    col INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE choices (name TEXT PRIMARY KEY, value INTEGER NOT NULL)
"""

_STUDY_TABLES = """
ALTER TABLE games ADD COLUMN difficulty TEXT NOT NULL DEFAULT 'normal';
ALTER TABLE games ADD COLUMN origin TEXT NOT NULL DEFAULT 'random';
ALTER TABLE games ADD COLUMN day TEXT;
ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN played_day TEXT NOT NULL DEFAULT '1970-01-01';
ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN graded INTEGER NOT NULL DEFAULT 0;
DROP INDEX IF EXISTS times;
CREATE INDEX times ON games (rows, columns, mines, no_guess, difficulty, seconds) WHERE timed;
CREATE INDEX ungraded ON games (sequence) WHERE graded = 0 AND state NOT IN ('ready', 'running');
CREATE INDEX daily ON games (sequence) WHERE origin = 'daily';
CREATE TABLE gradings (
    game INTEGER PRIMARY KEY,
    cause TEXT,
    mistakes INTEGER NOT NULL,
    three_bv INTEGER NOT NULL,
    seconds REAL NOT NULL
);
CREATE TABLE mistakes (
    key INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    move INTEGER NOT NULL,
    label TEXT NOT NULL,
    pattern TEXT,
    fatal INTEGER NOT NULL,
    odds REAL NOT NULL,
    solved INTEGER NOT NULL,
    due INTEGER
);
CREATE INDEX mistakes_by_game ON mistakes (game);
CREATE INDEX mistakes_by_due ON mistakes (due);
CREATE TABLE attempts (lesson TEXT NOT NULL, solved INTEGER NOT NULL, seconds REAL NOT NULL);
CREATE INDEX attempts_by_lesson ON attempts (lesson, solved)
"""

_GRADER_VERSIONS = """
UPDATE games SET graded = 1 WHERE graded != 0;
DROP INDEX IF EXISTS ungraded;
CREATE INDEX ungraded ON games (graded, sequence DESC) WHERE state NOT IN ('ready', 'running');
ALTER TABLE gradings ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE gradings ADD COLUMN earned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE gradings ADD COLUMN moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE gradings ADD COLUMN revealing_seconds REAL NOT NULL DEFAULT 0;
UPDATE gradings SET solved = three_bv, earned = three_bv, revealing_seconds = seconds
"""

# A game with no row of wasted clicks is from before they were kept.
_CLICKS = """
CREATE TABLE wasted_clicks (game INTEGER PRIMARY KEY, clicks TEXT NOT NULL);
ALTER TABLE gradings ADD COLUMN clicks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE gradings ADD COLUMN flagged INTEGER NOT NULL DEFAULT 0;
UPDATE gradings SET flagged = (
    SELECT count(*) FROM moves WHERE moves.game = gradings.game AND kind = 'flag'
)
"""

# Until this version, six puzzles finished a lesson, however many were missed between them.
_ACHIEVEMENTS = """
CREATE TABLE achievements (name TEXT PRIMARY KEY, score INTEGER NOT NULL);
INSERT INTO achievements SELECT lesson, 1 FROM attempts WHERE solved = 1 GROUP BY lesson
    HAVING count(*) >= 6 OR lesson = 'first steps'
"""

# Until this version, a merge marked the second try at a daily board as imported.
_CARRYING = """
ALTER TABLE games ADD COLUMN began REAL;
ALTER TABLE games ADD COLUMN forgotten INTEGER NOT NULL DEFAULT 0;
UPDATE games SET imported = 0 WHERE origin = 'daily';
UPDATE games SET details = '' WHERE state != 'ready' AND id NOT IN (SELECT game FROM layouts)
"""

_TIME_SPENT = "ALTER TABLE gradings ADD COLUMN time TEXT NOT NULL DEFAULT '[]'"

_LAST_LIKELY_VERSION = 99  # a higher number is damage, and no version that is still to come


def _run(script: str, db: sqlite3.Connection) -> None:
    for statement in script.split(";"):  # executescript would end the step's transaction
        db.execute(statement)


def _order_games_and_share_the_export_fields(db: sqlite3.Connection) -> None:
    db.execute("DROP INDEX IF EXISTS unfinished")
    db.execute("ALTER TABLE games ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE games ADD COLUMN bonus INTEGER NOT NULL DEFAULT 0")
    games = db.execute("SELECT id FROM games ORDER BY updated, id").fetchall()
    for sequence, (game,) in enumerate(games, 1):
        db.execute("UPDATE games SET sequence = ? WHERE id = ?", (sequence, game))
        # A damaged game stays as it is, and is reported when somebody opens it.
        with suppress(ValueError, TypeError, KeyError, AttributeError, ZeroDivisionError):
            _convert_game(db, game)
    db.execute("CREATE INDEX in_sequence ON games (sequence)")
    db.execute("CREATE INDEX unfinished ON games (sequence) WHERE state IN ('ready', 'running')")


def _convert_game(db: sqlite3.Connection, game: int) -> None:
    rows, columns, mines, no_guess, state, won, seconds, details, layout = db.execute(
        "SELECT rows, columns, mines, no_guess, state, won, seconds, details, layout"
        " FROM games LEFT JOIN layouts ON game = id WHERE id = ?",
        [game],
    ).fetchone()
    fields: dict[str, Any] = json.loads(details)
    fields |= {"size": [rows, columns, mines], "no_guess": bool(no_guess), "seconds": seconds}
    fields["with_bonus"], deal = fields.pop("bonus"), fields.pop("deal")
    fields["seed"] = None if fields["seed"] is None else [fields["seed"], deal]
    if fields["dealt_for"] is not None:
        fields["dealt_for"] = list(divmod(fields["dealt_for"], columns))
    db.execute("UPDATE games SET details = ? WHERE id = ?", (json.dumps(fields), game))

    # Version 1 could time a move before the one that it follows, and then not read it.
    moves, latest = [], 0.0
    query = "SELECT number, seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number"
    for number, timed, *move in db.execute(query, [game]).fetchall():
        if timed < latest:
            mend = "UPDATE moves SET seconds = ? WHERE game = ? AND number = ?"
            db.execute(mend, (latest, game, number))
        latest = max(timed, latest)
        moves.append([latest, *move])

    if won and ["reveal", *json.loads(layout).get("bonus", ())] in [move[1:] for move in moves]:
        fields |= {"moves": moves, "outcome": state}
        record = record_from_fields(fields, parse_layout(json.loads(layout)))
        db.execute(
            "UPDATE games SET state = ?, bonus = ? WHERE id = ?",
            (record.outcome.value, record.bonus_move is not None, game),
        )


def _describe_games_and_make_room_for_study(db: sqlite3.Connection) -> None:
    _run(_STUDY_TABLES, db)
    for game, *stored in db.execute(
        "SELECT id, updated, seconds, state, details FROM games"
    ).fetchall():
        with suppress(ValueError, TypeError, AttributeError):  # a damaged game, as above
            _describe_game(db, game, *stored)


def _describe_game(
    db: sqlite3.Connection, game: int, updated: float, seconds: float, state: str, details: str
) -> None:
    # The start of a game was not stored. This is it, but for pauses.
    db.execute("UPDATE games SET played_day = ? WHERE id = ?", (local_day(updated - seconds), game))
    fields = json.loads(details)
    signs = {"from_file": "file", "from_replay": "replay", "day": "daily", "seed": "seed"}
    origin = next((origin for field, origin in signs.items() if fields.get(field)), "random")
    assists = list((fields.get("assists") or {}).values())
    if state == "bonus":  # a look at the mines after that win was no assist
        (moves,) = db.execute("SELECT count(*) FROM moves WHERE game = ?", [game]).fetchone()
        assists = [made for made in assists if made < moves]
    difficulty = fields.get("difficulty") if fields.get("no_guess") else None
    day = fields.get("day")
    db.execute(
        "UPDATE games SET difficulty = ?, origin = ?, day = ?, assisted = ? WHERE id = ?",
        (str(difficulty or "normal"), origin, str(day) if day else None, bool(assists), game),
    )


def _make_games_fit_to_carry(db: sqlite3.Connection) -> None:
    _run(_CARRYING, db)
    # A rescue marked the games that it rebuilt as imported, and dated them as the damaged file.
    history, number = db.execute("PRAGMA database_list").fetchone()[2], 1
    while history and os.path.exists(damaged := f"{history}.damaged-{number}"):
        db.execute("UPDATE games SET imported = 0 WHERE updated = ?", [os.path.getmtime(damaged)])
        number += 1


STEPS: list[Callable[[sqlite3.Connection], None]] = [
    partial(_run, _FIRST_TABLES),
    _order_games_and_share_the_export_fields,
    _describe_games_and_make_room_for_study,
    partial(_run, _GRADER_VERSIONS),
    partial(_run, _CLICKS),
    partial(_run, _ACHIEVEMENTS),
    _make_games_fit_to_carry,
    partial(_run, _TIME_SPENT),
]


def version_of(db: sqlite3.Connection) -> int:
    """Raises HistoryError for a version that is newer than this program."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if len(STEPS) < version <= _LAST_LIKELY_VERSION:
        raise HistoryError("the history is from a newer version of Minesweeper")
    return version


def migrate(db: sqlite3.Connection, goal: int | None = None) -> None:
    """Take the steps that are left up to `goal`, or else all of them, in one transaction."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        for step in STEPS[version_of(db) : goal]:
            step(db)
        db.execute(f"PRAGMA user_version = {goal or len(STEPS)}")


def has_its_tables(db: sqlite3.Connection) -> bool:
    """Whether the tables are those that its version calls for."""
    version = version_of(db)
    return 0 <= version <= len(STEPS) and tables_at(version) == _tables(db)


def tables_at(version: int) -> dict[str, list[Any]]:
    """The columns of each table."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in STEPS[:version]:
            step(model)
        return _tables(model)


def _tables(db: sqlite3.Connection) -> dict[str, list[Any]]:
    ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    columns = "SELECT * FROM pragma_table_info(?)"
    return {name: db.execute(columns, [name]).fetchall() for (name,) in db.execute(ours).fetchall()}
