"""Puzzles one after another: asking, hinting and judging. Where they come from is a subclass's."""

from abc import abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Any, TypeVar

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.lesson import (
    SEEN_AT_A_GLANCE,
    Lesson,
    LessonCommand,
    Rightness,
    View,
    notice,
    with_remark,
)
from minesweeper.play.pager import Pager
from minesweeper.play.tasks import Task
from minesweeper.rules.game import Game
from minesweeper.training.judge import Judgement, hint_pages, judge
from minesweeper.training.puzzle import Puzzle

Made = TypeVar("Made")


class _Phase(Enum):
    READING = auto()  # pages to go through: an example, or why an answer was wrong
    ASKING = auto()
    SOLVED = auto()  # the reasons are there for whoever asks


class Drill(Lesson):
    def __init__(self, title: str, keeper: Keeper, random: Random) -> None:
        self.title = title
        self.keeper = keeper
        self.tried = self.solved = 0  # since the lesson was opened
        self._now, self._random = keeper.now, random
        self._task: Task[Any] = Task(keeper.worker)
        self._phase = _Phase.READING
        self._puzzle: Puzzle | None = None
        self._game: Game | None = None  # with the player's own flags
        self.pager = Pager([notice("")])
        self._onward = ""  # what "next" is called
        self._result: Rightness | None = None
        self._hinted = False
        self._asked_at = 0.0

    # For a subclass

    @abstractmethod
    def go_on(self) -> Reply:
        """The player has read enough."""

    @abstractmethod
    def record(self, solved: bool, seconds: float) -> str:
        """Keep the result of the puzzle in hand, and return any remark on it."""

    def onward(self) -> str:
        """What "next" is called after an answer."""
        return "next puzzle"

    def score(self) -> str:
        return f"{self.solved} solved, {self.tried - self.solved} missed" if self.tried else ""

    def later(self, work: Callable[[], Made], then: Callable[[Made], Reply]) -> Reply:
        """Do slow work in the background. Until it is done, no command applies."""
        self._then: Callable[[Any], Reply] = then
        self._task.start(work)
        return self.update() or Reply()

    def new_seed(self) -> int:
        """Work draws on a stream of its own, since a job may be cancelled and begun again."""
        return int(self._random.random() * 2**53)

    def read(self, puzzle: Puzzle | None, pages: list[HintPage], onward: str) -> Reply:
        self._take(puzzle, _Phase.READING, pages)
        self._onward = onward
        return self.turn_page(0)

    def ask(self, puzzle: Puzzle, question: HintPage) -> Reply:
        self._take(puzzle, _Phase.ASKING, [question])
        self._hinted, self._asked_at = False, self._now()
        return Reply(changed=True, square=_resting_square(puzzle))

    # For a front end

    @property
    def working(self) -> bool:
        return self._task.pending or self.waits_for_grading

    def view(self) -> View:
        pager, puzzle, game = self.pager, self._puzzle, self._game
        if puzzle and self._phase is _Phase.SOLVED and pager.is_past_the_first:
            game = puzzle.game()  # the reasons speak of the board before the answer
        in_view = puzzle.deciding if puzzle else frozenset()
        return View(self.title, pager, self._actions(), game, self._result, self.score(), in_view)

    def update(self) -> Reply | None:
        return self._then(self._task.value) if self._task.collect() else None

    def move(self, kind: str, index: int) -> Reply:
        puzzle, game = self._puzzle, self._game
        if "reveal" not in self._actions() or puzzle is None or game is None:
            return Reply()
        if not (squares := game.targets(kind, index)):
            return Reply(wording.why_nothing(game, kind, index))
        if kind == "flag":
            game.apply(kind, index)
            return Reply(changed=True, square=index)
        seconds = self._now() - self._asked_at
        return self.later(partial(judge, puzzle, squares), partial(self._answer, squares, seconds))

    def hint(self, cursor: int) -> Reply:
        if "hint" not in self._actions():
            return Reply()
        if self.pager.has_more:
            return self.turn_page(1)
        assert self._puzzle is not None and self._game is not None
        # Counted now, so that leaving before the answer does not win the point back.
        self._hinted = True
        self._count(False, self._now() - self._asked_at)
        return self.later(partial(hint_pages, self._puzzle, self._game.flags()), self._show_hint)

    def next(self) -> Reply:
        return self.go_on() if "next" in self._actions() else Reply()

    def _actions(self) -> dict[LessonCommand, str]:
        if self.working or self.finished:
            return {}
        if self._phase is _Phase.ASKING:
            actions: dict[LessonCommand, str] = {"reveal": "reveal", "flag": "flag"}
            if not self._hinted:
                actions["hint"] = "hint"
            return actions | self.paging()
        is_at_the_result = self._result and self.pager.number == 1
        return self.paging("why" if is_at_the_result else "more") | {"next": self._onward}

    def _take(self, puzzle: Puzzle | None, phase: _Phase, pages: list[HintPage]) -> None:
        self._puzzle, self._game = puzzle, puzzle.game() if puzzle else None
        self._phase, self.pager, self._result = phase, Pager(pages), None

    def _show_hint(self, pages: list[HintPage]) -> Reply:
        self.pager = Pager(pages)
        return self.turn_page(0)

    def _count(self, solved: bool, seconds: float) -> str:
        self.tried += 1
        self.solved += solved
        return self.record(solved, seconds)

    def _answer(self, squares: list[int], seconds: float, judgement: Judgement) -> Reply:
        if self._hinted:
            remark = "It does not count, since you had a hint." if judgement.right else ""
        else:
            remark = self._count(judgement.right, seconds)
        # The player's own flags go, since the reasons may well contradict them.
        puzzle = self._puzzle
        verdict, *reasons = judgement.pages
        pages = [with_remark(verdict, remark), *reasons]
        self._take(puzzle, _Phase.SOLVED if judgement.right else _Phase.READING, pages)
        self._result, self._onward = "right" if judgement.right else "wrong", self.onward()
        # A sound guess may lie on a mine, and luck is no part of the answer: it stays hidden.
        if judgement.right and puzzle and puzzle.proof and self._game:
            for square in squares:
                if not self._game.is_revealed(square):
                    self._game.apply("reveal", square)
        return self.turn_page(0)


def _resting_square(puzzle: Puzzle) -> int:
    """Where the cursor starts: a key pressed once too often must not be taken for an answer."""
    game = puzzle.game()
    grid = game.grid
    near = grid.centre if grid.size <= SEEN_AT_A_GLANCE else puzzle.answer
    idle = [square for square in puzzle.layout.revealed if not game.targets("reveal", square)]
    return min(idle, key=lambda square: (grid.distance(square, near), square), default=near)
