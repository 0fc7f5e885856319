"""Playing a seed's games in several processes. One that dies costs only the game that it was in."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import connection, get_context, parent_process
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any, NamedTuple

from minesweeper.cli.player_file import Played
from minesweeper.play.signals import Signals
from minesweeper.rules.setup import Setup

_MOST_ON_WINDOWS = 60  # it cannot wait on more processes


class Task(NamedTuple):
    """Games that one process plays in turn."""

    play: Callable[[Setup], Played]
    deals: range
    owner: int = 0  # for the caller to tell tasks apart


class Died(NamedTuple):
    process: int | None


def count_jobs(wanted: int | None, games: int) -> int:
    jobs = min(wanted or _cores(), games)
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


def results_of(
    play: Callable[[Setup], Played], setup: Setup, deals: range, jobs: int, signals: Signals
) -> Generator[Played | Died, None, None]:
    """In order, so that a run cut short is not biased toward the games that end quickly."""
    tasks = [Task(play, deals[job::jobs], job) for job in range(jobs)]
    early: dict[int, Played | Died] = {}
    dead: set[int] = set()
    due = deals.start
    with closing(run_tasks(tasks, setup, jobs, signals, dead)) as results:
        for owner, deal, result in results:
            early[deal] = result
            if isinstance(result, Died):
                dead.add(owner)
            while due in early:
                yield early.pop(due)
                due += 1


def run_tasks(
    tasks: list[Task], setup: Setup, jobs: int, signals: Signals, given_up: set[int]
) -> Generator[tuple[int, int, Played | Died], None, None]:
    """Each game's owner, deal and result. After a death the task goes on, unless it is given up."""
    waiting = deque(tasks)
    running: dict[Any, tuple[BaseProcess, Task]] = {}  # by the pipe that it answers through
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                pipe, process = _start(task := waiting.popleft(), setup)
                running[pipe] = process, task
            signals.check()
            for pipe in connection.wait(list(running), timeout=0.1):
                process, task = running[pipe]
                result, rest = _receive(pipe, process), task._replace(deals=task.deals[1:])
                yield task.owner, task.deals[0], result
                running[pipe] = process, rest
                if isinstance(result, Died) or not rest.deals:
                    _end(pipe, running.pop(pipe)[0])
                    if rest.deals and task.owner not in given_up:
                        waiting.appendleft(rest)
    finally:
        for pipe, (process, _) in running.items():
            _end(pipe, process)


def _start(task: Task, setup: Setup) -> tuple[Any, BaseProcess]:
    """As a new Python with fixed hashes, so that a set of strings has the same order."""
    context = get_context("spawn")
    pipe, its_end = context.Pipe(duplex=False)
    process = context.Process(target=_play_all, args=(task, setup, its_end))
    hash_seed, os.environ["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED"), "0"
    try:
        with _ctrl_c_held_back():
            process.start()
    finally:
        its_end.close()
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({"PYTHONHASHSEED": hash_seed} if hash_seed else {})
    return pipe, process


def _receive(pipe: Any, process: BaseProcess) -> Played | Died:
    try:
        played: Played = pipe.recv()
    except (EOFError, OSError):
        return Died(process.pid)
    return played


def _end(pipe: Any, process: BaseProcess) -> None:
    process.kill()
    process.join()
    pipe.close()


def _play_all(task: Task, setup: Setup, pipe: Any) -> None:
    _end_with_the_parent()
    for deal in task.deals:
        played = task.play(setup._replace(deal=deal))
        with suppress(BrokenPipeError):  # the parent is gone, and this job is about to be
            pipe.send(played)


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
