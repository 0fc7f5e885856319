"""The rows of the history's tables: which make sense, and how a game and its grading go in.

Every value is bound, never spliced in.
"""

import json
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper.formats.game_json import (
    detail_fields,
    layout_fields,
    parse_layout,
    record_from_fields,
)
from minesweeper.formats.racing_json import click_fields, with_clicks
from minesweeper.rules.learning import Grading, Mistake, TimeSpent
from minesweeper.rules.listing import Listing, PastGame
from minesweeper.rules.measures import Measures
from minesweeper.rules.record import MOST_SECONDS, Origin, Outcome, Record
from minesweeper.rules.setup import DIFFICULTIES
from minesweeper.storage.files import Damaged

Parameters = Sequence[object] | Mapping[str, object]

UNFINISHED = "state IN ('ready', 'running')"
FINISHED = "state NOT IN ('ready', 'running')"
ENDED = f"(bonus OR {FINISHED}) AND NOT forgotten"
MOVES_LOST = ""  # in place of the details of a game of which only the result is left
CHOICES = ("rows", "columns", "mines", "bonus", "no_guess", "difficulty")  # of the start screen

_LISTED = ["state" if name == "outcome" else name for name in Listing._fields]
_PAST_COLUMNS = {"seconds": "games.seconds", "measured_seconds": "gradings.seconds"}
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
_ORIGINS = {origin.value: origin for origin in Origin}
_NEXT_IN_SEQUENCE = "(SELECT coalesce(max(sequence), 0) + 1 FROM games)"


def _is_a_day(column: str) -> str:
    return f"({column} > '0001' AND date({column}, '+0 days') = {column})"


# SQLite notices a broken page, but not a changed value. These say what a row must hold.
SOUND = {
    "games": (
        "typeof(rows + columns + mines + sequence + graded) = 'integer'"
        " AND rows BETWEEN 1 AND 1e6 AND columns BETWEEN 1 AND 1e6"
        " AND mines BETWEEN 0 AND rows * columns - 1 AND sequence BETWEEN -1e15 AND 1e15"
        " AND graded BETWEEN 0 AND 1e3 AND updated BETWEEN -1e15 AND 1e15"
        f" AND games.seconds BETWEEN 0 AND {MOST_SECONDS}"
        " AND coalesce(began, 0) BETWEEN -1e15 AND 1e15"
        " AND max(no_guess, bonus, counts, timed, assisted, imported, forgotten) IN (0, 1)"
        f" AND state IN {tuple(_OUTCOMES)} AND origin IN {tuple(_ORIGINS)}"
        f" AND difficulty IN {tuple(DIFFICULTIES)}"
        f" AND {_is_a_day('played_day')} AND (day IS NULL OR {_is_a_day('day')})"
    ),
    "gradings": " AND ".join(
        f"gradings.{count} BETWEEN 0 AND 1e9" for count in ("mistakes", *Measures._fields)
    ),
    "mistakes": (
        "typeof(game) = 'integer' AND typeof(move) = 'integer' AND move >= 0"
        " AND label IN ('blunder', 'needless guess', 'poor guess')"
        " AND (pattern IS NULL OR typeof(pattern) = 'text' AND pattern NOT GLOB '*[^a-z0-9 -]*')"
        " AND fatal IN (0, 1) AND odds BETWEEN 0 AND 1 AND solved IN (0, 1, 2, 3, 4, 5)"
        " AND typeof(due) IN ('integer', 'null')"
    ),
    "attempts": (
        "typeof(lesson) = 'text' AND lesson NOT GLOB '*[^ -~]*' AND instr(lesson, char(0)) = 0"
        f" AND solved IN (0, 1) AND seconds BETWEEN 0 AND {MOST_SECONDS}"
    ),
    "achievements": "typeof(name) = 'text' AND typeof(score) = 'integer' AND score < 1e6",
    "choices": "typeof(name) = 'text' AND typeof(value) = 'integer'",
}


class StoredGame(NamedTuple):
    """A game as its rows hold it. Making a record of it needs no database."""

    listing: Listing
    details: str  # JSON, as are the layout and the clicks
    layout: str | None = None
    moves: tuple[Any, ...] = ()
    clicks: str | None = None

    @property
    def has_moves(self) -> bool:
        return self.details != MOVES_LOST

    def with_id(self, game: int) -> "StoredGame":
        return self._replace(listing=self.listing._replace(id=game))

    def has_the_rows_of(self, other: "StoredGame") -> bool:
        return self._replace(listing=other.listing) == other

    def record(self) -> Record:
        """Raises Damaged if the rows are not those of the game that is listed."""
        game = self.listing
        try:
            fields = _fields(self.details) | {"moves": [*self.moves], "outcome": game.outcome.value}
            layout = None if self.layout is None else parse_layout(_fields(self.layout))
            record = with_clicks(record_from_fields(fields, layout), _fields(self.clicks or "{}"))
        except ValueError as error:
            raise Damaged(f"game {game.id}: {error}") from None
        if not self.moves or (record.setup.size, record.outcome) != (game.size, game.outcome):
            raise Damaged(f"game {game.id}: its moves do not lead to its result")
        return record

    def check(self) -> None:
        if self.has_moves:
            self.record()


