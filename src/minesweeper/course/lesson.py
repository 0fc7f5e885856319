"""What every lesson is: pages to read and puzzles to answer."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.judge import Judgement, hint_pages, is_beside_the_point, judge
from minesweeper.course.progress import CourseProgress
from minesweeper.course.puzzle import Puzzle
from minesweeper.formats.places import name_area
from minesweeper.play.controller import Controller
from minesweeper.play.replies import Pager, Reply, notice, why_nothing
from minesweeper.rules.game import Game
from minesweeper.rules.setup import Setup

LessonCommand = Literal["reveal", "flag", "none", "hint", "page_before", "next", "again", "clock"]
Rightness = Literal["right", "wrong"]

GOAL = "To learn a lesson, solve five of its last six puzzles without a hint."
FIND = "Reveal a provably safe square."
FIND_IF_ANY = "Reveal a provably safe square, or say that there is none."
SEEN_AT_A_GLANCE = 81  # squares
_NO_SHORTCUT = "In a puzzle, you must choose the hidden square yourself. Move to it first."
_PUZZLES_REMEMBERED = 5
_COST_OF_A_HINT = "With a hint, a puzzle counts as neither solved nor missed."


class Topic(NamedTuple):
    name: str  # in the history, and on the command line
    title: str
    about: str
    game: Setup | None = None  # to be won


class KeyNames(NamedTuple):
    """What the front end calls its keys."""

    reveal: str = "Space"
    flag: str = "F"
    hint: str = "T"
    move: str = "Arrows"
    typed: bool = False  # there is no cursor: a move is typed as a row and a column


class LessonContext(NamedTuple):
    """What every lesson is given."""

    controller: Controller
    keys: KeyNames
    random: Random
    by_ear: bool  # the puzzles are to be short enough to listen to


class LessonView(NamedTuple):
    title: str
    pager: Pager
    # What applies now, each with its caption. "reveal" and "next" never apply together, so one
    # key can serve both.
    actions: Mapping[LessonCommand, str] = {}
    game: Game | None = None  # to be looked at, never moved in; None while there is no board
    result: Rightness | None = None  # of the last answer
    score: str = ""
    speaks_of_zeros: bool = False
    note: str = ""  # it stands beside the page; line by line, it is said once
    puzzle: Puzzle | None = None  # a listener is read all its unfinished clues
    total_matters: bool = True
    seconds_left: float | None = None
    seconds_taken: float | None = None  # over this puzzle, in a drill

    @property
    def page(self) -> HintPage:
        return self.pager.page

    @property
    def reading(self) -> dict[LessonCommand, str]:
        """Those of the actions that turn a page or lead on, which are shown beside the page."""
        moves = ["reveal", "flag", "none"] + ([] if self.pager.has_more else ["hint"])
        return {name: caption for name, caption in self.actions.items() if name not in moves}

    @property
    def marks(self) -> str:
        """One character a square: '-', 'F' or a clue."""
        return self.game.marks.decode() if self.game else ""


class Lesson:
    """A kind of lesson says where its puzzles come from, and what becomes of their results.

    A command that does not apply does nothing. A reply's `square` is where the cursor goes, and its
    `text` is a passing remark.
    """

    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        self.topic, self.follows, self.context = topic, follows, context
        self.now, self.jobs = context.controller.now, context.controller.jobs
        self.progress = CourseProgress(context.controller)
        self.finished = False  # the front end goes back to the course
        self.leads_to: str | None = None  # and opens this topic there
        self.waits_for_grading = False  # the front end is to have stored games graded meanwhile
        self.tried = self.solved = 0  # since the lesson was opened
        self.pager = Pager([notice("")])
        self.is_asking = False  # else there are pages to read: an example, or a verdict
        self._puzzle: Puzzle | None = None
        self._game: Game | None = None  # with the player's own flags
        self._onward = ""  # what "next" is called
        self._result: Rightness | None = None
        self._hinted = False
        self._asked_at = 0.0
        self.met: tuple[Puzzle, ...] = ()  # the latest, so that none is solved from memory
        self.seed = self.new_seed()  # of the next puzzle
        self._when_made: Callable[[Puzzle], Reply] | None = None  # while that is waited for

    # For a front end

    @property
    def working(self) -> bool:
        """Whether `update` has more to bring. Until then, no command applies."""
        return self.jobs.command_waits or self.waits_for_grading or self._when_made is not None

    @property
    def seconds_taken(self) -> float:
        return self.now() - self._asked_at

    def begin(self) -> Reply:
        """Call it once, before anything else."""
        raise NotImplementedError

    def update(self) -> Reply | None:
        """Call it before each `view`. It replies when it has brought something new."""
        reply, puzzle = self.jobs.finish_command(), self.work_ahead()
        if puzzle and (ask := self._when_made):
            self._when_made, self.seed = None, self.new_seed()
            self.met = (*self.met, puzzle)[-_PUZZLES_REMEMBERED:]
            return ask(puzzle)
        return reply

    def work_ahead(self) -> Puzzle | None:
        """The next puzzle is made while the player thinks or reads."""
        work = self.upcoming()
        return self.jobs.result(work, wait=0) if work else None

    def view(self) -> LessonView:
        pager, puzzle, game = self.pager, self._puzzle, self._game
        view = LessonView(self.topic.title, pager, self.offered(), game, self._result, self.score())
        if puzzle is None:
            return view
        if self._result == "right" and pager.is_past_the_first:
            game = puzzle.game()  # the reasons speak of the board before the answer
        needs_total = puzzle.needs_the_total
        return view._replace(game=game, note=self.note(), puzzle=puzzle, total_matters=needs_total)

    def offered(self) -> dict[LessonCommand, str]:
        return {} if self.working or self.finished else self.actions()

    def move(self, kind: str, index: int) -> Reply:
        puzzle, game = self._puzzle, self._game
        if "reveal" not in self.offered() or puzzle is None or game is None:
            return Reply()
        if game.is_revealed(index):
            return Reply(_NO_SHORTCUT)
        choices = [choice.square for choice in puzzle.choices]
        if choices and kind != "flag" and index not in choices:
            places = "; or ".join(map(game.grid.name, choices))
            return Reply(
                f"Choose {places if self.context.keys.typed else 'a square with a letter'}."
            )
        if not (squares := game.targets(kind, index)):
            return Reply(why_nothing(game, kind, index))
        mine = kind == "flag"
        if mine and not puzzle.asks_for_a_mine:
            game.apply(kind, index)
            return Reply(changed=True, square=index)
        if refusal := self._why_no_answer(puzzle, squares, mine):
            return Reply(refusal)
        return self.answer(puzzle, squares, mine)

    def say_none(self) -> Reply:
        """The answer that no square is safe."""
        return (
            self.answer(self._puzzle, [], False)
            if self._puzzle and "none" in self.offered()
            else Reply()
        )

    def hint(self, cursor: int) -> Reply:
        if "hint" not in self.offered():
            return Reply()
        if self.pager.has_more:
            return self.turn_page(1)
        assert self._puzzle is not None and self._game is not None
        self._hinted = True
        return self.jobs.later(partial(hint_pages, self._puzzle, self._game.flags()), self.show)

    def next(self) -> Reply:
        return self.go_on() if "next" in self.offered() else Reply()

    def turn_page(self, by: int) -> Reply:
        self.pager.turn(by)
        return Reply(changed=True, square=self.pager.page.cursor)

    def again(self) -> Reply:
        return self.start_again() if "again" in self.offered() else Reply()

    def switch_clock(self) -> Reply:
        return Reply()

    def pause(self) -> None:
        """Stop its clock, if it has one."""

    def unpause(self) -> None:
        """Let that clock go on."""

    def leave(self, to: Topic | None = None) -> Reply:
        self.finished, self.leads_to = True, to.name if to else None
        return Reply()

    # For a kind of lesson to use or to change

    def go_on(self) -> Reply:
        """The player has read enough."""
        raise NotImplementedError

    def upcoming(self) -> "partial[Puzzle] | None":
        """The work that makes the next puzzle, supposing that one in hand will be solved."""
        return None

    def start_again(self) -> Reply:
        raise NotImplementedError

    def record(self, solved: bool, seconds: float) -> str:
        """Keep the result of the puzzle in hand, and return any remark on it."""
        raise NotImplementedError

    def onward(self) -> str:
        """What "next" is called after an answer."""
        return "next puzzle"

    def score(self) -> str:
        return f"{self.solved} solved, {self.tried - self.solved} missed" if self.tried else ""

    def note(self) -> str:
        return _COST_OF_A_HINT if self.is_asking and not self._hinted else ""

    def actions(self) -> dict[LessonCommand, str]:
        if self.is_asking:
            actions = self.moves()
            if not self._hinted:
                actions["hint"] = "hint (no point)"
            return actions | self.paging()
        is_at_the_result = self._result and self.pager.number == 1
        return self.paging("why" if is_at_the_result else "more") | {"next": self._onward}

    def moves(self) -> dict[LessonCommand, str]:
        moves: dict[LessonCommand, str] = {"reveal": "reveal", "flag": "flag"}
        return (
            moves | {"none": "none is safe"}
            if self._puzzle and self._puzzle.may_be_stuck
            else moves
        )

    def ask_the_next(self, ask: Callable[[Puzzle], Reply]) -> Reply:
        """As soon as the upcoming puzzle is made."""
        self._when_made, self.is_asking = ask, False
        return self.update() or Reply()

    def paging(self, more: str = "more") -> dict[LessonCommand, str]:
        """The commands that turn a page, as far as they apply."""
        actions: dict[LessonCommand, str] = {"hint": more} if self.pager.has_more else {}
        return actions | {"page_before": "back"} if self.pager.number > 1 else actions

    def way_on(self) -> str:
        """What "next" is called once the lesson is learned."""
        return f"next: {self.follows.title}" if self.follows else "finish"

    def answer(self, puzzle: Puzzle, squares: list[int], mine: bool) -> Reply:
        work = partial(judge, puzzle, squares, mine)
        return self.jobs.later(work, partial(self._judged, squares, self.seconds_taken))

    def count(self, solved: bool, seconds: float) -> str:
        self.tried += 1
        self.solved += solved
        return self.record(solved, seconds)

    def new_seed(self) -> int:
        """Work draws on a stream of its own, since a job may be cancelled and begun again."""
        return int(self.context.random.random() * 2**53)

    def show(self, pages: list[HintPage], result: Rightness | None = None) -> Reply:
        self.pager, self._result = Pager(pages), result
        return self.turn_page(0)

    def read(
        self,
        puzzle: Puzzle | None,
        pages: list[HintPage],
        onward: str,
        result: Rightness | None = None,
    ) -> Reply:
        self._puzzle, self._game = puzzle, puzzle.game() if puzzle else None
        self._when_made = None
        self.is_asking, self._onward = False, onward
        return self.show(pages, result)

    def ask(self, puzzle: Puzzle, question: HintPage) -> Reply:
        self.read(puzzle, [question], "")
        self.is_asking, self._hinted, self._asked_at = True, False, self.now()
        return Reply(changed=True, square=_resting_square(puzzle))

    def where_to_look(self, puzzle: Puzzle) -> str:
        """Only for a puzzle that has an area."""
        if self.context.keys.typed:
            return f"within {name_area(puzzle.layout.grid, puzzle.area)}"
        return "in the bright part"

    def _why_no_answer(self, puzzle: Puzzle, squares: list[int], mine: bool) -> str:
        """A move that is neither right nor wrong is not made, and is not counted."""
        if mine and puzzle.flags.issuperset(squares):
            return "That mine is flagged already."
        if not is_beside_the_point(puzzle, squares, mine):
            return ""
        task = "flag a mine" if puzzle.asks_for_a_mine else "find a safe square"
        where = f" {self.where_to_look(puzzle)}" if puzzle.area else ""
        return f"That is {'a mine' if mine else 'safe'}, but look here: {task}{where}."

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
    grid = puzzle.layout.grid
    near = grid.centre if grid.size <= SEEN_AT_A_GLANCE else puzzle.answer
    return min(
        puzzle.layout.revealed,
        key=lambda square: (grid.distance(square, near), square),
        default=near,
    )
