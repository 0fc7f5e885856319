"""Games with known mistakes, and a history to store them in."""

import json
import time

from minesweeper.formats.game_json import parse_game
from minesweeper.play.standing import standing
from minesweeper.storage.history.games import Slot
from support.fake_terminal import FakeClock

DAY = 86_400
NOON = time.mktime((2026, 3, 9, 12, 0, 0, 0, 0, -1))


def wall_clock():
    clock = FakeClock()
    clock.now = NOON
    return clock


def game_fields(rows, *squares, pace=1.0, **more):
    moves = [[number * pace, "reveal", *square] for number, square in enumerate(squares)]
    return {"rows": rows, "moves": moves, **more}


def game(rows, *squares, **more):
    return parse_game(json.dumps(game_fields(rows, *squares, **more)).encode(), "game")


def blunder(width=5, **more):
    """The opening ends at a 1 with one hidden neighbour, which is then revealed."""
    return game(["--x" + "-" * (width - 4) + "x"], (0, 0), (0, 2), **more)


def store(history, *records):
    for record in records:
        history.save(slot := Slot(), record, standing(record))
        history.release(slot)
