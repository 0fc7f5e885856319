"""Playing a student's file, which has a `choose(rows, mines)`. It is run in the jobs alone."""

import faulthandler
import linecache
import os
import pdb
import random
import re
import secrets
import sys
import traceback
from bdb import BdbQuit
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from minesweeper.cli.main import Failure
from minesweeper.coach.bot import bot_wins, our_player
from minesweeper.coach.student import BadAnswer, StudentGame, StudentPlayer
from minesweeper.formats.text import encoding_of, printable, split_lines
from minesweeper.rules.record import Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import cause_of, read_at_most, typed_path

_TIMED_OUT = "Timeout ("  # how faulthandler begins
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_CALLERS_FILES = (os.path.join("cli", "player_file.py"), os.path.join("coach", "student.py"))
_MOST_FRAMES = 8


class Fault(NamedTuple):
    """Why a game was not played out. It is text: an exception may not cross between processes."""

    in_short: str
    cause: str
    details: list[str]

    def failure(self, path: str) -> Failure:
        return Failure(f"{path}: {self.cause}", self.details)


class Watchdog:
    """It ends a job whose player takes too long, and notes where the player was.

    It rests on faulthandler, which can stop even a loop inside one of Python's own functions.
    """

    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, str(os.getpid()))
        self._is_off = False

    def __enter__(self) -> None:
        self._notes = open(self._path, "wb", buffering=0)

    def __exit__(self, *_: object) -> None:
        self.rest()
        self._notes.close()

    def allow(self, seconds: float, fault: Fault) -> None:
        """After so long the job ends, and leaves this fault with its stack under it."""
        if self._is_off:
            return
        lines = [fault.in_short, fault.cause, *fault.details]
        self._notes.seek(0)
        self._notes.write("".join(f"{line}\n" for line in lines).encode())
        self._notes.truncate()
        faulthandler.dump_traceback_later(seconds, file=self._notes, exit=True)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()

    def turn_off(self) -> None:
        self._is_off = True
        self.rest()


_CALLERS = (__name__, StudentGame.__module__)
_NO_CHOOSE = "it has no function choose(rows, mines)"
MOVE_SECONDS = 10.0
_LEAST_LOADING_SECONDS = 10.0

_entropy = random.Random()  # what NumPy gets in place of the system's


class PlayerFile(NamedTuple):
    path: str
    move_seconds: float
    notes: str  # the folder in which each job notes what it is doing
    even_start: bool = False
    is_in_a_class: bool = False  # its prints are dropped, and its imports are looked at
    can_debug: bool = False  # it is alone on a terminal
    is_watched: bool = False


class Played(NamedTuple):
    won: bool = False
    cause: str | None = None  # one of CAUSES, if a student's player has lost
    fault: Fault | None = None
    record: Record | None = None  # of such a loss, or of a game that is watched
    calls: int = 0
    seconds: float = 0.0  # in those
    imports_our_solver: bool = False


def fault_of_death(player: PlayerFile, process: int | None) -> Fault | None:
    """If its job was ended for taking too long: the noted fault, with the lines that it was on."""
    notes = Path(player.notes, str(process))
    text = notes.read_text("utf-8", "replace") if notes.exists() else ""
    noted, timed_out, stacks = text.partition(_TIMED_OUT)
    if not timed_out:
        return None
    in_short, cause, *details = split_lines(noted.strip())
    details.append("It was here (most recent call last):")
    # The innermost call comes first there, and the main thread last.
    frames = _FRAME.findall(stacks.rpartition("Thread 0x")[2])
    own = list(takewhile(lambda frame: not frame[0].endswith(_CALLERS_FILES), frames))
    for file, number, function in reversed(own[:_MOST_FRAMES]):
        details.append(f'  File "{file}", line {number}, in {function}')
        details.append(f"    {linecache.getline(file, int(number)).strip()}")
    return Fault(in_short, cause, details)


def play_ours(setup: Setup) -> Played:
    return Played(bot_wins(setup))


def play_ours_in_a_class(setup: Setup) -> Played:
    """As a student's is played, so that the figures can be compared."""
    (game := StudentGame(setup, even_start=True)).play(our_player())
    cause = game.cause_of_loss()
    return Played(cause is None, cause, calls=game.calls, seconds=game.seconds)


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


