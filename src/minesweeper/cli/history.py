"""The commands for the history: `stats`, `export` and `import`."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from minesweeper.cli.arguments import Parser, number_in, one_of, options_given
from minesweeper.cli.boards import label_of, read_named, stored_game
from minesweeper.cli.main import Failure, UsageError
from minesweeper.cli.startup import ProgressBar, open_controller
from minesweeper.console.prompts import ask, is_yes
from minesweeper.console.reports import for_the_ear, statistics_text, time_in_words
from minesweeper.course.work_on import Period, WorkOn, work_on
from minesweeper.formats.exchange.mbf import mbf_bytes
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.exchange.ptt import ptt_link
from minesweeper.formats.game_files import is_plainly_no_game, read_game
from minesweeper.formats.game_json import GameError, game_text
from minesweeper.formats.text import printable, quoted, whole_number
from minesweeper.play.controller import Controller
from minesweeper.play.daily import streak
from minesweeper.play.grading import Grader
from minesweeper.play.past_games import Tally, game_line, game_parts, tally, what_forgetting_costs
from minesweeper.play.report import FIGURES
from minesweeper.play.running_game import eligibility_of
from minesweeper.rules.learning import GameMarks
from minesweeper.rules.listing import GameFile, Listing
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError, cause_of, typed_path
from minesweeper.storage.history import History

_RECORD_FIELDS = (
    *("rows", "columns", "mines", "no_guess", "difficulty", "played", "won", "bonus_wins"),
    *("streak", "best_streak", "best_times", "recent_times"),
)
_GAME_FIELDS = (
    *("id", "rows", "columns", "mines", "result", "seconds"),
    *("no_guess", "difficulty", "assisted", "imported", "day", "played_day"),
)
_LESSON_FIELDS = ("tried", "solved", "usual_seconds", "share_solved", "learned")
_GRADED_UNASKED = 50  # games in one run, so that a long history does not hold up the answer


def run_stats(arguments: list[str]) -> int:
    parser = Parser("stats", "Print your records for each size and mode, and what to work on.")
    parser.add_switch("--games", "list the past games with their IDs instead")
    parser.add_switch("--json", "print JSON")
    parser.add_switch("--grade", f"first grade every ungraded game, not only {_GRADED_UNASKED}")
    parser.add_switch("--reset", "start the records afresh, after asking; the games are kept")
    parser.add_argument(
        "--forget", metavar="ID|imports", help="remove a game, or all imported ones, after asking"
    )
    parser.add_display_options("print text, as it does anyway", with_theme=False)
    options = parser.parse(arguments)
    given = options_given(options, ("reset", "forget", "games", "json", "grade"))
    if len(given) > 1 and given[0] in ("--reset", "--forget"):
        raise UsageError(f"{given[0]} cannot go with another option")
    with open_controller() as controller:
        games = controller.history.ended()
        if options.reset:
            return _reset(controller.history, games)
        if options.forget is not None:
            return _forget(controller, games, options.forget)
        if options.grade or not options.games:
            _grade(controller.grader, None if options.grade else _GRADED_UNASKED)
        if options.games:
            _print_games(games, options)
        else:
            _print_statistics(controller, options)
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


def _print_statistics(controller: Controller, options: Namespace) -> None:
    history, work = controller.history, work_on(controller)
    if options.json:
        marks = history.marks(only_timed=True)
        records = [_record_fields(kind, marks) for kind in tally(history.scores())]
        fields = {
            "records": records,
            "daily_streak": streak(history),
            "work_on": _work_on_fields(work),
            "sprint": work.sprints._asdict(),
        }
        print(json.dumps(fields))
        return
    print(statistics_text(controller, work, options.spoken))
    if (work.ungraded or work.outdated) and not options.grade:
        print("\n'minesweeper stats --grade' grades the rest.")


def _record_fields(kind: Tally, marks: dict[int, GameMarks]) -> dict[str, object]:
    bests = kind.bests(marks).items()
    return {name: getattr(kind, name) for name in _RECORD_FIELDS} | {
        "bests": {name: [best._asdict() for best in games] for name, games in bests},
        "last_100": {"played": len(kind.latest), "won": sum(kind.latest)},
    }


def _period_fields(period: Period) -> dict[str, object]:
    fields = period._asdict()
    measures = fields.pop("measures")
    return fields | {each.trend_field: each.value(measures) for each in FIGURES if each.trend_field}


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
            trend._asdict() | {"periods": list(map(_period_fields, trend.periods))}
            for trend in work.trends
        ],
        "lessons": {
            lesson: {name: getattr(progress, name) for name in _LESSON_FIELDS}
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


_FORMS = ("json", "id", "mbf", "link", "board")


def run_export(arguments: list[str]) -> int:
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
    with open_controller() as controller:
        _write(stored_game(controller, options.id), options.form)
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


_SQLITE_HEADER = b"SQLite format 3\0"
_IN_A_HISTORY = (b"CREATE TABLE games", b'{"rows": ["')  # a damaged one may lack its header
_LOGS = ("-wal", "-shm", "-journal")
_GAMES_AT_A_TIME, _MOVES_AT_A_TIME = 200, 50_000  # are saved together


def run_import(arguments: list[str]) -> int:
    parser = Parser(
        "import",
        "Add replays and exported games to your past games. They feed the mistakes to\n"
        "practise and what to work on, and never the records. A history file, set aside\n"
        "or from another computer, brings its records, streak, mistakes and lessons too.",
    )
    source = "a replay, an export, a folder of them, a history, or - for standard input"
    parser.add_argument("names", nargs="+", metavar="FILE|FOLDER", help=source)
    options = parser.parse(arguments)
    counts: Counter[str] = Counter()
    with open_controller() as controller:
        try:
            _import(controller.history, options.names, counts)
        finally:  # what was added before an interruption stays
            print(_summary(counts))
    return 1 if counts["unread"] or counts["unmerged"] else 0


def _import(history: History, names: list[str], counts: Counter[str]) -> None:
    problems: list[str] = []
    paths = [path for name in names for path in _files_in(name, problems)]
    for problem in problems:
        _report(problem, counts)
    named = {"-", *map(typed_path, names)}
    files: list[GameFile] = []
    try:
        with ProgressBar("Importing", len(paths)) as bar:
            for done, path in enumerate(paths, 1):
                try:
                    files += _read(path, history, counts, bar, in_a_folder=path not in named)
                except (GameError, Failure) as error:
                    bar.clear()
                    _report(str(error), counts)
                moves = sum(len(file.record.moves) for file in files)
                if len(files) >= _GAMES_AT_A_TIME or moves >= _MOVES_AT_A_TIME:
                    _save(files, history, counts)
                bar.show(done)
    finally:
        _save(files, history, counts)


def _save(files: list[GameFile], history: History, counts: Counter[str]) -> None:
    """It empties the list."""
    try:
        if files:
            counts.update(history.add_files(files)._asdict())
    except HistoryError as error:
        raise Failure(f"the games cannot be saved: {error}") from None
    finally:
        files.clear()


def _files_in(name: str, problems: list[str]) -> Iterator[str]:
    """The file itself, or those at any depth of a folder, in order of name; hidden ones aside."""
    path = name if name == "-" else typed_path(name)
    if name == "-" or not os.path.isdir(path):
        yield path
        return

    def note(error: OSError) -> None:
        problems.append(f"{error.filename}: cannot be read: {cause_of(error)}")

    found, problems_before = False, len(problems)
    for folder, folders, files in os.walk(path, onerror=note):
        folders[:] = sorted(inner for inner in folders if not inner.startswith("."))
        if "history.sqlite3" in files and "locks" in folders:
            folders.remove("locks")
        for file in sorted(file for file in files if not file.startswith(".")):
            found, inside = True, os.path.join(folder, file)
            if os.path.isfile(inside):
                yield inside
            else:  # reading a pipe could wait for ever
                problems.append(f"{inside}: cannot be read: this is not an ordinary file")
    if not found and len(problems) == problems_before:
        problems.append(f"{path}: there are no files in this folder")


def _read(
    path: str, history: History, counts: Counter[str], bar: ProgressBar, in_a_folder: bool
) -> list[GameFile]:
    """Its game, if it has one. A history is merged at once. Raises GameError or Failure."""
    name = label_of(path)
    if path.endswith(_LOGS) and os.path.exists(path.rpartition("-")[0]):
        return []  # it is read with the history that it belongs to
    data = read_named(path)
    if _is_a_history(data) or (data.startswith(_SQLITE_HEADER) and not in_a_folder):
        bar.clear()
        if in_a_folder:  # it may be a friend's, and would change the records
            _say(f"{name}: passed over, because a history is merged only if you name it")
        else:
            _merge(path, history, counts)
        return []
    if in_a_folder and is_plainly_no_game(data):
        counts["no game"] += 1
        return []
    record = read_game(data, name)
    if record.outcome is Outcome.READY or not record.moves:
        raise GameError(f"{name}: nothing is revealed in this game")
    if record.played_at and record.played_at > history.now():
        record = record._replace(played_at=None)
    # For a game with no date of its own: a file is written as its game ends.
    file_date = history.now() if path == "-" else min(os.path.getmtime(path), history.now())
    return [GameFile(record, eligibility_of(record), record.played_at or file_date)]


def _is_a_history(data: bytes) -> bool:
    return b"\0" in data and any(sign in data for sign in _IN_A_HISTORY)


def _merge(path: str, history: History, counts: Counter[str]) -> None:
    if path == "-":
        raise GameError("a history cannot come through standard input: give its file's name")
    if os.path.realpath(path) == history.path:
        raise GameError(f"{path}: this is your history itself")
    try:
        counts.update(history.merge(path)._asdict())
    except HistoryError as error:
        _say(f"{path}: cannot be merged: {error}")
        counts["unmerged"] += 1


def _say(line: str) -> None:
    print(f"minesweeper: {printable(line)}", file=sys.stderr)


def _report(problem: str, counts: Counter[str]) -> None:
    counts["unread"] += 1
    _say(problem)


def _summary(counts: Counter[str]) -> str:
    parts = [f"Imported {plural(counts['added'], 'game')}"]
    if counts["completed"]:
        parts.append(f"completed or mended {plural(counts['completed'], 'stored game')}")
    if counts["already_there"]:
        parts.append(f"{counts['already_there']} already there")
    if counts["unread"]:
        parts.append(f"{counts['unread']} could not be read")
    summary = f"{'; '.join(parts)}."
    if counts["no game"]:
        summary += f"\nPassed over {plural(counts['no game'], 'file')} with no game."
    return summary
