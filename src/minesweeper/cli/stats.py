"""The `stats` command: the progress and the past games, and taking games out of them."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from operator import attrgetter

from minesweeper.cli.arguments import Parser, options_given
from minesweeper.cli.main import Failure, UsageError
from minesweeper.cli.startup import ProgressBar, open_controller
from minesweeper.cli.stats_json import stats_fields
from minesweeper.console.prompts import ask, is_yes
from minesweeper.console.reports import progress_text
from minesweeper.console.speech import for_the_ear, time_in_words
from minesweeper.formats.text import quoted, whole_number
from minesweeper.play.controller import Controller
from minesweeper.play.grading import Grader
from minesweeper.play.past_games import (
    PastGames,
    date_text,
    ending_of,
    game_line,
    game_parts,
    what_forgetting_costs,
)
from minesweeper.play.progress import tallies_of
from minesweeper.rules.listing import Listing, PastGame
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError
from minesweeper.storage.history import History

_GAME_FIELDS = (
    *("id", "rows", "columns", "mines", "result", "seconds"),
    *("no_guess", "difficulty", "assisted", "imported", "day", "played_day"),
)
_CSV_COLUMNS: dict[str, Callable[[PastGame], object]] = {
    "id": attrgetter("id"),
    "date": lambda game: date_text(game.updated),
    **{name: attrgetter(name) for name in ("rows", "columns", "mines", "result", "seconds")},
    "3bv": attrgetter("three_bv"),
    "clicks": lambda game: game.figure("counted_clicks"),
    "efficiency": lambda game: (value := game.figure("efficiency")) and round(value, 4),
    "mistakes": attrgetter("mistakes"),
    "ending": ending_of,
    **{name: attrgetter(name) for name in ("no_guess", "bonus", "assisted", "imported", "counts")},
}
_GRADED_UNASKED = 50  # games in one run, so that a long history does not hold up the answer


def run_stats(arguments: list[str]) -> int:
    parser = Parser("stats", "Print your progress: times, where they go, and what to work on.")
    parser.add_switch("--games", "list the past games with their IDs instead")
    parser.add_switch("--json", "print JSON")
    parser.add_switch("--csv", "list the past games with their figures, for a spreadsheet")
    parser.add_switch("--grade", f"first grade every ungraded game, not only {_GRADED_UNASKED}")
    parser.add_switch("--reset", "start the records afresh, after asking; the games are kept")
    parser.add_argument(
        "--forget", metavar="ID|imports", help="remove a game, or all imported ones, after asking"
    )
    parser.add_display_options("print text, as it does anyway", with_theme=False)
    options = parser.parse(arguments)
    given = options_given(options, ("reset", "forget", "games", "json", "csv", "grade"))
    if len(given) > 1 and given[0] in ("--reset", "--forget"):
        raise UsageError(f"{given[0]} cannot go with another option")
    if options.csv and options.json:
        raise UsageError("--csv cannot go with --json")
    with open_controller() as controller:
        if options.reset:
            return _reset(controller.history, controller.history.ended())
        if options.forget is not None:
            return _forget(controller, controller.history.ended(), options.forget)
        if options.grade or options.csv:  # a blank in a spreadsheet would pass for a 0
            _grade(controller.grader, None)
        elif not options.games:
            _grade(controller.grader, _GRADED_UNASKED)
        if options.csv:
            _print_csv(PastGames(controller).read_all().games)
        elif options.games:
            _print_games(controller.history.ended(), options)
        else:
            _print_progress(controller, options)
    return 0


def _grade(grader: Grader, most: int | None) -> None:
    ungraded = sum(grader.count_left())
    with ProgressBar("Grading", min(ungraded, most or ungraded)) as bar:
        for done in grader.grade_now(most):
            bar.show(done)


def _print_games(games: list[Listing], options: Namespace) -> None:
    if options.json:
        listed = [{name: getattr(game, name) for name in _GAME_FIELDS} for game in games]
        print(json.dumps({"games": listed}))
    else:
        print(
            "\n".join(map(_spoken_game if options.spoken else game_line, games))
            or "No game has ended yet."
        )


def _spoken_game(game: Listing) -> str:
    when, result, board = game_parts(game)
    played = f"{result} in {time_in_words(game.seconds)}"
    return for_the_ear(f"Game {game.id}, {when}: {played}, on {board}")


def _print_csv(games: list[PastGame]) -> None:
    """No cell holds a user's text, so none can be taken for a formula."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    writer.writerows([cell(game) for cell in _CSV_COLUMNS.values()] for game in games)


def _print_progress(controller: Controller, options: Namespace) -> None:
    snapshot = PastGames(controller).read_all()
    if options.json:
        print(json.dumps(stats_fields(controller, snapshot)))
        return
    print(progress_text(controller, tallies_of(snapshot), options.spoken))
    if left := sum(controller.grader.count_left()):
        advice = "" if options.grade else ": 'minesweeper stats --grade' does them"
        print(f"\n{plural(left, 'game')} still to grade{advice}.")


def _reset(history: History, games: list[Listing]) -> int:
    counted = sum(game.counts for game in games)
    if not counted:
        print("There are no records to reset.")
        return 0
    print(f"This clears the wins, streaks and best times of {plural(counted, 'game')}, for good.")
    print("The games, your lessons and your mistakes to practise are kept.")
    if not _agrees("Start the records afresh?"):
        return 1
    try:
        history.reset_records()
    except HistoryError as error:
        raise Failure(f"the records could not be reset: {error}") from None
    print("The records start afresh.")
    return 0


def _forget(controller: Controller, games: list[Listing], which: str) -> int:
    if which.lower() in ("imports", "imported"):
        if not (games := [game for game in games if game.imported]):
            print("No game is imported.")
            return 0
    elif (number := whole_number(which)) is None:
        raise UsageError(
            f"argument --forget: must be a game's ID or 'imports', not {quoted(which)}"
        )
    elif not (games := [game for game in games if game.id == number]):
        raise Failure(f"there is no game {number}; 'minesweeper stats --games' lists them")
    if len(games) == 1:
        print(game_line(games[0]))
    print(what_forgetting_costs(games))
    if not _agrees("Go ahead?"):
        return 1
    controller.forget(games)
    print(f"Removed {plural(len(games), 'game')}.")
    return 0


def _agrees(question: str) -> bool:
    try:
        answer = ask(f"{question} [y/N] ")
    except EOFError:
        answer = ""
        print()
    if not is_yes(answer):
        print("Nothing was changed.")
    return is_yes(answer)