def play_with(player: PlayerFile, setup: Setup) -> Played:
    """One game, with the student's modules loaded afresh."""
    watchdog = Watchdog(player.notes)
    sys.breakpointhook = partial(_debug, player, watchdog)
    with ExitStack() as stack:
        if player.is_in_a_class:
            _forget_our_solver()
            stack.enter_context(
                redirect_stderr(stack.enter_context(open(os.devnull, "w", errors="ignore")))
            )
        stack.enter_context(redirect_stdout(sys.stderr))  # its prints must not spoil the result
        stack.enter_context(watchdog)
        played = _load_and_play(player, setup, watchdog)
    return played._replace(imports_our_solver=any(map(_is_our_solver, list(sys.modules))))


def _load_and_play(player: PlayerFile, setup: Setup, watchdog: Watchdog) -> Played:
    loading = max(player.move_seconds, _LEAST_LOADING_SECONDS)
    too_long = f"it took more than {loading:g} seconds to load"
    try:
        watchdog.allow(loading, Fault("slow to load", too_long, []))
        choose = _load(os.path.abspath(player.path), setup)
    except BaseException as error:  # even sys.exit()
        in_short = f"does not load: {_name_of(error, player)}"
        return Played(
            fault=Fault(in_short, "it failed while it was being loaded", _traceback(error))
        )
    if choose is None:
        return Played(fault=Fault("no function choose", _NO_CHOOSE, []))
    return _play(choose, setup, watchdog, player)


def _is_our_solver(module: str) -> bool:
    return module.startswith(("minesweeper.solver", "minesweeper.coach.bot"))


@cache
def _forget_our_solver() -> None:
    """What we have imported goes on working. It is among the modules again if the student asks."""
    for module in list(filter(_is_our_solver, sys.modules)):
        del sys.modules[module]


def _debug(player: PlayerFile, watchdog: Watchdog) -> None:
    """What `breakpoint()` does. A job has no input of its own."""
    if not player.can_debug:
        raise RuntimeError("breakpoint() needs one player, --jobs 1 and a terminal")
    watchdog.turn_off()
    _take_the_keyboard()
    print()  # off the line of the progress bar
    pdb.Pdb(nosigint=True, readrc=False).set_trace(sys._getframe(1))


@cache
def _take_the_keyboard() -> None:
    sys.stdin = open("CONIN$" if sys.platform == "win32" else "/dev/tty")  # noqa: SIM115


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


def _play(choose: StudentPlayer, setup: Setup, watchdog: Watchdog, player: PlayerFile) -> Played:
    def allow_time() -> None:
        too_long = f"choose took longer than --move-seconds {player.move_seconds:g}"
        watchdog.allow(player.move_seconds, _fault_in(game, setup, "slow move", too_long, []))

    _seed(f"player {setup.seed}/{setup.deal}")
    game, fault = StudentGame(setup, player.even_start), None
    try:
        game.play(choose, allow_time)
    except BadAnswer as error:
        fault = _fault_in(game, setup, "returned no hidden square", str(error), [])
    except BdbQuit:
        fault = Fault("", "you quit the debugger", [])
    except BaseException as error:
        cause = "choose raised an exception"
        fault = _fault_in(game, setup, _name_of(error, player), cause, _traceback(error))
    watchdog.rest()  # grading the loss is our own work
    played = Played(fault=fault, calls=game.calls, seconds=game.seconds)
    if fault:
        return played
    loss = game.cause_of_loss()
    is_wanted = player.is_watched or (loss and not player.is_in_a_class)
    return played._replace(
        won=loss is None, cause=loss, record=game.record() if is_wanted else None
    )


def _name_of(error: BaseException, player: PlayerFile) -> str:
    """With the last line of the student's file that it came through."""
    path = os.path.abspath(player.path)
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == path
    ]
    if isinstance(error, SyntaxError) and not lines and error.lineno:
        lines = [error.lineno]
    return type(error).__name__ + (f" at line {lines[-1]}" if lines else "")


def _fault_in(
    played: StudentGame, setup: Setup, in_short: str, cause: str, trace: list[str]
) -> Fault:
    """The position is given as a call, to be pasted into the student's own file."""
    where = f"game {setup.deal + 1} of seed {setup.seed}, move {len(played.reveals) + 1}"
    rows = [f'    "{row}",  # row {number}' for number, row in enumerate(played.game.position())]
    call = ["The call was:", "choose([", *rows, f"], {setup.mines})"]
    return Fault(in_short, f"{where}: {cause}", [*call, *trace])


def _traceback(error: BaseException) -> list[str]:
    """From the student's first line on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__") in _CALLERS:
        frames = frames.tb_next
    return split_lines("".join(traceback.format_exception(type(error), error, frames)).rstrip())
