"""A lesson in hand: first steps, a pattern's puzzles, guessing, or the player's own mistakes."""

from minesweeper.formats.text import capital
from minesweeper.play.commands import Reply
from minesweeper.play.tasks import POLL
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.rules.grid import grid_of
from minesweeper.tui.drawing.arrangement import KeyHint, key_spans, text_width
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.words import Paragraph, Span, draw_line, flow, unbroken
from minesweeper.tui.gestures import Gesture
from minesweeper.tui.screens.learn.course import course_for
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import MOVEMENTS
from minesweeper.tui.screens.scene.view import Scene
from minesweeper.tui.screens.screen import IDLE, Context

_RESULTS = {
    "right": Span(unbroken(" Right "), "win"),
    "wrong": Span(unbroken(" Not quite "), "loss"),
}


class LessonScreen(Scene):
    def __init__(self, context: Context, name: str | None) -> None:
        super().__init__(context)
        course = course_for(context)
        self.lesson = course.open(name) if name else course.open_fatal_mistake()
        self.show_grid(grid_of(1, 1), 0)  # until the lesson has a board
        self._remark = ""
        self._show(self.lesson.begin())

    def mark_of(self, index: int) -> str:
        return self._marks[index]

    def gesture(self, gesture: Gesture) -> None:
        if "reveal" in self._shown.actions and self.point_at(gesture.y, gesture.x):
            self.act(gesture.kind)

    def act(self, action: str) -> Go | None:
        lesson = self.lesson
        if action in MOVEMENTS:
            if self._shown.game:
                self.move_cursor(action)
        elif action == "reveal" and "next" in self._shown.actions:
            self._show(lesson.next())
        elif action in MOVE_KINDS:
            self._show(lesson.move(action, self.cursor))
        elif action == "hint":
            self._show(lesson.hint(self.cursor))
        return super().act(action)

    def update(self) -> float:
        if reply := self.lesson.update():
            self._show(reply)
        if self.lesson.finished:
            self.onward = Go(Place.BACK)
        return POLL if self.lesson.working else IDLE

    def _show(self, reply: Reply) -> None:
        self._shown = view = self.lesson.view()
        self._marks, self._remark = view.marks, reply.text
        if view.grid and view.grid is not self.view.grid:
            self.show_grid(view.grid, view.grid.centre)
        if reply.square is not None and reply.square != self.cursor:
            self.cursor, self.clicked = reply.square, None

    def draw(self, frame: Frame) -> None:
        view = self._shown
        if view.game is None:
            lines = [line for words in self._words() for line in flow(words, text_width(frame))]
            body = self.arrange(frame, [Span(view.title, "title")], len(lines), [], self._keys())
            for y, line in enumerate(lines[: body.height], body.top):
                draw_line(frame, y, body.left, line)
            return
        words = self._words()
        placement = self.make_room(self.place(frame), words)
        parts = [Span(f"Mines {view.mines_left}", "counter"), Span(view.title, "title")]
        self.draw_header(frame, placement, parts, view.score, "faint")
        tiles = self.pointed_tiles(view.page) | dict.fromkeys(
            self.pressed_squares(), ("-", "pressed")
        )
        self.draw_board(frame, placement, tiles, view.in_view, "reveal" in view.actions)
        self.draw_words(frame, placement, words, self._keys())

    def _words(self) -> list[Paragraph]:
        view = self._shown
        title = [_RESULTS[view.result], Span(" ")] if view.result else []
        title.append(Span(capital(view.page.title), "title"))
        working = Span("Working..." if self.lesson.working else "", "title")
        onward = key_spans(self._action_keys()) if "next" in view.actions else []
        return [title, *self.page_words(view.page), [Span(self._remark, "note")], onward, [working]]

    def _action_keys(self) -> list[KeyHint]:
        actions = self._shown.actions.items()
        return self.hints(*[("reveal" if name == "next" else name, text) for name, text in actions])

    def _keys(self) -> list[KeyHint]:
        move = self.hints(("move", "move")) if "reveal" in self._shown.actions else []
        return [*self._action_keys(), *move, *self.hints(("back", "close"), ("quit", "quit"))]
