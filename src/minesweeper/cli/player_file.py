"""Playing a student's file, which has a `choose(rows, mines)`. It is run in the jobs alone."""

import faulthandler
import linecache
import os
import random
import re
import secrets
import sys
import traceback
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from minesweeper.cli.main import Failure
from minesweeper.coach.student import BadAnswer, LostGame, StudentGame, StudentPlayer
from minesweeper.formats.text import encoding_of, printable, split_lines
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import cause_of, read_at_most, typed_path

_TIMED_OUT = "Timeout ("  # how faulthandler begins
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_CALLER = "player_file.py"
_MOST_FRAMES = 8


class Watchdog:
    """It ends a job whose player takes too long, and notes where the player was.

    It rests on faulthandler, which can stop even a loop inside one of Python's own functions.
    """

    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, str(os.getpid()))

    def __enter__(self) -> None:
        self._notes = open(self._path, "wb", buffering=0)

    def __exit__(self, *_: object) -> None:
        self.rest()
        self._notes.close()

    def allow(self, seconds: float, report: list[str]) -> None:
        """After so long the job ends, and leaves this report with its stack under it."""
        self._notes.seek(0)
        self._notes.write("".join(f"{line}\n" for line in report).encode())
        self._notes.truncate()
        faulthandler.dump_traceback_later(seconds, file=self._notes, exit=True)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()


def report_of_timeout(folder: str) -> list[str]:
    """That of a job which ran out of time, with the lines that it was on. Empty if none did."""
    for notes in Path(folder).iterdir():
        report, timed_out, stacks = notes.read_text("utf-8", "replace").partition(_TIMED_OUT)
        if timed_out:
            # The innermost call comes first there, and the main thread last.
            frames = _FRAME.findall(stacks.rpartition("Thread 0x")[2])
            own = list(takewhile(lambda frame: not frame[0].endswith(_CALLER), frames))
            lines = [*split_lines(report.strip()), "It was here (most recent call last):"]
            for file, number, function in reversed(own[:_MOST_FRAMES]):
                lines.append(f'  File "{file}", line {number}, in {function}')
                lines.append(f"    {linecache.getline(file, int(number)).strip()}")
            return lines
    return []


_CALLERS = (__name__, StudentGame.__module__)
_NO_CHOOSE = "it has no function choose(rows, mines)"
_LEAST_LOADING_SECONDS = 10.0

_entropy = random.Random()  # what NumPy gets in place of the system's


class PlayerFile(NamedTuple):
    path: str
    move_seconds: float
    notes: str  # the folder in which each job notes what it is doing


class Fault(NamedTuple):
    """Why the run stops. It is text, since an exception may not cross between processes."""

    cause: str
    details: list[str]

    def failure(self, path: str) -> Failure:
        return Failure(f"{path}: {self.cause}", self.details)


GameResult = bool | LostGame | Fault  # a bare bool says only whether the game was won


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


def play_with(player: PlayerFile, setup: Setup) -> GameResult:
    """One game, with the student's modules loaded afresh."""
    watchdog, loading = Watchdog(player.notes), max(player.move_seconds, _LEAST_LOADING_SECONDS)
    with redirect_stdout(sys.stderr), watchdog:  # the student's prints must not spoil the result
        try:
            watchdog.allow(loading, [f"it took more than {loading:g} seconds to load"])
            choose = _load(os.path.abspath(player.path), setup)
        except BaseException as error:  # even sys.exit()
            return Fault("it failed while it was being loaded", _traceback(error))
        if choose is None:
            return Fault(_NO_CHOOSE, [])
        return _play(choose, setup, watchdog, player.move_seconds)


def _load(path: str, setup: Setup) -> StudentPlayer | None:
    folder, stem = os.path.split(os.path.splitext(path)[0])
    not_the_students = _prepare_job(folder)
    for name in [name for name in sys.modules.keys() - not_the_students if _lies_in(folder, name)]:
        del sys.modules[name]
    _seed(f"player {setup.seed}")
    name = stem if stem.isidentifier() and stem not in not_the_students else "student_player"
    module = sys.modules[name] = ModuleType(name)  # pickle and dataclasses look it up
    module.__file__ = path
    exec(_compiled(path), vars(module))
    choose = getattr(module, "choose", None)
    return choose if callable(choose) else None


def _lies_in(folder: str, name: str) -> bool:
    """Whether this module, or the package that it is in, is the student's own."""
    package = name.partition(".")[0]
    attributes = getattr(sys.modules.get(package), "__dict__", {})
    places = [attributes.get("__file__") or "", *attributes.get("__path__", ())]
    return any(place.startswith(os.path.join(folder, package)) for place in places)


@cache
def _prepare_job(folder: str) -> frozenset[str]:
    """Return the modules that were there before the student's."""
    vars(secrets)["randbits"] = _entropy.getrandbits  # NumPy seeds default_rng() from it
    with suppress(ImportError):
        import_module("numpy.random")
    sys.path.insert(0, folder)  # as `python FILE` would
    return frozenset(sys.modules)


@cache
def _compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def _seed(seed: str) -> None:
    """So that a run can be repeated. It is not the dealer's seed, which would lead to the mines."""
    random.seed(seed)
    _entropy.seed(f"{seed} entropy")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(_entropy.getrandbits(32))


def _play(choose: StudentPlayer, setup: Setup, watchdog: Watchdog, seconds: float) -> GameResult:
    def choose_in_time(rows: list[str], mines: int) -> object:
        late = _fault_in(played, setup, f"choose took longer than --move-seconds {seconds:g}", [])
        watchdog.allow(seconds, [late.cause, *late.details])
        return choose(rows, mines)

    _seed(f"player {setup.seed}/{setup.deal}")
    played = StudentGame(setup)
    try:
        played.play(choose_in_time)
    except BadAnswer as error:
        return _fault_in(played, setup, str(error), [])
    except BaseException as error:
        return _fault_in(played, setup, "choose raised an exception", _traceback(error))
    watchdog.rest()  # grading the loss is our own work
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
