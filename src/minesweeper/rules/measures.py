"""Every measure of a board and of a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from minesweeper.rules.game import MOVE_KINDS, Game
from minesweeper.rules.layout import HIDDEN, ZERO, Layout
from minesweeper.rules.record import Record


class Measures(NamedTuple):
    """What is counted in a game. The counts add up over games, and the rates follow from them."""

    three_bv: int  # the fewest reveals that clear the board
    solved: int  # of the 3BV
    earned: int  # of that, what a board file did not give away
    clicks: int  # wasted ones included; 0 in a game from before they were kept
    flagged: int  # the moves that set or took off a flag
    seconds: float  # from the first reveal to the ending, or to where the game stopped
    revealing_seconds: float  # to the last reveal, so that a game left lying is not a slow one

    @property
    def three_bv_per_second(self) -> float | None:
        return self.earned / self.revealing_seconds if self.revealing_seconds else None

    @property
    def counted_clicks(self) -> int | None:
        return self.clicks or None

    @property
    def efficiency(self) -> float | None:
        return self.earned / self.clicks if self.clicks else None

    @property
    def heading_for(self) -> float | None:
        """The time that the whole board would have taken at this pace."""
        if self.solved == self.three_bv or not self.three_bv_per_second:
            return None
        return (self.three_bv - self.solved + self.earned) / self.three_bv_per_second


def measure(record: Record, game: Game) -> Measures:
    """`game` is the record's, with all its moves made."""
    layout = record.layout
    assert layout is not None, "only a dealt game can be measured"
    board = ThreeBV(layout)
    given = board.reveal(layout.revealed)
    solved = (
        board.total if game.cleared else given + board.reveal(game.revealed() - layout.revealed)
    )
    clicks = sum((count_clicks(record, game) or {}).values())
    flagged = sum(move.kind == "flag" for move in record.moves)
    # A file from another program may start its clock early, or have moves after the ending.
    times = [record.moves[number].seconds for number in game.revealing_moves()] or [0.0]
    revealing = round(times[-1] - times[0], 6)
    seconds = revealing if game.over else round(record.seconds - times[0], 6)
    return Measures(board.total, solved, solved - given, clicks, flagged, seconds, revealing)


def count_clicks(record: Record, game: Game) -> dict[str, int] | None:
    """By kind of move. None for a game from before wasted clicks were kept."""
    if record.wasted is None:
        return None
    counts = dict.fromkeys(MOVE_KINDS, 0)
    for number, move in enumerate(record.moves):
        counts[move.kind] += 0 if number in record.unclicked else game.clicks_of_move(number)
    for click in record.wasted:
        counts[click.kind] += 1
    return counts


def total_of(games: Sequence[Measures]) -> Measures:
    """Of the games that took any time: one that ended at its first reveal has no rates."""
    timed = [game for game in games if game.revealing_seconds >= 0.001]
    return Measures._make(sum(game[place] for game in timed) for place in range(len(games[0])))


class ThreeBV:
    """A board's openings and its clues that touch no 0, and how many of them are solved so far."""

    def __init__(self, layout: Layout) -> None:
        solution, marks = layout.solution, layout.blank()
        self._openings = [
            layout.uncover(marks, index)
            for index, clue in enumerate(solution)
            if clue == ZERO and marks[index] == HIDDEN
        ]
        self._solution = solution
        self._zeros_left: Counter[int] = Counter()
        self._lone = {index for index, mark in enumerate(marks) if mark == HIDDEN} - layout.mines
        self.total = len(self._openings) + len(self._lone)

    @cached_property
    def _opening_of(self) -> dict[int, int]:
        """By each of its zeros. Only when it is needed: on the largest board it is slow."""
        numbered = enumerate(self._openings)
        found = {
            each: number
            for number, squares in numbered
            for each in squares
            if self._solution[each] == ZERO
        }
        self._zeros_left.update(found.values())
        return found

    def reveal(self, squares: Iterable[int]) -> int:
        """Take note of squares that have just been revealed, and return how much that solves."""
        solved = 0
        for square in squares:
            if (opening := self._opening_of.get(square)) is None:
                solved += square in self._lone
            else:
                self._zeros_left[opening] -= 1
                solved += not self._zeros_left[opening]
        return solved


def three_bv(layout: Layout) -> int:
    return ThreeBV(layout).total
