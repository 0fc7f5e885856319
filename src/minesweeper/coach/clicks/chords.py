"""What a chord on each clue would cost and save, for a player who knows the layout.

Once the clues to chord are chosen, the clicks are: the chords, a flag on every mine beside one, one
reveal for each *run* of chords and openings that uncover each other, and one reveal for each *lone*
clue that neither an opening nor a chord uncovers.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.layout import HIDDEN, MINE, ZERO, Layout

_GIVEN = 0  # the squares that a board starts with count as an opening that is already open


class Chord(NamedTuple):
    square: int
    flags: list[int]  # the mines beside it
    lone: list[int]  # those that it uncovers, itself among them
    openings: frozenset[int]  # by number: those that it opens, and that uncover it


class Chords:
    def __init__(self, layout: Layout) -> None:
        self.grid, solution = layout.grid, layout.solution
        marks = layout.blank()
        for square in layout.revealed:
            marks[square] = solution[square]
        self.openings: list[int] = []  # a 0 of each
        self._opening_of: dict[int, int] = {}  # for each 0 that is hidden at the start
        for square, clue in cancellable(enumerate(solution)):
            if clue == ZERO and marks[square] == HIDDEN:
                self.openings.append(square)
                zeros = [each for each in layout.uncover(marks, square) if solution[each] == ZERO]
                self._opening_of.update(dict.fromkeys(zeros, len(self.openings)))
        self._layout = layout
        self.lone = {square for square, mark in enumerate(marks) if mark == HIDDEN} - layout.mines

    def within(self, rows: range, columns: range) -> Iterator[Chord]:
        layout, opening_of, lone, grid = self._layout, self._opening_of, self.lone, self.grid
        solution = layout.solution
        for square in (row * grid.columns + column for row in rows for column in columns):
            if solution[square] == MINE or square in opening_of:
                continue
            around = [square + step for step in grid.steps[square]]
            openings = [opening_of[each] for each in around if each in opening_of]
            yield Chord(
                square,
                [each for each in around if solution[each] == MINE],
                [each for each in (square, *around) if each in lone],
                frozenset([_GIVEN, *openings] if square in layout.revealed else openings),
            )
