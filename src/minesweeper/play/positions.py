"""A position as it is being typed in, and reading one from a file, a paste or the last ten."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.formats.board import TAKEN_AS_ALL, Board, BoardError, Purpose, board_error
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.jsminesweeper import mine_file_text
from minesweeper.formats.game_files import MAX_BYTES
from minesweeper.formats.text import capital, whole_number
from minesweeper.play.race import evenly_started
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid, grid_of
from minesweeper.rules.position import Position
from minesweeper.rules.record import Origin, Record
from minesweeper.rules.setup import level_of, usual_mines
from minesweeper.rules.words import plural
from minesweeper.storage.files import make_folder, read_at_most, write_whole


class Draft(NamedTuple):
    """No layout need fit it."""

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


Read = Callable[[Purpose], Board]  # raises BoardError

_MOST_KEPT = 10


def paste_reader(text: str) -> Read:
    """A paste is read exactly as a file of the same text is."""
    return partial(read_board, text.encode(errors="replace"), "the paste")


def read_draft(read: Read, mines: int | None = None) -> tuple[Draft, str]:
    """And a note on how it was read. Raises BoardError.

    The total is `mines`, or the one that the text states, or that of a whole layout. Failing those
    it is assumed, and any marks for mines are the player's flags.
    """
    board = None
    if mines is None:
        with suppress(BoardError):
            board = read(Purpose.BOARD)
    if board is None or not board.gives_total:
        board = read(Purpose.POSITION)
    position = board.position(mines)
    if mines is None and board.total_may_count_flags:
        board = board.noting(TAKEN_AS_ALL)
    is_assumed = mines is None and not board.gives_total
    if is_assumed:
        position = position._replace(mines=usual_mines(position.grid.rows, position.grid.columns))
    if position.mines > position.grid.size:
        squares = plural(position.grid.size, "square")
        raise board_error(board.name, f"{position.mines} mines do not go on {squares}")
    marks = ["F" if index in board.flags else mark for index, mark in enumerate(position.marks)]
    note = f"{capital(board.note)}." if board.note else ""
    return Draft(position.grid, "".join(marks), position.mines, is_assumed), note


def read_paste(text: str) -> Record | tuple[Draft, str]:
    """Mines alone, such as a game ID holds, are a game to play. Anything with clues is a position.

    Raises BoardError.
    """
    read = paste_reader(text)
    with suppress(BoardError):
        board = read(Purpose.BOARD)
        if set("".join(board.rows)) == {"x", "-"} and not (board.view or board.note):
            return evenly_started(board, Origin.PASTED)
    return read_draft(read)


class KeptPositions:
    """The latest is analysis.mine. Each also has a file of its own, so two copies lose nothing."""

    def __init__(self, folder: str) -> None:
        self._latest = os.path.join(folder, "analysis.mine")
        self._folder = os.path.join(folder, "positions")
        self._file: str | None = None  # of the position that is being edited

    def latest(self) -> Draft | None:
        """None if there is none. Raises OSError, and BoardError if it is damaged."""
        return _read_file(self._latest) if os.path.lexists(self._latest) else None

    def all(self) -> list[Draft]:
        """Those that can be read, the oldest first."""
        return list(self._by_file().values())

    def begin_another(self) -> None:
        self._file = None

    def keep(self, draft: Draft) -> None:
        """A blank position takes no place among the ten. Raises OSError."""
        make_folder(self._folder)
        if self._file is None:
            with suppress(BoardError):  # an earlier version kept analysis.mine alone
                if (latest := self.latest()) and not latest.is_blank and latest not in self.all():
                    write_whole(self._new_file(), latest.text)
        if draft.is_blank:
            self._file = None
        else:
            is_new, self._file = self._file is None, self._file or self._new_file()
            write_whole(self._file, draft.text)
            if is_new:
                self._remove_surplus(draft)
        write_whole(self._latest, draft.text)

    def _remove_surplus(self, draft: Draft) -> None:
        others = {file: kept for file, kept in self._by_file().items() if file != self._file}
        staying = [file for file, kept in others.items() if kept != draft][1 - _MOST_KEPT :]
        for file in others.keys() - staying:
            with suppress(FileNotFoundError):
                os.remove(file)

    def _by_file(self) -> dict[str, Draft]:
        found = []
        for name in os.listdir(self._folder) if os.path.isdir(self._folder) else []:
            with suppress(OSError, BoardError):
                if (number := _number_of(name)) is not None:
                    file = os.path.join(self._folder, name)
                    found.append((os.path.getmtime(file), number, file, _read_file(file)))
        return {file: draft for _, _, file, draft in sorted(found)}

    def _new_file(self) -> str:
        """Its name has the process in it, since another copy may take the same number."""
        number = max((_number_of(name) or 0 for name in os.listdir(self._folder)), default=0) + 1
        return os.path.join(self._folder, f"{number}-{os.getpid()}.mine")


def _number_of(name: str) -> int | None:
    return whole_number(name.partition("-")[0]) if name.endswith(".mine") else None


def _read_file(path: str) -> Draft:
    return read_draft(partial(read_board, read_at_most(path, MAX_BYTES), os.path.basename(path)))[0]
