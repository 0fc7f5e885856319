"""A screen that is only text to scroll through."""

from collections.abc import Sequence

from minesweeper.tui.drawing.frame import Frame, Paragraph, Span, draw_lines
from minesweeper.tui.drawing.placement import KeyHint, arrange, text_width
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import WAYS_BACK, Screen, step_of


class TextScreen(Screen):
    title = ""
    _first = 0
    _room = 1

    def lines(self, width: int) -> Sequence[Paragraph]:
        return []

    def key_bar(self) -> list[KeyHint]:
        return self.keys.hints(("move", "scroll"), *WAYS_BACK)

    def act(self, action: str) -> Go | None:
        if action in ("back", "reveal"):
            return Go(Place.BACK)
        self._first += step_of(action, self._room, 1_000_000)
        return None

    def scroll_to(self, line: int) -> None:
        self._first = min(max(self._first, line - self._room + 1), line)

    def draw(self, frame: Frame) -> None:
        lines = self.lines(text_width(frame))
        header = [Span(self.title, "title")]
        body = arrange(frame, header, len(lines), self.context.warnings(), self.key_bar())
        self._room = body.height
        self._first = min(max(self._first, 0), len(lines) - body.height)
        draw_lines(frame, body.top, body.left, lines[self._first :][: body.height])
        if self._first + body.height < len(lines):
            more = "v  more below"
            frame.put(body.bottom, body.right - len(more), more, "note", "page_down")
