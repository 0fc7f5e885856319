"""The course assignment's four functions and its numbered menu, to the letter.

Lists of lists and camelCase go no further than here. The prompts are the specification's own.
"""

import sys
from collections.abc import Callable, Sequence

from minesweeper.console.prompts import ask, is_yes, tell
from minesweeper.dealer.deal import deal
from minesweeper.formats.board import Board, BoardError, Purpose, board_error, note_line
from minesweeper.formats.drawing import draw
from minesweeper.formats.text import narrowed, printable, whole_number
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_under
from minesweeper.rules.position import CLUES
from minesweeper.rules.setup import Setup
from minesweeper.storage.boards import Written, holds_something_else, load_board
from minesweeper.storage.files import FileName, save_board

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


_OPTIONS = """\
What would you like to do?
1- Read board
2- Save board
3- Print board
4- Mine count
5- New board
6- Quit"""
_ASK_FILE = "Please enter a valid filename: "


def menu() -> None:
    """Run the menu until the user quits or the input ends."""
    menu_with(_random_board)


def menu_with(new_board: Callable[[int, int], Table]) -> None:
    board = table_of(["-" * 5] * 5)
    try:
        while True:
            print(_OPTIONS)
            choice = narrowed(ask("?"))
            if choice == "6":
                print("Thanks for playing, bye")
                return
            try:
                board = _carry_out(choice, board, new_board)
            except BoardError as error:
                tell(str(error))
    except (EOFError, KeyboardInterrupt):
        print()


def _carry_out(choice: str, board: Table, new_board: Callable[[int, int], Table]) -> Table:
    """Return the board that is current afterwards."""
    if choice == "1":
        name = ask(_ASK_FILE)
        loaded = load_classic(name)
        if loaded.note:
            print(note_line(loaded), file=sys.stderr)
        board = table_of(loaded.rows)
        tell(f"{name} has been successfully read.")
    elif choice == "2":
        _save(ask(_ASK_FILE), board)
    elif choice == "3":
        printBoard(board)
    elif choice == "4":
        printBoard(mineCount(board))
    elif choice == "5":
        size = _ask_number("Please enter a board size from 5 to 10: ", range(5, 11))
        mines = _ask_number("Please enter mines number less than size^2: ", range(size * size))
        board = new_board(size, mines)
    else:
        print("Please choose an option from 1 to 6.")
    return board


def _save(name: str, board: Table) -> None:
    question = f"{printable(name)} is not a board. Replace it? (y/n) "
    if holds_something_else(name, Written.BOARD) and not is_yes(ask(question)):
        print("Nothing was saved.")
        return
    saveBoard(name, board)
    tell(f"{name} has been successfully saved.")


def _ask_number(prompt: str, allowed: range) -> int:
    while True:
        number = whole_number(ask(prompt))
        if number is not None and number in allowed:
            return number


def _random_board(size: int, mines: int) -> Table:
    return table_of(deal(Setup(size, size, mines), None).rows())
