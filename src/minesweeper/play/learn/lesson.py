"""What every lesson offers a front end: a view to show, and a few commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Literal, NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.puzzle import Puzzle
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.syllabus import Topic
from minesweeper.play.pager import Pager
from minesweeper.rules.game import Game

LessonCommand = Literal["reveal", "flag", "hint", "page_before", "next", "again", "clock"]
Rightness = Literal["right", "wrong"]

GOAL = "To learn a lesson, solve five of its last six puzzles without a hint."
SEEN_AT_A_GLANCE = 81  # squares


class KeyNames(NamedTuple):
    """What the front end calls its keys."""

    reveal: str = "Space"
    flag: str = "F"
    hint: str = "T"
    move: str = "Arrows"
    typed: bool = False  # there is no cursor: a move is typed as a row and a column


class Supplies(NamedTuple):
    """What every lesson is given."""

    keeper: Keeper
    keys: KeyNames
    random: Random
    by_ear: bool  # the puzzles are to be short enough to listen to


class View(NamedTuple):
    title: str
    pager: Pager
    # What applies now, each with its caption. "reveal" and "next" never apply together, so one
    # key can serve both.
    actions: Mapping[LessonCommand, str] = {}
    game: Game | None = None  # to be looked at, never moved in; None while there is no board
    result: Rightness | None = None  # of the last answer
    score: str = ""
    in_view: frozenset[int] = frozenset()  # on a board too large for the screen
    speaks_of_zeros: bool = False
    note: str = ""  # it stands beside the page; line by line, it is said once
    puzzle: Puzzle | None = None  # a listener is read all its unfinished clues
    total_matters: bool = True
    seconds_left: float | None = None

    @property
    def page(self) -> HintPage:
        return self.pager.page

    @property
    def marks(self) -> str:
        """One character a square: '-', 'F' or a clue."""
        return self.game.marks.decode() if self.game else ""


class Lesson(ABC):
    """A command that does not apply does nothing.

    A reply's `square` is where the cursor goes, and its `text` a passing remark.
    """

    pager: Pager
    finished = False  # the front end goes back to the course
    leads_to: str | None = None  # and opens this topic there
    waits_for_grading = False  # the front end is to have the stored games graded meanwhile

    @property
    def working(self) -> bool:
        """Whether `update` has more to bring, and is to be called again soon."""
        return False

    @abstractmethod
    def begin(self) -> Reply:
        """Call it once, before anything else."""

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def move(self, kind: str, index: int) -> Reply: ...

    @abstractmethod
    def hint(self, cursor: int) -> Reply: ...

    @abstractmethod
    def next(self) -> Reply: ...

    def again(self) -> Reply:
        return Reply()

    def switch_clock(self) -> Reply:
        return Reply()

    def pause(self) -> None:  # noqa: B027
        """Stop its clock, if it has one."""

    def unpause(self) -> None:  # noqa: B027
        """Let that clock go on."""

    def leave(self) -> Reply:
        """The player asks for the way back."""
        self.finished = True
        return Reply()

    def finish(self, follows: Topic | None) -> Reply:
        self.leads_to = follows.name if follows else None
        return self.leave()

    def turn_page(self, by: int) -> Reply:
        self.pager.turn(by)
        return Reply(changed=True, square=self.pager.page.cursor)

    def paging(self, more: str = "more") -> dict[LessonCommand, str]:
        """The commands that turn a page, as far as they apply."""
        actions: dict[LessonCommand, str] = {"hint": more} if self.pager.has_more else {}
        return actions | {"page_before": "back"} if self.pager.number > 1 else actions

    def update(self) -> Reply | None:
        """Call it before each `view`. It replies when it has brought something new."""
        return None


def offer_of(follows: Topic | None) -> str:
    """What "next" is called once a lesson is learned."""
    return f"next: {follows.title}" if follows else "finish"


def notice(text: str) -> HintPage:
    """A page that points at nothing."""
    return HintPage(text, words=(text,))
