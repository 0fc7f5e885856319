"""Adding games that were played elsewhere to the history, each only once."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.record import Move, Record
from minesweeper.storage.history import game_tables
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.listing import Connection, Standing, local_day

_SAME_TIME = 0.02  # seconds: one game may come in a format that keeps only hundredths


class Imported(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    CORRECTED = auto()  # it was there, and has gained its date or its clicks


class _Known(NamedTuple):
    """Enough of a stored game to rule out most others on the same layout."""

    id: int
    last_time: float


class KnownGames:
    """Finds the stored game that has the same mines, moves and times as another."""

    def __init__(self) -> None:
        self._by_layout: dict[int, list[_Known]] = defaultdict(list)
        self._last_known = 0

    def learn_new(self, db: Connection) -> None:
        for game, layout, last_time in db.execute(
            "SELECT game, layout, (SELECT seconds FROM moves WHERE moves.game = layouts.game"
            " ORDER BY number DESC LIMIT 1) FROM layouts WHERE game > ? ORDER BY game",
            [self._last_known],
        ).fetchall():
            self._last_known = game
            with suppress(ValueError, TypeError, KeyError):  # a damaged game is no duplicate
                rows = tuple(json.loads(layout)["rows"])
                self._by_layout[hash(rows)].append(_Known(game, float(last_time)))

    def twin(
        self, db: Connection, rows: list[str], moves: Sequence[Move], went_on: bool
    ) -> int | None:
        """With `went_on`, the stored game may have been played further since."""
        for known in self._by_layout.get(hash(tuple(rows)), []):
            may_match = went_on or abs(known.last_time - moves[-1].seconds) <= _SAME_TIME
            if may_match and _has_the_moves(db, known.id, moves, went_on):
                return known.id
        return None


class Importer:
    def __init__(self, history: History) -> None:
        self._history = history
        self._known = KnownGames()

    def add(self, record: Record, standing: Standing, file_date: float) -> Imported:
        """Its own date goes before its file's, unless it is still to come. Raises Unavailable."""
        has_a_date = record.played_at is not None and record.played_at <= self._history.now()
        played_at = record.played_at if has_a_date and record.played_at else file_date

        def write(db: Connection) -> Imported:
            assert record.layout is not None
            # In the same transaction, so that two imports at once add a game once.
            self._known.learn_new(db)
            # A bonus win may have been played on since it was exported.
            went_on = record.bonus_move is not None
            if twin := self._known.twin(db, record.layout.rows(), record.moves, went_on):
                corrected = _correct(db, twin, record, played_at if has_a_date else None)
                return Imported.CORRECTED if corrected else Imported.ALREADY_THERE
            game = game_tables.write_game(
                db, None, record, standing, played_at, local_day(played_at)
            )
            game_tables.write_moves(db, game, record, 0)
            game_tables.write_clicks(db, game, record)
            db.execute("UPDATE games SET imported = 1 WHERE id = ?", [game])
            return Imported.ADDED

        if (result := self._history.try_write(write)) is None:
            raise Unavailable(self._history.failure)
        return result


def _correct(db: Connection, game: int, record: Record, played_at: float | None) -> bool:
    """An earlier import may lack the replay's own date, or its clicks. Return whether it did."""
    redated = False
    if played_at is not None:
        change = "UPDATE games SET updated = ?, played_day = ?"
        which = "id = ? AND imported AND updated != ?"
        values = played_at, local_day(played_at), game, played_at
        redated = db.execute(f"{change} WHERE {which}", values).rowcount > 0
    has_clicks = db.execute("SELECT 1 FROM wasted_clicks WHERE game = ?", [game]).fetchone()
    is_as_long = len(game_tables.moves_of(db, game)) == len(record.moves)
    if has_clicks or record.wasted is None or not is_as_long:
        return redated
    game_tables.write_clicks(db, game, record)
    db.execute("UPDATE games SET graded = min(graded, 1) WHERE id = ?", [game])  # to be done again
    return True


def _has_the_moves(db: Connection, game: int, moves: Sequence[Move], may_be_longer: bool) -> bool:
    stored = game_tables.moves_of(db, game)
    if len(stored) < len(moves) or (len(stored) > len(moves) and not may_be_longer):
        return False
    return all(
        (kind, row, column) == (move.kind, move.row, move.column)
        and isinstance(seconds, float)
        and abs(seconds - move.seconds) <= _SAME_TIME
        for (seconds, kind, row, column), move in zip(stored, moves)
    )
