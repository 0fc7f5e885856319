"""A board as a file holds it, and its conversion to a layout or a position."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.formats.text import printable
from minesweeper.rules.grid import Grid, Square, grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import CLUES, Position
from minesweeper.rules.words import plural

TAKEN_AS_ALL = "its x are taken as all of the mines; if they are flags, give the total"


class BoardError(ValueError):
    """A board cannot be read, used or written. The message is one line, safe to print."""


def board_error(name: str, cause: str, line: int = 0, column: int = 1) -> BoardError:
    place = f", line {line}, column {column}" if line else ""
    return BoardError(printable(f"{name}{place}: {cause}"))


class Purpose(Enum):
    """What a text is wanted for, which settles what its marks can mean."""

    BOARD = auto()
    POSITION = auto()  # the total of mines is given, so any mark but a digit is a hidden square
    AS_SAVED = auto()  # a board for the classic functions, where 0 and 1 are always clues


class Board(NamedTuple):
    name: str  # for messages
    rows: list[str]  # of 'x', '-' and clues
    first_click: Square | None = None  # a game ID is played from there
    total: int | None = None  # of mines, in a position that does not say where they are
    note: str = ""  # how the file was read, where that took a judgement
    flags: frozenset[int] = frozenset()  # the player's, in a position
    view: Sequence[str] = ()  # the rows that the player saw, where a file has them beside a layout
    total_is_assumed: bool = False  # so it says, or what look like its mines may be flags

    @property
    def gives_total(self) -> bool:
        """By stating it, or by showing mines that fit its clues. Flags give none."""
        if self.total is not None or self.total_is_assumed:
            return not self.total_is_assumed
        marks = "".join(self.rows)
        if "x" not in marks or (self.flags and not self.view):
            return False
        solution = self.mines_only().solution.decode()
        return all(mark == solution[index] for index, mark in enumerate(marks) if mark in CLUES)

    @property
    def mines_look_like_flags(self) -> bool:
        """Each of them touches a clue, though other squares touch none."""
        marks, around = "".join(self.rows), grid_of(len(self.rows), len(self.rows[0])).around
        apart = {
            mark
            for index, mark in enumerate(marks)
            if mark not in CLUES and all(marks[each] not in CLUES for each in around[index])
        }
        return "x" in marks and apart == {"-"}

    @property
    def total_may_count_flags(self) -> bool:
        """Its total comes from its 'x' alone, and those may be a player's flags."""
        return self.total is None and self.mines_look_like_flags and self.gives_total

    def noting(self, note: str) -> "Board":
        return self._replace(note=f"{self.note}; {note}" if self.note else note)

    def check_has_layout(self) -> "Board":
        if self.total is not None:
            cause = "this is a position, which does not say where the mines are; 'odds' takes it"
            raise board_error(self.name, cause)
        return self

    def mines_only(self) -> Layout:
        self.check_has_layout()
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
        """Its digits are the clues; the total is `mines`, or else its own, or its 'x'."""
        marks = "".join(self.view) or self._marks()
        grid = grid_of(len(self.rows), len(self.rows[0]))
        if mines is None:
            mines = "".join(self.rows).count("x") if self.total is None else self.total
        return Position(grid, marks.replace("x", "-"), mines)

    def _marks(self) -> str:
        if self.first_click is None:
            return "".join(self.rows)
        layout = self.mines_only()
        return "".join(layout.rows(layout.opening(layout.grid.index(*self.first_click))))


def board_of(name: str, layout: Layout) -> Board:
    return Board(name, layout.rows(layout.revealed))


def board_of_position(name: str, position: Position) -> Board:
    return Board(name, position.grid.split(position.marks), total=position.mines)


def check_total(grid: Grid, mines: int) -> None:
    """Raises ValueError."""
    if mines > grid.size:
        raise ValueError(f"it has {plural(mines, 'mine')} on {plural(grid.size, 'square')}")


def flags_in(rows: Sequence[str], flag_marks: str) -> frozenset[int]:
    return frozenset(index for index, mark in enumerate("".join(rows)) if mark in flag_marks)


def note_line(board: Board) -> str:
    """The board's note as one line, safe to print."""
    size = f"{plural(len(board.rows), 'row')} of {len(board.rows[0])}"
    return printable(f"{board.name}: read as {size}: {board.note}")


def board_text(rows: list[str]) -> str:
    return "".join(f"{row}\n" for row in rows)
