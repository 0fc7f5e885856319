"""What is kept of a player's learning: gradings, mistakes to practise, and lessons."""

from typing import NamedTuple

from minesweeper.rules.measures import Measures

MISTAKE_LABELS = ("blunder", "needless guess", "poor guess")
CAUSES = (*MISTAKE_LABELS, "bad luck", "undecided")  # of a loss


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


class TimeSpent(NamedTuple):
    """On one kind of move: a pattern, flags, guesses or travel."""

    kind: str
    moves: float  # whole, unless it is a mean over games
    seconds: float

    @property
    def each(self) -> float:
        return self.seconds / self.moves if self.moves else 0.0


class Grading(NamedTuple):
    """What is kept of the review of a game."""

    cause: str | None  # one of CAUSES, if the game was lost
    mistakes: list[int]  # their indexes in the record's moves
    measures: Measures
    to_practise: tuple[Mistake, ...]
    time: list[TimeSpent]


class Answer(NamedTuple):
    lesson: str
    solved: bool
    seconds: float


class Progress(NamedTuple):
    """How a lesson has gone."""

    tried: int = 0
    solved: int = 0
    usual_seconds: float | None = None  # None until one is solved
    latest: tuple[bool, ...] = ()  # whether each was solved, the newest first
    learned: bool = False

    @property
    def share_solved(self) -> float:
        return self.solved / self.tried if self.tried else 0.0
