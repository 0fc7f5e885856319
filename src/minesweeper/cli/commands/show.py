"""`minesweeper show`"""

from minesweeper.cli.arguments import Parser
from minesweeper.cli.sources import FILE_HELP, board_from
from minesweeper.console.assignment import mineCount, printBoard


def run(arguments: list[str]) -> int:
    parser = Parser("show", "Print a board.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_switch("--counts", "show every square's number of neighbouring mines")
    options = parser.parse(arguments)
    board = board_from(options.file)
    printBoard(mineCount(board.check_has_layout().rows) if options.counts else board.rows)
    return 0
