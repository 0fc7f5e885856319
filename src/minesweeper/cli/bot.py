"""`minesweeper bot`: how often our advice wins, or one student's player."""

import json
import os
import sys
import time
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory

from minesweeper.cli.arguments import Parser, number_in, options_given, setup_from
from minesweeper.cli.class_bench import is_a_class, run_class, setup_fields, setup_line
from minesweeper.cli.game_jobs import Died, count_jobs, results_of
from minesweeper.cli.main import Failure, UsageError
from minesweeper.cli.player_file import (
    MOVE_SECONDS,
    Played,
    PlayerFile,
    fault_of_death,
    play_ours,
    play_with,
    player_path,
)
from minesweeper.cli.startup import (
    ProgressBar,
    is_spoken_by_default,
    open_controller,
    run_full_screen,
    why_no_full_screen,
)
from minesweeper.coach.bot import win_interval
from minesweeper.console.reports import review_text, spoken_review
from minesweeper.formats.game_json import game_text
from minesweeper.formats.text import printable, quoted
from minesweeper.play.review import Review
from minesweeper.play.signals import Stopped, noting_signals
from minesweeper.rules.learning import CAUSES
from minesweeper.rules.record import Record
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.storage.boards import Written, refuse_to_replace
from minesweeper.storage.files import save_board
from minesweeper.tui.question import Go, Place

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
        self.first_losses: dict[str, Record] = {}  # by cause
        self.watched: Record | None = None
        self.cut_short: BaseException | None = None

    def play(self, deals: range) -> None:
        """Raises Failure for a fault of the student's."""
        play = partial(play_with, self.player) if self.player else play_ours
        try:
            with (
                noting_signals(suspending=False) as signals,
                closing(results_of(play, self.setup, deals, self.jobs, signals)) as results,
                ProgressBar("Playing" if self.player else "Our bot plays", len(deals)) as bar,
            ):
                for result in results:
                    if isinstance(result, Died):
                        self._end_by(result)
                        break
                    self._count(result)
                    bar.show(self.games, f", {self.won / self.games:.1%} won")
        except Stopped as stopped:
            self.cut_short = stopped

    def _end_by(self, died: Died) -> None:
        if self.player and (fault := fault_of_death(self.player, died.process)):
            raise fault.failure(self.player.path)
        self.cut_short = Failure(f"one of the jobs was killed, after {plural(self.games, 'game')}")

    def _count(self, played: Played) -> None:
        if played.fault:
            raise played.fault.failure(self.player.path if self.player else "")
        self.games += 1
        self.won += played.won
        self.watched = played.record
        if played.cause and played.record:
            self.causes[played.cause] += 1
            self.first_losses.setdefault(played.cause, played.record)


