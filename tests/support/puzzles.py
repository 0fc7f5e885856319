"""Brute force for boards too large to try every layout of, and a player for the lessons."""

import time
from collections import Counter
from fractions import Fraction
from math import comb
from random import Random
from unittest.mock import patch

from minesweeper.console.course import SPOKEN_KEYS, SpokenLesson
from minesweeper.course.course import Course
from minesweeper.course.lesson import KeyNames
from minesweeper.course.progress import CourseProgress
from minesweeper.play.controller import Controller
from minesweeper.storage.history import History
from support.boards import touching
from support.fake_terminal import FakeClock


def hidden_of(position):
    return {index for index, mark in enumerate(position.marks) if mark == "-"}


def demands_of(position, mines=frozenset()):
    """For each clue, the mines that it needs besides these, and among which squares."""
    hidden, demands = hidden_of(position), {}
    for index, mark in enumerate(position.marks):
        around = touching(position.grid, index) & hidden
        if mark != "-" and around - mines:
            demands[index] = int(mark) - len(around & mines), around - mines
    return demands


def fillings(demands):
    """Every set of mines on the demands' squares that meets them all."""
    demands = list(demands)
    squares = list(dict.fromkeys(square for _, around in demands for square in sorted(around)))
    found = [frozenset()]
    for place, square in enumerate(squares):
        later = set(squares[place + 1 :])
        found = [
            mines
            for before in found
            for mines in (before, before | {square})
            if all(
                len(around & mines) <= need <= len(around & mines) + len(around & later)
                for need, around in demands
                if square in around
            )
        ]
    return found


def safe_by(demands):
    demands = list(demands)
    return set().union(*[around for _, around in demands]).difference(*fillings(demands))


def true_odds(position):
    demands = demands_of(position).values()
    hidden = hidden_of(position)
    interior = hidden.difference(*[around for _, around in demands])
    mined, layouts = Counter(), 0
    for mines in fillings(demands):
        if 0 <= (left := position.mines - len(mines)) <= len(interior):
            layouts += (ways := comb(len(interior), left))
            mined.update(dict.fromkeys(mines, ways))
            mined.update(dict.fromkeys(interior, Fraction(ways * left, len(interior) or 1)))
    return {square: Fraction(mined[square]) / layouts for square in hidden}


def truly_safe(position):
    return {square for square, odds in true_odds(position).items() if odds == 0}


class Learner:
    """Takes lessons as a front end does, and waits out the slow work."""

    def __init__(self, home, keys=None, wall_clock=None, by_ear=False, seed=1):
        self.clock = FakeClock()
        history = History(str(home), wall_clock or time.time, strict=False)
        self.controller = Controller(lambda: history, self.clock)
        self.progress = CourseProgress(self.controller)
        self.is_typed = bool(keys and keys.typed)
        with patch("minesweeper.course.course.stream", lambda _: Random(seed)):
            self.course = Course(self.controller, keys or KeyNames(), by_ear)

    def open(self, name):
        return self.take(self.course.open(name))

    def take(self, lesson):
        self.lesson, self.cursor = lesson, 0
        return self._settle(lesson.begin())

    def reveal(self, index):
        return self._settle(self.lesson.move("reveal", index))

    def flag(self, index):
        return self._settle(self.lesson.move("flag", index))

    def say_none(self):
        return self._settle(self.lesson.say_none())

    def hint(self):
        return self._settle(self.lesson.hint(self.cursor))

    def next(self):
        return self._settle(self.lesson.next())

    def again(self):
        return self._settle(self.lesson.again())

    def update(self):
        return self._settle(self.lesson.update() or self.reply)

    def read_on(self):
        """To the next question."""
        while "next" in self.view.actions and not self.lesson.finished:
            self.next()
        return self

    def answer(self, right):
        """A wrong answer is the riskiest square."""
        if (puzzle := self.lesson._puzzle).choices:
            rivals = [choice.square for choice in puzzle.choices if choice.square != puzzle.answer]
            return self.reveal(puzzle.answer if right else rivals[0])
        if right and puzzle.area:
            return (self.flag if puzzle.asks_for_a_mine else self.reveal)(puzzle.answer)
        odds = true_odds(self.view.game.as_position())
        if right and puzzle.may_be_stuck and min(odds.values()) > 0:
            return self.say_none()
        choices = [square for square in sorted(odds) if self.view.marks[square] == "-"]
        return self.reveal((min if right else max)(choices, key=odds.get))

    def entry(self, name):
        return next(entry for entry in self.course.overview().entries if entry.topic.name == name)

    def close(self):
        self.controller.close()
        self.controller.history.close()

    def _settle(self, reply):
        while self.lesson.working:
            assert not self.lesson.view().actions
            self.controller.jobs.begin_frame()
            if self.lesson.waits_for_grading:
                self.controller.grader.grade_some()
            self.controller.jobs.wait(1)
            reply = self.lesson.update() or reply
        self.controller.tick()
        self.reply, self.view = reply, self.lesson.view()
        self.cursor = self.cursor if reply.square is None else reply.square
        page = self.view.page
        shown = "".join(word if isinstance(word, str) else "#" for word in page.words)
        assert 0 < len(shown.split()) <= 32 or self.is_typed, shown
        assert " row " not in shown or self.is_typed
        assert all(word in page.pointers for word in page.words if isinstance(word, int)), shown
        assert not {"reveal", "next"} <= set(self.view.actions)
        return self


def spoken_lengths(home, name, count, seed=1):
    """The words that are said with each of a lesson's first puzzles, all solved."""
    learner, teller = Learner(home, SPOKEN_KEYS, by_ear=True, seed=seed).open(name), SpokenLesson()
    lengths = []
    while len(lengths) < count:
        said = " ".join(teller.lines(learner.view, learner.cursor))
        if "reveal" in learner.view.actions:
            lengths.append(len(said.split()))
            learner.answer(right=True)
        else:
            learner.again() if "again" in learner.view.actions else learner.next()
    learner.close()
    return lengths
