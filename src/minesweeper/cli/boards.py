"""Reading the board or the game that a command names, and the commands `show` and `menu`."""

import argparse
import os
import sys
from contextlib import suppress

from minesweeper.cli.arguments import Parser, is_line_by_line
from minesweeper.cli.main import Failure
from minesweeper.cli.startup import take_keyboard_back
from minesweeper.console.assignment import menu, mineCount, printBoard
from minesweeper.formats.board import Board, Purpose, note_line
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.one_line import short_name, stands_for_board
from minesweeper.formats.game_files import MAX_BYTES, read_game
from minesweeper.formats.game_json import GameError
from minesweeper.formats.text import whole_number
from minesweeper.play.controller import Controller
from minesweeper.play.race import evenly_started, race_against
from minesweeper.rules.record import Origin, Record, record_of
from minesweeper.storage.boards import load_board
from minesweeper.storage.files import cause_of, read_at_most, typed_path

FILE_HELP = "a board, replay or export, - for standard input, or a game ID, link or hex"


def board_from(name: str, any_hidden: bool = False) -> Board:
    """With `any_hidden`, flags and the like are hidden squares. A judgement is told on stderr."""
    purpose = Purpose.POSITION if any_hidden else Purpose.BOARD
    if name == "-":
        board = read_board(read_named(name), label_of(name), purpose)
    else:
        board = load_board(name, purpose)
    if board.note and sys.stderr:
        with suppress(OSError):
            print(f"minesweeper: {note_line(board)}", file=sys.stderr)
    return board


def game_from_file(name: str) -> Record:
    if stands_for_board(name) and not os.path.exists(name):
        raise Failure(f"{short_name(name)}: a board, which has no moves; play it with --board")
    try:
        return read_game(read_named(name), label_of(name))
    except GameError as error:
        raise Failure(str(error)) from None


def named_game(controller: Controller, name: str) -> Record:
    """A file, or else a stored game's ID."""
    if whole_number(name) is None or os.path.isfile(name):
        return game_from_file(name)
    return stored_game(controller, whole_number(name))


def stored_game(controller: Controller, game: int | None) -> Record:
    """A game that has ended; the last one if no ID is given."""
    history = controller.history
    with history.strictly():
        if game is None:
            listing = next(reversed(history.ended()), None)
        else:
            listing = history.listing(game) if 0 < game < 2**63 else None
    if listing is None:
        unknown = f"there is no game {game}; 'minesweeper stats --games' lists them"
        raise Failure("no game has ended yet" if game is None else unknown)
    return controller.open_game(listing)


def given_game(controller: Controller, options: argparse.Namespace) -> Record:
    """The one that --board or --race asks for."""
    given = (
        named_game(controller, options.race) if options.board is None else board_from(options.board)
    )
    if "-" in (options.board, options.race):
        take_keyboard_back()
    if isinstance(given, Board):
        return (
            record_of(given.layout())
            if is_line_by_line(options)
            else evenly_started(given, Origin.FILE)
        )
    try:
        return race_against(given)
    except ValueError as error:
        raise Failure(f"{label_of(options.race)}: {error}") from None


def label_of(name: str) -> str:
    return "standard input" if name == "-" else name


def read_named(name: str) -> bytes:
    """A file, or standard input for '-'. Raises Failure."""
    try:
        if name != "-":
            return read_at_most(typed_path(name), MAX_BYTES)
        if sys.stdin is None:
            raise OSError("it is closed")
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    except OSError as error:
        raise Failure(f"{label_of(name)}: cannot be read: {cause_of(error)}") from None


def run_show(arguments: list[str]) -> int:
    parser = Parser("show", "Print a board.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_switch("--counts", "show every square's number of neighbouring mines")
    options = parser.parse(arguments)
    board = board_from(options.file)
    printBoard(mineCount(board.check_has_layout().rows) if options.counts else board.rows)
    return 0


def run_menu(arguments: list[str]) -> int:
    Parser("menu", "Read, save, print, count and make boards from a menu.").parse(arguments)
    menu()
    return 0
