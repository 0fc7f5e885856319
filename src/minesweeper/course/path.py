"""The lessons of the path, on a pattern or on guessing: an example, and puzzles without end."""

from collections.abc import Callable
from functools import partial

from minesweeper.course.guessing import LOWEST_ODDS, MID_GAME, guessing_puzzle
from minesweeper.course.judge import safe_or_not_example
from minesweeper.course.lesson import (
    FIND,
    FIND_IF_ANY,
    GOAL,
    Lesson,
    LessonCommand,
    LessonContext,
    Topic,
)
from minesweeper.course.patterns import (
    Disguise,
    disguise_after,
    disguises_taught,
    pattern_example,
    pattern_puzzle,
    safe_or_not,
)
from minesweeper.course.progress import TO_LEARN, way_to_learning
from minesweeper.course.puzzle import Example, Puzzle
from minesweeper.course.teacher import Teacher, guessing_example
from minesweeper.dealer.randomness import pick, stream
from minesweeper.play.replies import Pager, Reply, notice
from minesweeper.rules.learning import Progress
from minesweeper.solver.proving.patterns import PATTERNS, Pattern

SAFE_OR_NOT = "safe-or-not"

_PATTERN_OF: dict[str, Pattern] = {pattern: pattern for pattern in PATTERNS}
_STUCK = 0.4  # of its puzzles; under half, so that always saying none does not pass
_HIDING_A_SAFE_SQUARE: tuple[Pattern, ...] = ("1-1", "1-2", "1-2-1", "overlap", "chain")
_ENDGAMES_AMONG_MID_GAMES = 0.3
_TIPS = {
    Disguise.NONE: "A lucky guess is a miss.",
    Disguise.FLAGGED: "Count only the mines that a clue still needs.",
    Disguise.UNFLAGGED: "Not every known mine is flagged now.",
}


class PathLesson(Lesson):
    """Its stages are the disguises. The lowest odds has endgames first, and then mid-games."""

    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        super().__init__(topic, follows, context)
        # Followed here too, so that a lesson can be learned while nothing can be saved.
        self._so_far = self.progress.by_lesson().get(topic.name, Progress())
        self._examples_left = _examples_of(topic.name)
        self._last_disguise: Disguise | None = None
        self._offers_the_next = False
        self._example: Pager | None = None  # if it is new to the player

    def begin(self) -> Reply:
        return self._teach(Disguise.NONE)

    def upcoming(self) -> "partial[Puzzle]":
        stage = disguise_after(self._so_far.solved + (1 if self.is_asking else 0))
        return partial(
            next_puzzle_of, self.topic.name, stage, self.seed, self.context.by_ear, self.met
        )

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
            return f"Two misses put you back to {way} of {TO_LEARN}."
        return ""

    @property
    def _is_amid_a_new_example(self) -> bool:
        return self.pager is self._example and self.pager.has_more

    def _teach(self, stage: Disguise) -> Reply:
        puzzle, pages = self._examples_left.pop(stage)()
        self.met = (*self.met, puzzle)
        reply = self.read(puzzle, pages, "try a puzzle")
        # Whoever comes back to a lesson may skip its first example.
        self._example = self.pager if self.tried or not self._so_far.tried else None
        return reply

    def _next_puzzle(self) -> Reply:
        stage = disguise_after(self._so_far.solved)
        if stage in self._examples_left and not self._so_far.learned:
            return self._teach(stage)
        tip = "" if self.context.by_ear and stage is self._last_disguise else _TIPS[stage]
        self._last_disguise = stage

        def ask(puzzle: Puzzle) -> Reply:
            if puzzle.idea:
                return self.ask(puzzle, Teacher(puzzle).question())
            return self.ask(
                puzzle, notice(FIND_IF_ANY if puzzle.may_be_stuck else f"{FIND} {tip}".strip())
            )

        return self.ask_the_next(ask)


def _examples_of(lesson: str) -> dict[Disguise, Callable[[], Example]]:
    """Each comes before the first puzzle of its stage."""
    if pattern := _PATTERN_OF.get(lesson):
        return {each: partial(pattern_example, pattern, each) for each in disguises_taught(pattern)}
    if lesson == SAFE_OR_NOT:
        return {Disguise.NONE: safe_or_not_example}
    ideas = [lesson, MID_GAME] if lesson == LOWEST_ODDS else [lesson]
    return {stage: partial(guessing_example, idea) for stage, idea in zip(Disguise, ideas)}


def next_puzzle_of(
    lesson: str, stage: Disguise, seed: int, by_ear: bool, met: tuple[Puzzle, ...]
) -> Puzzle:
    random = stream(seed)
    if pattern := _PATTERN_OF.get(lesson):
        return pattern_puzzle(pattern, stage, random, by_ear, met)
    if lesson == SAFE_OR_NOT:
        return safe_or_not(
            pick(random, _HIDING_A_SAFE_SQUARE), Disguise.FLAGGED, _STUCK, random, by_ear, met
        )
    if lesson == LOWEST_ODDS and stage is not Disguise.NONE:
        is_an_endgame = stage is Disguise.UNFLAGGED and random.random() < _ENDGAMES_AMONG_MID_GAMES
        lesson = LOWEST_ODDS if is_an_endgame else MID_GAME
    return guessing_puzzle(lesson, random, met)
