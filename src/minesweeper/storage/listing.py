"""What the history says about a game without replaying it."""

from typing import NamedTuple

from minesweeper.rules.record import Outcome


class Standing(NamedTuple):
    counts: bool  # toward the statistics
    timed: bool  # its time can be a record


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
    def result(self) -> str:
        return "won" if self.won else self.outcome.value
