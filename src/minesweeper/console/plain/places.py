"""Where plain play goes: a game with its first questions, the course, or the daily board."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper.console.plain.course import PlainCourse
from minesweeper.console.plain.dialogue import (
    Command,
    Dialogue,
    go_to,
    help_command,
    obey,
    place_commands,
)
from minesweeper.console.plain.game import PlainGame
from minesweeper.console.prompts import tell, tell_each
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.text import capital, narrowed, quoted
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.play.controller import Controller
from minesweeper.play.replies import refusal
from minesweeper.play.signals import noting_signals
from minesweeper.rules.record import undealt_record
from minesweeper.rules.setup import LEVELS, Setup, usual_mines

_Answer = TypeVar("_Answer")

_WELCOME = "Type learn for the course, which begins with the rules. Help says more."
_SAVED_GAME = "You have an unfinished game. Type resume to go on with it."
_FIRST_HELP = """\
A size is rows by columns, like 9 by 9, or a level: beginner, intermediate or expert.
Then comes the number of mines. Enter alone takes the usual answer.
Learn opens the course, which begins with the rules. Daily plays the board of the day.
Stats gives your statistics, and quit leaves. In a game, help lists its commands."""


class _Elsewhere(Exception):
    """In place of an answer, the player has typed a place."""


def play_line_by_line(
    controller: Controller, setup: Setup, spoken: bool, place: str, topic: str | None
) -> None:
    """Until Q or the end of the input. Raises Stopped on a signal."""
    controller.board_stays_in_view = True
    controller.load()
    try:
        with noting_signals() as signals:
            dialogue = Dialogue(controller, signals, spoken)
            while place != "quit":
                controller.pause()
                dialogue.timed = None
                place, topic = _visit(place, topic, setup, dialogue), None
    except EOFError:
        print()  # the input ended on a prompt


def _visit(place: str, topic: str | None, setup: Setup, dialogue: Dialogue) -> str:
    """Return the next place."""
    controller = dialogue.controller
    if place == "learn":
        return PlainCourse(dialogue).run(topic)
    if place == "resume" and (reply := controller.resume()).failed:
        tell(f"There is no game to resume: {reply.text}.")
    if place == "daily":
        reply = dialogue.carry_out(controller.start_daily())
        tell_each([f"{capital(reply.text)}." if reply.failed else reply.text])
    if not controller.has_game:
        tell(_SAVED_GAME if controller.saved_game else _WELCOME)
        try:
            controller.start(undealt_record(_ask_setup(setup, dialogue)))
        except _Elsewhere as elsewhere:
            return str(elsewhere)
    controller.unpause()
    return PlainGame(dialogue).run()


def _ask_setup(setup: Setup, dialogue: Dialogue) -> Setup:
    """Ask for the size and the mines; an empty line takes the usual. Raises _Elsewhere."""
    size = f"{setup.rows}{' by ' if dialogue.spoken else 'x'}{setup.columns}"
    while True:
        rows, columns = _ask_until_valid("Size", size, _parse_size, dialogue)
        parse = partial(parse_mines, rows=rows, columns=columns)
        mines = _ask_until_valid("Mines", str(usual_mines(rows, columns)), parse, dialogue)
        try:
            check_dealable(chosen := setup.sized(rows, columns, mines))
        except DealError as error:
            tell(refusal(error).text)
        else:
            return chosen


def _parse_size(text: str) -> tuple[int, int]:
    if text.lower() in LEVELS:
        rows, columns, _ = LEVELS[text.lower()]
        return rows, columns
    return parse_size(text.lower().replace("by", "x"))


def _ask_until_valid(
    what: str, usual: str, parse: Callable[[str], _Answer], dialogue: Dialogue
) -> _Answer:
    prompt = f"{what}, or Enter for {usual}: " if dialogue.spoken else f"{what} [{usual}]: "
    resume = Command("resume", partial(go_to, "resume"))
    commands = [*place_commands(), resume, help_command(_FIRST_HELP), dialogue.statistics_command()]
    while True:
        answer = narrowed(dialogue.ask(prompt)) or usual
        if reply := obey(commands, answer):
            if reply.onward:
                raise _Elsewhere(reply.onward)
            tell_each(reply.text.splitlines())
            continue
        try:
            return parse(answer)
        except ValueError as error:
            tell(f"{what} {error}, not {quoted(answer)}.")
