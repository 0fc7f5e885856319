"""`minesweeper export`"""

from minesweeper.cli.arguments import Parser, number
from minesweeper.cli.sources import stored_game
from minesweeper.cli.startup import open_keeper
from minesweeper.formats.game_json import game_text


def run(arguments: list[str]) -> int:
    parser = Parser("export", "Print a finished or abandoned game as JSON.")
    parser.add_argument(
        "id", nargs="?", type=number(), metavar="ID", help="from 'stats --games'; the last game"
    )
    options = parser.parse_args(arguments)
    with open_keeper() as keeper:
        print(game_text(stored_game(keeper, options.id)))
    return 0
