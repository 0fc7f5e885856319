"""The SQL that stores and finds games. Every value is bound, never spliced in.

A value that comes back may have been damaged on the disk, so each is checked. JSON is imported
late, which saves a launch 2.5 ms.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from minesweeper.rules.record import MOST_SECONDS, Origin, Outcome, Record
from minesweeper.rules.setup import DIFFICULTIES, Setup
from minesweeper.storage.history.listing import Connection, Listing, Standing, is_day

UNFINISHED = "state IN ('ready', 'running') ORDER BY sequence DESC"
_HAS_ENDED = "(bonus OR state NOT IN ('ready', 'running'))"
ENDED = f"{_HAS_ENDED} ORDER BY sequence"
DAILY = "origin = 'daily' ORDER BY sequence"
IN_SEQUENCE = "1 ORDER BY sequence"
WITH_ID = "id = ?"
OF_A_GAME = ("layouts", "moves", "wasted_clicks", "gradings")  # the tables with its rows alone

_LISTED = (
    "id, sequence, updated, rows, columns, mines, no_guess, state, bonus, counts, timed, seconds,"
    " difficulty, origin, day, assisted, played_day, imported"
)
# SQLite checks the types, since it is much quicker at it. The values are checked in Python.
_WHOLE_NUMBERS = "sequence rows columns mines no_guess bonus counts timed assisted imported"
_HAS_ITS_TYPES = " AND ".join(
    [f"typeof({column}) = 'integer'" for column in _WHOLE_NUMBERS.split()]
    + ["typeof(updated) = 'real'", "typeof(seconds) = 'real'", "typeof(played_day) = 'text'"]
    + ["typeof(day) IN ('text', 'null')"]
)
_ORIGINS = {origin.value: origin for origin in Origin}
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
# The limit passes over a damaged value, since text sorts after every number.
_NEXT_IN_SEQUENCE = "(SELECT coalesce(max(sequence), 0) + 1 FROM games WHERE sequence < 1e15)"


class StoredGame(NamedTuple):
    """A game as it came from the database. Making a record of it needs no database."""

    listing: Listing
    details: object
    layout: object
    moves: list[Any]
    clicks: object = None

    def record(self) -> Record:
        """Raises ValueError if what is stored is not that game."""
        from minesweeper.formats.game_json import parse_layout, record_from_fields
        from minesweeper.formats.racing_json import with_clicks

        game = self.listing
        fields = _fields(self.details) | {"moves": self.moves, "outcome": game.outcome.value}
        layout = None if self.layout is None else parse_layout(_fields(self.layout))
        record = record_from_fields(fields, layout)
        with suppress(ValueError):  # damage to the wasted clicks costs only their count
            record = with_clicks(record, _fields(self.clicks))
        if (record.setup.size, record.outcome) != (game.size, game.outcome):
            raise ValueError("its layout and moves do not lead to its result")
        return record


def write_game(
    db: Connection,
    game: int | None,
    record: Record,
    standing: Standing,
    now: float,
    played_day: str,
) -> int:
    """Store all of a game but its moves, as a new one if `game` is None; return its ID."""
    import json

    from minesweeper.formats.game_json import detail_fields, layout_fields

    # A game moves to the end of the sequence until it ends, and then keeps its place.
    ended = "SELECT sequence FROM games WHERE id = :id AND state = :state AND NOT :unfinished"
    columns = record.setup._asdict() | standing._asdict()
    columns |= {
        "id": game,
        "updated": now,
        "state": record.outcome.value,
        "unfinished": record.outcome.unfinished,
        "won": record.won,
        "bonus": record.bonus_move is not None,
        "seconds": record.seconds,
        "difficulty": difficulty_of(record.setup),
        "origin": record.origin.value,
        "day": record.day,
        "played_day": played_day,
        "details": json.dumps(detail_fields(record)),
    }
    game = db.execute(
        f"REPLACE INTO games ({_LISTED}, won, details) VALUES (:id,"
        f" coalesce(({ended}), {_NEXT_IN_SEQUENCE}), :updated, :rows, :columns, :mines,"
        " :no_guess, :state, :bonus, :counts, :timed, :seconds, :difficulty, :origin, :day,"
        " :assisted, :played_day, 0, :won, :details)",
        columns,
    ).lastrowid
    assert game is not None
    if record.layout and not db.execute("SELECT 1 FROM layouts WHERE game = ?", [game]).fetchone():
        layout = json.dumps(layout_fields(record.layout))
        db.execute("INSERT INTO layouts VALUES (?, ?)", (game, layout))
    return game


def holds(db: Connection, game: int | None, record: Record) -> bool:
    """Whether the game with this ID is on the record's layout."""
    stored = db.execute("SELECT layout FROM layouts WHERE game = ?", [game]).fetchone()
    with suppress(ValueError):
        if stored and record.layout:
            return _fields(stored[0]).get("rows") == record.layout.rows()
    return False


