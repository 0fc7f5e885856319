"""`minesweeper learn`"""

from minesweeper.cli.arguments import Parser
from minesweeper.cli.failures import UsageError
from minesweeper.cli.startup import open_keeper
from minesweeper.console.plain.course import PlainCourse
from minesweeper.play.commands import Commands
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.course import LESSONS, lesson_named
from minesweeper.play.signals import noting_signals
from minesweeper.tui.launch import run_full_screen, why_no_full_screen
from minesweeper.tui.screens.routes import Go, Place


def run(arguments: list[str]) -> int:
    options = _parser().parse(arguments)
    try:
        lesson = lesson_named(" ".join(options.lesson)) if options.lesson else None
    except ValueError as error:
        raise UsageError(str(error)) from None
    with open_keeper() as keeper:
        if options.plain or options.spoken or why_no_full_screen():
            _learn_plain(keeper, lesson, options.spoken)
        else:
            first = Go(Place.COURSE, lesson=lesson)
            run_full_screen(Commands(keeper), keeper.history.choices(), first, options.theme)
    return 0


def _parser() -> Parser:
    names = "\n".join(f"  {name.replace(' ', '-')}" for name in LESSONS)
    parser = Parser(
        "learn",
        "Learn to play: first steps, the patterns, guessing well, and your own mistakes.",
        f"lessons:\n{names}",
    )
    # Several words, so that `learn first steps` needs no quotes.
    parser.add_argument("lesson", nargs="*", metavar="LESSON", help="go straight to this lesson")
    parser.add_display_options("learn line by line, without curses")
    return parser


def _learn_plain(keeper: Keeper, lesson: str | None, spoken: bool) -> None:
    try:
        with noting_signals() as signals:
            PlainCourse(keeper, signals, spoken).run(lesson)
    except EOFError:
        print()  # the input ended on a prompt
