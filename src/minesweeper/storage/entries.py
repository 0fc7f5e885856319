"""What the history says about a game without replaying it."""

from typing import NamedTuple

UNFINISHED = ("ready", "running")


class Standing(NamedTuple):
    state: str  # the game's own, or 'abandoned'
    won: bool  # a bonus win stays a win, however the rest of the board goes
    counts: bool  # toward the statistics
    timed: bool  # its time can be a record


class Entry(NamedTuple):
    id: int
    updated: float  # seconds since 1970
    rows: int
    columns: int
    mines: int
    no_guess: bool
    state: str
    won: bool
    counts: bool
    timed: bool
    seconds: float

    @property
    def result(self) -> str:
        return "won" if self.won else self.state