def write_moves(db: Connection, game: int, record: Record, kept: int) -> None:
    """The first `kept` moves are stored already."""
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, kept))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        [(game, number, *move) for number, move in enumerate(record.moves[kept:], kept)],
    )


def write_clicks(db: Connection, game: int, record: Record) -> None:
    import json

    from minesweeper.formats.racing_json import click_fields

    if record.wasted is not None:
        db.execute(
            "REPLACE INTO wasted_clicks VALUES (?, ?)", (game, json.dumps(click_fields(record)))
        )


def fetch_game(db: Connection, game: Listing) -> StoredGame:
    details, layout, clicks = db.execute(
        "SELECT details, layout, clicks FROM games LEFT JOIN layouts ON layouts.game = id"
        " LEFT JOIN wasted_clicks ON wasted_clicks.game = id WHERE id = ?",
        [game.id],
    ).fetchone() or (None, None, None)
    return StoredGame(game, details, layout, moves_of(db, game.id), clicks)


def moves_of(db: Connection, game: int) -> list[Any]:
    query = "SELECT seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number"
    return db.execute(query, [game]).fetchall()


def delete_game(db: Connection, game: int) -> None:
    for table in (*OF_A_GAME, "mistakes"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", [game])
    db.execute("DELETE FROM games WHERE id = ?", [game])


def abandon_game(db: Connection, game: int, now: float) -> None:
    db.execute(
        f"UPDATE games SET state = 'abandoned', updated = ?, sequence = {_NEXT_IN_SEQUENCE}"
        " WHERE id = ?",
        (now, game),
    )


def reset_records(db: Connection) -> int:
    """Take the games that have ended out of the records; return how many there were."""
    return db.execute(
        f"UPDATE games SET counts = 0, timed = 0 WHERE counts AND {_HAS_ENDED}"
    ).rowcount


def listings(db: Connection, which: str, *values: object) -> tuple[list[Listing], list[int]]:
    """The games that one of the conditions above picks, and the IDs of the damaged ones."""
    found, damaged = [], []
    query = f"SELECT {_HAS_ITS_TYPES}, {_LISTED} FROM games WHERE {which}"
    for row in db.execute(query, values).fetchall():
        if game := _listing(row):
            found.append(game)
        else:
            damaged.append(row[1])
    return found, damaged


def read_choices(db: Connection) -> Setup:
    """The start screen's last choices; the defaults if there are none that make sense."""
    stored = dict(db.execute("SELECT name, value FROM choices").fetchall())
    try:
        size = stored["rows"], stored["columns"], stored["mines"]
        difficulty = dict(enumerate(DIFFICULTIES)).get(stored.get("difficulty", -1), "normal")
        bonus, no_guess = bool(stored["bonus"]), bool(stored["no_guess"])
        return Setup(*size, bonus, no_guess=no_guess, difficulty=difficulty).checked()
    except (KeyError, ValueError):
        return Setup()


def write_choices(db: Connection, setup: Setup) -> None:
    names = "rows", "columns", "mines", "bonus", "no_guess"
    choices = {name: getattr(setup, name) for name in names}
    choices["difficulty"] = DIFFICULTIES.index(setup.difficulty)
    db.executemany("REPLACE INTO choices VALUES (?, ?)", choices.items())


def difficulty_of(setup: Setup) -> str:
    """A difficulty that was chosen, and then not used, makes no records of its own."""
    return setup.difficulty if setup.no_guess else "normal"


def _listing(row: tuple[Any, ...]) -> Listing | None:
    """None if a value makes no sense. The row's first says whether all have their types."""
    has_types, game, sequence, updated, rows, columns, mines, no_guess, state, bonus = row[:10]
    counts, timed, seconds, difficulty, origin, day, assisted, played_day, imported = row[10:]
    if not (
        has_types and rows > 0 and 0 <= mines < rows * columns and 0 <= seconds <= MOST_SECONDS
    ):
        return None
    if not (state in _OUTCOMES and origin in _ORIGINS and difficulty in DIFFICULTIES):
        return None
    if not is_day(played_day) or (day is not None and not is_day(day)):
        return None
    return Listing(
        game,
        sequence,
        updated,
        rows,
        columns,
        mines,
        no_guess != 0,
        _OUTCOMES[state],
        bonus != 0,
        counts != 0,
        timed != 0,
        seconds,
        difficulty,
        _ORIGINS[origin],
        day,
        assisted != 0,
        played_day,
        imported != 0,
    )


def _fields(text: object) -> dict[str, Any]:
    import json

    fields = json.loads(text) if isinstance(text, str) else None
    if not isinstance(fields, dict):
        raise ValueError("its details cannot be read")
    return fields
