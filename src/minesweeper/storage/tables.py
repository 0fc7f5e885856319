"""The SQL that stores and finds games. Every value is bound, never spliced in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minesweeper.rules.record import Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.entries import Entry, Standing

if TYPE_CHECKING:
    from sqlite3 import Connection

_ENTRIES = f"SELECT {', '.join(Entry._fields)} FROM games"
_IS_UNFINISHED = "state IN ('ready', 'running')"


def write_game(
    db: Connection, game: int | None, record: Record, standing: Standing, now: float, kept: int
) -> int:
    """Store a game, new if `game` is None; its first `kept` moves are stored already."""
    import json  # not needed until the first move, so not at launch

    from minesweeper.formats.game_json import layout_fields

    setup = record.setup
    details = {
        "bonus": setup.bonus,
        "first_click": setup.first_click,
        "seed": setup.seed,
        "deal": setup.deal,
        "assists": dict(record.assists),
        "from_file": record.from_file,
        "played_on": record.played_on,
        "resumed": record.resumed,
        "dealt_for": record.dealt_for,
    }
    size = setup.rows, setup.columns, setup.mines, setup.no_guess
    game = db.execute(
        "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game, now, *size, *standing, record.seconds, json.dumps(details)),
    ).lastrowid
    assert game is not None
    if record.layout and not db.execute("SELECT 1 FROM layouts WHERE game = ?", [game]).fetchone():
        layout = json.dumps(layout_fields(record.layout))
        db.execute("INSERT INTO layouts VALUES (?, ?)", (game, layout))
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, kept))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        [(game, number, *move) for number, move in enumerate(record.moves[kept:], kept)],
    )
    return game


def read_game(db: Connection, game: int) -> Record | None:
    """Raises ValueError if what is stored is not a game."""
    import json

    from minesweeper.formats.game_json import parse_layout, parse_moves

    found = db.execute(
        "SELECT rows, columns, mines, no_guess, seconds, details, layout"
        " FROM games LEFT JOIN layouts ON game = id WHERE id = ?",
        [game],
    ).fetchone()
    if found is None:
        return None
    rows, columns, mines, no_guess, seconds, details, layout = found
    moves = db.execute(
        "SELECT seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number", [game]
    ).fetchall()
    try:
        details = json.loads(details)
        choices = {name: details.pop(name) for name in ("bonus", "first_click", "seed", "deal")}
        setup = Setup(rows, columns, mines, no_guess=bool(no_guess), **choices).checked()
        layout = layout and parse_layout(json.loads(layout))
        if layout and (layout.grid.rows, layout.grid.columns, len(layout.mines)) != setup[:3]:
            raise ValueError("its layout has another size")
        return Record(setup, layout, parse_moves(moves, setup.grid), float(seconds), **details)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"its details are incomplete ({error})") from None


def delete_game(db: Connection, game: int) -> None:
    db.execute("DELETE FROM moves WHERE game = ?", [game])
    db.execute("DELETE FROM layouts WHERE game = ?", [game])
    db.execute("DELETE FROM games WHERE id = ?", [game])


def abandon_game(db: Connection, game: int, now: float) -> None:
    db.execute("UPDATE games SET state = 'abandoned', updated = ? WHERE id = ?", (now, game))


def entry(db: Connection, game: int) -> Entry | None:
    found = db.execute(f"{_ENTRIES} WHERE id = ?", [game]).fetchone()
    return Entry(*found) if found else None


def unfinished(db: Connection) -> Iterator[Entry]:
    """Newest first."""
    found = db.execute(f"{_ENTRIES} WHERE {_IS_UNFINISHED} ORDER BY updated DESC").fetchall()
    return map(Entry._make, found)


def finished(db: Connection) -> list[Entry]:
    """Oldest first."""
    found = db.execute(f"{_ENTRIES} WHERE won OR NOT {_IS_UNFINISHED} ORDER BY updated, id")
    return list(map(Entry._make, found))


def best_time(db: Connection, setup: Setup) -> float | None:
    best: float | None = db.execute(
        "SELECT min(seconds) FROM games"
        " WHERE timed AND rows = ? AND columns = ? AND mines = ? AND no_guess = ?",
        (setup.rows, setup.columns, setup.mines, setup.no_guess),
    ).fetchone()[0]
    return best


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
