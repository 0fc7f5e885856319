"""A board as a file holds it, and its conversion to a layout or a position."""

from typing import NamedTuple

from minesweeper.formats.text import printable
from minesweeper.rules.grid import Square, grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import CLUES, Position
from minesweeper.rules.words import plural


class BoardError(ValueError):
    """A board cannot be read, used or written. The message is one line, safe to print."""


def board_error(name: str, cause: str, line: int = 0, column: int = 1) -> BoardError:
    place = f", line {line}, column {column}" if line else ""
    return BoardError(printable(f"{name}{place}: {cause}"))


class Board(NamedTuple):
    name: str  # for messages
    rows: list[str]  # of 'x', '-' and clues
    first_click: Square | None = None  # a game ID is played from there

    def mines_only(self) -> Layout:
        mines = [index for index, mark in enumerate("".join(self.rows)) if mark == "x"]
        return Layout(grid_of(len(self.rows), len(self.rows[0])), mines)

    def layout(self) -> Layout:
        """The layout to play, with its clues revealed. Raises BoardError if one is wrong."""
        bare = self.mines_only()
        grid = bare.grid
        if len(bare.mines) == grid.size:
            raise board_error(self.name, "every square is a mine, so there is nothing to reveal")
        clues = {index: mark for index, mark in enumerate(self._marks()) if mark in CLUES}
        for index, clue in clues.items():
            if clue != (truth := chr(bare.solution[index])):
                cause = f"the {clue} at {grid.name(index)} touches {plural(int(truth), 'mine')}"
                raise board_error(self.name, cause)
        return Layout(grid, bare.mines, revealed=clues)

    def position(self, mines: int | None = None) -> Position:
        """Its digits are the clues; the total is `mines`, or else its number of 'x'."""
        marks = self._marks()
        grid = grid_of(len(self.rows), len(self.rows[0]))
        return Position(grid, marks.replace("x", "-"), marks.count("x") if mines is None else mines)

    def _marks(self) -> str:
        if self.first_click is None:
            return "".join(self.rows)
        layout = self.mines_only()
        return "".join(layout.rows(layout.opening(layout.grid.index(*self.first_click))))


def board_text(rows: list[str]) -> str:
    return "".join(f"{row}\n" for row in rows)
