"""The course: the list of its topics with the player's progress, and a lesson in hand."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import ClassVar

from minesweeper.course.course import DRILLS, PRACTICE, TOPICS, Course, Entry, goal_of
from minesweeper.course.lesson import KeyNames, LessonCommand, LessonView
from minesweeper.course.progress import TO_LEARN
from minesweeper.formats.text import capital, clock_text
from minesweeper.play.jobs import POLL
from minesweeper.play.replies import Reply
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_of
from minesweeper.tui.bindings import Bind, Keymap
from minesweeper.tui.drawing.board import Tile, scrolled
from minesweeper.tui.drawing.frame import (
    BAR_BLOCK,
    PLAIN,
    Frame,
    Line,
    Span,
    draw_line,
    draw_lines,
    flow,
    unbroken,
)
from minesweeper.tui.drawing.placement import KeyHint, arrange, key_spans, text_width
from minesweeper.tui.letters import BY_LETTERS, PlayScreen
from minesweeper.tui.pages import Explanation, cut_to_fit, page_words
from minesweeper.tui.question import Go, Place, Response
from minesweeper.tui.scene import (
    CURSOR_KEYS,
    ZOOM,
    Cursor,
    Scene,
    plain_tile,
    pressed_tiles,
    working_span,
)
from minesweeper.tui.screen import IDLE, LIST_KEYS, Context, ListScreen, caption_only, ways_out
from minesweeper.tui.terminal.events import Gesture

_WIDTH = 76
_WIDTH_FOR_BARS = 36
_KEY_OF = {"next": "reveal"}  # the two never apply together, so one key serves both
_RESULTS = {
    "right": Span(unbroken(" Right "), "win"),
    "wrong": Span(unbroken(" Not quite "), "loss"),
}


def _course_for(context: Context) -> Course:
    label = Keymap(LessonScreen.bindings, context.preferences.keys).label
    move = "the arrow keys" if label("move") == "Arrows" else label("move")
    return Course(context.controller, KeyNames(label("reveal"), label("flag"), label("hint"), move))


def route_to_lesson(name: str | None) -> Go:
    """With the course's list to come back to, if the lesson is in it."""
    return Go(Place.LESSON if name in DRILLS else Place.COURSE, lesson=name)


