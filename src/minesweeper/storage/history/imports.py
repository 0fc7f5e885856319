"""Adding games that were played elsewhere to the history, each only once."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from minesweeper.rules.record import Record
from minesweeper.storage.history import game_tables
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.listing import Standing, local_day
from minesweeper.storage.history.store import Connection

_SAME_TIME = 0.02  # seconds: one game may come in a format that keeps only hundredths


class _Known(NamedTuple):
    """Enough of a stored game to rule out most others on the same layout."""

    id: int
    last_time: float


class Importer:
    def __init__(self, history: History) -> None:
        self._history = history
        self._by_layout: dict[int, list[_Known]] = defaultdict(list)
        self._last_known = 0

    def add(self, record: Record, standing: Standing, played_at: float) -> bool:
        """Return False if the game is there already. Raises Unavailable."""

        def write(db: Connection) -> bool:
            # In the same transaction, so that two imports at once add a game once.
            self._learn_new_games(db)
            if self._is_there(db, record):
                return False
            game = game_tables.write_game(
                db, None, record, standing, played_at, local_day(played_at)
            )
            game_tables.write_moves(db, game, record, 0)
            db.execute("UPDATE games SET imported = 1 WHERE id = ?", [game])
            return True

        added = self._history.try_write(write)
        if added is None:
            raise Unavailable(self._history.failure)
        return added

    def _learn_new_games(self, db: Connection) -> None:
        for game, layout, last_time in db.execute(
            "SELECT game, layout, (SELECT seconds FROM moves WHERE moves.game = layouts.game"
            " ORDER BY number DESC LIMIT 1) FROM layouts WHERE game > ? ORDER BY game",
            [self._last_known],
        ).fetchall():
            self._last_known = game
            with suppress(ValueError, TypeError, KeyError):  # a damaged game is no duplicate
                rows = tuple(json.loads(layout)["rows"])
                self._by_layout[hash(rows)].append(_Known(game, float(last_time)))

    def _is_there(self, db: Connection, record: Record) -> bool:
        assert record.layout is not None
        # A bonus win may have been played on since it was exported.
        may_be_longer = record.bonus_move is not None
        return any(
            _has_the_moves(db, known.id, record, may_be_longer)
            for known in self._by_layout.get(hash(tuple(record.layout.rows())), [])
            if may_be_longer or abs(known.last_time - record.moves[-1].seconds) <= _SAME_TIME
        )


def _has_the_moves(db: Connection, game: int, record: Record, may_be_longer: bool) -> bool:
    query = "SELECT seconds, kind, row, col FROM moves WHERE game = ? ORDER BY number"
    stored = db.execute(query, [game]).fetchall()
    if len(stored) < len(record.moves) or (len(stored) > len(record.moves) and not may_be_longer):
        return False
    return all(
        (kind, row, column) == (move.kind, move.row, move.column)
        and isinstance(seconds, float)
        and abs(seconds - move.seconds) <= _SAME_TIME
        for (seconds, kind, row, column), move in zip(stored, record.moves)
    )
