"""Histories to damage, copy and compare."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from minesweeper.formats.game_json import game_text
from minesweeper.storage.history import History
from support.studying import execute, game, store, ticking_clock

RELEASED = Path(__file__).parents[1] / "released"
CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]
PAGE = 4096


def numbered_game(number):
    """A win with a board, a time and a wasted click of its own."""
    rows, wasted = ["--x-x" + "x" * number], [[1, 0.5, "chord", [0, 0]]]
    return game(rows, (0, 0), (0, 3), pace=1 + number / 8, wasted=wasted)


def fill(home, numbers, clock=None):
    """Return the history's file. Closing it has made the spare."""
    with closing(History(str(home), clock or ticking_clock())) as history:
        store(history, *map(numbered_game, numbers))
    return home / "history.sqlite3"


def opened(home):
    return closing(History(str(home), ticking_clock()))


def exports(home):
    """Every game that has ended, whole, in order, and whether it counts."""
    with opened(home) as history:
        records = {game.id: history.record(game) for game in history.ended()}
        return [(game.id, game.counts, game_text(records[game.id])) for game in history.ended()]


def everything(run):
    return [json.loads(run("stats", *more, "--json").out) for more in (["--grade"], ["--games"])]


def zeroed(data, page):
    return data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :]


def root_of(path, name):
    return execute(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def killed(script):
    """Run Python that ends itself as kill -9 would; return whether it got that far."""
    code = subprocess.run([sys.executable, "-c", f"import os, sqlite3\n{script}"]).returncode
    assert code in (0, 9)
    return code == 9
