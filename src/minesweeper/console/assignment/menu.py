"""The course assignment's numbered menu. Its prompts and lines are the specification's own."""

import sys
from collections.abc import Callable

from minesweeper.console.assignment.functions import (
    Table,
    load_classic,
    mineCount,
    printBoard,
    saveBoard,
    table_of,
)
from minesweeper.console.prompts import ask, is_yes, tell
from minesweeper.console.replacing import Written, holds_something_else
from minesweeper.dealer.deal import deal
from minesweeper.formats.board import BoardError, note_line
from minesweeper.formats.text import narrowed, printable, whole_number
from minesweeper.rules.setup import Setup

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
    run_menu(_random_board)


def run_menu(new_board: Callable[[int, int], Table]) -> None:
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
