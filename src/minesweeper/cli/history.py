"""The commands that carry games in and out: `export` and `import`."""

import os
import sys
from collections import Counter
from collections.abc import Iterator

from minesweeper.cli.arguments import OneOf, Parser, number_in
from minesweeper.cli.boards import label_of, read_named, stored_game
from minesweeper.cli.main import Failure
from minesweeper.cli.startup import ProgressBar, open_controller
from minesweeper.formats.exchange.mbf import mbf_bytes
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.exchange.ptt import ptt_link
from minesweeper.formats.game_files import is_plainly_no_game, read_game
from minesweeper.formats.game_json import GameError, game_text
from minesweeper.formats.text import printable
from minesweeper.play.running_game import eligibility_of
from minesweeper.rules.listing import GameFile
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError, cause_of, typed_path
from minesweeper.storage.history import History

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
        type=OneOf(*_FORMS),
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
_TAKEN_AS_YOURS = (
    "Imports are taken as your games: their mistakes become your puzzles, and your\n"
    "progress shows them apart. 'minesweeper stats --forget imports' removes them."
)
_GAMES_AT_A_TIME, _MOVES_AT_A_TIME = 200, 50_000  # are saved together


def run_import(arguments: list[str]) -> int:
    parser = Parser(
        "import",
        "Add replays and exported games to your past games. They are taken as yours:\n"
        "their mistakes become puzzles, and your progress shows them apart. They set no\n"
        "record. A history file brings its records, streak, mistakes and lessons too.",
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
            imported = history.add_files(files)
            counts.update(imported._asdict() | {"added from files": imported.added})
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
    if counts["added from files"]:
        summary += f"\n{_TAKEN_AS_YOURS}"
    if counts["no game"]:
        summary += f"\nPassed over {plural(counts['no game'], 'file')} with no game."
    return summary
