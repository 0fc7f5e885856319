"""Adding games that were played elsewhere to the history, each only once."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from minesweeper.rules.record import Move, Record
from minesweeper.storage.history import game_tables
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.listing import Connection, Standing, local_day

_SAME_TIME = 0.02  # seconds: one game may come in a format that keeps only hundredths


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

    def add(self, record: Record, standing: Standing, played_at: float) -> bool:
        """Return False if the game is there already. Raises Unavailable."""

        def write(db: Connection) -> bool:
            assert record.layout is not None
            # In the same transaction, so that two imports at once add a game once.
            self._known.learn_new(db)
            # A bonus win may have been played on since it was exported.
            if self._known.twin(
                db, record.layout.rows(), record.moves, record.bonus_move is not None
            ):
                return False
            game = game_tables.write_game(
                db, None, record, standing, played_at, local_day(played_at)
            )
            game_tables.write_moves(db, game, record, 0)
            db.execute("UPDATE games SET imported = 1 WHERE id = ?", [game])
            return True

        if (added := self._history.try_write(write)) is None:
            raise Unavailable(self._history.failure)
        return added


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
