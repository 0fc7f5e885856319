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
from minesweeper.formats.game_files import is_plainly_no_game, read_game
from minesweeper.formats.game_json import GameError
from minesweeper.formats.text import printable
from minesweeper.play.standing import standing
from minesweeper.rules.record import Origin, Outcome
from minesweeper.rules.words import plural
from minesweeper.storage.files import cause_of, typed_path
from minesweeper.storage.folders import COMPANIONS, HEADER
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.imports import Imported, Importer


def run(arguments: list[str]) -> int:
    parser = Parser(
        "import",
        "Add replays and exported games to your past games. They feed the mistakes to\n"
        "practise and what to work on, and never the records. A history file, set aside\n"
        "or from another computer, brings its records, streak, mistakes and lessons too.",
    )
    source = "a replay, an export or a history, a folder of them, or - for standard input"
    parser.add_argument("names", nargs="+", metavar="FILE|FOLDER", help=source)
    options = parser.parse(arguments)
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
    importer, named = Importer(history), {"-", *map(typed_path, names)}
    with ProgressBar("Importing", len(paths)) as bar:
        for done, path in enumerate(paths, 1):
            try:
                _add(path, history, importer, counts, in_a_folder=path not in named)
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


def _add(
    path: str, history: History, importer: Importer, counts: Counter[str], in_a_folder: bool
) -> None:
    """Raises GameError or Failure for this file, and Unavailable if nothing can be saved."""
    name = label_of(path)
    # Closing this file would drop the locks that SQLite holds on it.
    if os.path.exists(path) and os.path.realpath(path) == os.path.realpath(history.path):
        raise GameError(f"{name}: this is your history itself")
    if path.endswith(COMPANIONS) and os.path.exists(path.rpartition("-")[0]):
        return  # it is read with the history that it belongs to
    data = read_named(path)
    if data.startswith(HEADER) or ".sqlite3" in os.path.basename(path):  # its start may be damaged
        _add_history(path, data, history, counts)
        return
    if in_a_folder and is_plainly_no_game(data):
        counts["no game"] += 1
        return
    record = read_game(data, name)
    if record.outcome is Outcome.READY or not record.moves:
        raise GameError(f"{name}: nothing is revealed in this game")
    # It can never be continued, and is no try at a daily board.
    outcome = Outcome.ABANDONED if record.outcome.unfinished else record.outcome
    record = record._replace(origin=Origin.REPLAY, outcome=outcome, day=None, ghost=None)
    # For a game with no date of its own: a file is written as its game ends.
    file_date = history.now() if path == "-" else min(os.path.getmtime(path), history.now())
    result = importer.add(record, standing(record), file_date)
    counts["added" if result is Imported.ADDED else "there"] += 1
    counts["corrected"] += result is Imported.CORRECTED


def _add_history(path: str, header: bytes, history: History, counts: Counter[str]) -> None:
    from minesweeper.storage.history.merge import merge_history  # sqlite3 can be missing

    if path == "-":
        raise GameError("a history cannot come through standard input: give its file's name")
    try:
        merged = merge_history(history, path, header)
    except ValueError as error:
        raise GameError(f"{path}: {error}") from None
    counts.update(added=merged.added, there=merged.already_there)
    if not merged.complete:
        print(
            f"minesweeper: {printable(path)}: it is damaged; all that could be read is taken",
            file=sys.stderr,
        )


def _report(problem: str, counts: Counter[str]) -> None:
    counts["unread"] += 1
    print(f"minesweeper: {printable(problem)}", file=sys.stderr)


def _summary(counts: Counter[str]) -> str:
    parts = [f"Imported {plural(counts['added'], 'game')}"]
    if counts["there"]:
        parts.append(f"{counts['there']} already there")
    if counts["corrected"]:
        parts.append(f"{counts['corrected']} of those given their own date or clicks")
    if counts["unread"]:
        parts.append(f"{counts['unread']} could not be read")
    summary = f"{'; '.join(parts)}."
    if counts["no game"]:
        summary += f"\nPassed over {plural(counts['no game'], 'file')} with no game."
    return summary
