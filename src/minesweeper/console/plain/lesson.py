"""One lesson, line by line: what a typed line does in it."""

from collections.abc import Callable
from functools import partial

from minesweeper.console.plain import help_texts
from minesweeper.console.plain.dialogue import Dialogue
from minesweeper.console.plain.lesson_views import DrawnLesson, SpokenLesson
from minesweeper.console.plain.readings import Reader
from minesweeper.console.plain.typed import (
    PLACES,
    READINGS,
    BadArguments,
    Typed,
    not_a_command,
    parse_line,
    read_out,
    square_from,
)
from minesweeper.console.prompts import tell_each
from minesweeper.play.commands import Reply
from minesweeper.play.learn.lesson import KeyNames, Lesson, LessonCommand, View

TYPED_KEYS = KeyNames(flag="F", hint="T", typed=True)

_HELP = """\
Rows and columns count from 0, from the top left.
A row and a column, like 2 3, reveals that square. F 2 3 sets a flag there, or takes it off.
T turns a page, and B turns it back.
In a puzzle T gives a hint, and then the puzzle counts as neither solved nor missed.
Enter goes on, or gives the board again. Pause stops a sprint's clock until your next line.
Clues lists the unfinished clues. Look 2 3, row 2 and column 3 read out parts of the board.
L or learn goes back to the lessons. Daily plays the board of the day.
Stats gives your statistics. Q quits."""


class PlainLesson:
    def __init__(self, lesson: Lesson, dialogue: Dialogue, spoken: bool) -> None:
        self._lesson, self._dialogue, self._spoken = lesson, dialogue, spoken
        self._teller = SpokenLesson() if spoken else DrawnLesson()
        self._cursor = 0

    def run(self) -> str | None:
        """Return the topic or the place to go to; None for the list."""
        lesson = self._lesson
        reply = lesson.begin()
        while not lesson.finished:
            self._answer(reply)
            typed = parse_line(line := self._dialogue.ask("> "))
            if typed in PLACES and typed.command != "learn":
                self._answer(lesson.leave())  # a sprint gives its score
                return typed.command
            try:
                # A sprint's time may have run out meanwhile.
                reply = lesson.update() or self._obey(line, lesson.view())
            except BadArguments as error:
                reply = Reply(str(error))
        return lesson.leads_to

    def _obey(self, line: str, view: View) -> Reply:
        lesson, typed = self._lesson, parse_line(line)
        offered: dict[Typed, tuple[LessonCommand, Callable[[], Reply]]] = {
            Typed("hint"): ("hint", partial(lesson.hint, self._cursor)),
            Typed("before"): ("page_before", partial(lesson.turn_page, -1)),
            Typed("again"): ("again", lesson.again),
            Typed("clock"): ("clock", lesson.switch_clock),
        }
        if typed.command == "help":
            return Reply(_HELP)
        if typed in offered:
            action, command = offered[typed]
            return command() if action in view.actions else self._not_now(view)
        if typed in (Typed("lessons"), Typed("learn")):
            return lesson.leave()
        if typed in (Typed(""), Typed("next")):
            if "next" in view.actions:
                return lesson.next()
            self._teller.forget_the_board()
            return Reply(changed=True)
        if typed in (Typed("pause"), Typed("stats")):
            return self._pause(view, with_statistics=typed.command == "stats")
        if typed.command in ("reveal", "flag"):
            if view.game is None or "reveal" not in view.actions:
                return self._not_now(view)
            self._cursor = square_from(typed, view.game.grid)
            return lesson.move(typed.command, self._cursor)
        if view.game and typed.command in READINGS:
            return read_out(typed, Reader(view.game), self._cursor)
        return Reply(f"{not_a_command(line)} {self._teller.keys(view)}")

    def _pause(self, view: View, with_statistics: bool) -> Reply:
        self._dialogue.pause()
        if with_statistics:
            self._dialogue.tell_statistics(self._spoken)
        if view.seconds_left is None:
            return Reply("" if with_statistics else "No clock is running.")
        return Reply(help_texts.PAUSED)

    def _not_now(self, view: View) -> Reply:
        return Reply(f"Not now. {self._teller.keys(view)}")

    def _answer(self, reply: Reply) -> None:
        while self._lesson.working:
            self._dialogue.wait(grading=self._lesson.waits_for_grading)
            reply = self._lesson.update() or reply
        if reply.square is not None:
            self._cursor = reply.square
        tell_each(reply.text.splitlines())
        if reply.changed:
            tell_each(self._teller.lines(self._lesson.view(), self._cursor))
