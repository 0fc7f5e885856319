"""`minesweeper bot`"""

import json
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing import active_children, connection, parent_process
from threading import Thread

from minesweeper.cli.arguments import Parser, number_in, setup_from
from minesweeper.cli.failures import Failure
from minesweeper.cli.progress_bar import ProgressBar
from minesweeper.coach.bot import bot_wins, win_interval
from minesweeper.play.signals import Signals, Stopped, noting_signals
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural

_QUEUED = 16  # games for each job, so that one long game keeps no other job idle
_MOST_ON_WINDOWS = 60  # it cannot wait on more processes


def run(arguments: list[str]) -> int:
    parser = Parser("bot", "Play the solver's advice, bonus off, and print how often it wins.")
    parser.add_size_options()
    parser.add_argument("--games", type=number_in(1, 10**9), default=1000, metavar="N", help="1000")
    parser.add_argument("--jobs", type=number_in(1, 256), metavar="N", help="processes; all cores")
    parser.add_switch("--json", "print JSON")
    options = parser.parse(arguments)
    setup = setup_from(options)
    if setup.seed is None:  # drawn here and printed, so that any run can be repeated
        setup = setup._replace(seed=int.from_bytes(os.urandom(4), "big"))
    jobs = min(options.jobs or _cores(), options.games)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)

    began = time.monotonic()
    games = won = 0
    cut_short: BaseException | None = None
    try:
        with (
            noting_signals(suspending=False) as signals,
            closing(_results(setup, options.games, jobs, signals)) as results,
            ProgressBar("Playing", options.games) as bar,
        ):
            for result in results:
                games, won = games + 1, won + result
                bar.show(games, f", {won / games:.1%} won")
    except Stopped as stopped:
        cut_short = stopped
    except BrokenProcessPool:
        cut_short = Failure(f"one of the jobs was killed, after {plural(games, 'game')}")
    _report(setup, games, won, time.monotonic() - began, jobs, options.json)
    if cut_short:
        raise cut_short
    return 0


def _results(setup: Setup, games: int, jobs: int, signals: Signals) -> Generator[bool, None, None]:
    """In order, so that a run cut short is not biased toward the games that end quickly."""
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_the_parent)
    queued: deque[Future[bool]] = deque()
    try:
        for game in range(games):
            for deal in range(game + len(queued), min(game + jobs * _QUEUED, games)):
                queued.append(pool.submit(bot_wins, setup._replace(deal=deal)))
            while not wait([queued[0]], timeout=0.1).done:
                signals.check()
            signals.check()
            yield queued.popleft().result()
    finally:
        for job in active_children():
            job.kill()
        pool.shutdown()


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


def _report(setup: Setup, games: int, won: int, seconds: float, jobs: int, as_json: bool) -> None:
    low, high = win_interval(won, games)
    if as_json:
        fields = {
            name: getattr(setup, name) for name in ("rows", "columns", "mines", "first_click")
        }
        fields |= {"seed": setup.seed, "games": games, "won": won}
        fields |= {"win_rate": won / games if games else None, "interval": [low, high]}
        print(json.dumps(fields))
        return
    print(
        f"{setup.rows}x{setup.columns}, {plural(setup.mines, 'mine')}, "
        f"first click {setup.first_click}, seed {setup.seed}"
    )
    print(
        f"Won {won} of {plural(games, 'game')}: {won / max(games, 1):.2%} "
        f"(95% interval {low:.2%} to {high:.2%})"
    )
    # The speed differs from run to run, so it stays out of the result.
    speed = f"{games / seconds / jobs:.1f} games a second a job, with {plural(jobs, 'job')}"
    print(speed, file=sys.stderr)
