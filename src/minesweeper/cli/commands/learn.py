"""`minesweeper learn`"""

from minesweeper.cli.arguments import Parser
from minesweeper.cli.failures import UsageError
from minesweeper.cli.front_end import play_plain
from minesweeper.cli.startup import open_keeper
from minesweeper.play.commands import Commands
from minesweeper.play.learn.syllabus import TOPICS, topic_named
from minesweeper.rules.setup import Setup
from minesweeper.tui.launch import run_full_screen, why_no_full_screen
from minesweeper.tui.screens.routes import Go, Place


def run(arguments: list[str]) -> int:
    options = _parser().parse(arguments)
    try:
        lesson = topic_named(" ".join(options.lesson)) if options.lesson else None
    except ValueError as error:
        raise UsageError(str(error)) from None
    with open_keeper(playing=True) as keeper:
        keeper.look_for_waiting()
        commands = Commands(keeper)
        if options.plain or options.spoken or why_no_full_screen():
            play_plain(commands, Setup(), options.spoken, "learn", lesson)
        else:
            first = Go(Place.COURSE, lesson=lesson)
            run_full_screen(commands, keeper.history.choices(), first, options.theme)
    return 0


def _parser() -> Parser:
    names = "\n".join(f"  {name.replace(' ', '-')}" for name in TOPICS)
    parser = Parser(
        "learn",
        "Learn to play: a course from the rules to Expert, a sprint, and your own mistakes.",
        f"lessons:\n{names}",
    )
    # Several words, so that `learn first steps` needs no quotes.
    parser.add_argument("lesson", nargs="*", metavar="LESSON", help="go straight to this lesson")
    parser.add_display_options("learn line by line, without curses")
    return parser
