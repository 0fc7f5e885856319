"""What the commands' arguments have in common."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from minesweeper.cli.main import DISPLAY_OPTIONS, UsageError, closest
from minesweeper.cli.startup import is_spoken_by_default, why_no_full_screen
from minesweeper.formats.text import quoted, whole_number
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.setup import DIFFICULTIES, FIRST_CLICKS, LEVELS, Setup, usual_mines
from minesweeper.tui.settings import SETTINGS, parse_choice

SIZE_OPTIONS = ("level", "size", "rows", "cols", "mines")

_UNKNOWN = "unrecognized arguments: "


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=f"minesweeper {command}".strip(),
            description=description,
            epilog=epilog,
            # Given a width, argparse does not import shutil, which would slow the launch.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
            # An abbreviation that works today would break when a new option shares its start.
            allow_abbrev=False,
        )

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        for flag in (argument.partition("=")[0] for argument in arguments):
            if flag in DISPLAY_OPTIONS and flag not in self._flags():
                raise UsageError(f"{flag} makes no difference to '{self.prog}', so leave it out")
        options = self.parse_args(arguments)
        if "--spoken" in self._flags() and options.spoken is None:
            is_drawn = options.plain or getattr(options, "theme", None)
            options.spoken = not is_drawn and is_spoken_by_default()
        return options

    def _flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]

    def error(self, message: str) -> NoReturn:
        if message.startswith(_UNKNOWN):
            word = message.removeprefix(_UNKNOWN).partition(" ")[0].partition("=")[0]
            if close := closest(word, self._flags(), cutoff=0.75):
                message += f"; did you mean {close}?"
        raise UsageError(message)

    def add_size_options(self, dealing: bool = True) -> None:
        add = self.add_argument_group("the board").add_argument
        add("--level", type=OneOf(*LEVELS), metavar="NAME", help=", ".join(LEVELS))
        add("--size", metavar="N", help="N rows and N columns, or ROWSxCOLS")
        add("--rows", type=number_in(1, MAX_SIDE), metavar="N", help=f"1 to {MAX_SIDE}")
        add("--cols", type=number_in(1, MAX_SIDE), metavar="N", help=f"1 to {MAX_SIDE}")
        add("--mines", metavar="N", help="how many; at least one square must stay safe")
        if not dealing:
            self.set_defaults(seed=None, first_click=None)
            return
        add(
            "--seed",
            type=number_in(),
            metavar="N",
            help="the same seed and first reveal deal the same board",
        )
        add(
            "--first-click",
            type=OneOf(*FIRST_CLICKS),
            metavar="RULE",
            help="open (the default): the first reveal opens an area; safe: only its own square",
        )

    def add_force_option(self) -> None:
        self.add_switch("--force", "write over a file even if it holds something else")

    def add_no_guess_option(self) -> None:
        self.add_switch("--no-guess", "deal only boards that proof alone can clear")
        self.add_argument(
            "--difficulty",
            type=OneOf(*DIFFICULTIES),
            metavar="NAME",
            help="easy (one clue at a time), normal or hard (chains); implies --no-guess",
        )

    def add_display_options(self, plain: str, with_theme: bool = True) -> None:
        """`plain` is what --plain does in this command."""
        self.add_switch("--plain", plain)
        self.add_argument(
            "--spoken",
            action=argparse.BooleanOptionalAction,
            help="for screen readers: in words, with no drawing. A setting can make it the default",
        )
        if with_theme:
            themes = ", ".join(SETTINGS["theme"].choices)
            self.add_argument("--theme", type=_theme, metavar="NAME", help=themes)

    def add_switch(self, flag: str, meaning: str) -> None:
        self.add_argument(flag, action="store_true", help=meaning)


def _theme(text: str) -> str:
    try:
        return parse_choice("theme", text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def number_in(low: int | None = None, high: int | None = None) -> Callable[[str], int]:
    def parse(text: str) -> int:
        value = whole_number(text)
        if value is None or (low is not None and high is not None and not low <= value <= high):
            allowed = "" if low is None else f" from {low} to {high}"
            raise argparse.ArgumentTypeError(f"must be a whole number{allowed}, not {quoted(text)}")
        return value

    return parse


class OneOf:
    """In place of argparse's choices, so that case does not matter."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __call__(self, text: str) -> str:
        if text.lower() not in self.names:
            cause = f"must be one of {', '.join(self.names)}, not {quoted(text)}"
            raise argparse.ArgumentTypeError(cause)
        return text.lower()


def is_line_by_line(options: argparse.Namespace) -> bool:
    return bool(options.plain or options.spoken or why_no_full_screen())


def options_given(options: argparse.Namespace, names: tuple[str, ...]) -> list[str]:
    """Those of the names that are on the command line, as flags."""
    values = {name: getattr(options, name) for name in names}
    given = [name for name, value in values.items() if value is not None and value is not False]
    return [f"--{name.replace('_', '-')}" for name in given]


def refuse_board_options(options: argparse.Namespace, flag: str, *others: str) -> None:
    if given := options_given(
        options, (*others, *SIZE_OPTIONS, "first_click", "no_guess", "difficulty")
    ):
        raise UsageError(f"{flag} brings its own board, so it cannot go with {given[0]}")


def setup_from(options: argparse.Namespace) -> Setup:
    """The more exact option wins: --rows and --cols over --size, and that over --level."""
    rows, columns, _ = LEVELS[options.level or "beginner"]
    if options.size is not None:
        try:
            rows, columns = parse_size(options.size)
        except ValueError as error:
            raise UsageError(f"argument --size: {error}, not {quoted(options.size)}") from None
    rows, columns = options.rows or rows, options.cols or columns
    mines = usual_mines(rows, columns)
    if options.mines is not None:
        try:
            mines = parse_mines(options.mines, rows, columns)
        except ValueError as error:
            raise UsageError(f"argument --mines: {error}, not {quoted(options.mines)}") from None
    setup = Setup(
        rows, columns, mines, first_click=options.first_click or "open", seed=options.seed
    )
    difficulty = getattr(options, "difficulty", None)
    if not (difficulty or getattr(options, "no_guess", False)):
        return setup
    if setup.first_click == "safe":
        flag = "--difficulty" if difficulty else "--no-guess"
        raise UsageError(f"{flag} needs an opening, so it cannot go with --first-click safe")
    return setup._replace(no_guess=True, difficulty=difficulty or "normal")
