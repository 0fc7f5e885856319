"""The SQL that stores gradings, mistakes and tries at lessons.

A row that was damaged on the disk is passed over, and costs only itself.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from minesweeper.rules.record import MOST_SECONDS, Outcome
from minesweeper.storage.history.listing import is_day

if TYPE_CHECKING:
    from sqlite3 import Connection

MISTAKE_LABELS = ("blunder", "needless guess", "poor guess")
CAUSES = (*MISTAKE_LABELS, "bad luck", "undecided")  # of a loss

# games.graded is 0 until a game is graded, then 1, or 2 if it could not be.
_UNGRADED = "graded = 0 AND state NOT IN ('ready', 'running')"
NEWEST_UNGRADED = f"{_UNGRADED} ORDER BY sequence DESC LIMIT ?"

_MISTAKE = "key, game, move, label, pattern, fatal, odds, solved, due"
_IS_A_MISTAKE = (
    "typeof(game) = 'integer' AND typeof(move) = 'integer' AND move >= 0"
    " AND label IN ('blunder', 'needless guess', 'poor guess')"
    " AND (pattern IS NULL OR typeof(pattern) = 'text' AND pattern NOT GLOB '*[^a-z0-9 -]*')"
    " AND fatal IN (0, 1) AND odds BETWEEN 0 AND 1 AND solved IN (0, 1, 2, 3, 4, 5)"
    " AND typeof(due) IN ('integer', 'null')"
)
_IS_A_GRADING = (
    "rows BETWEEN 1 AND 1e6 AND columns BETWEEN 1 AND 1e6 AND mines BETWEEN 0 AND 1e9"
    " AND mistakes BETWEEN 0 AND 1e9 AND three_bv BETWEEN 0 AND 1e9"
    f" AND gradings.seconds BETWEEN 0 AND {MOST_SECONDS} AND typeof(played_day) = 'text'"
)


class Mistake(NamedTuple):
    key: int  # stands for the position, so that one which is met twice is one puzzle
    game: int | None  # None if the game could not be stored
    move: int  # its index in the record's moves: the position is the one after that many
    label: str  # one of MISTAKE_LABELS
    pattern: str | None  # of the proof that was missed; None for a poor guess
    fatal: bool
    odds: float
    solved: int = 0  # this and `due` are its stage in the schedule
    due: int | None = 0


class Grading(NamedTuple):
    """What is kept of the review of a game."""

    cause: str | None  # one of CAUSES, if the game was lost
    mistakes: int
    three_bv: int  # as much of it as was solved
    seconds: float  # from the first reveal to the last
    to_practise: tuple[Mistake, ...]


class GradedGame(NamedTuple):
    id: int
    rows: int
    columns: int
    mines: int
    played_day: str
    assisted: bool
    cause: str | None
    mistakes: int
    three_bv: int
    seconds: float


# Gradings


def write_grading(
    db: Connection, game: int, outcome: Outcome, seconds: float, grading: Grading | None
) -> None:
    """None marks a game that cannot be graded.

    The outcome and the seconds make sure that the ID still means the game that was graded: a
    damaged history may have been replaced meanwhile.
    """
    if not db.execute(
        "UPDATE games SET graded = ? WHERE id = ? AND state = ? AND seconds = ? AND graded = 0",
        (1 if grading else 2, game, outcome.value, seconds),
    ).rowcount:
        return
    if grading is None:
        return
    db.execute(
        "REPLACE INTO gradings VALUES (?, ?, ?, ?, ?)",
        (game, grading.cause, grading.mistakes, grading.three_bv, grading.seconds),
    )
    for mistake in grading.to_practise:
        if mistake.fatal:  # losing in a position starts it again
            again = "DELETE FROM mistakes WHERE key = ? AND (game < ? OR NOT fatal)"
            db.execute(again, (mistake.key, game))
        db.execute(
            f"INSERT OR IGNORE INTO mistakes ({_MISTAKE}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            mistake._replace(game=game),
        )


def give_up_grading(db: Connection, games: list[int]) -> None:
    db.executemany("UPDATE games SET graded = 2 WHERE id = ?", [[game] for game in games])


def count_ungraded(db: Connection) -> int:
    count: int = db.execute(f"SELECT count(*) FROM games WHERE {_UNGRADED}").fetchone()[0]
    return count


def graded_games(db: Connection) -> list[GradedGame]:
    """By date, so that old replays which were imported today come before today's games."""
    rows = db.execute(
        "SELECT id, rows, columns, mines, played_day, assisted, cause, mistakes, three_bv,"
        " gradings.seconds FROM games JOIN gradings ON game = id"
        f" WHERE {_IS_A_GRADING} ORDER BY played_day, sequence"
    ).fetchall()
    return [game for game in map(GradedGame._make, rows) if is_day(game.played_day)]


