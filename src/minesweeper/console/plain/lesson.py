"""One lesson, line by line: drawn, or in words for a screen reader."""

import re
from collections.abc import Callable

from minesweeper.console.plain.readings import Reader, name_area
from minesweeper.console.plain.typed import (
    BadArguments,
    read_clues,
    read_column,
    read_row,
    square_from,
)
from minesweeper.console.prompts import tell
from minesweeper.console.reports import draw_marks
from minesweeper.formats.text import quoted
from minesweeper.play.commands import Reply
from minesweeper.play.learn.lesson import KeyNames, Lesson, LessonCommand, View
from minesweeper.rules.game import Game
from minesweeper.rules.words import plural

TYPED_KEYS = KeyNames(flag="F", hint="T", typed=True)
QUIT = ("q", "quit")

_BACK = ("l", "list", "lessons", "back")
_SHORT_FOR = {"flag": "f", "hint": "t", "why": "t", "next": "n", "col": "column"}
_TYPED: dict[LessonCommand, str] = {
    "reveal": "ROW COL",
    "flag": "F ROW COL",
    "hint": "T",
    "next": "Enter",
}
_HELP = """\
Rows and columns count from 0, from the top left.
A row and a column, like 2 3, reveals that square. F 2 3 sets a flag there, or takes it off.
T gives a hint. In a puzzle that forfeits the point.
Enter goes on, or shows the board again.
Clues lists the unfinished clues. Look 2 3, row 2 and column 3 read out parts of the board.
L lists the lessons. Q quits."""
_SEEN_AT_A_GLANCE = 81  # squares


class PlainLesson:
    def __init__(
        self, lesson: Lesson, ask: Callable[[str], str], wait: Callable[[], None], spoken: bool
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
            if line.lower() in (*QUIT, *_BACK):
                return line.lower() in _BACK
            try:
                reply = self._obey(line, self.lesson.view())
            except BadArguments as error:
                reply = Reply(str(error))
        return True

    def _obey(self, line: str, view: View) -> Reply:
        word = re.split("[^A-Za-z]", line, maxsplit=1)[0]
        rest = line[len(word) :].strip()
        word = _SHORT_FOR.get(word.lower(), word.lower())
        if line == "?" or word == "help":
            return Reply(_HELP)
        if not line or (word == "n" and not rest):
            if "next" in view.actions:
                return self.lesson.next()
            self._board, self._keys = None, ""
            return Reply(changed=True)
        if word == "t" and not rest:
            return self.lesson.hint(self.cursor) if "hint" in view.actions else _not_now(view)
        if word in ("f", "reveal") or line[0] in "+-0123456789":
            if view.grid is None or "reveal" not in view.actions:
                return _not_now(view)
            kind, command = ("flag", "F") if word == "f" else ("reveal", "")
            self.cursor = square_from(rest, view.grid, f"A {kind}", command)
            return self.lesson.move(kind, self.cursor)
        if view.game and word in ("clues", "look", "row", "column"):
            return Reply(self._read_out(Reader(view.game), word, rest))
        return Reply(f"{quoted(line)} is not a command. {_keys(view)}")

    def _read_out(self, reader: Reader, word: str, rest: str) -> str:
        if word == "clues":
            return "\n".join(read_clues(reader, rest, self.cursor))
        if word == "look":
            return reader.look(
                square_from(rest, reader.grid, "Look", "look") if rest else self.cursor
            )
        return (read_row if word == "row" else read_column)(reader, rest, self.cursor)

    def _answer(self, reply: Reply) -> None:
        while self.lesson.working:
            self.wait()
            reply = self.lesson.update() or reply
        if reply.square is not None:
            self.cursor = reply.square
        lines = reply.text.splitlines()
        if reply.changed:
            view = self.lesson.view()
            lines = [*self._new_board(view), view.page.text, *lines, self._new_keys(view)]
        for line in filter(None, lines):
            tell(line)

    def _new_board(self, view: View) -> list[str]:
        board = []
        if view.game:
            board = self._said(view, view.game) if self.spoken else _drawn(view, view.game)
        # The clues are read from the cursor outward, and a new order is no new board.
        given = (view.marks, bool(board)) if self.spoken else board
        if given == self._board:
            return [view.score] if view.result else []
        self._board = given
        mines = f"{plural(view.mines_left, 'mine')} left" if view.game else ""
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
        if pointer.role in ("mine", "known mine") and marks[square] == "-":
            marks[square] = "x"
    lines = draw_marks(game.grid, marks).splitlines()
    if game.grid.size > _SEEN_AT_A_GLANCE and "reveal" in view.actions and not view.page.pointers:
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
