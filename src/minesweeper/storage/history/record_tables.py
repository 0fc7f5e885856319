"""The SQL behind the records and the table of past games. A damaged row is passed over."""

from typing import NamedTuple

from minesweeper.rules.measures import Measures
from minesweeper.rules.record import MOST_SECONDS
from minesweeper.rules.setup import DIFFICULTIES, Setup
from minesweeper.storage.history.game_tables import difficulty_of
from minesweeper.storage.history.listing import Connection, Score

_WON = "(bonus OR state = 'won')"
_HAS_A_RESULT = "(bonus OR state IN ('won', 'lost', 'abandoned'))"


class GameMarks(NamedTuple):
    """What grading has found of a game."""

    measures: Measures
    mistakes: int


class DayTally(NamedTuple):
    played: int
    won: int
    best_time: float | None  # of the boards that were cleared


def scores(db: Connection) -> list[Score]:
    """Of the games that count, in the order of their endings."""
    rows = db.execute(
        f"SELECT rows, columns, mines, no_guess != 0, difficulty, {_WON},"
        " bonus != 0, timed != 0, seconds, id FROM games"
        f" WHERE counts AND {_HAS_A_RESULT}"
        " AND typeof(rows + columns + mines) = 'integer' AND difficulty IN (?, ?, ?)"
        " AND rows BETWEEN 1 AND 1e6 AND columns BETWEEN 1 AND 1e6 AND seconds BETWEEN 0 AND ?"
        " AND mines BETWEEN 0 AND rows * columns - 1 ORDER BY sequence",
        (*DIFFICULTIES, MOST_SECONDS),
    )
    return list(map(Score._make, rows))


def marks_by_game(db: Connection, only_timed: bool) -> dict[int, GameMarks]:
    counts = [*Measures._fields, "mistakes"]
    which = [f"min({', '.join(counts)}) >= 0", f"max({', '.join(counts)}) <= 1e9"]
    if only_timed:
        which.append("game IN (SELECT id FROM games WHERE timed)")
    rows = db.execute(f"SELECT game, {', '.join(counts)} FROM gradings WHERE {' AND '.join(which)}")
    return {row[0]: GameMarks(Measures._make(row[1:-1]), row[-1]) for row in rows.fetchall()}


def best_time(db: Connection, setup: Setup) -> float | None:
    (best,) = db.execute(
        "SELECT min(seconds) FROM games WHERE timed AND rows = ? AND columns = ? AND mines = ?"
        " AND no_guess = ? AND difficulty = ? AND seconds >= 0",
        (*setup.size, setup.no_guess, difficulty_of(setup)),
    ).fetchone()
    return best if isinstance(best, float) else None


def day_tally(db: Connection, day: str, size: tuple[int, int, int]) -> DayTally:
    """Of the games that were played here, whether or not they count."""
    played, won, best = db.execute(
        f"SELECT count(*), total({_WON}), min(CASE WHEN state = 'won' THEN seconds END) FROM games"
        f" WHERE played_day = ? AND rows = ? AND columns = ? AND mines = ? AND NOT imported"
        f" AND {_HAS_A_RESULT}",
        (day, *size),
    ).fetchone()
    return DayTally(played, int(won), best if isinstance(best, float) else None)


def has_won(db: Connection, games: int) -> bool:
    """Whether so many games were won, imported ones too: those are no newcomer's."""
    return (
        db.execute(f"SELECT 1 FROM games WHERE {_WON} LIMIT 1 OFFSET ?", [games - 1]).fetchone()
        is not None
    )
