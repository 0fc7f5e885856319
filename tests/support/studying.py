"""Games with known mistakes, and a history to store them in."""

import json
import sqlite3
import time
from contextlib import closing

from minesweeper.cli.stats_json import stats_fields
from minesweeper.coach.grading.review import grade_moves
from minesweeper.course.progress import CourseProgress
from minesweeper.formats.game_json import parse_game
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import PastGames
from minesweeper.play.running_game import eligibility_of
from minesweeper.storage.game_saver import GameSaver
from support.fake_terminal import FakeClock

DAY = 86_400
NOON = time.mktime((2026, 3, 9, 12, 0, 0, 0, 0, -1))


def wall_clock():
    clock = FakeClock()
    clock.now = NOON
    return clock


def ticking_clock():
    """No two readings are alike, as on a real one."""
    clock = wall_clock()

    def read():
        clock.now += 0.25
        return clock.now

    read.clock = clock
    return read


def game_fields(rows, *squares, pace=1.0, **more):
    moves = [[number * pace, "reveal", *square] for number, square in enumerate(squares)]
    return {"rows": rows, "moves": moves, **more}


def game(rows, *squares, **more):
    return parse_game(json.dumps(game_fields(rows, *squares, **more)).encode(), "game")


def blunder(width=5, **more):
    """The opening ends at a 1 with one hidden neighbour, which is then revealed."""
    return game(["--x" + "-" * (width - 4) + "x"], (0, 0), (0, 2), **more)


def execute(path, statement, *values):
    """As another program would, behind the game's back."""
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def store(history, *records):
    for record in records:
        history.save(saver := GameSaver(), record, eligibility_of(record))
        history.release(saver)
    history.catch_up()


def controller_of(history, now=time.monotonic):
    return Controller(lambda: history, now)


def grades_of(record):
    return [move.grade for move in grade_moves(record)]


def stats_of(controller):
    """As `stats --json` has them, without grading first."""
    return stats_fields(controller, PastGames(controller).read_all())


def progress_of(history):
    return CourseProgress(controller_of(history))
