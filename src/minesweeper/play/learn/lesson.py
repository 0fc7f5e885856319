"""What every lesson offers a front end: a view to show, and a few commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal, NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.play.commands import Reply
from minesweeper.rules.game import Game

LessonCommand = Literal["reveal", "flag", "hint", "next"]
Rightness = Literal["right", "wrong"]

SEEN_AT_A_GLANCE = 81  # squares


class KeyNames(NamedTuple):
    """What the front end calls its keys."""

    reveal: str = "Space"
    flag: str = "F"
    hint: str = "T"
    move: str = "Arrows"
    typed: bool = False  # there is no cursor: a move is typed as a row and a column


class View(NamedTuple):
    title: str
    page: HintPage
    # What applies now, each with its caption. "reveal" and "next" never apply together, so one
    # key can serve both.
    actions: Mapping[LessonCommand, str] = {}
    game: Game | None = None  # to be looked at, never moved in; None while there is no board
    result: Rightness | None = None  # of the last answer
    score: str = ""
    in_view: frozenset[int] = frozenset()  # on a board too large for the screen

    @property
    def marks(self) -> str:
        """One character a square: '-', 'F' or a clue."""
        return self.game.marks.decode() if self.game else ""


class Lesson(ABC):
    """A command that does not apply does nothing.

    A reply's `square` is where the cursor goes, and its `text` a passing remark.
    """

    finished = False  # the front end goes back to the course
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

    def update(self) -> Reply | None:
        """Call it before each `view`. It replies when it has brought something new."""
        return None


def notice(text: str) -> HintPage:
    """A page that points at nothing."""
    return HintPage(text, words=(text,))
