"""Playing a seed's games in several processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from multiprocessing import active_children, connection, get_context, parent_process
from threading import Thread
from typing import TypeVar

from minesweeper.play.signals import Signals
from minesweeper.rules.setup import Setup

Result = TypeVar("Result")

_QUEUED = 16  # games for each job, so that one long game keeps no other job idle
_MOST_ON_WINDOWS = 60  # it cannot wait on more processes


def count_jobs(wanted: int | None, games: int) -> int:
    jobs = min(wanted or _cores(), games)
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


def results_of(
    play: Callable[[Setup], Result], setup: Setup, games: int, jobs: int, signals: Signals
) -> Generator[Result, None, None]:
    """In order, so that a run cut short is not biased toward the games that end quickly."""
    # A job starts as a new Python with fixed hashes, so that a set of strings has the same order.
    hash_seed, os.environ["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED"), "0"
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_end_with_the_parent)
    queued: deque[Future[Result]] = deque()
    try:
        for game in range(games):
            for deal in range(game + len(queued), min(game + jobs * _QUEUED, games)):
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
