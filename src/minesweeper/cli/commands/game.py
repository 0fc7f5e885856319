"""`minesweeper` with options: play."""

import argparse
from datetime import date, datetime

from minesweeper import __version__
from minesweeper.cli.arguments import (
    SIZE_OPTIONS,
    Parser,
    options_given,
    refuse_board_options,
    setup_from,
)
from minesweeper.cli.failures import Failure, UsageError
from minesweeper.cli.front_end import play_full_screen, play_plain
from minesweeper.cli.main import COMMANDS
from minesweeper.cli.startup import open_keeper, take_keyboard_back
from minesweeper.dealer.deal import check_dealable
from minesweeper.formats.text import quoted
from minesweeper.play.commands import Commands
from minesweeper.play.keeper import Keeper
from minesweeper.play.rivals.daily import daily_record
from minesweeper.play.rivals.race import evenly_started, race_against
from minesweeper.rules.record import Origin, Record, record_of, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.storage.history import History
from minesweeper.tui.launch import why_no_full_screen

_EXAMPLES = """\
examples:
  minesweeper                                   choose on the start screen
  minesweeper --level expert --difficulty hard  hard, but with no guess
  minesweeper --size 12x20 --mines 45           12 rows and 20 columns
  minesweeper --daily                           the board of the day
  minesweeper --spoken --level beginner         for a screen reader
  minesweeper review                            grade your last game's moves"""


def run(arguments: list[str]) -> int:
    options = _parser().parse(arguments)
    sources = ("resume", "board", "daily", "race")
    for place, source in enumerate(sources, 1):
        if options_given(options, (source,)):
            refuse_board_options(options, f"--{source}", *sources[place:], "seed")
    setup = setup_from(options)._replace(bonus=not options.no_bonus)
    with open_keeper(playing=True) as keeper:
        record = _first_game(options, setup, keeper)
        commands = Commands(keeper, options.odds)
        keeper.look_for_waiting()
        if options.resume and (reply := commands.resume(keeper.offered)).failed:
            raise Failure(f"there is no game to resume: {reply.text}")
        if (
            record
            and (reply := (commands.start_daily if record.day else commands.start)(record)).failed
        ):
            raise Failure(reply.text)
        offered = (
            setup
            if options_given(options, SIZE_OPTIONS)
            else _last_choices_with(keeper.history, options, setup)
        )
        if (
            options.plain
            or options.spoken
            or not play_full_screen(commands, offered, options.theme)
        ):
            play_plain(commands, setup, options.spoken)
    return 0


def _parser() -> Parser:
    commands = "\n".join(f"  {name:<10}{meaning}" for name, meaning in COMMANDS.items())
    parser = Parser(
        "",
        "Play Minesweeper. A level, a size or a mine count skips the start screen.",
        f"other commands (minesweeper COMMAND --help):\n{commands}\n\n{_EXAMPLES}",
    )
    parser.add_argument("-V", "--version", action="version", version=f"minesweeper {__version__}")
    parser.add_size_options()
    parser.add_no_guess_option()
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
        help="play the board of a replay, an export or a past game against it",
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


def _first_game(options: argparse.Namespace, setup: Setup, keeper: Keeper) -> Record | None:
    """None if the player is to be asked."""
    if options.board is not None:
        from minesweeper.cli.sources import board_from

        board = board_from(options.board)
        if options.board == "-":
            take_keyboard_back()
        if options.plain or options.spoken or why_no_full_screen():
            return record_of(board.layout())
        return evenly_started(board, Origin.FILE)
    if options.race is not None:
        return _race(keeper, options.race)
    if options.daily is not None:
        return daily_record(_day(options.daily, keeper.history.today()))
    check_dealable(setup)
    return undealt_record(setup) if options_given(options, SIZE_OPTIONS) else None


def _race(keeper: Keeper, name: str) -> Record:
    from minesweeper.cli.sources import label_of, named_game

    rival = named_game(keeper, name)
    if name == "-":
        take_keyboard_back()
    try:
        return race_against(rival)
    except ValueError as error:
        raise Failure(f"{label_of(name)}: {error}") from None


def _last_choices_with(history: History, options: argparse.Namespace, setup: Setup) -> Setup:
    """The start screen's last choices, with this run's options laid over them."""
    last = history.choices()
    no_guess = setup.no_guess or (last.no_guess and options.first_click != "safe")
    return setup.sized(*last.size)._replace(
        bonus=setup.bonus and last.bonus,
        no_guess=no_guess,
        difficulty=options.difficulty or last.difficulty,
    )
