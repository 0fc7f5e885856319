"""A position as it is being typed in. No layout need fit it."""

from typing import NamedTuple

from minesweeper.formats.exchange.jsminesweeper import mine_file_text
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid, grid_of
from minesweeper.rules.position import Position
from minesweeper.rules.setup import level_of, usual_mines


class Draft(NamedTuple):
    grid: Grid
    marks: str  # one character a square: its clue, '-' or 'F'
    mines: int
    total_is_assumed: bool = False  # neither its text nor the player has given one

    @property
    def position(self) -> Position:
        """Flags are the player's notes, here as in a game."""
        return Position(self.grid, self.marks.replace("F", "-"), self.mines)

    @property
    def flags(self) -> frozenset[int]:
        return frozenset(index for index, mark in enumerate(self.marks) if mark == "F")

    @property
    def is_blank(self) -> bool:
        return not self.marks.strip("-")

    @property
    def text(self) -> str:
        """As a file that has the total."""
        return mine_file_text(*self)

    def with_total(self, mines: int) -> "Draft":
        return self._replace(mines=mines, total_is_assumed=False)

    def with_mark(self, index: int, mark: str) -> "Draft":
        return self._replace(marks=self.marks[:index] + mark + self.marks[index + 1 :])

    def resized(self, rows: int, columns: int) -> "Draft":
        """The top left corner stays."""
        kept = [row[:columns].ljust(columns, "-") for row in self.grid.split(self.marks)[:rows]]
        marks = "".join(kept).ljust(rows * columns, "-")
        resized = self._replace(grid=grid_of(rows, columns), marks=marks)
        return resized._replace(mines=min(self.mines, rows * columns))

    def with_usual_total(self) -> "Draft":
        """Only a level's total is more than an assumption."""
        size = self.grid.rows, self.grid.columns
        mines = usual_mines(*size)
        is_assumed = self.total_is_assumed or not level_of(*size, mines)
        return self._replace(mines=mines, total_is_assumed=is_assumed)

    def is_still_to_type(self, index: int) -> bool:
        """A game reveals every neighbour of a 0, so a hidden one was missed in copying."""
        marks = self.marks
        return marks[index] == "-" and any(marks[each] == "0" for each in self.grid.around[index])


def blank_draft(rows: int, columns: int, mines: int) -> Draft:
    return Draft(grid_of(rows, columns), "-" * (rows * columns), mines)


def draft_of(game: Game) -> Draft:
    return Draft(game.grid, game.marks.decode(), game.mines)
