"""A lesson on the path: a worked example, and then puzzles until it is learned, or without end."""

from abc import abstractmethod
from functools import partial

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.guessing import guessing_puzzle
from minesweeper.course.judge import Teacher, guessing_example
from minesweeper.course.patterns import (
    Disguise,
    disguise_after,
    disguises_taught,
    pattern_example,
    pattern_puzzle,
)
from minesweeper.course.puzzle import Puzzle
from minesweeper.course.schedule import TO_LEARN, way_to_learning
from minesweeper.dealer.randomness import stream
from minesweeper.play.commands import Reply
from minesweeper.play.learn.drill import Drill
from minesweeper.play.learn.lesson import GOAL, LessonCommand, Supplies, notice, offer_of
from minesweeper.play.learn.syllabus import Topic
from minesweeper.play.pager import Pager
from minesweeper.rules.learning import Progress
from minesweeper.solver.proving.patterns import PATTERNS

FIND = "Reveal a provably safe square."

_TIPS = {
    Disguise.NONE: "A lucky guess is a miss.",
    Disguise.FLAGGED: "Count only the mines that a clue still needs.",
    Disguise.UNFLAGGED: "Not every known mine is flagged now.",
}


class _PathLesson(Drill):
    def __init__(self, topic: Topic, follows: Topic | None, supplies: Supplies) -> None:
        super().__init__(topic.title, supplies)
        self.name, self._follows = topic.name, follows
        # Followed here too, so that a lesson can be learned while nothing can be saved.
        self.progress = self.keeper.study.progress().get(self.name, Progress())
        self.met: list[Puzzle] = []  # the latest, so that none is solved from memory
        self._offers_the_next = False
        self._example: Pager | None = None  # if it is new to the player

    @abstractmethod
    def next_puzzle(self) -> Reply: ...

    def show_example(self, example: tuple[Puzzle, list[HintPage]]) -> Reply:
        self._meet(example[0])
        reply = self.read(*example, "try a puzzle")
        # Whoever comes back to a lesson may skip its first example.
        self._example = self.pager if self.tried or not self.progress.tried else None
        return reply

    def ask(self, puzzle: Puzzle, question: HintPage) -> Reply:
        self._meet(puzzle)
        return super().ask(puzzle, question)

    def _meet(self, puzzle: Puzzle) -> None:
        self.met = [*self.met, puzzle][-TO_LEARN:]

    @property
    def _is_amid_a_new_example(self) -> bool:
        return self.pager is self._example and self.pager.has_more

    def go_on(self) -> Reply:
        if self._is_amid_a_new_example:
            return self.turn_page(1)
        return self.finish(self._follows) if self._offers_the_next else self.next_puzzle()

    def again(self) -> Reply:
        if "again" not in self.offered():
            return Reply()
        self._offers_the_next = False
        return self.next_puzzle()

    def actions(self) -> dict[LessonCommand, str]:
        actions = super().actions()
        if self._is_amid_a_new_example:
            return actions | {"next": "go on"}
        return actions | {"again": "more puzzles"} if self._offers_the_next else actions

    def onward(self) -> str:
        return offer_of(self._follows) if self._offers_the_next else super().onward()

    def score(self) -> str:
        if self.progress.learned:
            return ", ".join(filter(None, ["Learned", super().score()]))
        return f"{way_to_learning(self.progress.latest)} of {TO_LEARN} to learn it"

    def note(self) -> str:
        is_before_the_first = not (self.is_asking or self.tried or self.progress.learned)
        return GOAL if is_before_the_first else super().note()

    def record(self, solved: bool, seconds: float) -> str:
        self.keeper.study.record_attempt(self.name, solved, seconds)
        before, latest = self.progress, (solved, *self.progress.latest)
        way = way_to_learning(latest)
        learned = before.learned or way == TO_LEARN
        self.progress = before._replace(
            solved=before.solved + solved, latest=latest, learned=learned
        )
        self._offers_the_next = learned and not before.learned
        if self._offers_the_next:
            return "You have learned this lesson!"
        if not learned and way < way_to_learning(before.latest):
            return f"After a second miss, you are back at {way}."
        return ""


class PatternLesson(_PathLesson):
    def __init__(self, topic: Topic, follows: Topic | None, supplies: Supplies) -> None:
        super().__init__(topic, follows, supplies)
        self._pattern = PATTERNS[PATTERNS.index(topic.name)]
        self._examples_left = disguises_taught(self._pattern)
        self._last_disguise: Disguise | None = None

    def begin(self) -> Reply:
        return self._teach(Disguise.NONE)

    def next_puzzle(self) -> Reply:
        disguise = disguise_after(self.progress.solved)
        if disguise in self._examples_left and not self.progress.learned:
            return self._teach(disguise)
        seed, by_ear, unlike = self.new_seed(), self.supplies.by_ear, self.met
        tip = "" if by_ear and disguise is self._last_disguise else _TIPS[disguise]
        self._last_disguise = disguise
        return self.later(
            lambda: pattern_puzzle(self._pattern, disguise, stream(seed), by_ear, unlike),
            lambda puzzle: self.ask(puzzle, notice(f"{FIND} {tip}".strip())),
        )

    def _teach(self, disguise: Disguise) -> Reply:
        self._examples_left.remove(disguise)
        work = partial(pattern_example, self._pattern, disguise, self.supplies.by_ear)
        return self.later(work, self.show_example)


class GuessingLesson(_PathLesson):
    def begin(self) -> Reply:
        return self.later(partial(guessing_example, self.name), self.show_example)

    def next_puzzle(self) -> Reply:
        seed, by_ear, unlike = self.new_seed(), self.supplies.by_ear, self.met
        return self.later(
            lambda: guessing_puzzle(self.name, stream(seed), by_ear, unlike),
            lambda puzzle: self.ask(puzzle, Teacher(puzzle).question()),
        )
