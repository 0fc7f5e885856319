"""A student's file with a `choose(rows, mines)`. It is run in the jobs alone."""

import os
import random
import runpy
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from typing import NamedTuple

from minesweeper.cli.failures import Failure
from minesweeper.coach.student import BadAnswer, LostGame, StudentGame, StudentPlayer
from minesweeper.formats.text import encoding_of, printable, split_lines
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import cause_of, read_at_most, typed_path

_CALLERS = (__name__, StudentGame.__module__, "runpy")
_NO_CHOOSE = "it has no function choose(rows, mines)"


class Fault(NamedTuple):
    """Why the run stops. It is text, since an exception may not cross between processes."""

    cause: str
    details: list[str]

    def failure(self, path: str) -> Failure:
        return Failure(f"{path}: {self.cause}", self.details)


Result = bool | LostGame | Fault  # a bare bool says only whether the game was won


def player_path(name: str) -> str:
    """Raises Failure for a file that Python could not even begin to read."""
    path = typed_path(name)
    try:
        start = read_at_most(path, 3)
    except OSError as error:
        raise Failure(f"{printable(name)}: cannot be read: {cause_of(error)}") from None
    if not encoding_of(start).startswith("utf-8"):
        raise Failure(f"{path}: Python reads no UTF-16 or UTF-32: save it as UTF-8")
    return path


def play_with(path: str, setup: Setup) -> Result:
    """One game."""
    with redirect_stdout(sys.stderr):  # the student's prints must not spoil the result
        try:
            choose = _load(path, setup.seed)
        except BaseException as error:  # even sys.exit()
            return Fault("it failed while it was being loaded", _traceback(error))
        return Fault(_NO_CHOOSE, []) if choose is None else _play(choose, setup)


@cache
def _load(path: str, seed: int | None) -> StudentPlayer | None:
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))  # as `python FILE` would
    random.seed(f"player {seed}")
    choose = runpy.run_path(path, run_name="player").get("choose")
    return choose if callable(choose) else None


def _play(choose: StudentPlayer, setup: Setup) -> Result:
    # So that a run can be repeated. It is not the dealer's seed, which would lead to the mines.
    random.seed(f"player {setup.seed}/{setup.deal}")
    played = StudentGame(setup)
    try:
        played.play(choose)
    except BadAnswer as error:
        return _fault_in(played, setup, str(error), [])
    except BaseException as error:
        return _fault_in(played, setup, "choose raised an exception", _traceback(error))
    return played.loss() or True


def _fault_in(played: StudentGame, setup: Setup, cause: str, trace: list[str]) -> Fault:
    """The position is given as a call, to be pasted into the student's own file."""
    where = f"game {setup.deal + 1} of seed {setup.seed}, move {len(played.reveals) + 1}"
    rows = [f'    "{row}",  # row {number}' for number, row in enumerate(played.game.position())]
    call = ["The call was:", "choose([", *rows, f"], {setup.mines})"]
    return Fault(f"{where}: {cause}", [*call, *trace])


def _traceback(error: BaseException) -> list[str]:
    """From the student's first line on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__") in _CALLERS:
        frames = frames.tb_next
    return split_lines("".join(traceback.format_exception(type(error), error, frames)).rstrip())
