"""The SQL that stores gradings and mistakes.

A row that was damaged on the disk is passed over, and costs only itself.
"""

from typing import NamedTuple

from minesweeper.rules.measures import Measures
from minesweeper.rules.record import Record
from minesweeper.storage.history.listing import Connection, Listing, is_day

MISTAKE_LABELS = ("blunder", "needless guess", "poor guess")
CAUSES = (*MISTAKE_LABELS, "bad luck", "undecided")  # of a loss

# games.graded is the version of the grader that last took the game, and 0 until one has.
_TO_GRADE = "graded < ? AND state NOT IN ('ready', 'running')"
NEXT_TO_GRADE = f"{_TO_GRADE} ORDER BY graded, sequence DESC LIMIT ?"

_MEASURES = [f"gradings.{name}" for name in Measures._fields]  # each has a column
_IS_A_MISTAKE = (
    "typeof(game) = 'integer' AND typeof(move) = 'integer' AND move >= 0"
    " AND label IN ('blunder', 'needless guess', 'poor guess')"
    " AND (pattern IS NULL OR typeof(pattern) = 'text' AND pattern NOT GLOB '*[^a-z0-9 -]*')"
    " AND fatal IN (0, 1) AND odds BETWEEN 0 AND 1 AND solved IN (0, 1, 2, 3, 4, 5)"
    " AND typeof(due) IN ('integer', 'null')"
)
# A day that is further off than any rest was set by a wrong clock. One that failed has no rest.
_IS_DUE = "(due <= :today OR due > :today AND (solved = 0 OR due > :today + :longest_rest))"
_IS_A_GRADING = " AND ".join(
    ["rows BETWEEN 1 AND 1e6 AND columns BETWEEN 1 AND 1e6 AND typeof(played_day) = 'text'"]
    + [f"{count} BETWEEN 0 AND 1e9" for count in ("mines", "mistakes", *_MEASURES)]
)


class Mistake(NamedTuple):
    key: int  # stands for the position, so that one which is met twice is one puzzle
    game: int  # 0 until it is stored
    move: int  # its index in the record's moves: the position is the one after that many
    label: str  # one of MISTAKE_LABELS
    pattern: str | None  # of the proof that was missed; None for a poor guess
    fatal: bool
    odds: float
    solved: int = 0  # this and `due` are its stage in the schedule
    due: int | None = 0


class Calendar(NamedTuple):
    today: int  # a date's ordinal
    longest_rest: int  # days


class Grading(NamedTuple):
    """What is kept of the review of a game."""

    cause: str | None  # one of CAUSES, if the game was lost
    mistakes: list[int]  # their indexes in the record's moves
    measures: Measures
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
    measures: Measures


# Gradings


def write_grading(
    db: Connection, game: int, graded: Listing | Record, grading: Grading | None, version: int
) -> None:
    """None marks a game that cannot be graded; an older grading of it stays.

    The outcome and the seconds make sure that the ID still means the game that was graded: a
    damaged history may have been replaced meanwhile.
    """
    claim = "UPDATE games SET graded = ? WHERE id = ? AND state = ? AND seconds = ? AND graded < ?"
    claimed = db.execute(claim, (version, game, graded.outcome.value, graded.seconds, version))
    if not claimed.rowcount or grading is None:
        return
    is_redone = db.execute("DELETE FROM gradings WHERE game = ?", [game]).rowcount
    values = game, grading.cause, len(grading.mistakes), *grading.measures
    columns = ", ".join(["game", "cause", "mistakes", *Measures._fields])
    db.execute(f"INSERT INTO gradings ({columns}) VALUES ({', '.join('?' * len(values))})", values)
    for stored in mistakes_of(db, [game]):
        if stored.move not in grading.mistakes:
            db.execute("DELETE FROM mistakes WHERE key = ?", [stored.key])
    for mistake in grading.to_practise:
        named = mistake._replace(game=game)._asdict()
        if is_redone:  # the player's progress stays
            change = "label = :label, pattern = :pattern, fatal = :fatal, odds = :odds"
            db.execute(f"UPDATE mistakes SET {change} WHERE key = :key AND game = :game", named)
        elif mistake.fatal:  # losing in a position starts it again
            db.execute(
                "DELETE FROM mistakes WHERE key = :key AND (game < :game OR NOT fatal)", named
            )
        db.execute(f"INSERT OR IGNORE INTO mistakes VALUES (:{', :'.join(named)})", named)


def give_up_grading(db: Connection, games: list[int], version: int) -> None:
    db.executemany("UPDATE games SET graded = ? WHERE id = ?", [(version, game) for game in games])


def count_to_grade(db: Connection, version: int) -> tuple[int, int]:
    """The games that no grader has taken, and those that an older one has."""
    query = f"SELECT total(graded = 0), total(graded != 0) FROM games WHERE {_TO_GRADE}"
    never, older = db.execute(query, [version]).fetchone()
    return int(never), int(older)


def count_ungradable(db: Connection) -> int:
    query = "SELECT count(*) FROM games WHERE graded AND id NOT IN (SELECT game FROM gradings)"
    count: int = db.execute(query).fetchone()[0]
    return count


def graded_games(db: Connection) -> list[GradedGame]:
    """By date, so that old replays which were imported today come before today's games."""
    # A race is on a board that was seen, so for the trends it is as an assisted game.
    listed = [
        name.replace("assisted", "assisted OR origin = 'race'") for name in GradedGame._fields[:-1]
    ]
    rows = db.execute(
        f"SELECT {', '.join([*listed, *_MEASURES])} FROM games JOIN gradings ON game = id"
        f" WHERE {_IS_A_GRADING} ORDER BY played_day, imported * updated, sequence"
    ).fetchall()
    end = len(listed)
    games = [GradedGame._make((*row[:end], Measures._make(row[end:]))) for row in rows]
    return [game for game in games if is_day(game.played_day)]


# Mistakes


def count_due(db: Connection, calendar: Calendar) -> int:
    """Damaged ones count until they are retired, since to check them all is slow."""
    query = f"SELECT count(*) FROM mistakes WHERE {_IS_DUE}"
    count: int = db.execute(query, calendar._asdict()).fetchone()[0]
    return count


def due_mistakes(db: Connection, calendar: Calendar, most: int) -> list[Mistake]:
    """Those that come back, then new ones from the newest game, then failed ones."""
    order = "solved = 0, due, game DESC, fatal DESC, move"
    return _mistakes(db, f"{_IS_DUE} ORDER BY {order} LIMIT :most", most=most, **calendar._asdict())


def due_mistake(db: Connection, calendar: Calendar, key: int) -> Mistake | None:
    return next(
        iter(_mistakes(db, f"key = :key AND {_IS_DUE}", key=key, **calendar._asdict())), None
    )


def mistakes_of(db: Connection, games: list[int]) -> list[Mistake]:
    return [mistake for game in games for mistake in _mistakes(db, "game = :game", game=game)]


def write_stage(db: Connection, key: int, solved: int, due: int | None) -> None:
    db.execute("UPDATE mistakes SET solved = ?, due = ? WHERE key = ?", (solved, due, key))


def retire_damaged_mistakes(db: Connection) -> None:
    db.execute(f"UPDATE mistakes SET due = NULL WHERE ({_IS_A_MISTAKE}) IS NOT 1")


def _mistakes(db: Connection, which: str, **values: int) -> list[Mistake]:
    query = f"SELECT {', '.join(Mistake._fields)} FROM mistakes WHERE {_IS_A_MISTAKE} AND {which}"
    return list(map(Mistake._make, db.execute(query, values).fetchall()))
