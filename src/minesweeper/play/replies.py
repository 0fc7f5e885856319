"""What a command answers with, whichever front end gave it, and the pages of an explanation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.coach.explaining.letters import with_steady_letters
from minesweeper.coach.explaining.pages import HintPage
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import capital, printable
from minesweeper.rules.game import Game
from minesweeper.rules.words import plural
from minesweeper.storage.files import save_board

SAME_BOARD = "The same board again, from the start."
NO_REVIEW_YET = "A review comes after the ending."
NO_FIGURES_YET = "The figures come after the ending."
SWITCH_KEYBOARD = "The keys are Latin letters: switch your keyboard to those."
NEW_BEST = "New best time!"
DEALING = "Dealing a board..."


class Question(NamedTuple):
    """A command would cost the player something, so it has not been carried out."""

    warning: str
    go_ahead: Callable[[], "Reply"]


class Reply(NamedTuple):
    text: str = ""
    changed: bool = False  # the board looks different now
    square: int | None = None  # where the cursor goes
    failed: bool = False
    new_game: bool = False  # another game is in hand now
    question: Question | None = None
    onward: object = None  # one of the front end's places

    def then(self, onward: object) -> "Reply":
        """The front end goes there once the command has been carried out."""
        return self._replace(onward=onward)


def after_warning(warning: str, go_ahead: Callable[[], Reply]) -> Reply:
    """Ask first, unless the warning is empty."""
    return Reply(question=Question(warning, go_ahead)) if warning else go_ahead()


def refusal(error: Exception) -> Reply:
    return Reply(f"{capital(str(error))}.", failed=True)


def write_file(name: str, lines: list[str]) -> Reply:
    try:
        save_board(name, lines)
    except BoardError as error:
        return Reply(str(error), failed=True)
    return Reply(f"Wrote {printable(name.strip())}.")


def size_name(rows: int, columns: int, mines: int) -> str:
    return f"{rows}x{columns}, {plural(mines, 'mine')}"


def notice(text: str) -> HintPage:
    """A page that points at nothing."""
    return HintPage(text, words=(text,))


def why_nothing(game: Game, kind: str, index: int) -> str:
    """Why a move would change nothing."""
    if not game.is_revealed(index):
        return "" if kind == "chord" else "That square is flagged. Take the flag off to reveal it."
    marks = [game.look(neighbour) for neighbour in game.grid.around[index]]
    if "-" not in marks:
        return "That square is already revealed."
    if kind == "flag":
        return "Nothing is flagged: some of this clue's hidden neighbours may be safe."
    clue = game.look(index)
    return f"To chord, a {clue} needs that many flags around it; this one has {marks.count('F')}."


class Pager:
    """The reader's place in an explanation: a hint, a verdict, a review's proof or a lesson."""

    def __init__(self, pages: Sequence[HintPage]) -> None:
        self._written = with_steady_letters(pages)
        # Each with the place of the one that it is cut from.
        self._shown = list(enumerate(self._written))
        self._cut_for: object = None
        self.number = 1

    @property
    def count(self) -> int:
        return len(self._shown)

    @property
    def page(self) -> HintPage:
        return self._shown[self.number - 1][1]

    @property
    def has_more(self) -> bool:
        return self.number < self.count

    @property
    def is_past_the_first(self) -> bool:
        """Past the first page as it was written, into however many that is cut."""
        return self._shown[self.number - 1][0] > 0

    def turn(self, by: int) -> None:
        """It stops at either end."""
        self.number = min(max(self.number + by, 1), self.count)

    def cut(self, room: object, parts_of: Callable[[HintPage], list[HintPage]]) -> None:
        """Make more pages of those that do not fit. It is done again only for another `room`."""
        if room != self._cut_for:
            reading, self._cut_for = self._shown[self.number - 1][0], room
            pages = enumerate(self._written)
            self._shown = [(place, part) for place, page in pages for part in parts_of(page)]
            self.number = [place for place, _ in self._shown].index(reading) + 1
