"""One lesson, line by line: drawn, or in words for a screen reader."""

from collections.abc import Callable

from minesweeper.console.plain.readings import Reader, name_area
from minesweeper.console.plain.typed import (
    READINGS,
    BadArguments,
    Typed,
    not_a_command,
    parse_line,
    read_clues,
    read_out,
    square_from,
)
from minesweeper.console.prompts import tell_each
from minesweeper.console.reports import draw_marks
from minesweeper.play.commands import Reply
from minesweeper.play.learn.lesson import SEEN_AT_A_GLANCE, KeyNames, Lesson, LessonCommand, View
from minesweeper.rules.game import Game
from minesweeper.rules.words import plural

TYPED_KEYS = KeyNames(flag="F", hint="T", typed=True)

_TYPED: dict[LessonCommand, str] = {
    "reveal": "ROW COL",
    "flag": "F ROW COL",
    "hint": "T",
    "page_before": "B",
    "next": "Enter",
}
_HELP = """\
Rows and columns count from 0, from the top left.
A row and a column, like 2 3, reveals that square. F 2 3 sets a flag there, or takes it off.
T turns a page, and B turns it back. In a puzzle T gives a hint, which forfeits the point.
Enter goes on, or shows the board again.
Clues lists the unfinished clues. Look 2 3, row 2 and column 3 read out parts of the board.
L lists the lessons. Q quits."""


class PlainLesson:
    def __init__(
        self, lesson: Lesson, ask: Callable[[str], str], wait: Callable[[bool], None], spoken: bool
    ) -> None:
        self.lesson, self.ask, self.wait, self.spoken = lesson, ask, wait, spoken
        self.cursor = 0
        self._board: object = None  # as it was last given, so that a new page need not repeat it
        self._keys = ""

    def run(self) -> bool:
        """Return whether the player goes back to the course, and does not quit."""
        reply = self.lesson.begin()
        while not self.lesson.finished:
            self._answer(reply)
            line = self.ask("> ")
            if (typed := parse_line(line)) in (Typed("quit"), Typed("lessons")):
                return typed.command == "lessons"
            try:
                reply = self._obey(line, self.lesson.view())
            except BadArguments as error:
                reply = Reply(str(error))
        return True

    def _obey(self, line: str, view: View) -> Reply:
        typed = parse_line(line)
        if typed.command == "help":
            return Reply(_HELP)
        if typed in (Typed(""), Typed("next")):
            if "next" in view.actions:
                return self.lesson.next()
            self._board, self._keys = None, ""
            return Reply(changed=True)
        if typed == Typed("hint"):
            return self.lesson.hint(self.cursor) if "hint" in view.actions else _not_now(view)
        if typed == Typed("before"):
            return self.lesson.turn_page(-1) if "page_before" in view.actions else _not_now(view)
        if typed.command in ("reveal", "flag"):
            if view.game is None or "reveal" not in view.actions:
                return _not_now(view)
            self.cursor = square_from(typed, view.game.grid)
            return self.lesson.move(typed.command, self.cursor)
        if view.game and typed.command in READINGS:
            return read_out(typed, Reader(view.game), self.cursor)
        return Reply(f"{not_a_command(line)} {_keys(view)}")

    def _answer(self, reply: Reply) -> None:
        while self.lesson.working:
            self.wait(self.lesson.waits_for_grading)
            reply = self.lesson.update() or reply
        if reply.square is not None:
            self.cursor = reply.square
        lines = reply.text.splitlines()
        if reply.changed:
            view = self.lesson.view()
            number, count = view.pager.number, view.pager.count
            page = view.page.text + (f" Page {number} of {count}." if count > 1 else "")
            lines = [*self._new_board(view), *page.splitlines(), *lines, self._new_keys(view)]
        tell_each(lines)

    def _new_board(self, view: View) -> list[str]:
        board = []
        if view.game:
            board = self._said(view, view.game) if self.spoken else _drawn(view, view.game)
        # The clues are read from the cursor outward, and a new order is no new board.
        given = (view.marks, bool(board)) if self.spoken else board
        if given == self._board:
            return [view.score] if view.result else []
        self._board = given
        mines = f"{plural(view.game.mines_left, 'mine')} left" if view.game else ""
        heading = filter(None, [view.title, mines, view.score])
        return [(". " if self.spoken else "   ").join(heading), *board]

    def _said(self, view: View, game: Game) -> list[str]:
        """The clues are read out only when there is a move to find."""
        if "reveal" not in view.actions:
            return []
        size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}."
        return [size, *read_clues(Reader(game), "", self.cursor)]

    def _new_keys(self, view: View) -> str:
        said, self._keys = self._keys, _keys(view)
        return "" if said == self._keys else self._keys


def _drawn(view: View, game: Game) -> list[str]:
    """The mines that the page speaks of are drawn. Other squares it names by row and column."""
    marks = list(view.marks)
    for square, pointer in view.page.pointers.items():
        if pointer.role in ("mine", "known mine", "supposed mine") and marks[square] == "-":
            marks[square] = "x"
    lines = draw_marks(game.grid, marks).splitlines()
    if game.grid.size > SEEN_AT_A_GLANCE and "reveal" in view.actions and not view.page.pointers:
        # With a margin, since the deciding squares alone would give the answer away.
        around = game.grid.around
        area = {far for square in view.in_view for near in around[square] for far in around[near]}
        lines.append(f"Look within {name_area(game.grid, area)}.")
    return lines


def _keys(view: View) -> str:
    offers = [f"{_TYPED[action]}: {caption}" for action, caption in view.actions.items()]
    return f"({', '.join([*offers, 'L: lessons', 'Q: quit', '?: help'])})"


def _not_now(view: View) -> Reply:
    return Reply(f"Not now. {_keys(view)}")
