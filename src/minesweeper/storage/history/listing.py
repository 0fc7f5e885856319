"""What the history says about a game without replaying it."""

from datetime import date
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.rules.record import Origin, Outcome
from minesweeper.rules.setup import Setup

if TYPE_CHECKING:
    from sqlite3 import Connection as Connection
else:
    Connection = object  # for annotations: sqlite3 is imported late, since it can be missing


class Standing(NamedTuple):
    counts: bool  # toward the statistics
    timed: bool  # its time can be a record
    assisted: bool = False


class Listing(NamedTuple):
    id: int
    sequence: int  # its place in the order of play, which no wall clock can upset
    updated: float  # seconds since 1970, for showing only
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
    played_day: str  # the local date of its first reveal, as YYYY-MM-DD
    imported: bool

    @property
    def size(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.mines

    @property
    def won(self) -> bool:
        return self.bonus or self.outcome is Outcome.WON

    @property
    def has_ended(self) -> bool:
        return self.bonus or not self.outcome.unfinished

    def can_clear(self, setup: Setup) -> bool:
        """Whether it is a running game on a random board of that kind, with no assist so far."""
        is_fair = self.origin is Origin.RANDOM and not (self.assisted or self.imported)
        is_alike = (self.size, self.no_guess) == (setup.size, setup.no_guess)
        is_as_hard = not setup.no_guess or self.difficulty == setup.difficulty
        return self.outcome is Outcome.RUNNING and is_fair and is_alike and is_as_hard

    @property
    def result(self) -> str:
        return "won" if self.won else self.outcome.value


class Score(NamedTuple):
    """What the records need of a game that counts. It is far quicker to read than a listing."""

    rows: int
    columns: int
    mines: int
    no_guess: bool
    difficulty: str
    won: bool
    bonus: bool
    timed: bool
    seconds: float
    id: int


def local_day(moment: float) -> str:
    """The date at these seconds since 1970, as YYYY-MM-DD."""
    try:
        return date.fromtimestamp(moment).isoformat()
    except (OverflowError, OSError, ValueError):
        return "1970-01-01"


@cache
def is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except (TypeError, ValueError):
        return False
