"""The SQL that stores answers in lessons, and what has been achieved. Damage is passed over."""

from statistics import median
from typing import NamedTuple

from minesweeper.rules.record import MOST_SECONDS
from minesweeper.rules.setup import Setup
from minesweeper.storage.history.game_tables import difficulty_of
from minesweeper.storage.history.listing import Connection

_TIMES_KEPT = 20  # the usual time is the median of this many, so that it follows the player
_LATEST_KEPT = 6


class Progress(NamedTuple):
    tried: int = 0
    solved: int = 0
    usual_seconds: float | None = None  # None until one is solved
    latest: tuple[bool, ...] = ()  # whether each was solved, the newest first
    learned: bool = False

    @property
    def share_solved(self) -> float:
        return self.solved / self.tried if self.tried else 0.0


def write_attempt(db: Connection, lesson: str, solved: bool, seconds: float) -> None:
    db.execute("INSERT INTO attempts VALUES (?, ?, ?)", (lesson, solved, seconds))


def latest_answers(db: Connection, lesson: str) -> tuple[bool, ...]:
    query = "SELECT solved = 1 FROM attempts WHERE lesson = ? ORDER BY rowid DESC LIMIT ?"
    return tuple(bool(solved) for (solved,) in db.execute(query, (lesson, _LATEST_KEPT)))


def progress_by_lesson(db: Connection) -> dict[str, Progress]:
    counts = "SELECT lesson, count(*), sum(solved = 1) FROM attempts GROUP BY lesson"
    latest_times = (
        "SELECT seconds FROM attempts WHERE lesson = ? AND solved = 1"
        f" AND seconds BETWEEN 0 AND {MOST_SECONDS} ORDER BY rowid DESC LIMIT ?"
    )
    found, learned = {}, achievements(db)
    for lesson, tried, solved in db.execute(counts).fetchall():
        if isinstance(lesson, str) and lesson.isascii() and lesson.isprintable():
            times = [seconds for (seconds,) in db.execute(latest_times, (lesson, _TIMES_KEPT))]
            usual, latest = median(times) if times else None, latest_answers(db, lesson)
            found[lesson] = Progress(tried, solved or 0, usual, latest, lesson in learned)
    return found


def achievements(db: Connection) -> dict[str, int]:
    """A learned lesson has the score 1, and a kind of sprint has its best."""
    query = (
        "SELECT name, score FROM achievements"
        " WHERE typeof(name) = 'text' AND typeof(score) = 'integer' AND score BETWEEN 1 AND 1e6"
    )
    return dict(db.execute(query).fetchall())


def write_achievement(db: Connection, name: str, score: int = 1) -> None:
    """A better score stays."""
    if score > achievements(db).get(name, 0):
        db.execute("REPLACE INTO achievements VALUES (?, ?)", (name, score))


def has_cleared(db: Connection, setup: Setup) -> bool:
    """Whether such a board was dealt at random here, and cleared without an assist."""
    query = (
        "SELECT 1 FROM games WHERE state = 'won' AND origin = 'random'"
        " AND NOT (assisted OR imported) AND rows = ? AND columns = ? AND mines = ?"
        " AND no_guess = ? AND difficulty = ? LIMIT 1"
    )
    return bool(db.execute(query, (*setup.size, setup.no_guess, difficulty_of(setup))).fetchone())
