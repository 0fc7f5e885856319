"""The menu of all that a screen can do, and the pages of text that it leads to."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten
from typing import ClassVar

from minesweeper.formats.text import capital
from minesweeper.tui.bindings import Bind
from minesweeper.tui.drawing.board import ROLES, scrolled
from minesweeper.tui.drawing.frame import (
    PLAIN,
    Frame,
    Line,
    Paragraph,
    Span,
    draw_line,
    flow,
    unbroken,
)
from minesweeper.tui.drawing.placement import arrange
from minesweeper.tui.question import Go, MenuLine, Place, Response
from minesweeper.tui.reports import report_lines
from minesweeper.tui.screen import LIST_KEYS, Context, LineClick, Screen, TextScreen, caption_only
from minesweeper.tui.terminal.events import CLEAR_LINE

_WIDEST = 56  # cells
_HOW_TO_PLAY = MenuLine("", "how to play", "")
_MARKS = {"F": "flag", "x": "mine", "X": "went off", "!": "wrong flag", "$": "bonus"}
HELP_PAGES = {
    "How to play": {
        "Rules": "Reveal every square that is not a mine. A clue counts the mines that touch it. "
        "The first reveal is safe. The hidden bonus square wins at once.",
        "Clues": "Reveal a clue that has all its flags, and the rest around it is revealed. Flag a "
        "clue, and its neighbours are flagged if they must all be mines. A finished clue dims.",
        "Marks": "",
        "Mouse": "The left button reveals. To flag, use the right button, or hold the left one "
        "still for half a second.",
        "Assists": "The menu marks the actions that help you. A game with one of them stays out of "
        "your records.",
    },
    "The analysis board": {
        "Typing": "Type 0 to 8 for a clue, or paste a position. The cursor then moves right, "
        "and Backspace moves it back. A ? is a square beside a 0 that you have yet to type.",
        "Mouse": "The wheel changes a square, the total or the size. A click chooses a square, and "
        "a second click makes it a clue or hides it.",
        "Guesses": "A guess survives if it is safe. It leads on if another square is then proven "
        "safe, or the game is won. It wins if perfect play then clears the board; that is known "
        "only near the end.",
    },
}


class MenuScreen(Screen):
    """Whatever is typed here is text, and filters the lines."""

    is_an_aside = True

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._all = [_HOW_TO_PLAY, *route.lines]
        self._filter("")

    def as_text(self, key: str) -> Callable[[], Response] | None:
        if key == "?" and not self._typed:  # the key that opened it
            return self.go_back
        char = " " if key == "Space" else key
        if key in ("Backspace", CLEAR_LINE):
            return partial(self._filter, self._typed[:-1] if key == "Backspace" else "")
        return partial(self.paste, char) if len(char) == 1 else None

    def takes_as_typed(self, keys: list[str], key: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._filter(self._typed + " ".join(text.splitlines()))

    def run(self) -> Response:
        if not self._lines:
            return None
        line = self._lines[self.chosen]
        return Go(Place.HELP) if line is _HOW_TO_PLAY else Go(Place.BACK, action=line.action)

    def move_by(self, steps: int) -> None:
        """One step goes round, so that the last lines are near too."""
        place = self.chosen + steps
        self.choose(place % self.length if abs(steps) == 1 and self.length else place)

    bindings: ClassVar[list[Bind["MenuScreen"]]] = [
        caption_only("move", "choose"),
        *[Bind(each.action, each.keys[0], "", each.call, kind="fixed") for each in LIST_KEYS],
        Bind("run", "Enter", "", run, "do it", kind="fixed"),
        Bind("back", "Esc", "", Screen.go_back, "close", kind="fixed"),
    ]

    def _filter(self, typed: str) -> None:
        """A line must have every word. Those in which each begins a word come first."""
        self._typed, wanted = typed[:_WIDEST].lstrip(), typed.lower().split()

        def words_of(line: MenuLine) -> str:
            return f" {line.text} {line.action.replace('_', ' ')} {line.key}".lower()

        found = [line for line in self._all if all(word in words_of(line) for word in wanted)]
        self._lines = sorted(
            found, key=lambda line: not all(f" {word}" in words_of(line) for word in wanted)
        )
        self.length, self.chosen = len(found), 0

    def draw(self, frame: Frame) -> None:
        body = arrange(frame, [], len(self._all), self.context.warnings(), self.key_bar())
        width = min(body.width, _WIDEST)
        left, top = (frame.width - width) // 2, body.top - (2 if body.top >= 2 else 1)
        x = frame.put(top, left + 1, "Type to find: ", "faint")
        frame.put(
            top, frame.put(top, x, self._typed[x - left - width + 1 :], "title"), " ", "focus"
        )
        if not self._lines:
            frame.put(body.top, left + 1, "Nothing here has that word.", "faint")
            return
        self.in_view = scrolled(self.in_view, self.length, body.height, self.chosen)
        for y, place in enumerate(self.in_view, body.top):
            click = LineClick(partial(self.choose, place), "run")
            spans = _spans_of(self._lines[place], width)
            draw_line(
                frame,
                y,
                left,
                [
                    Span(text, "focus" if place == self.chosen else role, click)
                    for text, role in spans
                ],
            )
        if self.in_view.stop < self.length:
            frame.put(body.bottom, left + 1, "v  more below", "note", "page_down")


def _spans_of(line: MenuLine, width: int) -> list[tuple[str, str]]:
    assist = " assist" if line.is_assist else ""
    key = f"{line.key:>{5 if width == _WIDEST else 0}}"
    room = width - len(assist) - len(key) - 3
    text = shorten(capital(line.text), room, placeholder="...")
    return [
        (f" {text:<{room}}", PLAIN),
        (assist, "warning"),
        (f" {key} ", "key"),
    ]


class HelpScreen(TextScreen):
    """One page, in a window of 80x24."""

    is_an_aside = True

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.title = route.topic or "How to play"

    def open_menu(self) -> Go:
        return Go(Place.BACK, action="help")

    def lines(self, width: int) -> Sequence[Paragraph]:
        marks = []
        for mark, meaning in _MARKS.items():
            marks += [
                Span(unbroken(f" {mark} "), ROLES[mark]),
                Span(unbroken(f" {meaning}") + "   "),
            ]
        lines: list[Line] = []
        for heading, text in HELP_PAGES[self.title].items():
            lines += [[], [Span(heading, "title")], *flow([Span(text)] if text else marks, width)]
        return lines[1:]


class FiguresScreen(TextScreen):
    """Those of the game that has just ended, each with a line on what it means."""

    title = "This game"

    def update(self) -> None:
        self.controller.update()

    def lines(self, width: int) -> Sequence[Paragraph]:
        assert self.controller.ending is not None
        return report_lines(self.controller.ending.figures_report(), width)
