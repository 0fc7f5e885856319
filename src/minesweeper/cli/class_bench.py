"""`minesweeper bot` for a class: several players on the same boards, and their table."""

import csv
import json
import os
import re
import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing
from functools import partial
from tempfile import TemporaryDirectory

from minesweeper.cli.game_jobs import Died, Task, count_jobs, run_tasks
from minesweeper.cli.main import Failure
from minesweeper.cli.player_file import (
    MOVE_SECONDS,
    Fault,
    Played,
    PlayerFile,
    fault_of_death,
    play_ours_in_a_class,
    play_with,
)
from minesweeper.cli.startup import ProgressBar
from minesweeper.coach.bot import win_interval
from minesweeper.formats.text import printable
from minesweeper.play.replies import size_name
from minesweeper.play.signals import Stopped, noting_signals
from minesweeper.rules.learning import CAUSES
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.solver.guessing.first_reveal import best_first_reveal
from minesweeper.storage.files import cause_of, typed_path

_OURS = "our bot"
_MOST_DEATHS = 5  # in a row; a player that never answers must not hold up the class
_GIVEN_UP = f"not played, after {_MOST_DEATHS} such games in a row"
_HEADS = {
    "blunder": "Blunder",
    "needless guess": "Needless",
    "poor guess": "Poor",
    "bad luck": "Luck",
}
_LEGEND = """\
Games are lost to a blunder, a needless guess, a poor guess, bad luck, or a
fault in the program. The interval is 95%, and ms is the time for a move."""
_LONGEST_NAME = 16  # beside its figures, in 80 columns


class PlayerRow:
    """One player's games. Each is won, lost for a cause, or lost to a fault."""

    def __init__(self, name: str, player: PlayerFile | None) -> None:
        self.name, self.player = name, player
        self.games = self.won = self.calls = self.deaths_in_a_row = 0
        self.seconds = 0.0
        self.causes: Counter[str] = Counter()
        self.faults: dict[str, list[int]] = {}  # the numbers of their games
        self.imports_our_solver = False

    @property
    def win_rate(self) -> float:
        return self.won / max(self.games, 1)

    @property
    def seconds_a_move(self) -> float | None:
        return self.seconds / self.calls if self.calls else None

    @property
    def lost_to_faults(self) -> int:
        return sum(map(len, self.faults.values()))

    @property
    def notes(self) -> list[str]:
        notes = ["imports our solver"] if self.imports_our_solver else []
        for fault, games in self.faults.items():
            first = "first game" if len(games) > 1 else "game"
            notes.append(f"{fault} ({plural(len(games), 'time')}, {first} {games[0]})")
        return notes

    def add(self, deal: int, result: Played | Died) -> None:
        self.deaths_in_a_row = self.deaths_in_a_row + 1 if isinstance(result, Died) else 0
        if isinstance(result, Died):
            fault = self.player and fault_of_death(self.player, result.process)
            result = Played(fault=fault or Fault("its process ended", "", []))
        if result.fault:
            self.forfeit(printable(result.fault.in_short), range(deal, deal + 1))
        else:
            self.games += 1
            self.won += result.won
            self.causes.update([result.cause] if result.cause else [])
        self.calls, self.seconds = self.calls + result.calls, self.seconds + result.seconds
        self.imports_our_solver |= result.imports_our_solver

    def forfeit(self, why: str, deals: range) -> None:
        self.games += len(deals)
        for deal in deals:
            self.faults.setdefault(why, []).append(deal + 1)


def is_a_class(names: list[str]) -> bool:
    return len(names) > 1 or any(os.path.isdir(typed_path(name)) for name in names)


def run_class(options: Namespace, setup: Setup) -> int:
    paths = _files_of(options.player)
    names = [os.path.basename(path) for path in paths]
    names = [printable(path if names.count(name) > 1 else name) for name, path in zip(names, paths)]
    stopped = None
    with TemporaryDirectory() as notes:
        player_at = partial(
            PlayerFile,
            move_seconds=options.move_seconds,
            notes=notes,
            even_start=True,
            is_in_a_class=True,
        )
        rows = [
            *[PlayerRow(name, player_at(path)) for name, path in zip(names, paths)],
            PlayerRow(_OURS, None),
        ]
        try:
            _play(rows, setup, options.games, count_jobs(options.jobs, len(rows)))
        except Stopped as signal:
            stopped = signal
    rows = [*sorted(rows[:-1], key=lambda row: -row.win_rate), rows[-1]]
    if options.json:
        fields = setup_fields(setup) | {"games": options.games, "cut_short": stopped is not None}
        print(json.dumps(fields | {"players": list(map(_fields, rows))}))
    elif options.csv:
        _print_csv(rows)
        print(setup_line(setup), file=sys.stderr)  # so that the run can be repeated
    else:
        _print_table(rows, setup, options.move_seconds)
    if stopped:
        print("The run was cut short.", file=sys.stderr)
        raise stopped
    return 0


def setup_fields(setup: Setup) -> dict[str, object]:
    return {
        name: getattr(setup, name) for name in ("rows", "columns", "mines", "first_click", "seed")
    }