def stored_form(listing: Listing, record: Record) -> StoredGame:
    layout = json.dumps(layout_fields(record.layout)) if record.layout else None
    clicks = None if record.wasted is None else json.dumps(click_fields(record))
    return StoredGame(listing, json.dumps(detail_fields(record)), layout, record.moves, clicks)


# Reading


def select(
    db: Connection, tables: str, columns: str, which: str = "1", values: Parameters = ()
) -> list[Any]:
    """The rows that `which` picks. Raises Damaged if one of them makes no sense."""
    sound = " AND ".join(SOUND[table] for table in tables.split(", "))
    rows = db.execute(f"SELECT {columns}, {sound} FROM {tables} WHERE {which}", values).fetchall()
    if not all(row[-1] for row in rows):
        raise Damaged(f"a row of {tables} makes no sense")
    return [row[:-1] for row in rows]


def count(db: Connection, table: str, which: str = "1", values: Parameters = ()) -> int:
    return int(db.execute(f"SELECT count(*) FROM {table} WHERE {which}", values).fetchone()[0])


def listings(db: Connection, which: str = "1 ORDER BY sequence", *values: object) -> list[Listing]:
    return [_listing(*row) for row in select(db, "games", ", ".join(_LISTED), which, values)]


def _listing(*row: Any) -> Listing:
    game, updated, rows, columns, mines, no_guess, state, bonus, counts, timed = row[:10]
    seconds, difficulty, origin, day, assisted, played_day, imported, began, forgotten = row[10:]
    return Listing(
        *(game, updated, rows, columns, mines, bool(no_guess), _OUTCOMES[state], bool(bonus)),
        *(bool(counts), bool(timed), seconds, difficulty, _ORIGINS[origin], day, bool(assisted)),
        *(played_day, bool(imported), began, bool(forgotten)),
    )


def listing_with_id(db: Connection, game: int | None) -> Listing | None:
    return next(iter(listings(db, "id = ?", game)), None)


def fetch_game(db: Connection, game: Listing) -> StoredGame:
    details, layout, clicks = db.execute(
        "SELECT details, layout, clicks FROM games LEFT JOIN layouts ON layouts.game = id"
        " LEFT JOIN wasted_clicks ON wasted_clicks.game = id WHERE id = ?",
        [game.id],
    ).fetchone() or (MOVES_LOST, None, None)
    return StoredGame(game, details, layout, moves_of(db, game.id), clicks)


def moves_of(db: Connection, game: int) -> tuple[Any, ...]:
    """Empty if some are missing from among them."""
    query = "SELECT seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number"
    moves = db.execute(query, [game]).fetchall()
    return tuple(moves) if len(moves) == _count_moves(db, game) else ()


def _count_moves(db: Connection, game: int) -> int:
    """As the number of the last one tells."""
    (last,) = db.execute("SELECT max(number) FROM moves WHERE game = ?", [game]).fetchone()
    return last + 1 if isinstance(last, int) else 0


def select_mistakes(db: Connection, which: str, values: Parameters) -> list[Mistake]:
    rows = select(db, "mistakes", ", ".join(Mistake._fields), which, values)
    return list(map(Mistake._make, rows))


def select_past_games(db: Connection, which: str, values: Parameters) -> list[PastGame]:
    """Raises Damaged as `select` does."""
    sound = f"{SOUND['games']} AND (game IS NULL OR {SOUND['gradings']})"
    columns = ", ".join(_PAST_COLUMNS.get(name, name) for name in PastGame._fields)
    query = f"SELECT {columns}, {sound} FROM games LEFT JOIN gradings ON game = id WHERE {which}"
    rows = db.execute(query, values).fetchall()
    if not all(row[-1] for row in rows):
        raise Damaged("a row of games or gradings makes no sense")
    return [PastGame._make(row[:-1]) for row in rows]


def time_spent(text: object) -> list[TimeSpent]:
    """Empty if it cannot be read. That is not worth a rescue: other games have theirs."""
    try:
        spent = [
            TimeSpent(kind, int(moves), float(seconds))
            for kind, moves, seconds in json.loads(str(text))
        ]
    except (ValueError, TypeError, OverflowError):
        return []
    is_sound = all(
        isinstance(each.kind, str) and each.kind.isprintable() and 0 <= each.seconds <= MOST_SECONDS
        for each in spent
    )
    return spent if is_sound else []


