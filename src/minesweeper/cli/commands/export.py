"""`minesweeper export`"""

import sys

from minesweeper.cli.arguments import Parser, number_in, one_of
from minesweeper.cli.failures import Failure
from minesweeper.cli.sources import stored_game
from minesweeper.cli.startup import open_keeper
from minesweeper.formats.exchange.mbf import mbf_bytes
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.exchange.ptt import ptt_link
from minesweeper.formats.game_json import game_text
from minesweeper.rules.record import Record

_FORMS = ("json", "id", "mbf", "link", "board")


def run(arguments: list[str]) -> int:
    parser = Parser("export", "Print a finished or abandoned game as JSON, or its board to share.")
    parser.add_argument(
        "id",
        nargs="?",
        type=number_in(),
        metavar="ID",
        help="from 'stats --games' (default: the last)",
    )
    parser.add_argument(
        "--as",
        dest="form",
        type=one_of(*_FORMS),
        default="json",
        metavar="FORM",
        help="json (the default); id, a game ID that spoils nothing; or mbf, link or board",
    )
    options = parser.parse(arguments)
    with open_keeper() as keeper:
        _write(stored_game(keeper, options.id), options.form)
    return 0


def _write(record: Record, form: str) -> None:
    layout = record.layout
    assert layout is not None, "a game that has ended was dealt"
    if form == "json":
        print(game_text(record))
    elif form == "id":
        print(game_id(record))
    elif form == "board":
        print(*layout.rows(layout.revealed), sep="\n")
    elif form == "link":
        try:
            print(ptt_link(layout))
        except ValueError as error:
            raise Failure(f"{error}; use --as id") from None
    elif sys.stdout is None or sys.stdout.isatty():
        print(mbf_bytes(layout).hex(" "))  # a terminal would take the bytes for control codes
    else:
        sys.stdout.buffer.write(mbf_bytes(layout))
