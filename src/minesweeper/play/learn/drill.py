"""Puzzles one after another: asking, hinting and judging. Where they come from is a subclass's."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.judge import Judgement, hint_pages, is_beside_the_point, judge
from minesweeper.course.puzzle import Puzzle
from minesweeper.formats.places import name_area
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.learn.lesson import (
    SEEN_AT_A_GLANCE,
    Lesson,
    LessonCommand,
    Rightness,
    Supplies,
    View,
    notice,
)
from minesweeper.play.pager import Pager
from minesweeper.play.tasks import Task
from minesweeper.rules.game import Game

Made = TypeVar("Made")

_COST_OF_A_HINT = "With a hint, a puzzle counts as neither solved nor missed."


class Drill(Lesson):
    def __init__(self, title: str, supplies: Supplies) -> None:
        self.title, self.supplies, self.keeper = title, supplies, supplies.keeper
        self.tried = self.solved = 0  # since the lesson was opened
        self.pager = Pager([notice("")])
        self._task: Task[Any] = Task(self.keeper.worker)
        self.is_asking = False  # else there are pages to read: an example, or a verdict
        self._puzzle: Puzzle | None = None
        self._game: Game | None = None  # with the player's own flags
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

    def note(self) -> str:
        return _COST_OF_A_HINT if self.is_asking and not self._hinted else ""

    def actions(self) -> dict[LessonCommand, str]:
        if self.is_asking:
            actions: dict[LessonCommand, str] = {"reveal": "reveal", "flag": "flag"}
            if not self._hinted:
                actions["hint"] = "hint, for no point"
            return actions | self.paging()
        is_at_the_result = self._result and self.pager.number == 1
        return self.paging("why" if is_at_the_result else "more") | {"next": self._onward}

    def answer(self, puzzle: Puzzle, squares: list[int], mine: bool) -> Reply:
        seconds = self.keeper.now() - self._asked_at
        work = partial(judge, puzzle, squares, mine)
        return self.later(work, partial(self._judged, squares, seconds))

    def count(self, solved: bool, seconds: float) -> str:
        self.tried += 1
        self.solved += solved
        return self.record(solved, seconds)

    def later(self, work: Callable[[], Made], then: Callable[[Made], Reply]) -> Reply:
        """Do slow work in the background. Until it is done, no command applies."""
        self._then: Callable[[Any], Reply] = then
        self._task.start(work)
        return self.update() or Reply()

    def new_seed(self) -> int:
        """Work draws on a stream of its own, since a job may be cancelled and begun again."""
        return int(self.supplies.random.random() * 2**53)

    def read(
        self,
        puzzle: Puzzle | None,
        pages: list[HintPage],
        onward: str,
        result: Rightness | None = None,
    ) -> Reply:
        self._take(puzzle, pages, is_asking=False)
        self._onward, self._result = onward, result
        return self.turn_page(0)

    def ask(self, puzzle: Puzzle, question: HintPage) -> Reply:
        self._take(puzzle, [question], is_asking=True)
        self._hinted, self._asked_at = False, self.keeper.now()
        return Reply(changed=True, square=_resting_square(puzzle))

    def where_to_look(self, puzzle: Puzzle) -> str:
        """Only for a puzzle that has an area."""
        if self.supplies.keys.typed:
            return f"within {name_area(puzzle.layout.grid, puzzle.area)}"
        return "in the bright part"

    # For a front end

    @property
    def working(self) -> bool:
        return self._task.pending or self.waits_for_grading

    def view(self) -> View:
        pager, puzzle, game = self.pager, self._puzzle, self._game
        view = View(self.title, pager, self.offered(), game, self._result, self.score())
        if puzzle is None:
            return view
        if self._result == "right" and pager.is_past_the_first:
            game = puzzle.game()  # the reasons speak of the board before the answer
        return view._replace(
            game=game,
            in_view=puzzle.area,
            note=self.note(),
            puzzle=puzzle,
            total_matters=puzzle.needs_the_total,
        )

    def offered(self) -> dict[LessonCommand, str]:
        return {} if self.working or self.finished else self.actions()

    def update(self) -> Reply | None:
        return self._then(self._task.value) if self._task.collect() else None

    def move(self, kind: str, index: int) -> Reply:
        puzzle, game = self._puzzle, self._game
        if "reveal" not in self.offered() or puzzle is None or game is None:
            return Reply()
        choices = [choice.square for choice in puzzle.choices]
        if choices and kind != "flag" and index not in choices:
            places = "; or ".join(map(game.grid.name, choices))
            return Reply(
                f"Choose {places if self.supplies.keys.typed else 'a square with a letter'}."
            )
        if not (squares := game.targets(kind, index)):
            return Reply(wording.why_nothing(game, kind, index))
        mine = kind == "flag"
        if mine and not puzzle.asks_for_a_mine:
            game.apply(kind, index)
            return Reply(changed=True, square=index)
        if refusal := self._why_no_answer(puzzle, squares, mine):
            return Reply(refusal)
        return self.answer(puzzle, squares, mine)

    def hint(self, cursor: int) -> Reply:
        if "hint" not in self.offered():
            return Reply()
        if self.pager.has_more:
            return self.turn_page(1)
        assert self._puzzle is not None and self._game is not None
        self._hinted = True
        return self.later(partial(hint_pages, self._puzzle, self._game.flags()), self._show_hint)

    def next(self) -> Reply:
        return self.go_on() if "next" in self.offered() else Reply()

    def _why_no_answer(self, puzzle: Puzzle, squares: list[int], mine: bool) -> str:
        """A move that is neither right nor wrong is not made, and is not counted."""
        if mine and puzzle.flags.issuperset(squares):
            return "That mine is flagged already."
        if not is_beside_the_point(puzzle, squares, mine):
            return ""
        task = "flag a mine" if puzzle.asks_for_a_mine else "find a safe square"
        where = f" {self.where_to_look(puzzle)}" if puzzle.area else ""
        return f"That is {'a mine' if mine else 'safe'}, but look here: {task}{where}."

    def _take(self, puzzle: Puzzle | None, pages: list[HintPage], is_asking: bool) -> None:
        self._puzzle, self._game = puzzle, puzzle.game() if puzzle else None
        self.is_asking, self.pager, self._result = is_asking, Pager(pages), None

    def _show_hint(self, pages: list[HintPage]) -> Reply:
        self.pager = Pager(pages)
        return self.turn_page(0)

    def _judged(self, squares: list[int], seconds: float, judgement: Judgement) -> Reply:
        right, puzzle = judgement.right, self._puzzle
        remark = "After a hint, it does not count." if self._hinted else self.count(right, seconds)
        verdict, *reasons = judgement.pages
        # The player's own flags go, since the reasons may well contradict them.
        pages = [verdict.followed_by(notice(remark)) if remark else verdict, *reasons]
        reply = self.read(puzzle, pages, self.onward(), "right" if right else "wrong")
        # A sound guess may lie on a mine, and luck is no part of the answer: it stays hidden.
        if right and puzzle and puzzle.proof and self._game:
            for square in squares:
                if self._game.look(square) == "-":
                    self._game.apply("flag" if puzzle.asks_for_a_mine else "reveal", square)
        return reply


def _resting_square(puzzle: Puzzle) -> int:
    """Where the cursor starts: a key pressed once too often must not be taken for an answer."""
    game = puzzle.game()
    grid = game.grid
    near = grid.centre if grid.size <= SEEN_AT_A_GLANCE else puzzle.answer
    idle = [square for square in puzzle.layout.revealed if not game.targets("reveal", square)]
    return min(idle, key=lambda square: (grid.distance(square, near), square), default=near)
