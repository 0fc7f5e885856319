"""`minesweeper bot`: a seed's games are played in several processes, and the wins are counted."""

import json
import os
import signal
import sys
import time
from argparse import ArgumentTypeError, Namespace
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing import active_children, connection, get_context, parent_process
from tempfile import TemporaryDirectory
from threading import Thread

from minesweeper.cli.arguments import Parser, number_in, setup_from
from minesweeper.cli.main import Failure, UsageError
from minesweeper.cli.player_file import (
    Fault,
    GameResult,
    PlayerFile,
    play_with,
    player_path,
    report_of_timeout,
)
from minesweeper.cli.startup import ProgressBar
from minesweeper.coach.bot import bot_wins, win_interval
from minesweeper.coach.student import LostGame
from minesweeper.formats.game_json import game_text
from minesweeper.formats.text import printable, quoted
from minesweeper.play.signals import Signals, Stopped, noting_signals
from minesweeper.rules.learning import CAUSES
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.storage.boards import Written, refuse_to_replace
from minesweeper.storage.files import save_board

_ALWAYS_LISTED = ("blunder", "needless guess", "bad luck")
_LEAST_SECONDS, _MOST_SECONDS = 0.01, 86_400
_CUT_SHORT = ", in a run that was cut short"
_UNCOUNTABLE = ("bad luck", "undecided")


class _Run:
    """One player's games. A signal or a killed job ends it with the figures so far."""

    def __init__(self, setup: Setup, jobs: int, player: PlayerFile | None = None) -> None:
        self.setup, self.jobs, self.player = setup, jobs, player
        self.games = self.won = 0
        self.causes: Counter[str] = Counter()
        self.first_losses: dict[str, LostGame] = {}  # by cause
        self.cut_short: BaseException | None = None

    def play(self, games: int) -> None:
        """Raises Failure for a fault of the student's."""
        play: Callable[[Setup], GameResult] = (
            partial(play_with, self.player) if self.player else bot_wins
        )
        try:
            with (
                noting_signals(suspending=False) as signals,
                closing(results_of(play, self.setup, games, self.jobs, signals)) as results,
                ProgressBar("Playing" if self.player else "Our bot plays", games) as bar,
            ):
                for result in results:
                    self._count(result)
                    bar.show(self.games, f", {self.won / self.games:.1%} won")
        except Stopped as stopped:
            self.cut_short = stopped
        except BrokenProcessPool:
            if self.player and (report := report_of_timeout(self.player.notes)):
                raise Fault(report[0], report[1:]).failure(self.player.path) from None
            after = plural(self.games, "game")
            self.cut_short = Failure(f"one of the jobs was killed, after {after}")

    def _count(self, result: GameResult) -> None:
        if isinstance(result, Fault):
            raise result.failure(self.player.path if self.player else "")
        self.games += 1
        if isinstance(result, LostGame):
            self.causes[result.cause] += 1
            self.first_losses.setdefault(result.cause, result)
        elif result:
            self.won += 1