def setup_line(setup: Setup) -> str:
    return f"{size_name(*setup.size)}, first click {setup.first_click}, seed {setup.seed}"


def _files_of(names: list[str]) -> list[str]:
    """A folder gives the Python files in it. Each file comes once."""
    paths: list[str] = []
    for name in names:
        path = typed_path(name)
        try:
            files = sorted(os.listdir(path)) if os.path.isdir(path) else None
            os.stat(path)
        except OSError as error:
            raise Failure(f"{printable(name)}: cannot be read: {cause_of(error)}") from None
        if files is None:
            paths.append(path)
            continue
        files = [file for file in files if file.lower().endswith(".py") and file[0] not in "._"]
        if not files:
            raise Failure(f"{printable(name)}: there is no .py file in this folder")
        paths += [os.path.join(path, file) for file in files]
    return list({os.path.abspath(path): path for path in paths}.values())


def _play(rows: list[PlayerRow], setup: Setup, games: int, jobs: int) -> None:
    plays = [partial(play_with, row.player) if row.player else play_ours_in_a_class for row in rows]
    tasks = [Task(play, range(games), owner) for owner, play in enumerate(plays)]
    given_up: set[int] = set()
    with (
        noting_signals(suspending=False) as signals,
        closing(run_tasks(tasks, setup, jobs, signals, given_up)) as results,
        ProgressBar("Playing", games * len(rows)) as bar,
    ):
        for owner, deal, result in results:
            (row := rows[owner]).add(deal, result)
            if row.deaths_in_a_row == _MOST_DEATHS:
                given_up.add(owner)
                row.forfeit(_GIVEN_UP, range(deal + 1, games))
            bar.show(sum(each.games for each in rows))


def _print_table(rows: list[PlayerRow], setup: Setup, move_seconds: float) -> None:
    causes = _HEADS | (
        {"undecided": "Undecided"} if any(row.causes["undecided"] for row in rows) else {}
    )
    table = [["Player", "Won", "Rate", "Interval", *causes.values(), "Fault", "ms"]]
    for row in rows:
        low, high = win_interval(row.won, row.games)
        losses = [*[row.causes[cause] for cause in causes], row.lost_to_faults]
        pace = "-" if row.seconds_a_move is None else f"{row.seconds_a_move * 1000:.2f}"
        figures = f"{row.won}/{row.games}", f"{row.win_rate:.1%}", f"{100 * low:.0f}-{high:.0%}"
        table.append([row.name, *figures, *map(str, losses), pace])
    widths = [max(map(len, column)) for column in zip(*table)]
    name_width = min(widths[0], _LONGEST_NAME)
    print(f"{setup_line(setup)}; all start at {setup.grid.name(best_first_reveal(setup))}")
    for (name, *cells), notes in zip(table, [[], *[row.notes for row in rows]]):
        if len(name) > name_width:
            print(name)
            name = ""
        print(name.ljust(name_width), *map(str.rjust, cells, widths[1:]))
        for note in notes:
            print(f"    {note}")
    print(f"\n{_LEGEND}")
    options = [f"--seed {setup.seed} --even-start --watch N"]
    if setup.size != Setup().size:
        options.insert(0, f"--size {setup.rows}x{setup.columns} --mines {setup.mines}")
    if setup.first_click != Setup().first_click:
        options.insert(0, f"--first-click {setup.first_click}")
    if move_seconds != MOVE_SECONDS:
        options.insert(0, f"--move-seconds {move_seconds:g}")
    print("To see game N: minesweeper bot --player FILE", *options)


def _fields(row: PlayerRow) -> dict[str, object]:
    return {
        "name": row.name,
        "path": row.player.path if row.player else None,
        "games": row.games,
        "won": row.won,
        "win_rate": row.win_rate,
        "interval": win_interval(row.won, row.games),
        "losses": {cause: row.causes[cause] for cause in CAUSES},
        "faults": row.faults,
        "seconds_a_move": row.seconds_a_move,
        "imports_our_solver": row.imports_our_solver,
    }


def _print_csv(rows: list[PlayerRow]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    causes = [cause.replace(" ", "_") for cause in CAUSES]
    writer.writerow(
        [
            "name",
            "games",
            "won",
            "win_rate",
            "low",
            "high",
            *causes,
            "faults",
            "seconds_a_move",
            "notes",
        ]
    )
    for row in rows:
        rates = [f"{rate:.4f}" for rate in (row.win_rate, *win_interval(row.won, row.games))]
        losses = [*[row.causes[cause] for cause in CAUSES], row.lost_to_faults]
        pace = "" if row.seconds_a_move is None else f"{row.seconds_a_move:.6f}"
        notes = _as_text("; ".join(row.notes))
        writer.writerow([_as_text(row.name), row.games, row.won, *rates, *losses, pace, notes])


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell for a formula or a number unless it begins with a letter.

    Some split a line at each semicolon, so what follows one is guarded too.
    """
    return re.sub(r"(^|;\s*)(?=[\W\d])(?!\s|$)", r"\1'", cell.strip())
