"""A lesson on a pattern or on guessing: a worked example, and then puzzles without end."""

from functools import partial

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.guessing import guessing_puzzle
from minesweeper.course.judge import Teacher, guessing_example
from minesweeper.course.lesson import FIND, GOAL, Lesson, LessonCommand, LessonContext, Topic
from minesweeper.course.patterns import (
    Disguise,
    disguise_after,
    disguises_taught,
    pattern_example,
    pattern_puzzle,
)
from minesweeper.course.progress import TO_LEARN, way_to_learning
from minesweeper.course.puzzle import Puzzle
from minesweeper.dealer.randomness import stream
from minesweeper.play.replies import Pager, Reply, notice
from minesweeper.rules.learning import Progress
from minesweeper.solver.proving.patterns import PATTERNS, Pattern

_TIPS = {
    Disguise.NONE: "A lucky guess is a miss.",
    Disguise.FLAGGED: "Count only the mines that a clue still needs.",
    Disguise.UNFLAGGED: "Not every known mine is flagged now.",
}


class PathLesson(Lesson):
    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        super().__init__(topic, follows, context)
        # Followed here too, so that a lesson can be learned while nothing can be saved.
        self._so_far = self.progress.by_lesson().get(topic.name, Progress())
        self._pattern = next((pattern for pattern in PATTERNS if pattern == topic.name), None)
        self._examples_left = disguises_taught(self._pattern) if self._pattern else []
        self._last_disguise: Disguise | None = None
        self._met: list[Puzzle] = []  # the latest, so that none is solved from memory
        self._offers_the_next = False
        self._example: Pager | None = None  # if it is new to the player

    def begin(self) -> Reply:
        if self._pattern:
            return self._teach(self._pattern, Disguise.NONE)
        return self.jobs.later(partial(guessing_example, self.topic.name), self._show_example)

    def go_on(self) -> Reply:
        if self._is_amid_a_new_example:
            return self.turn_page(1)
        return self.leave(self.follows) if self._offers_the_next else self._next_puzzle()

    def start_again(self) -> Reply:
        self._offers_the_next = False
        return self._next_puzzle()

    def actions(self) -> dict[LessonCommand, str]:
        actions = super().actions()
        if self._is_amid_a_new_example:
            return actions | {"next": "go on"}
        return actions | {"again": "more puzzles"} if self._offers_the_next else actions

    def onward(self) -> str:
        return self.way_on() if self._offers_the_next else super().onward()

    def score(self) -> str:
        if self._so_far.learned:
            return ", ".join(filter(None, ["Learned", super().score()]))
        return f"{way_to_learning(self._so_far.latest)} of {TO_LEARN} to learn it"

    def note(self) -> str:
        is_before_the_first = not (self.is_asking or self.tried or self._so_far.learned)
        return GOAL if is_before_the_first else super().note()

    def record(self, solved: bool, seconds: float) -> str:
        self.progress.record_attempt(self.topic.name, solved, seconds)
        before, latest = self._so_far, (solved, *self._so_far.latest)
        way = way_to_learning(latest)
        learned = before.learned or way == TO_LEARN
        self._so_far = before._replace(
            solved=before.solved + solved, latest=latest, learned=learned
        )
        self._offers_the_next = learned and not before.learned
        if self._offers_the_next:
            return "You have learned this lesson!"
        if not learned and way < way_to_learning(before.latest):
            return f"After a second miss, you are back at {way}."
        return ""

    @property
    def _is_amid_a_new_example(self) -> bool:
        return self.pager is self._example and self.pager.has_more

    def _teach(self, pattern: Pattern, disguise: Disguise) -> Reply:
        self._examples_left.remove(disguise)
        work = partial(pattern_example, pattern, disguise, self.context.by_ear)
        return self.jobs.later(work, self._show_example)

    def _show_example(self, example: tuple[Puzzle, list[HintPage]]) -> Reply:
        self._met = [*self._met, example[0]][-TO_LEARN:]
        reply = self.read(*example, "try a puzzle")
        # Whoever comes back to a lesson may skip its first example.
        self._example = self.pager if self.tried or not self._so_far.tried else None
        return reply

    def _next_puzzle(self) -> Reply:
        disguise, by_ear = disguise_after(self._so_far.solved), self.context.by_ear
        if self._pattern and disguise in self._examples_left and not self._so_far.learned:
            return self._teach(self._pattern, disguise)
        tip = "" if by_ear and disguise is self._last_disguise else _TIPS[disguise]
        self._last_disguise = disguise

        def ask(puzzle: Puzzle) -> Reply:
            self._met = [*self._met, puzzle][-TO_LEARN:]
            question = (
                Teacher(puzzle).question() if puzzle.idea else notice(f"{FIND} {tip}".strip())
            )
            return self.ask(puzzle, question)

        return self.jobs.later(
            partial(PathLesson._make_puzzle, self, disguise, self.new_seed()), ask
        )

    def _make_puzzle(self, disguise: Disguise, seed: int) -> Puzzle:
        by_ear = self.context.by_ear
        if self._pattern:
            return pattern_puzzle(self._pattern, disguise, stream(seed), by_ear, self._met)
        return guessing_puzzle(self.topic.name, stream(seed), by_ear, self._met)
