"""A position as it is being typed in. No layout need fit it."""

from typing import NamedTuple

from minesweeper.formats.exchange.jsminesweeper import mine_file_text
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid, grid_of
from minesweeper.rules.position import Position


class Draft(NamedTuple):
    grid: Grid
    marks: str  # one character a square: its clue, '-' or 'F'
    mines: int

    @property
    def position(self) -> Position:
        """Flags are the player's notes, here as in a game."""
        return Position(self.grid, self.marks.replace("F", "-"), self.mines)

    @property
    def flags(self) -> frozenset[int]:
        return frozenset(index for index, mark in enumerate(self.marks) if mark == "F")

    @property
    def text(self) -> str:
        """As a file that has the total."""
        return mine_file_text(*self)

    def with_mark(self, index: int, mark: str) -> "Draft":
        return self._replace(marks=self.marks[:index] + mark + self.marks[index + 1 :])

    def resized(self, rows: int, columns: int) -> "Draft":
        """The top left corner stays."""
        kept = [row[:columns].ljust(columns, "-") for row in self.grid.split(self.marks)[:rows]]
        marks = "".join(kept).ljust(rows * columns, "-")
        return Draft(grid_of(rows, columns), marks, min(self.mines, rows * columns))

    def is_still_to_type(self, index: int) -> bool:
        """A game reveals every neighbour of a 0, so a hidden one was missed in copying."""
        marks = self.marks
        return marks[index] == "-" and any(marks[each] == "0" for each in self.grid.around[index])


def blank_draft(rows: int, columns: int, mines: int) -> Draft:
    return Draft(grid_of(rows, columns), "-" * (rows * columns), mines)


def draft_of(game: Game) -> Draft:
    return Draft(game.grid, game.marks.decode(), game.mines)