class CourseScreen(ListScreen):
    length = len(TOPICS)
    wants_grading = True

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._course = _course_for(context)

    def refresh(self) -> None:
        self._overview = self._course.overview()

    def arrive(self, route: Go) -> str | None:
        was_to_do = route.place is Place.BACK and not self._overview.entries[self.chosen].done
        self.refresh()
        if route.lesson:  # straight to it, with this list to come back to
            self.chosen = list(TOPICS).index(route.lesson)
            return "reveal"
        if route.place is Place.COURSE or (was_to_do and self._overview.entries[self.chosen].done):
            self.chosen = list(TOPICS).index(self._overview.suggested)
        return None

    def open(self) -> Response:
        topic = self._overview.entries[self.chosen].topic
        if topic.game:
            return self._course.play(topic.name).then(Go(Place.BOARD))
        return Go(Place.LESSON, lesson=topic.name)

    bindings: ClassVar[list[Bind["CourseScreen"]]] = [
        Bind("reveal", "Space Enter", "open the chosen line", open, "open"),
        caption_only("move", "choose"),
        *LIST_KEYS,
        *ways_out("close", "quit"),
    ]

    def draw(self, frame: Frame) -> None:
        entries, messages = (
            self._overview.entries,
            [[self.context.message], *self.context.warnings()],
        )
        body = arrange(frame, [], len(entries), messages, self.key_bar())
        top = body.top - (2 if body.top >= 2 else 1)
        if body.height < len(entries):  # the list takes the line under the heading too
            body = body._replace(top=top + 1, height=body.bottom - top - 1)
        self.in_view = scrolled(self.in_view, len(entries), body.height, self.chosen)
        width = min(frame.width - 2, _WIDTH)
        left, headline = (frame.width - width) // 2, self._overview.headline
        frame.put(top, left + 3, "Learn", "title")
        frame.put(top, left + width - len(headline), headline, "faint")
        for y, place in enumerate(self.in_view, body.top):
            line, click = _line(entries[place], place == self.chosen, width), self.line_click(place)
            draw_line(frame, y, left, [span._replace(button=click) for span in line])
        if len(goal := goal_of(entries[self.chosen].topic)) <= frame.width - 2:
            frame.put(body.top + body.height, (frame.width - len(goal)) // 2, goal, "faint")


def _line(entry: Entry, is_chosen: bool, width: int) -> Line:
    """A game stands out, since it ends a stage."""
    topic = entry.topic
    role = "note" if topic.game else "title" if topic in PRACTICE else PLAIN
    line = [
        Span("> " if is_chosen else "  ", "title"),
        Span(f" {topic.title:<16}", "focus" if is_chosen else role),
        Span(f" {topic.about:<30}" if width == _WIDTH else " ", "faint"),
    ]
    if width >= _WIDTH_FOR_BARS:
        way = entry.way or 0
        rest = " " if entry.way is None else "."
        line += [Span(BAR_BLOCK * way, "good"), Span(f"{rest * (TO_LEARN - way)}  ", "faint")]
    status = "good" if entry.done else PLAIN if topic in PRACTICE else "warning"
    return [*line, Span(entry.status, status)]


def _offered(
    command: LessonCommand,
    action: str,
    keys: str,
    help: str,
    call: "Callable[[LessonScreen], Response]",
) -> "Bind[LessonScreen]":
    """A binding that applies while the lesson offers this command, and has the lesson's caption."""
    return Bind(
        action,
        keys,
        help,
        call,
        lambda s: s.view.actions[command],
        lambda s: command in s.view.actions,
    )


class LessonScreen(PlayScreen):
    view: LessonView
    _was_running = False  # when the menu was opened
    _lettered: Game | None = None  # the puzzle's game that the letters are on

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        course = _course_for(context)
        self.lesson = course.open(route.lesson) if route.lesson else course.open_fatal_mistake()
        self.cursor = Cursor(grid_of(1, 1), 0)  # until the lesson has a board
        self.show(self.lesson.begin())

    @property
    def showing(self) -> object:
        return self.view.game, self._asks_for_a_move

    @property
    def _asks_for_a_move(self) -> bool:
        return self.lesson.is_asking and self.has_board and not self.lesson.working

    def mark_of(self, index: int) -> str:
        return chr(self.view.game.marks[index]) if self.view.game else "-"

    def point_at(self, gesture: Gesture) -> Callable[[], Response] | None:
        is_a_move = self._asks_for_a_move and self.cursor.point_at(gesture.y, gesture.x)
        return partial(self.move, gesture.kind) if is_a_move else None

    def show(self, reply: Reply) -> None:
        """Its remark stays while the cursor moves."""
        self._look_again()
        self._remark, game = reply.text, self.view.game
        if game and game.grid is not self.cursor.geometry.grid:
            self.cursor = Cursor(game.grid, game.grid.centre)
        if reply.changed:
            self.cursor.go_with_page(None if reply.square == self.cursor.square else reply.square)

    def update(self) -> Response:
        if self.context.is_too_small:
            self.lesson.pause()
        if reply := self.lesson.update():
            self.show(reply)
        if game := self.view.game:
            cut_to_fit(self.lesson.pager, game.grid, self.context.place(game.grid))
        self._look_again()  # it may have more pages now, and less time
        view = self.view
        if view.game and view.game is not self._lettered:
            self._lettered = view.game
            self.forget_letters()
        has_own_letters = any(pointer.label for pointer in view.page.pointers.values())
        gives_way = view.puzzle is None or has_own_letters or view.pager.count > 1
        self.update_letters(view.game if self._asks_for_a_move and not gives_way else None)
        return Go(Place.BACK, lesson=self.lesson.leads_to) if self.lesson.finished else None

    def seconds_until_change(self) -> float:
        if self.lesson.working:
            return POLL
        if (taken := self.view.seconds_taken) is not None:
            return min(1.001 - taken % 1, super().seconds_until_change())
        left = self.view.seconds_left
        return min(IDLE if left is None else left % 1 + 0.001, super().seconds_until_change())

    def move(self, kind: str) -> Response:
        if self.cursor.come_into_view():
            return None
        refusal = "" if self.view.puzzle else self.why_no_flag(kind)
        return Reply(refusal) if refusal else self.lesson.move(kind, self.cursor.square)

    def suspend(self) -> None:
        self.lesson.pause()

    def pause(self) -> None:
        (self.lesson.pause if self.has_board else self.lesson.unpause)()

    def go_back(self) -> Reply:
        return self.lesson.leave()

    def open_menu(self) -> Response:
        """A sprint's clock stops meanwhile."""
        menu, self._was_running = super().open_menu(), self.has_board
        self.lesson.pause()
        return menu

    def uncover(self) -> None:
        if self._was_running:
            self.lesson.unpause()
        self._look_again()

    def key_bar(self) -> list[KeyHint]:
        """Play by letters has a bar of its own, which must not hide an answer."""
        bar, caption = super().key_bar(), self.view.actions.get("none")
        if caption and self.letter_tiles():
            bar.insert(2, KeyHint(self.key_for("none_is_safe"), caption, "none_is_safe"))
        return bar

    def _pause_caption(self) -> str:
        return "" if self.view.seconds_left is None else "pause"

    bindings: ClassVar[list[Bind["LessonScreen"]]] = [
        _offered("reveal", "reveal", "Space Enter", "reveal", lambda s: s.move("reveal")),
        _offered("flag", "flag", "f", "flag or unflag", lambda s: s.move("flag")),
        # In play by letters N is a square's, so there is a second key.
        _offered(
            "none",
            "none_is_safe",
            "n 0",
            "answer that no square is safe",
            lambda s: s.lesson.say_none(),
        ),
        _offered(
            "hint",
            "hint",
            "t",
            "a hint, or its next page",
            lambda s: s.lesson.hint(s.cursor.square),
        ),
        _offered(
            "page_before",
            "page_before",
            "b Backspace",
            "the page before",
            lambda s: s.lesson.turn_page(-1),
        ),
        _offered("next", "reveal", "Space Enter", "go on", lambda s: s.lesson.next()),
        _offered("again", "again", "a", "more of the same", lambda s: s.lesson.again()),
        caption_only("move", lambda s: "move" if s._asks_for_a_move else ""),
        Bind("pause", "p", "pause", pause, _pause_caption, listed=_pause_caption),
        BY_LETTERS,
        *CURSOR_KEYS,
        ZOOM,
        *ways_out("close"),
    ]

    def _look_again(self) -> None:
        self.view = self.lesson.view()
        self.has_board, self.wants_grading = (
            self.view.game is not None,
            self.lesson.waits_for_grading,
        )

    def draw(self, frame: Frame) -> None:
        view, context = self.view, self.context
        paging = [
            self.keys.hint(_KEY_OF.get(command, command), caption)
            for command, caption in view.reading.items()
        ]
        title = Span(view.title, "title")
        if view.seconds_left is not None:
            title = Span(f"Time {clock_text(ceil(view.seconds_left))}", "title")
        if view.seconds_taken is not None:
            title = Span(f"Time {clock_text(view.seconds_taken)}", "title")
        messages = [[Span(self._remark, "note")], [working_span(self.lesson.working)]]

        def tile_for(index: int) -> Tile:
            return plain_tile(self.mark_of(index))

        if view.game is None:
            words = [*page_words(view.page, tile_for), key_spans(paging), *messages]
            lines = [line for paragraph in words for line in flow(paragraph, text_width(frame))]
            body = arrange(frame, [title], len(lines), context.warnings(), self.key_bar())
            draw_lines(frame, body.top, body.left, lines[: body.height])
            return
        badge = [_RESULTS[view.result], Span(" ")] if view.result else []
        scene = Scene(
            header=[Span(f"Mines {view.game.mines_left}", "counter"), title],
            tag=Span(view.score, "faint"),
            tile_for=tile_for,
            words=[[Span(view.note, "faint")]],
            explanation=Explanation(
                view.pager, [*badge, Span(capital(view.page.title), "title")], paging
            ),
            messages=messages,
            special=self.letter_tiles()
            | pressed_tiles(context.gestures.pending, self.cursor.geometry, self.mark_of),
            in_view=view.puzzle.area if view.puzzle else (),
            shows_cursor=self._asks_for_a_move,
            keeps_zeros=view.speaks_of_zeros,
        )
        self.draw_scene(frame, context.place(view.game.grid), scene)
