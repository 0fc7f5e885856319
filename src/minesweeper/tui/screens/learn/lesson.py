"""A lesson in hand: first steps, a pattern's puzzles, guessing, or the player's own mistakes."""

from math import ceil
from typing import NamedTuple

from minesweeper.formats.text import capital, clock_text
from minesweeper.play.commands import Reply
from minesweeper.play.learn.lesson import View
from minesweeper.play.tasks import POLL
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.rules.grid import grid_of
from minesweeper.tui.drawing.board import ROLES, Geometry, Tile
from minesweeper.tui.drawing.frame import Frame, Span, draw_lines, flow, unbroken
from minesweeper.tui.drawing.placement import MIN_HEIGHT, MIN_WIDTH, arrange, key_spans, text_width
from minesweeper.tui.pages import Explanation, cut_to_fit, page_words
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.learn.course import course_for
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import MOVEMENTS, Cursor
from minesweeper.tui.screens.scene.tile_choice import pressed_tiles
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import IDLE, WAYS_BACK, Screen, ScreenKeys
from minesweeper.tui.terminal.events import Gesture

_RESULTS = {
    "right": Span(unbroken(" Right "), "win"),
    "wrong": Span(unbroken(" Not quite "), "loss"),
}


class LessonState(NamedTuple):
    view: View
    remark: str
    working: bool
    cursor: Cursor


class LessonScreen(Screen):
    name = "board"
    state: LessonState

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        course = course_for(context)
        self.lesson = course.open(route.lesson) if route.lesson else course.open_fatal_mistake()
        self._show(self.lesson.begin(), Cursor(grid_of(1, 1), 0))  # until the lesson has a board

    @property
    def wants_grading(self) -> bool:
        return self.lesson.waits_for_grading

    @property
    def showing(self) -> object:
        return self.state.view.game, "reveal" in self.state.view.actions

    def suspend(self) -> None:
        self.lesson.pause()

    def press(self, button: object) -> Go | None:
        if button == "help":
            self.suspend()
        return super().press(button)

    def has_clue_at(self, y: int, x: int) -> bool:
        game = self.state.view.game
        return game is not None and self.state.cursor.has_clue_at(y, x, game.look)

    def gesture(self, gesture: Gesture) -> None:
        if "reveal" in self.state.view.actions and self.state.cursor.point_at(gesture.y, gesture.x):
            self.act(gesture.kind)

    def act(self, action: str) -> Go | None:
        lesson, view, cursor = self.lesson, self.state.view, self.state.cursor
        if action == "zoom" and view.game:
            self.context.zoom(view.game.grid)
        elif action in MOVEMENTS and view.game:
            cursor.move(action, view.game.look, self.context.preferences.wrap)
        elif action == "reveal" and "next" in view.actions:
            self._show(lesson.next(), cursor)
        elif action == "pause":
            (lesson.pause if view.game else lesson.unpause)()
        elif action in ("again", "back"):
            self._show(lesson.again() if action == "again" else lesson.leave(), cursor)
        elif action == "page_before" and action in view.actions:
            self._show(lesson.turn_page(-1), cursor)
        elif action in MOVE_KINDS and view.game and cursor.come_into_view():
            pass
        elif action == "flag" and (
            refusal := self.context.why_no_flag(view.marks[cursor.square :][:1])
        ):
            self._show(Reply(refusal), cursor)
        elif action in MOVE_KINDS:
            self._show(lesson.move(action, cursor.square), cursor)
        elif action == "hint":
            self._show(lesson.hint(cursor.square), cursor)
        return None

    def update(self) -> float:
        window = self.context.window
        if window.height < MIN_HEIGHT or window.width < MIN_WIDTH:
            self.suspend()
        if reply := self.lesson.update():
            self._show(reply, self.state.cursor)
        if game := self.state.view.game:
            cut_to_fit(self.lesson.pager, game.grid, self.context.place(game.grid))
        # It may have more pages now, and less time.
        self.state = self.state._replace(view=self.lesson.view())
        if self.lesson.finished:
            self.onward = Go(Place.BACK, lesson=self.lesson.leads_to)
        if self.lesson.working:
            return POLL
        left = self.state.view.seconds_left
        return IDLE if left is None else left % 1 + 0.001

    def draw(self, frame: Frame) -> None:
        self.state.cursor.geometry = draw_lesson(frame, self.state, self.context, self.keys)

    def _show(self, reply: Reply, cursor: Cursor) -> None:
        view = self.lesson.view()
        if view.game and view.game.grid is not cursor.geometry.grid:
            cursor = Cursor(view.game.grid, view.game.grid.centre)
        if reply.changed:
            cursor.go_with_page(None if reply.square == cursor.square else reply.square)
        self.state = LessonState(view, reply.text, self.lesson.working, cursor)


def draw_lesson(frame: Frame, state: LessonState, context: Context, keys: ScreenKeys) -> Geometry:
    view, marks, geometry = state.view, state.view.marks, state.cursor.geometry

    def tile_for(index: int) -> Tile:
        return marks[index], ROLES[marks[index]]

    offers = {
        name: keys.hints(("reveal" if name == "next" else name, caption))[0]
        for name, caption in view.actions.items()
    }
    turning = ["hint"] if view.pager.has_more else []
    paging = [offers[name] for name in offers if name in (*turning, "page_before", "next", "again")]
    move = [("move", "move")] if "reveal" in view.actions else []
    pause = [] if view.seconds_left is None else [("pause", "pause")]
    hints = [*offers.values(), *keys.hints(*move, *pause, *WAYS_BACK)]
    title = Span(view.title, "title")
    if view.seconds_left is not None:
        title = Span(f"Time {clock_text(ceil(view.seconds_left))}", "title")
    messages = [
        [Span(state.remark, "note")],
        [Span("Working..." if state.working else "", "title")],
    ]
    if view.game is None:
        words = [*page_words(view.page, tile_for), key_spans(paging), *messages]
        lines = [line for paragraph in words for line in flow(paragraph, text_width(frame))]
        body = arrange(frame, [title], len(lines), context.warnings(), hints)
        draw_lines(frame, body.top, body.left, lines[: body.height])
        return geometry
    badge = [_RESULTS[view.result], Span(" ")] if view.result else []
    scene = Scene(
        header=[Span(f"Mines {view.game.mines_left}", "counter"), title],
        tag=Span(view.score, "faint"),
        tile_for=tile_for,
        words=[[Span(view.note, "faint")]],
        keys=hints,
        explanation=Explanation(
            view.pager, [*badge, Span(capital(view.page.title), "title")], paging
        ),
        messages=messages,
        special=pressed_tiles(context.gestures.pending, geometry, marks.__getitem__),
        in_view=view.in_view,
        shows_cursor=bool(move),
        keeps_zeros=view.speaks_of_zeros,
    )
    return draw_scene(frame, context.place(view.game.grid), scene, state.cursor, context)
