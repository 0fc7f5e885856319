"""`minesweeper stats`"""

import json

from minesweeper.cli.arguments import Parser
from minesweeper.cli.failures import Failure, UsageError
from minesweeper.cli.progress_bar import ProgressBar
from minesweeper.cli.sources import ended_games
from minesweeper.cli.startup import open_keeper
from minesweeper.console.prompts import ask
from minesweeper.play.daily import streak
from minesweeper.play.daily_words import streak_lines
from minesweeper.play.keeper import Keeper
from minesweeper.play.reports.records import game_line, statistics_lines, tally
from minesweeper.play.reports.statistics import work_on_lines
from minesweeper.play.study.study import Study
from minesweeper.play.study.work_on import WorkOn
from minesweeper.rules.words import plural
from minesweeper.storage.history import game_tables
from minesweeper.storage.history.games import History
from minesweeper.storage.history.listing import Listing

_RECORD_FIELDS = (
    *("rows", "columns", "mines", "no_guess", "difficulty", "played", "won", "bonus_wins"),
    *("streak", "best_streak", "best_times", "recent_times"),
)
_GAME_FIELDS = (
    *("id", "rows", "columns", "mines", "result", "seconds"),
    *("no_guess", "difficulty", "assisted", "imported", "day", "played_day"),
)
_GRADED_UNASKED = 50  # games in one run, so that a long history does not hold up the answer


def run(arguments: list[str]) -> int:
    parser = Parser("stats", "Print your records for each size and mode, and what to work on.")
    parser.add_switch("--games", "list the past games with their IDs instead")
    parser.add_switch("--json", "print JSON")
    parser.add_switch("--grade", f"first grade every ungraded game, not only {_GRADED_UNASKED}")
    parser.add_switch("--reset", "start the records afresh, after asking; the games are kept")
    options = parser.parse_args(arguments)
    if options.reset and (options.games or options.json or options.grade):
        raise UsageError("--reset cannot go with another option")
    with open_keeper() as keeper:
        games = ended_games(keeper.history)
        if options.reset:
            return _reset(keeper.history, games)
        if options.grade or not options.games:
            _grade(keeper.study, None if options.grade else _GRADED_UNASKED)
        if options.games:
            _print_games(games, options.json)
        else:
            _print_statistics(keeper, games, options.json, options.grade)
    return 0


def _grade(study: Study, most: int | None) -> None:
    ungraded = study.ungraded_count()
    with ProgressBar("Grading", min(ungraded, most or ungraded)) as bar:
        study.grade_now(most, bar.show)


def _print_games(games: list[Listing], as_json: bool) -> None:
    if as_json:
        listed = [{name: getattr(game, name) for name in _GAME_FIELDS} for game in games]
        print(json.dumps({"games": listed}))
    else:
        print("\n".join(map(game_line, games)) or "No game has ended yet.")


def _print_statistics(
    keeper: Keeper, games: list[Listing], as_json: bool, graded_all: bool
) -> None:
    dailies, today = [game for game in games if game.day], keeper.today()
    work = keeper.study.work_on()
    if as_json:
        listed = [{name: getattr(kind, name) for name in _RECORD_FIELDS} for kind in tally(games)]
        print(
            json.dumps(
                {
                    "records": listed,
                    "daily_streak": streak(dailies, today),
                    "work_on": _work_on_fields(work),
                }
            )
        )
        return
    print(
        "\n".join(
            [
                *statistics_lines(tally(games)),
                *streak_lines(dailies, today),
                "",
                *work_on_lines(work),
            ]
        )
    )
    if work.ungraded and not graded_all:
        print("\n'minesweeper stats --grade' grades the rest.")


def _work_on_fields(work: WorkOn) -> dict[str, object]:
    return {
        "graded": work.graded,
        "ungraded": work.ungraded,
        "due": work.due,
        "too_few_games": work.too_few_games,
        "costliest": work.costliest and work.costliest.lesson,
        "costs": [cost._asdict() for cost in work.costs],
        "losses": work.losses,
        "trends": [
            trend._asdict() | {"periods": [period._asdict() for period in trend.periods]}
            for trend in work.trends
        ],
        "lessons": {
            lesson: progress._asdict() | {"share_solved": progress.share_solved}
            for lesson, progress in work.lessons.items()
        },
    }


def _reset(history: History, games: list[Listing]) -> int:
    counted = sum(game.counts for game in games)
    if not counted:
        print("There are no records to reset.")
        return 0
    print(f"This clears the wins, streaks and best times of {plural(counted, 'game')}, for good.")
    print("The games, your lessons and what to work on are kept.")
    try:
        answer = ask("Start the records afresh? [y/N] ")
    except EOFError:
        answer = ""
        print()
    if answer.lower() not in ("y", "yes"):
        print("Nothing was changed.")
        return 1
    history.try_write(game_tables.reset_records)
    if history.failure:
        raise Failure(f"the records could not be reset: {history.failure}")
    print("The records start afresh.")
    return 0