def run_bot(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.player is not None and sys.flags.ignore_environment and os.name == "posix":
        # pipx starts Python with -E. The jobs would inherit that, and ignore their fixed hashes.
        os.execv(sys.executable, [sys.executable, *sys.argv])
    setup = setup_from(options)
    if setup.seed is None:  # drawn here and printed, so that any run can be repeated
        setup = setup._replace(seed=int.from_bytes(os.urandom(4), "big"))
    if options.player and (options.csv or is_a_class(options.player)):
        return run_class(options, setup)
    path = None if options.player is None else player_path(options.player[0])
    if options.save_loss is not None and not options.force:
        refuse_to_replace(options.save_loss, Written.GAME)
    began = time.monotonic()
    with TemporaryDirectory() as notes:
        deals = range(options.watch - 1, options.watch) if options.watch else range(options.games)
        jobs, player = count_jobs(options.jobs, len(deals)), None
        if path:
            can_debug = jobs == 1 and all(
                stream and stream.isatty() for stream in (sys.stdin, sys.stderr)
            )
            player = PlayerFile(
                path,
                options.move_seconds,
                notes,
                options.even_start,
                can_debug=can_debug,
                is_watched=bool(options.watch),
            )
        measured = _Run(setup, jobs, player)
        measured.play(deals)
    if options.watch:
        return _watch(measured, options.watch)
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
    parser = Parser("bot", "Play many games by the hints' advice, and print how often it wins.")
    parser.add_size_options()
    parser.add_argument(
        "--games",
        type=number_in(1, 10**9),
        default=1000,
        metavar="N",
        help="how many games to play (default: 1000)",
    )
    parser.add_argument(
        "--jobs",
        type=number_in(1, 256),
        metavar="N",
        help="how many processes to use (default: one for each core)",
    )
    parser.add_switch("--json", "print JSON")
    add = parser.add_argument_group("your own player").add_argument
    add(
        "--player",
        nargs="+",
        action="extend",
        metavar="FILE.py",
        help="run this file, and play its choose(rows, mines), which returns (row, column). "
        "Several files or a folder give a table",
    )
    add("--csv", action="store_true", help="print that table for a spreadsheet")
    even = "start the player on the square where a whole class starts"
    add("--even-start", action="store_true", help=even)
    add("--watch", type=number_in(1, 10**9), metavar="N", help="play game N alone, and review it")
    add("--save-loss", metavar="FILE", help="write a game that it lost, for 'minesweeper review'")
    slowest = "the time limit for one call of choose (default: 10)"
    add("--move-seconds", type=_seconds, default=MOVE_SECONDS, metavar="N", help=slowest)
    parser.add_force_option()
    options = parser.parse(arguments)
    if options.save_loss == "-":
        raise UsageError("--save-loss needs the name of a file")
    for flag in options_given(options, ("save_loss", "watch", "csv", "even_start")):
        if options.player is None:
            raise UsageError(f"{flag} goes with --player")
        if flag in ("--save-loss", "--watch") and (options.csv or is_a_class(options.player)):
            raise UsageError(f"{flag} goes with one player's file, and no table")
    if len(ways := options_given(options, ("watch", "csv", "json"))) > 1:
        raise UsageError(f"{ways[0]} cannot go with {ways[1]}")
    if options.watch and options.save_loss is not None:
        raise UsageError("--watch cannot go with --save-loss")
    return options


def _watch(measured: _Run, number: int) -> int:
    if measured.cut_short or measured.watched is None:
        raise measured.cut_short or Failure(f"game {number} was not played")
    print(f"{setup_line(measured.setup)}, game {number}", flush=True)
    if (spoken := is_spoken_by_default()) or why_no_full_screen():
        print((spoken_review if spoken else review_text)(Review(measured.watched).grade()))
        return 0
    with open_controller(playing=True) as controller:
        run_full_screen(controller, Go(Place.REVIEW, measured.watched), None)
    return 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if _LEAST_SECONDS <= float(text) <= _MOST_SECONDS:
            return float(text)
    raise ArgumentTypeError(f"must be from {_LEAST_SECONDS} to {_MOST_SECONDS}, not {quoted(text)}")


def _print_json(measured: _Run) -> None:
    setup, games, won = measured.setup, measured.games, measured.won
    fields = setup_fields(setup) | {"games": games, "won": won}
    fields |= {"win_rate": won / games if games else None, "interval": win_interval(won, games)}
    print(json.dumps(fields | {"cut_short": measured.cut_short is not None}))


def _print_text(measured: _Run, seconds: float) -> None:
    jobs = measured.jobs
    print(setup_line(measured.setup))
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
    ours.play(range(measured.games))
    print(f"On the same seeds our bot won {_rate(ours)}")
    if ours.cut_short:
        raise ours.cut_short


def _save_loss(measured: _Run, name: str) -> None:
    """The first loss of the worst kind, which has the most to teach."""
    losses = [
        (cause, measured.first_losses[cause]) for cause in CAUSES if cause in measured.first_losses
    ]
    if not losses:
        print(f"No game was lost, so {printable(name)} is not written.", file=sys.stderr)
        return
    cause, record = losses[0]
    save_board(name, [game_text(record)])
    game = f"game {record.setup.deal + 1} ({cause})"
    print(f"Wrote {game}. To see it: minesweeper review {printable(name)}", file=sys.stderr)
