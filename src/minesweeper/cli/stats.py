"""`minesweeper stats`"""

import json

from minesweeper.cli.arguments import Parser
from minesweeper.cli.sources import ended_games
from minesweeper.cli.startup import open_keeper
from minesweeper.storage.statistics import game_line, statistics_lines, tally

_RECORD_FIELDS = (
    *("rows", "columns", "mines", "no_guess", "difficulty", "played", "won", "bonus_wins"),
    *("streak", "best_streak", "best_times", "recent_times"),
)
_GAME_FIELDS = ("id", "rows", "columns", "mines", "result", "seconds")


def run(arguments: list[str]) -> int:
    parser = Parser("stats", "Print your records for each size and mode.")
    parser.add_switch("--games", "list the past games with their IDs instead")
    parser.add_switch("--json", "print JSON")
    options = parser.parse_args(arguments)
    with open_keeper() as keeper:
        games = ended_games(keeper.history)
    if options.json and options.games:
        listed = [{name: getattr(game, name) for name in _GAME_FIELDS} for game in games]
        print(json.dumps({"games": listed}))
    elif options.json:
        listed = [{name: getattr(kind, name) for name in _RECORD_FIELDS} for kind in tally(games)]
        print(json.dumps({"records": listed}))
    elif options.games:
        print("\n".join(map(game_line, games)) or "No game has ended yet.")
    else:
        print("\n".join(statistics_lines(tally(games))))
    return 0
