"""Every measure of a board and of a game."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.rules.layout import HIDDEN, MINE, ZERO, Layout
from minesweeper.rules.record import Record


class Measures(NamedTuple):
    """What is counted in a game. The counts add up over games, and the rates follow from them."""

    three_bv: int  # the fewest reveals that clear the board
    solved: int  # of the 3BV
    earned: int  # of that, what a board file did not give away
    moves: int
    seconds: float  # from the first reveal to the ending, or to where the game stopped
    revealing_seconds: float  # to the last reveal, so that a game left lying is not a slow one

    @property
    def three_bv_per_second(self) -> float | None:
        return self.earned / self.revealing_seconds if self.revealing_seconds else None

    @property
    def efficiency(self) -> float | None:
        return self.earned / self.moves if self.moves else None


def measure(record: Record, game: Game) -> Measures:
    """`game` is the record's, with all its moves made."""
    layout = record.layout
    assert layout is not None, "only a dealt game can be measured"
    total = three_bv(layout)
    solved = total if game.cleared else three_bv(layout, game.revealed())
    given = three_bv(layout, layout.revealed) if layout.revealed else 0
    # A file from another program may start its clock early, or have moves after the ending.
    times = [record.moves[number].seconds for number in game.revealing_moves()] or [0.0]
    revealing = round(times[-1] - times[0], 6)
    seconds = revealing if game.over else round(record.seconds - times[0], 6)
    return Measures(total, solved, solved - given, len(record.moves), seconds, revealing)


def total_of(games: Sequence[Measures]) -> Measures:
    """Of the games that took any time: one that ended at its first reveal has no rates."""
    timed = [game for game in games if game.revealing_seconds >= 0.001]
    return Measures._make(sum(game[place] for game in timed) for place in range(len(games[0])))


def three_bv(layout: Layout, revealed: Set[int] | None = None) -> int:
    """Openings plus the clues that touch no 0; given the revealed squares, only those solved."""
    solution, marks = layout.solution, layout.blank()
    total = 0
    for index, clue in enumerate(solution):
        if clue == ZERO and marks[index] == HIDDEN:
            zeros = (square for square in layout.uncover(marks, index) if solution[square] == ZERO)
            total += revealed is None or all(square in revealed for square in zeros)
    return total + sum(
        revealed is None or index in revealed
        for index, mark in enumerate(marks)
        if mark == HIDDEN and solution[index] != MINE
    )
