"""`minesweeper import`"""

import os
import sys
from collections import Counter
from collections.abc import Iterator

from minesweeper.cli.arguments import Parser
from minesweeper.cli.failures import Failure
from minesweeper.cli.progress_bar import ProgressBar
from minesweeper.cli.sources import label_of, read_named
from minesweeper.cli.startup import open_keeper
from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError
from minesweeper.formats.text import printable
from minesweeper.play.standing import standing
from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.files import cause_of, typed_path
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.imports import Importer


def run(arguments: list[str]) -> int:
    parser = Parser(
        "import",
        "Add replays and exported games to your past games. They feed the mistakes to\n"
        "practise and what to work on, and never the records.",
    )
    source = "a replay or an export, a folder of them, or - for standard input"
    parser.add_argument("names", nargs="+", metavar="FILE|FOLDER", help=source)
    options = parser.parse_args(arguments)
    counts: Counter[str] = Counter()
    with open_keeper() as keeper:
        try:
            _import(keeper.history, options.names, counts)
        finally:  # what was added before an interruption stays
            print(_summary(counts))
    return 1 if counts["unread"] else 0


def _import(history: History, names: list[str], counts: Counter[str]) -> None:
    problems: list[str] = []
    paths = [path for name in names for path in _files_in(name, problems)]
    for problem in problems:
        _report(problem, counts)
    importer = Importer(history)
    with ProgressBar("Importing", len(paths)) as bar:
        for done, path in enumerate(paths, 1):
            try:
                record, played_at = _read(path, history)
                added = importer.add(record, standing(record), played_at)
                counts["added" if added else "there"] += 1
            except (GameError, Failure) as error:
                bar.clear()
                _report(str(error), counts)
            except Unavailable as error:
                raise Failure(f"the games cannot be saved: {error}") from None
            bar.show(done)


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
        for file in sorted(file for file in files if not file.startswith(".")):
            found, inside = True, os.path.join(folder, file)
            if os.path.isfile(inside):
                yield inside
            else:  # reading a pipe could wait for ever
                problems.append(f"{inside}: cannot be read: this is not an ordinary file")
    if not found and len(problems) == problems_before:
        problems.append(f"{path}: there are no files in this folder")


def _read(path: str, history: History) -> tuple[Record, float]:
    """The game as it is to be stored, and when it was played. Raises GameError or Failure."""
    name, played_at = label_of(path), history.now()
    if _is_part_of(history, path):
        raise GameError(f"{name}: this is your history itself")
    record = read_game(read_named(path), name)
    if path != "-":  # a record holds no date, but a replay is written as its game ends
        played_at = min(os.path.getmtime(path), played_at)
    if record.outcome is Outcome.READY or not record.moves:
        raise GameError(f"{name}: nothing is revealed in this game")
    # It can never be continued, and is no try at a daily board.
    outcome = Outcome.ABANDONED if record.outcome.unfinished else record.outcome
    return record._replace(origin=Origin.REPLAY, outcome=outcome, day=None), played_at


def _is_part_of(history: History, path: str) -> bool:
    """Closing such a file would drop the locks that SQLite holds on it."""
    return os.path.exists(path) and os.path.realpath(path).startswith(
        os.path.realpath(history.path)
    )


def _report(problem: str, counts: Counter[str]) -> None:
    counts["unread"] += 1
    print(f"minesweeper: {printable(problem)}", file=sys.stderr)


def _summary(counts: Counter[str]) -> str:
    parts = [f"Imported {plural(counts['added'], 'game')}"]
    if counts["there"]:
        parts.append(f"{counts['there']} already there")
    if counts["unread"]:
        parts.append(f"{counts['unread']} could not be read")
    return f"{'; '.join(parts)}."