def _fields(text: object) -> dict[str, Any]:
    fields = json.loads(text) if isinstance(text, str) else None
    if not isinstance(fields, dict):
        raise ValueError("its details cannot be read")
    return fields


# Writing


def write_game(db: Connection, game: StoredGame, before: StoredGame | None = None) -> StoredGame:
    """Return it with its ID. Of the rows that it had `before`, only the changed are written."""
    listing = game.listing
    values = listing._asdict() | {
        "id": listing.id or None,
        "state": listing.outcome.value,
        "origin": listing.origin.value,
        "won": listing.won,
        "details": game.details,
    }
    # A game moves to the end of the sequence until it ends, and then keeps its place.
    ended = f"SELECT sequence FROM games WHERE id = :id AND state = :state AND {FINISHED}"
    columns = [*_LISTED, "won", "details"]
    number = db.execute(
        f"REPLACE INTO games (sequence, {', '.join(columns)})"
        f" VALUES (coalesce(({ended}), {_NEXT_IN_SEQUENCE}), :{', :'.join(columns)})",
        values,
    ).lastrowid
    assert number is not None
    if not before or game.layout != before.layout:
        _write_text(db, "layouts", number, game.layout)
    if not before or game.clicks != before.clicks:
        _write_text(db, "wasted_clicks", number, game.clicks)
    kept = min(_count_moves(db, number), len(game.moves)) if before else 0
    if before and before.moves[:kept] != game.moves[:kept]:
        kept = 0
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (number, kept))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        [(number, place, *move) for place, move in enumerate(game.moves[kept:], kept)],
    )
    return game.with_id(number)


def _write_text(db: Connection, table: str, game: int, text: str | None) -> None:
    db.execute(f"DELETE FROM {table} WHERE game = ?", [game])
    if text is not None:
        db.execute(f"INSERT INTO {table} VALUES (?, ?)", (game, text))


def abandon_game(db: Connection, game: int, now: float) -> None:
    change = f"state = 'abandoned', updated = ?, sequence = {_NEXT_IN_SEQUENCE}"
    db.execute(f"UPDATE games SET {change} WHERE id = ?", (now, game))


def delete_game(db: Connection, game: int) -> None:
    for table in ("layouts", "moves", "wasted_clicks", "gradings", "mistakes"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", [game])
    db.execute("DELETE FROM games WHERE id = ?", [game])


def forget_game(db: Connection, game: Listing) -> None:
    """A daily game leaves its result behind, so that the streak stays as it was."""
    delete_game(db, game.id)
    if game.day:
        write_game(db, StoredGame(game._replace(forgotten=True), MOVES_LOST))


def write_grading(db: Connection, game: Listing, grading: Grading | None, version: int) -> None:
    """None marks a game that cannot be graded; an older grading of it stays.

    The outcome and the seconds make sure that the ID still means the game that was graded: a
    backup may have been restored meanwhile.
    """
    claim = "UPDATE games SET graded = ? WHERE id = ? AND state = ? AND seconds = ? AND graded < ?"
    claimed = db.execute(claim, (version, game.id, game.outcome.value, game.seconds, version))
    if not claimed.rowcount or grading is None:
        return
    is_redone = db.execute("DELETE FROM gradings WHERE game = ?", [game.id]).rowcount
    values = (
        game.id,
        grading.cause,
        len(grading.mistakes),
        json.dumps(grading.time),
        *grading.measures,
    )
    columns = ", ".join(["game", "cause", "mistakes", "time", *Measures._fields])
    db.execute(f"INSERT INTO gradings ({columns}) VALUES ({', '.join('?' * len(values))})", values)
    for stored in select_mistakes(db, "game = ?", [game.id]):
        if stored.move not in grading.mistakes:
            db.execute("DELETE FROM mistakes WHERE key = ?", [stored.key])
    for mistake in grading.to_practise:
        named = mistake._replace(game=game.id)._asdict()
        if is_redone:  # the player's progress stays
            change = "label = :label, pattern = :pattern, fatal = :fatal, odds = :odds"
            db.execute(f"UPDATE mistakes SET {change} WHERE key = :key AND game = :game", named)
        elif mistake.fatal:  # losing in a position starts it again
            db.execute(
                "DELETE FROM mistakes WHERE key = :key AND (game < :game OR NOT fatal)", named
            )
        db.execute(f"INSERT OR IGNORE INTO mistakes VALUES (:{', :'.join(named)})", named)


def write_achievement(db: Connection, name: str, score: int) -> None:
    """A better score stays."""
    better = "SELECT 1 FROM achievements WHERE name = ? AND score >= ?"
    if score > 0 and not db.execute(better, (name, score)).fetchone():
        db.execute("REPLACE INTO achievements VALUES (?, ?)", (name, score))
