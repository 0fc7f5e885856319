"""What is known of a stored game without replaying it, and of games that are imported."""

import heapq
from datetime import date
from operator import attrgetter
from typing import NamedTuple, TypeVar

from minesweeper.rules.measures import Measures
from minesweeper.rules.record import Eligibility, Origin, Outcome, Record
from minesweeper.rules.setup import Setup


class Listing(NamedTuple):
    id: int  # 0 until it is stored
    updated: float  # when it was last played, in seconds since 1970
    rows: int
    columns: int
    mines: int
    no_guess: bool
    outcome: Outcome
    bonus: bool  # it was won by the bonus, whatever followed
    counts: bool
    timed: bool
    seconds: float
    difficulty: str  # of a no-guess board; "normal" for any other
    origin: Origin
    day: str | None  # of a daily board, as YYYY-MM-DD
    assisted: bool
    played_day: str  # the local date of its first reveal; for a first try, its board's date
    imported: bool = False
    began: float | None = None  # when its first reveal was made; unknown before history 7
    forgotten: bool = False  # a daily game that was removed, and is kept only for the streak

    @property
    def size(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.mines

    @property
    def won(self) -> bool:
        return self.bonus or self.outcome is Outcome.WON

    @property
    def has_ended(self) -> bool:
        return self.bonus or not self.outcome.unfinished

    @property
    def is_final(self) -> bool:
        """A game that is given up here may have been carried off before, and finished elsewhere."""
        return self.outcome in (Outcome.WON, Outcome.LOST)

    @property
    def may_be_rebuilt(self) -> bool:
        """By a rescue, from its moves alone. Its origin and its date are then stand-ins."""
        return self.origin is Origin.REPLAY and not self.imported

    @property
    def result(self) -> str:
        return "won" if self.won else self.outcome.value

    @property
    def stamp(self) -> tuple[object, ...]:
        """It is the same in every copy of a game, until the game is played further."""
        return self.updated, self.size, self.seconds, self.outcome

    def can_clear(self, setup: Setup) -> bool:
        """Whether it is a running game on a random board of that kind, with no assist so far."""
        is_fair = self.origin is Origin.RANDOM and not (self.assisted or self.imported)
        is_alike = (self.size, self.no_guess) == (setup.size, setup.no_guess)
        is_as_hard = self.difficulty == difficulty_of(setup)
        return self.outcome is Outcome.RUNNING and is_fair and is_alike and is_as_hard


class PastGame(NamedTuple):
    """A game that has ended, with its grading. As one flat row, it is quick to read."""

    id: int
    sequence: int  # the order in which games ended
    updated: float
    played_day: str
    rows: int
    columns: int
    mines: int
    no_guess: bool
    difficulty: str
    state: str  # the value of an Outcome
    bonus: bool
    seconds: float
    origin: str  # the value of an Origin
    counts: bool
    timed: bool
    assisted: bool
    imported: bool
    graded: int  # the version of the grader that last took it, or 0
    cause: str | None
    mistakes: int | None  # None until it is graded, as are the fields below
    three_bv: int
    solved: int
    earned: int
    clicks: int
    flagged: int
    measured_seconds: float
    revealing_seconds: float

    @property
    def is_cleared(self) -> bool:
        return self.state == "won"

    @property
    def won(self) -> bool:
        return bool(self.bonus) or self.is_cleared

    @property
    def result(self) -> str:
        return "won" if self.won else self.state

    @property
    def is_unaided(self) -> bool:
        """A race is on a board that was seen, so it says as little as an assisted game."""
        return not self.assisted and self.origin != Origin.RACE.value

    @property
    def measures(self) -> Measures | None:
        return None if self.mistakes is None else Measures._make(self[-len(Measures._fields) :])

    def figure(self, measure: str) -> float | None:
        """A field or a property of Measures."""
        value: float | None = getattr(self.measures, measure, None)
        return value


Dated = TypeVar("Dated", Listing, PastGame)


def by_date(games: list[Dated]) -> list[Dated]:
    """They go in as they ended. Those played here keep that order, whatever the clock said."""
    date_of = attrgetter("updated")
    imported = sorted((game for game in games if game.imported), key=date_of)
    own = [game for game in games if not game.imported]
    return list(heapq.merge(own, imported, key=date_of)) if imported else own


class GameFile(NamedTuple):
    """A replay or an export that is to be imported."""

    record: Record
    eligibility: Eligibility  # if it turns out to be a game that was played here
    date: float  # seconds since 1970


class Imported(NamedTuple):
    """The games of an import, counted."""

    added: int = 0
    already_there: int = 0
    completed: int = 0  # those that were here, but damaged or not played as far

    @property
    def gained(self) -> int:
        return self.added + self.completed


def listing_of(record: Record, eligibility: Eligibility, updated: float) -> Listing:
    setup = record.setup
    return Listing(
        0,
        updated,
        *setup.size,
        no_guess=setup.no_guess,
        outcome=record.outcome,
        bonus=record.bonus_move is not None,
        seconds=record.seconds,
        difficulty=difficulty_of(setup),
        origin=record.origin,
        day=record.day,
        played_day=local_day(updated),
        **eligibility._asdict(),
    )


def difficulty_of(setup: Setup) -> str:
    """A difficulty that was chosen, and then not used, makes no records of its own."""
    return setup.difficulty if setup.no_guess else "normal"


def local_day(moment: float) -> str:
    """The date at these seconds since 1970, as YYYY-MM-DD."""
    try:
        return date.fromtimestamp(moment).isoformat()
    except (OverflowError, OSError, ValueError):
        return "1970-01-01"
