"""The commands for board files: `show`, `new` and the assignment's `menu`."""

import argparse

from minesweeper.cli.arguments import Parser, one_of, refuse_board_options, setup_from
from minesweeper.cli.main import UsageError
from minesweeper.cli.sources import FILE_HELP, board_from
from minesweeper.console.assignment import menu, mineCount, printBoard
from minesweeper.course.patterns import Disguise, pattern_puzzle
from minesweeper.dealer.deal import deal
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import board_text
from minesweeper.formats.text import quoted
from minesweeper.formats.typed_values import parse_square
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.storage.boards import Written, refuse_to_replace
from minesweeper.storage.files import save_board


def run_show(arguments: list[str]) -> int:
    parser = Parser("show", "Print a board.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_switch("--counts", "show every square's number of neighbouring mines")
    options = parser.parse(arguments)
    board = board_from(options.file)
    printBoard(mineCount(board.check_has_layout().rows) if options.counts else board.rows)
    return 0


def run_new(arguments: list[str]) -> int:
    parser = Parser("new", "Write a random board of x and -, or a puzzle.")
    parser.add_size_options()
    parser.add_no_guess_option()
    parser.add_argument("--start", metavar="ROW,COL", help="protect a first reveal on this square")
    puzzle = "write a puzzle that needs this pattern, such as 1-2-1"
    parser.add_argument("--pattern", type=one_of(*PATTERNS), metavar="NAME", help=puzzle)
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write it to a file")
    parser.add_force_option()
    options = parser.parse(arguments)
    if options.output != "-" and not options.force:
        refuse_to_replace(options.output, Written.BOARD)
    rows = _random_rows(options) if options.pattern is None else _puzzle_rows(options)
    if options.output == "-":
        print(board_text(rows), end="")
    else:
        save_board(options.output, rows)
    return 0


def _random_rows(options: argparse.Namespace) -> list[str]:
    setup = setup_from(options)._replace(bonus=False)
    first = setup.grid.centre if setup.no_guess else None
    if options.start is not None:
        try:
            first = setup.grid.index(*parse_square(options.start, setup.grid))
        except ValueError as error:
            raise UsageError(f"argument --start: {error}, not {quoted(options.start)}") from None
    layout = deal(setup, first)
    # A no-guess board keeps its promise only from its opening, so the file holds that too.
    return layout.rows(layout.opening(first) if setup.no_guess and first is not None else ())


def _puzzle_rows(options: argparse.Namespace) -> list[str]:
    refuse_board_options(options, "--pattern", "start")
    return pattern_puzzle(options.pattern, Disguise.NONE, stream(options.seed)).rows()


def run_menu(arguments: list[str]) -> int:
    Parser("menu", "Read, save, print, count and make boards from a menu.").parse(arguments)
    menu()
    return 0
