"""The two ways in which plain play shows a lesson: drawn, or spoken. Neither repeats itself."""

from abc import ABC, abstractmethod
from math import ceil

from minesweeper.console.plain.readings import Reader
from minesweeper.console.plain.typed import read_clues
from minesweeper.console.plain.views import time_in_words
from minesweeper.console.reports import draw_marks
from minesweeper.formats.places import name_squares
from minesweeper.formats.text import capital, clock_text
from minesweeper.play.learn.lesson import SEEN_AT_A_GLANCE, LessonCommand, View
from minesweeper.rules.game import Game
from minesweeper.rules.words import plural

_TYPED: dict[LessonCommand, str] = {
    "reveal": "ROW COL",
    "flag": "F ROW COL",
    "hint": "T",
    "page_before": "B",
    "next": "Enter",
    "again": "A",
    "clock": "clock",
}
# A screen reader takes a lone A for the article.
_SPOKEN = _TYPED | {"reveal": "Row and column", "flag": "F, row and column", "again": "Again"}
_WAYS_OUT = "L: lessons. Help says more."


class _Teller(ABC):
    def __init__(self) -> None:
        self._board: object = None  # as it was last given
        self._game: Game | None = None
        self._said: set[str] = set()

    @abstractmethod
    def lines(self, view: View, cursor: int) -> list[str]: ...

    @abstractmethod
    def keys(self, view: View) -> str: ...

    def forget_the_board(self) -> None:
        self._board = None

    def _is_new(self, view: View, board: object) -> bool:
        """Another puzzle is given whole, even if it looks like the last."""
        is_another = view.game is not self._game and view.result is None
        was, self._board, self._game = self._board, board, view.game
        return is_another or board != was

    def _once(self, line: str) -> str:
        is_new = line not in self._said
        self._said.add(line)
        return line if is_new else ""


class DrawnLesson(_Teller):
    _keys = ""

    def lines(self, view: View, cursor: int) -> list[str]:
        drawing = _drawn(view, view.game) if view.game else []
        if self._is_new(view, drawing):
            mines = f"{plural(view.game.mines_left, 'mine')} left" if view.game else ""
            left = view.seconds_left
            time = "" if left is None else f"Time {clock_text(ceil(left))}"
            board = ["   ".join(filter(None, [view.title, mines, view.score, time])), *drawing]
        else:
            board = [view.score] if view.result and view.pager.number == 1 else []
        said, self._keys = self._keys, self.keys(view)
        keys = "" if said == self._keys else self._keys
        return [*board, *_page(view), self._once(view.note), keys]

    def keys(self, view: View) -> str:
        offers = [f"{_TYPED[action]}: {caption}" for action, caption in view.actions.items()]
        return f"({', '.join([*offers, 'L: lessons', 'Q: quit', '?: help'])})"


class SpokenLesson(_Teller):
    """The task comes first, so that the clues can be listened to with it in mind."""

    def __init__(self) -> None:
        super().__init__()
        self._page = self._marks = self._score = ""  # as they were last given

    def lines(self, view: View, cursor: int) -> list[str]:
        is_same_page = view.page.text == self._page and self._board is not None
        before, self._marks, self._page = self._marks, view.marks, view.page.text
        lines = [self._once(f"{view.title}."), *_page(view)]
        is_solved = view.result == "right" and "reveal" not in view.actions
        if view.game and not is_solved and self._is_new(view, view.marks.replace("F", "-")):
            lines += self._said_board(view, view.game, cursor)
        elif view.game and is_same_page and before != view.marks:  # only a flag does that
            return [_flags(view.game, before)]
        lines.append(self._once(view.note))
        if view.score and view.score != self._score:
            lines.append(f"{view.score}.")
        self._score = view.score
        if view.seconds_left is not None:
            lines.append(f"{time_in_words(ceil(view.seconds_left))} left.")
        return [*lines, self._new_keys(view)]

    def keys(self, view: View) -> str:
        return " ".join([*_offers(view).values(), _WAYS_OUT])

    def _new_keys(self, view: View) -> str:
        """Each is said once, but for Enter, which does one thing after another."""
        offers = _offers(view)
        if view.pager.number > 1 and view.pager.has_more:
            offers.pop("next", None)
        new = [each if action == "next" else self._once(each) for action, each in offers.items()]
        return " ".join(filter(None, [*new, self._once(_WAYS_OUT)]))

    def _said_board(self, view: View, game: Game, cursor: int) -> list[str]:
        reader = Reader(game)
        if view.puzzle is None:
            size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}."
            has_a_move = "reveal" in view.actions
            return [self._once(size), *read_clues(reader, "", cursor)] if has_a_move else []
        lines = list(map(reader.clue, view.puzzle.unfinished_clues()))
        return [*lines, _total(game)] if view.total_matters else lines


def _page(view: View) -> list[str]:
    number, count = view.pager.number, view.pager.count
    return (view.page.text + (f" Page {number} of {count}." if count > 1 else "")).splitlines()


def _offers(view: View) -> dict[LessonCommand, str]:
    return {name: f"{capital(_SPOKEN[name])}: {caption}." for name, caption in view.actions.items()}


def _flags(game: Game, before: str) -> str:
    changed = [square for square, mark in enumerate(before) if game.look(square) != mark]
    return Reader(game).flags_changed(changed)


def _total(game: Game) -> str:
    """The mines left, and the hidden squares that no clue has named."""
    grid, mines = game.grid, f"{plural(game.mines_left, 'mine')} left"
    others = [
        square
        for square in range(grid.size)
        if game.look(square) == "-" and not any(map(game.is_revealed, grid.around[square]))
    ]
    if not others:
        return f"{mines}."
    where = f": {name_squares(grid, others)}" if grid.size <= SEEN_AT_A_GLANCE else ""
    return f"{mines}. {len(others)} more hidden{where}."


def _drawn(view: View, game: Game) -> list[str]:
    """The mines that the page speaks of are drawn. Other squares it names by row and column."""
    marks = list(view.marks)
    for square, pointer in view.page.pointers.items():
        if pointer.role in ("mine", "known mine", "supposed mine") and marks[square] == "-":
            marks[square] = "x"
    return draw_marks(game.grid, marks).splitlines()
