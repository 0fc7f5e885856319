"""`minesweeper` with options: play."""

import argparse
from datetime import date, datetime
from functools import partial

from minesweeper import __version__
from minesweeper.cli.arguments import (
    SIZE_OPTIONS,
    Parser,
    options_given,
    refuse_board_options,
    setup_from,
)
from minesweeper.cli.main import COMMANDS, Failure, UsageError
from minesweeper.cli.startup import open_controller, play, play_plain
from minesweeper.dealer.deal import check_dealable
from minesweeper.formats.text import quoted
from minesweeper.play.controller import Controller
from minesweeper.play.jobs import POLL
from minesweeper.rules.setup import Setup

_EXAMPLES = """\
examples:
  minesweeper                                   choose on the start screen
  minesweeper --level expert --difficulty hard  hard, but with no guess
  minesweeper --size 12x20 --mines 45           12 rows and 20 columns
  minesweeper --daily                           the board of the day
  minesweeper --spoken --level beginner         for a screen reader
  minesweeper review                            grade your last game's moves"""


def run_game(arguments: list[str]) -> int:
    options = _parser().parse(arguments)
    sources = ("resume", "board", "daily", "race")
    for place, source in enumerate(sources, 1):
        if options_given(options, (source,)):
            refuse_board_options(options, f"--{source}", *sources[place:], "seed")
    if options.bonus and options.no_bonus:
        raise UsageError("--bonus cannot go with --no-bonus")
    setup = setup_from(options)._replace(bonus=not options.no_bonus)
    with open_controller(playing=True, odds=options.odds) as controller:
        _start_first_game(options, setup, controller)
        if options.plain or options.spoken:
            play_plain(controller, setup, options.spoken)
        else:
            play(controller, setup, partial(_offered, controller, options, setup), options.theme)
    return 0


def _parser() -> Parser:
    commands = "\n".join(f"  {name:<10}{meaning}" for name, (_, meaning) in COMMANDS.items())
    parser = Parser(
        "",
        "Play Minesweeper. A level, a size or a mine count skips the start screen.",
        f"other commands (minesweeper COMMAND --help):\n{commands}\n\n{_EXAMPLES}",
    )
    parser.add_argument("-V", "--version", action="version", version=f"minesweeper {__version__}")
    parser.add_size_options()
    parser.add_no_guess_option()
    parser.add_switch("--bonus", "play with the bonus square, even if you have turned it off")
    parser.add_switch("--no-bonus", "play without the bonus square")
    parser.add_argument("--board", metavar="FILE", help="play this board file or game ID")
    parser.add_argument(
        "--daily",
        nargs="?",
        const="today",
        metavar="DATE",
        help="play today's daily board, or that of a past YYYY-MM-DD",
    )
    parser.add_argument(
        "--race",
        metavar="FILE|ID",
        help="race a replay, an exported game or a past game on its board",
    )
    parser.add_switch("--resume", "continue the last unfinished game")
    parser.add_switch("--odds", "start with the odds on")
    parser.add_display_options("play line by line, without curses")
    return parser


def _day(text: str, today: date) -> date:
    if text.lower() == "today":
        return today
    try:
        day = datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        cause = f"must be a date like {today}, not {quoted(text)}"
        raise UsageError(f"argument --daily: {cause}") from None
    if day > today:
        raise UsageError(f"argument --daily: {day} is still to come: today is {today}")
    return day


def _start_first_game(options: argparse.Namespace, setup: Setup, controller: Controller) -> None:
    """None is started if the player is to be asked."""
    if options.resume:
        controller.load()
        if (reply := controller.resume()).failed:
            raise Failure(f"there is no game to resume: {reply.text}")
    elif options.daily is not None:
        controller.load()
        reply = controller.start_daily(_day(options.daily, controller.history.today()))
        while controller.dealing:
            controller.jobs.begin_frame()
            controller.finish_command()
            controller.jobs.wait(POLL)
        if reply.failed:
            raise Failure(reply.text)
    elif options.board is not None or options.race is not None:
        from minesweeper.cli.boards import given_game

        controller.start(given_game(controller, options))
    else:
        check_dealable(setup)
        controller.follows_bonus_choice = not options.bonus and setup.seed is None
        if options_given(options, SIZE_OPTIONS):
            controller.start_sized(setup)


def _offered(controller: Controller, options: argparse.Namespace, setup: Setup) -> Setup:
    """For the start screen: its last choices, with this run's options laid over them."""
    last = controller.history.choices()
    if options_given(options, SIZE_OPTIONS):
        is_given = options.bonus or setup.seed is not None
        return setup._replace(bonus=setup.bonus and (is_given or last.bonus))
    no_guess = setup.no_guess or (last.no_guess and options.first_click != "safe")
    return setup.sized(*last.size)._replace(
        bonus=options.bonus or (setup.bonus and last.bonus),
        no_guess=no_guess,
        difficulty=options.difficulty or last.difficulty,
    )
