"""`minesweeper bot`"""

import json
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import closing
from multiprocessing import Pool

from minesweeper.cli.arguments import Parser, number, setup_from
from minesweeper.coach.bot import bot_wins, win_interval
from minesweeper.formats.text import counted
from minesweeper.rules.setup import Setup

_BAR_WIDTH = 30
_BATCH = 2000  # games handed to the pool at a time, since it queues all that it is given


def run(arguments: list[str]) -> int:
    parser = Parser("bot", "Play the solver's advice, bonus off, and print how often it wins.")
    parser.add_size_options()
    parser.add_argument("--games", type=number(1, 10**9), default=1000, metavar="N", help="1000")
    parser.add_argument("--jobs", type=number(1, 256), metavar="N", help="processes; all cores")
    parser.add_switch("--json", "print JSON")
    options = parser.parse_args(arguments)
    setup = setup_from(options)
    if setup.seed is None:  # drawn here and printed, so that any run can be repeated
        setup = setup._replace(seed=int.from_bytes(os.urandom(4), "big"))
    jobs = min(options.jobs or _cores(), options.games)

    began, shown = time.monotonic(), 0.0
    games = won = 0
    try:
        with closing(_results(setup, options.games, jobs)) as results:
            for result in results:
                games, won = games + 1, won + result
                if sys.stderr.isatty() and time.monotonic() - shown > 0.1:
                    shown = time.monotonic()
                    bar = "#" * (_BAR_WIDTH * games // options.games)
                    _show_progress(f"[{bar:-<{_BAR_WIDTH}}] {games} games, {won / games:.1%} won")
    except KeyboardInterrupt:
        pass
    if sys.stderr.isatty():
        _show_progress("")
    _report(setup, games, won, time.monotonic() - began, jobs, options.json)
    return 0 if games == options.games else 128 + signal.SIGINT


def _results(setup: Setup, games: int, jobs: int) -> Generator[bool, None, None]:
    """In order, so that a run cut short is not biased toward the games that end quickly."""
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for first in range(0, games, _BATCH):
            numbers = range(first, min(first + _BATCH, games))
            yield from pool.imap(bot_wins, [setup._replace(deal=deal) for deal in numbers])


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows cannot wait on more


def _show_progress(text: str) -> None:
    print(f"\r{text:<70}\r", end="", file=sys.stderr, flush=True)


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
        f"{setup.rows}x{setup.columns}, {counted(setup.mines, 'mine')}, "
        f"first click {setup.first_click}, seed {setup.seed}"
    )
    print(
        f"Won {won} of {counted(games, 'game')}: {won / max(games, 1):.2%} "
        f"(95% interval {low:.2%} to {high:.2%})"
    )
    # The speed differs from run to run, so it stays out of the result.
    speed = f"{games / seconds / jobs:.1f} games a second a job, with {counted(jobs, 'job')}"
    print(speed, file=sys.stderr)