# Mistakes


def count_due(db: Connection, today: int) -> int:
    count: int = db.execute("SELECT count(*) FROM mistakes WHERE due <= ?", [today]).fetchone()[0]
    return count


def due_mistakes(db: Connection, today: int, most: int) -> list[Mistake]:
    """Those that are first by `place_in_the_queue`, in no order."""
    order = "solved = 0, due, game DESC, fatal DESC, move"
    first = f"SELECT key FROM mistakes WHERE due <= ? ORDER BY {order} LIMIT ?"
    return _mistakes(db, f"key IN ({first})", today, most)


def place_in_the_queue(mistake: Mistake) -> tuple[float, ...]:
    newness = float("inf") if mistake.game is None else mistake.game
    return mistake.solved == 0, mistake.due or 0, -newness, not mistake.fatal, mistake.move


def mistake_with_key(db: Connection, key: int) -> Mistake | None:
    return next(iter(_mistakes(db, "key = ?", key)), None)


def mistakes_of(db: Connection, games: list[int]) -> list[Mistake]:
    return [mistake for game in games for mistake in _mistakes(db, "game = ?", game)]


def write_stage(db: Connection, mistake: Mistake) -> None:
    change = "UPDATE mistakes SET solved = ?, due = ? WHERE key = ?"
    db.execute(change, (mistake.solved, mistake.due, mistake.key))


def retire_damaged_mistakes(db: Connection) -> None:
    db.execute(f"UPDATE mistakes SET due = NULL WHERE ({_IS_A_MISTAKE}) IS NOT 1")


def _mistakes(db: Connection, which: str, *values: int) -> list[Mistake]:
    query = f"SELECT {_MISTAKE} FROM mistakes WHERE {which} AND {_IS_A_MISTAKE}"
    return [_mistake(row) for row in db.execute(query, values).fetchall()]


def _mistake(row: tuple[Any, ...]) -> Mistake:
    key, game, move, label, pattern, fatal, odds, solved, due = row
    return Mistake(key, game, move, label, pattern, bool(fatal), odds, solved, due)


# Lessons


class Tries(NamedTuple):
    tried: int
    solved: int
    times: list[float]  # of the latest that were solved, oldest first


def write_attempt(db: Connection, lesson: str, solved: bool, seconds: float) -> None:
    db.execute("INSERT INTO attempts VALUES (?, ?, ?)", (lesson, solved, seconds))


def tries_by_lesson(db: Connection, most_times: int) -> dict[str, Tries]:
    counts = "SELECT lesson, count(*), sum(solved = 1) FROM attempts GROUP BY lesson"
    latest = (
        "SELECT seconds FROM attempts WHERE lesson = ? AND solved = 1"
        f" AND seconds BETWEEN 0 AND {MOST_SECONDS} ORDER BY rowid DESC LIMIT ?"
    )
    found = {}
    for lesson, tried, solved in db.execute(counts).fetchall():
        if isinstance(lesson, str) and lesson.isascii() and lesson.isprintable():
            times = [seconds for (seconds,) in db.execute(latest, (lesson, most_times))]
            found[lesson] = Tries(tried, solved or 0, times[::-1])
    return found
