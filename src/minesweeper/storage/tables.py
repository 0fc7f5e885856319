"""The SQL that stores and finds games. Every value is bound, never spliced in.

A value that comes back may have been damaged on the disk, so each is checked.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from minesweeper.rules.record import MOST_SECONDS, Outcome, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.listing import Listing, Standing

if TYPE_CHECKING:
    from sqlite3 import Connection

UNFINISHED = "state IN ('ready', 'running') ORDER BY sequence DESC"
ENDED = "bonus OR state NOT IN ('ready', 'running') ORDER BY sequence"
WITH_ID = "id = ?"

_LISTED = "id, sequence, updated, rows, columns, mines, no_guess, state, bonus, counts, timed"
_LISTED_TYPES = (int, int, float, int, int, int, int, str, int, int, int, float)
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
# The limit passes over a damaged value, since text sorts after every number.
_NEXT_IN_SEQUENCE = "(SELECT coalesce(max(sequence), 0) + 1 FROM games WHERE sequence < 1e15)"


def write_game(
    db: Connection, game: int | None, record: Record, standing: Standing, now: float
) -> int:
    """Store all of a game but its moves, as a new one if `game` is None; return its ID."""
    import json  # not needed until the first move, so not at launch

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
        "details": json.dumps(detail_fields(record)),
    }
    game = db.execute(
        f"REPLACE INTO games ({_LISTED}, seconds, won, details) VALUES (:id,"
        f" coalesce(({ended}), {_NEXT_IN_SEQUENCE}), :updated, :rows, :columns, :mines,"
        " :no_guess, :state, :bonus, :counts, :timed, :seconds, :won, :details)",
        columns,
    ).lastrowid
    assert game is not None
    if record.layout and not db.execute("SELECT 1 FROM layouts WHERE game = ?", [game]).fetchone():
        layout = json.dumps(layout_fields(record.layout))
        db.execute("INSERT INTO layouts VALUES (?, ?)", (game, layout))
    return game


def write_moves(db: Connection, game: int, record: Record, kept: int) -> None:
    """The first `kept` moves are stored already."""
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, kept))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        [(game, number, *move) for number, move in enumerate(record.moves[kept:], kept)],
    )


def read_game(db: Connection, game: Listing) -> Record:
    """Raises ValueError if what is stored is not that game."""
    from minesweeper.formats.game_json import parse_layout, record_from

    details = _fields(db.execute("SELECT details FROM games WHERE id = ?", [game.id]).fetchone())
    layout = db.execute("SELECT layout FROM layouts WHERE game = ?", [game.id]).fetchone()
    moves = db.execute(
        "SELECT seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number", [game.id]
    ).fetchall()
    details |= {"moves": moves, "outcome": game.outcome.value}
    record = record_from(details, layout and parse_layout(_fields(layout)))
    if (record.setup.size, record.outcome) != (game.size, game.outcome):
        raise ValueError("its layout and moves do not lead to its result")
    return record


def delete_game(db: Connection, game: int) -> None:
    db.execute("DELETE FROM moves WHERE game = ?", [game])
    db.execute("DELETE FROM layouts WHERE game = ?", [game])
    db.execute("DELETE FROM games WHERE id = ?", [game])


def abandon_game(db: Connection, game: int, now: float) -> None:
    db.execute(
        f"UPDATE games SET state = 'abandoned', updated = ?, sequence = {_NEXT_IN_SEQUENCE}"
        " WHERE id = ?",
        (now, game),
    )


def listings(db: Connection, which: str, *values: object) -> tuple[list[Listing], list[int]]:
    """The games that one of the conditions above picks, and the IDs of the damaged ones."""
    found, damaged = [], []
    for row in db.execute(f"SELECT {_LISTED}, seconds FROM games WHERE {which}", values).fetchall():
        game = Listing._make(row)
        if tuple(map(type, row)) == _LISTED_TYPES and _is_sound(game):
            outcome = _OUTCOMES[str(game.outcome)]
            found.append(game._replace(outcome=outcome, no_guess=bool(game.no_guess)))
        else:
            damaged.append(game.id)
    return found, damaged


def best_time(db: Connection, setup: Setup) -> float | None:
    (best,) = db.execute(
        "SELECT min(seconds) FROM games"
        " WHERE timed AND rows = ? AND columns = ? AND mines = ? AND no_guess = ? AND seconds >= 0",
        (*setup.size, setup.no_guess),
    ).fetchone()
    return best if isinstance(best, float) else None


def read_choices(db: Connection) -> Setup:
    """The start screen's last choices; the defaults if there are none that make sense."""
    stored = dict(db.execute("SELECT name, value FROM choices").fetchall())
    try:
        size = stored["rows"], stored["columns"], stored["mines"]
        return Setup(*size, bool(stored["bonus"]), no_guess=bool(stored["no_guess"])).checked()
    except (KeyError, ValueError):
        return Setup()


def write_choices(db: Connection, setup: Setup) -> None:
    names = "rows", "columns", "mines", "bonus", "no_guess"
    db.executemany("REPLACE INTO choices VALUES (?, ?)", [(n, getattr(setup, n)) for n in names])


def _is_sound(game: Listing) -> bool:
    has_room = game.rows > 0 and 0 <= game.mines < game.rows * game.columns
    return has_room and str(game.outcome) in _OUTCOMES and 0 <= game.seconds <= MOST_SECONDS


def _fields(row: tuple[object] | None) -> dict[str, Any]:
    import json

    fields = json.loads(row[0]) if row and isinstance(row[0], str) else None
    if not isinstance(fields, dict):
        raise ValueError("its details cannot be read")
    return fields