def run_bot(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.player is not None and sys.flags.ignore_environment and os.name == "posix":
        # pipx starts Python with -E. The jobs would inherit that, and ignore their fixed hashes.
        os.execv(sys.executable, [sys.executable, *sys.argv])
    setup = setup_from(options)
    if setup.seed is None:  # drawn here and printed, so that any run can be repeated
        setup = setup._replace(seed=int.from_bytes(os.urandom(4), "big"))
    path = None if options.player is None else player_path(options.player)
    if options.save_loss is not None and not options.force:
        refuse_to_replace(options.save_loss, Written.GAME)
    began = time.monotonic()
    with TemporaryDirectory() as notes:
        player = PlayerFile(path, options.move_seconds, notes) if path else None
        measured = _Run(setup, count_jobs(options.jobs, options.games), player)
        measured.play(options.games)
    if options.json:
        _print_json(measured)
    else:
        _print_text(measured, time.monotonic() - began)
    if options.save_loss is not None:
        _save_loss(measured, options.save_loss)
    if measured.cut_short:
        raise measured.cut_short
    if player and not options.json:
        _compare_with_ours(measured)
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser("bot", "Play the solver's advice, bonus off, and print how often it wins.")
    parser.add_size_options()
    parser.add_argument("--games", type=number_in(1, 10**9), default=1000, metavar="N", help="1000")
    parser.add_argument("--jobs", type=number_in(1, 256), metavar="N", help="processes; all cores")
    parser.add_switch("--json", "print JSON")
    add = parser.add_argument_group("your own player").add_argument
    add(
        "--player",
        metavar="FILE.py",
        help="run this file, and play its choose(rows, mines), which returns (row, column)",
    )
    add("--save-loss", metavar="FILE", help="write a game that it lost, for 'minesweeper review'")
    slowest = "stop the run if one call of choose takes longer; 10"
    add("--move-seconds", type=_seconds, default=10.0, metavar="N", help=slowest)
    parser.add_force_option()
    options = parser.parse(arguments)
    if options.save_loss == "-":
        raise UsageError("--save-loss needs the name of a file")
    if options.save_loss is not None and options.player is None:
        raise UsageError("--save-loss goes with --player")
    return options


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if _LEAST_SECONDS <= float(text) <= _MOST_SECONDS:
            return float(text)
    raise ArgumentTypeError(f"must be from {_LEAST_SECONDS} to {_MOST_SECONDS}, not {quoted(text)}")


def _print_json(measured: _Run) -> None:
    setup, games, won = measured.setup, measured.games, measured.won
    fields = {name: getattr(setup, name) for name in ("rows", "columns", "mines", "first_click")}
    fields |= {"seed": setup.seed, "games": games, "won": won}
    fields |= {"win_rate": won / games if games else None, "interval": win_interval(won, games)}
    print(json.dumps(fields | {"cut_short": measured.cut_short is not None}))


def _print_text(measured: _Run, seconds: float) -> None:
    setup, jobs = measured.setup, measured.jobs
    print(
        f"{setup.rows}x{setup.columns}, {plural(setup.mines, 'mine')}, "
        f"first click {setup.first_click}, seed {setup.seed}"
    )
    print(f"Won {_rate(measured)}")
    if measured.causes:
        print(f"Lost {measured.games - measured.won}: {_causes(measured.causes)}")
    sys.stdout.flush()
    if not measured.player:  # the speed differs from run to run, so it stays out of the result
        speed = measured.games / seconds / jobs
        print(f"{speed:.1f} games a second a job, with {plural(jobs, 'job')}", file=sys.stderr)


def _rate(measured: _Run) -> str:
    games, won = measured.games, measured.won
    low, high = win_interval(won, games)
    return (
        f"{won} of {plural(games, 'game')}: {won / max(games, 1):.2%} "
        f"(95% interval {low:.2%} to {high:.2%}){_CUT_SHORT if measured.cut_short else ''}"
    )


def _causes(causes: Counter[str]) -> str:
    return ", ".join(
        f"{causes[cause]} {cause}" if cause in _UNCOUNTABLE else plural(causes[cause], cause)
        for cause in CAUSES
        if causes[cause] or cause in _ALWAYS_LISTED
    )


def _compare_with_ours(measured: _Run) -> None:
    ours = _Run(measured.setup, measured.jobs)
    ours.play(measured.games)
    print(f"On the same seeds our bot won {_rate(ours)}")
    if ours.cut_short:
        raise ours.cut_short


def _save_loss(measured: _Run, name: str) -> None:
    """The first loss of the worst kind, which has the most to teach."""
    losses = [measured.first_losses[cause] for cause in CAUSES if cause in measured.first_losses]
    if not losses:
        print(f"No game was lost, so {printable(name)} is not written.", file=sys.stderr)
        return
    cause, record = losses[0]
    save_board(name, [game_text(record)])
    game = f"game {record.setup.deal + 1} ({cause})"
    print(f"Wrote {game}. To see it: minesweeper review {printable(name)}", file=sys.stderr)


_QUEUED = 16  # games for each job, so that one long game keeps no other job idle
_MOST_ON_WINDOWS = 60  # it cannot wait on more processes


def count_jobs(wanted: int | None, games: int) -> int:
    jobs = min(wanted or _cores(), games)
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


def results_of(
    play: Callable[[Setup], GameResult], setup: Setup, games: int, jobs: int, signals: Signals
) -> Generator[GameResult, None, None]:
    """In order, so that a run cut short is not biased toward the games that end quickly."""
    # A job starts as a new Python with fixed hashes, so that a set of strings has the same order.
    hash_seed, os.environ["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED"), "0"
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_end_with_the_parent)
    queued: deque[Future[GameResult]] = deque()
    try:
        for game in range(games):
            for deal in range(game + len(queued), min(game + jobs * _QUEUED, games)):
                with _ctrl_c_held_back():
                    queued.append(pool.submit(play, setup._replace(deal=deal)))
            while not wait([queued[0]], timeout=0.1).done:
                signals.check()
            signals.check()
            yield queued.popleft().result()
    finally:
        for job in active_children():
            job.kill()
        pool.shutdown()
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({"PYTHONHASHSEED": hash_seed} if hash_seed else {})


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A job that starts meanwhile inherits this, so Ctrl-C cannot reach it while it loads."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _end_with_the_parent() -> None:
    """A job leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        parent = parent_process()
        assert parent is not None
        connection.wait([parent.sentinel])
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
