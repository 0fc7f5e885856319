"""Talking with the player line by line: typed commands, questions, and waiting for slow work."""

import re
import signal
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from minesweeper.console.prompts import ask, drop_typed_ahead, is_yes, tell, tell_each
from minesweeper.console.reader import (
    BadArguments,
    Listening,
    Reader,
    is_a_step,
    line_number,
    read_clues,
    square_from,
)
from minesweeper.console.reports import progress_text
from minesweeper.console.speech import aloud
from minesweeper.course.lesson import Lesson
from minesweeper.formats.text import is_of_another_script, narrowed, quoted
from minesweeper.play.controller import Controller
from minesweeper.play.jobs import POLL
from minesweeper.play.past_games import PastGames
from minesweeper.play.progress import tallies_of
from minesweeper.play.replies import DEALING, SWITCH_KEYBOARD, Reply
from minesweeper.play.signals import Signals, Stopped

_WAITS_FOR_GRADING = 30
PAUSED = "The clock is stopped until your next line."


_A_STEP = "<step>"  # in place of a word; no line can begin with it as its own


class Command(NamedTuple):
    """A word is easier to remember, and to dictate, than its letter, so a command has both."""

    words: str  # each of them gives it; "#" stands for a line that starts with a number
    call: Callable[..., Reply]
    usage: str = ""  # as the help shows it
    help: str = ""
    takes_text: bool = False  # `call` gets the rest of the line


def go_to(place: str) -> Reply:
    return Reply(changed=True, onward=place)


def obey(commands: Sequence[Command], line: str) -> Reply | None:
    """None if the line is none of the commands."""
    word, rest = _word_and_rest(line)
    for command in commands:
        if word in command.words.split(" ") and (command.takes_text or not rest):
            try:
                return command.call(rest) if command.takes_text else command.call()
            except BadArguments as error:
                return Reply(str(error))
    return None


def _word_and_rest(typed: str) -> tuple[str, str]:
    line = narrowed(typed)
    if is_a_step(line):
        return _A_STEP, line
    if line.startswith(tuple("+-0123456789")):
        return "#", line
    word = re.split("[^A-Za-z]", line, maxsplit=1)[0].lower()
    rest = line[len(word) :]
    if word == "row" and "column" in rest.lower():
        return "look", line  # not a reveal: it may only be a question
    if word in ("w", "write"):  # a file is named as it was typed, and a slip must not write one
        return ("?!", "") if rest[:1].strip() else (word, typed[len(word) :].strip())
    return (word, rest.strip()) if word else ("?!" if line in ("#", _A_STEP) else line, "")


def not_a_command(line: str) -> str:
    advice = f" {SWITCH_KEYBOARD}" if any(map(is_of_another_script, narrowed(line))) else ""
    return f"{quoted(line)} is not a command.{advice}"


def help_command(text: str) -> Command:
    return Command("help ?", lambda _: Reply(text), takes_text=True)


def place_commands(leave: Callable[[str], Reply] = go_to) -> list[Command]:
    """These places can be gone to from anywhere."""
    others = "the course; daily plays the board of the day, stats gives your progress"
    return [
        Command("learn e", partial(leave, "learn"), "learn", others),
        Command("daily d", partial(leave, "daily")),
        Command("quit q", partial(leave, "quit"), "Q", "quit; --resume continues a running game"),
    ]


def reading_commands(reader: Callable[[], Reader], listening: Listening) -> list[Command]:
    """They read a part of the board out. Without a place they read at the cursor."""
    cursor = listening.cursor

    def look(text: str) -> Reply:
        listening.cursor = square_from(text or "here", reader().grid, cursor, "Look", "look ")
        return Reply(reader().look(listening.cursor))

    def step(text: str) -> Reply:
        listening.cursor = square_from(text, reader().grid, cursor, "A step")
        return Reply(reader().from_the_cursor(listening.cursor))

    def row(text: str) -> Reply:
        grid = reader().grid
        return Reply(
            reader().row(line_number(text, "row", grid.rows) if text else grid.square(cursor)[0])
        )

    def column(text: str) -> Reply:
        grid = reader().grid
        number = line_number(text, "column", grid.columns) if text else grid.square(cursor)[1]
        return Reply(reader().column(number))

    def clues(text: str) -> Reply:
        return Reply("\n".join(read_clues(reader(), text, cursor)))

    nearest = "list the nearest unfinished clues; clues all lists every one"
    return [
        Command("look", look, "look ROW COL", "say a square and its neighbours", takes_text=True),
        Command("row", row, "row N", "read a row; column N reads a column", takes_text=True),
        Command("column col", column, takes_text=True),
        Command("clues", clues, "clues", nearest, takes_text=True),
        Command(
            "next",
            lambda: Reply(listening.next_clue(reader())),
            "next",
            "go to the next unfinished clue",
        ),
        Command(
            _A_STEP,
            step,
            "up, 2 left",
            "move the cursor; reveal and flag take such steps too",
            takes_text=True,
        ),
        Command("here", lambda: step("here")),
        Command(
            "hidden",
            lambda text: Reply(reader().listed("-", text, cursor)),
            "hidden",
            "list the hidden squares; flags lists the flags",
            takes_text=True,
        ),
        Command("flags", lambda text: Reply(reader().listed("F", text, cursor)), takes_text=True),
    ]


