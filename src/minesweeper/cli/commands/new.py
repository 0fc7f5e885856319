"""`minesweeper new`"""

import argparse

from minesweeper.cli.arguments import Parser, setup_from
from minesweeper.cli.failures import UsageError
from minesweeper.dealer.chance import stream
from minesweeper.dealer.deal import deal
from minesweeper.formats.answers import parse_square
from minesweeper.formats.board import board_text
from minesweeper.formats.text import quoted
from minesweeper.storage.boards import save_board

_NOT_WITH_A_PATTERN = (
    *("level", "size", "rows", "cols", "mines"),
    *("first_click", "no_guess", "difficulty", "start"),
)


def run(arguments: list[str]) -> int:
    parser = Parser("new", "Write a random board of x and -, or a puzzle.")
    parser.add_size_options()
    parser.add_no_guess_option()
    parser.add_argument("--start", metavar="ROW,COL", help="protect a first reveal on this square")
    parser.add_argument(
        "--pattern", metavar="NAME", help="write a puzzle that needs this pattern, such as 1-2-1"
    )
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write it to a file")
    options = parser.parse_args(arguments)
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
    # Imported here so that an ordinary board is written without the solver.
    from minesweeper.solver.proving.patterns import PATTERNS
    from minesweeper.training.generate import Disguise, pattern_puzzle

    for name in _NOT_WITH_A_PATTERN:
        if (value := getattr(options, name)) is not None and value is not False:
            flag = name.replace("_", "-")
            raise UsageError(f"--pattern brings its own board, so it cannot go with --{flag}")
    for pattern in PATTERNS:
        if pattern == options.pattern.lower():
            return pattern_puzzle(pattern, Disguise.NONE, stream(options.seed)).rows()
    names = ", ".join(PATTERNS)
    raise UsageError(f"argument --pattern: must be one of {names}, not {quoted(options.pattern)}")
