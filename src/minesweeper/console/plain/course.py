"""The course, line by line."""

from minesweeper.console.plain.dialogue import Dialogue
from minesweeper.console.plain.lesson import TYPED_KEYS, PlainLesson
from minesweeper.console.plain.typed import PLACES, Typed, parse_line
from minesweeper.console.prompts import tell, tell_each
from minesweeper.course.schedule import TO_LEARN
from minesweeper.formats.text import capital, narrowed, quoted
from minesweeper.play.commands import Commands
from minesweeper.play.learn.course import Course, Entry, Overview
from minesweeper.play.learn.lesson import GOAL
from minesweeper.play.learn.syllabus import TOPICS, topic_named
from minesweeper.play.signals import Signals

_HELP = f"""\
Type a lesson's number or name, or Enter for the one that is offered. Nothing is locked.
{GOAL}
Each stage ends in a real game, which counts if you win it with no assist.
List gives every lesson. Play goes to a game, daily to the board of the day.
Stats gives your statistics, and quit leaves."""


class PlainCourse:
    def __init__(self, commands: Commands, signals: Signals, spoken: bool) -> None:
        self._keeper, self._signals, self._spoken = commands.keeper, signals, spoken
        self._dialogue = Dialogue(commands.keeper, signals)
        self._course = Course(commands, TYPED_KEYS, by_ear=spoken)

    def run(self, name: str | None = None) -> str:
        """Go on until a game is chosen or one of PLACES is typed, and return where to go."""
        while True:
            name = name or self._choose()
            if name not in TOPICS:
                return name
            if TOPICS[name].game:
                reply = self._dialogue.confirmed(self._course.play(name))
                if reply.changed:
                    return "play"
                tell(reply.text)
                name = None
            else:
                lesson = self._course.open(name)
                dialogue = Dialogue(self._keeper, self._signals, lesson)
                name = PlainLesson(lesson, dialogue, self._spoken).run()

    def _choose(self) -> str:
        """A topic's name, or a place."""
        self._dialogue.grade_briefly()
        overview = self._course.overview()
        offered = TOPICS[overview.suggested]
        if self._spoken:  # twenty lines are too many to sit through each time
            tell(f"The course: {overview.headline.lower()}. Type list for every lesson, or help.")
            prompt = f"Lesson, or Enter for {offered.title}, {offered.about}: "
        else:
            self._list(overview)
            prompt = f"Lesson, ? for help, or Q to quit [{offered.number}]: "
        while True:
            typed = parse_line(line := self._dialogue.ask(prompt))
            if typed in (*PLACES, Typed("play")):
                return typed.command
            if typed.command == "help":
                tell_each(_HELP.splitlines())
            elif typed == Typed("lessons"):
                self._list(overview)
            elif typed == Typed("stats"):
                self._dialogue.tell_statistics(self._spoken)
            else:
                try:
                    return topic_named(narrowed(line) or offered.name)
                except ValueError:
                    tell(f"{quoted(line)} is not a lesson. Type list for them all, or help.")

    def _list(self, overview: Overview) -> None:
        if self._spoken:
            tell_each(list(map(_said, overview.entries)))
        else:
            tell_each([f"The course: {overview.headline.lower()}", *map(_line, overview.entries)])


def _way(entry: Entry) -> str:
    return f"{entry.way} of {TO_LEARN}" if entry.begun and not entry.done else ""


def _line(entry: Entry) -> str:
    topic, progress = entry.topic, ", ".join(filter(None, [_way(entry), entry.status]))
    return f"{topic.number:>3}  {topic.title:<17}{topic.about:<31}{progress}".rstrip()


def _said(entry: Entry) -> str:
    topic = entry.topic
    parts = [f"{topic.number}, {topic.title}: {topic.about}", _way(entry), capital(entry.status)]
    return " ".join(f"{part}." for part in parts if part)
