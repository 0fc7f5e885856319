"""`minesweeper new`"""

from minesweeper.cli.arguments import Parser, UsageError, setup_from
from minesweeper.dealer.deal import deal
from minesweeper.formats.answers import parse_square
from minesweeper.formats.board import board_text
from minesweeper.formats.text import quoted
from minesweeper.storage.boards import save_board


def run(arguments: list[str]) -> int:
    parser = Parser("new", "Write a random board of x and -.")
    parser.add_size_options()
    parser.add_no_guess_option()
    parser.add_argument("--start", metavar="ROW,COL", help="protect a first reveal on this square")
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write it to a file")
    options = parser.parse_args(arguments)
    setup = setup_from(options)._replace(bonus=False)
    first = setup.grid.centre if setup.no_guess else None
    if options.start is not None:
        try:
            first = setup.grid.index(*parse_square(options.start, setup.grid))
        except ValueError as error:
            raise UsageError(f"argument --start: {error}, not {quoted(options.start)}") from None
    layout = deal(setup, first)
    # A no-guess board keeps its promise only from its opening, so the file holds that too.
    rows = layout.rows(layout.opening(first) if setup.no_guess and first is not None else ())
    if options.output == "-":
        print(board_text(rows), end="")
    else:
        save_board(options.output, rows)
    return 0
