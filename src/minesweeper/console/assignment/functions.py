"""The course assignment's four functions. Lists of lists and camelCase go no further than here."""

from collections.abc import Sequence

from minesweeper.formats.board import Board, Purpose, board_error
from minesweeper.formats.drawing import draw
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_under
from minesweeper.rules.position import CLUES
from minesweeper.storage.boards import load_board, save_board
from minesweeper.storage.files import FileName

Table = list[list[str | int]]
AnyTable = Sequence[Sequence[str | int]]


def readBoard(fileName: FileName) -> Table:
    """Read a board of 'x', '-' and the ints 0 to 8. Raises BoardError."""
    return table_of(load_classic(fileName).rows)


def printBoard(board: AnyTable) -> None:
    print(draw(_board_of(board).rows))


def saveBoard(fileName: FileName, board: AnyTable) -> None:
    """Replace the file whole or not at all. Raises BoardError."""
    save_board(fileName, _board_of(board).rows)


def mineCount(board: AnyTable) -> Table:
    """A new table with 'x' on the mines and, everywhere else, the number of mines around."""
    layout = _board_of(board).mines_only()
    return table_of(layout.grid.split(layout.solution.decode()))


def game_from(board: AnyTable) -> Game:
    """A game of exactly this board, with its digits revealed. Raises BoardError."""
    return Game.of(_board_of(board).layout())


def load_classic(name: FileName) -> Board:
    """Read so that whatever saveBoard wrote comes back as it was."""
    return load_board(name, Purpose.AS_SAVED).check_has_layout()


def table_of(rows: list[str]) -> Table:
    return [[int(mark) if mark in CLUES else mark for mark in row] for row in rows]


def _board_of(table: AnyTable) -> Board:
    name = "the board"
    if isinstance(table, str) or not isinstance(table, Sequence):
        raise board_error(name, "must be a list of rows")
    if not all(isinstance(row, Sequence) for row in table):
        raise board_error(name, "every row must be a list of squares")
    try:
        grid_under(table, "x-" + CLUES)
    except ValueError as error:
        raise board_error(name, str(error)) from None
    return Board(name, ["".join(map(str, row)) for row in table])