class Dialogue:
    """Signals are heeded and the history is kept up while it waits."""

    def __init__(self, controller: Controller, signals: Signals, spoken: bool) -> None:
        self.controller, self.spoken = controller, spoken
        self.timed: Controller | Lesson | None = None  # whose clock runs meanwhile
        self._signals = signals
        self._paused = False
        self._told: list[str] = []  # since the last line was typed

    def tell(self, *texts: str) -> None:
        """Those that are empty are left out."""
        for line in (line for text in texts for line in text.splitlines()):
            self._told.append(aloud(line) if self.spoken else line)
            tell(self._told[-1])

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input, and Stopped on a signal."""
        while (
            narrowed(line := self._next_line(aloud(prompt) if self.spoken else prompt)).lower()
            == "repeat"
        ):
            for told in self._told or ["There is nothing to repeat."]:
                tell(told)
        self._told = []
        return line

    def _next_line(self, prompt: str) -> str:
        self.controller.tick()
        tell_each(self.controller.take_notices())
        self._signals.at_once = self._handle_signals
        try:
            self._handle_signals()
            line = ask(prompt)
        finally:
            self._signals.at_once = None
        if self._paused and self.timed:
            self.timed.unpause()
        self._paused = False
        self.controller.jobs.begin_frame()
        return line

    def carry_out(self, reply: Reply) -> Reply:
        """Ask the command's question, if it has one, and wait for its slow work."""
        if reply.question:
            if not is_yes(self.ask(f"{reply.question.warning} Go ahead? (y/n) ")):
                return Reply("The game goes on as it was.")
            reply = reply.question.go_ahead()
        if self.controller.dealing:
            return self._wait_for_deal()
        while self.controller.jobs.command_waits:
            self.wait()
            reply = self.controller.finish_command() or reply
        return reply

    def pause(self) -> None:
        """Until the next line."""
        if self.timed:
            self.timed.pause()
        self._paused = True

    def wait(self, grading: bool = False) -> None:
        """A moment, for work in the background."""
        self.controller.tick()
        self.controller.jobs.begin_frame()
        if grading:
            self.controller.grader.grade_some()
        self.controller.jobs.wait(POLL)
        self._handle_signals()

    def grade_briefly(self) -> None:
        """A long history is finished another time."""
        for _ in range(_WAITS_FOR_GRADING):
            if self.controller.grader.has_quick_work():
                self.wait(grading=True)

    def statistics_command(self, afterwards: str = "") -> Command:
        def show() -> Reply:
            self.pause()
            self.grade_briefly()
            tallies = tallies_of(PastGames(self.controller).read_all())
            self.tell(progress_text(self.controller, tallies, self.spoken))
            return Reply(afterwards)

        return Command("stats statistics", show)

    def _wait_for_deal(self) -> Reply:
        print(f"{DEALING} Ctrl-C cancels.", flush=True)
        try:
            while not (reply := self.controller.finish_command()):
                self.wait()
        except Stopped as stopped:
            if stopped.signal_number != signal.SIGINT:
                raise
            reply = self.controller.cancel()
        drop_typed_ahead()
        return reply or Reply()

    def _handle_signals(self) -> None:
        """Ctrl-Z stops the clock with the program."""
        if not self._signals.check():
            return
        if self.timed:
            self.timed.pause()
        self.controller.tick()
        self._signals.suspend()
        if self.timed and not self._paused:
            self.timed.unpause()
