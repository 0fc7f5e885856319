"""The course: every lesson with the player's progress."""

from minesweeper.play.learn.course import LESSONS, Course, Entry
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.tui.drawing.frame import PLAIN, Frame
from minesweeper.tui.drawing.viewport import Window
from minesweeper.tui.drawing.words import Line, Span, draw_line
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import GRADING_POLL, IDLE, Context, Screen, step_of

_WIDTH = 64
_GAP_BEFORE = ("one-clue", "guessing")  # the patterns stand together


def course_for(context: Context) -> Course:
    label = context.bindings.label
    move = "the arrow keys" if label("move") == "Arrows" else label("move")
    keys = KeyNames(label("reveal"), label("flag"), label("hint"), move)
    return Course(context.keeper, context.commands.worker, keys)


class CourseScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._course = course_for(context)
        self._window = Window()
        self._entries: list[Entry] = []
        self._chosen = 0

    def arrive(self, route: Go) -> None:
        self._entries, self._grading = self._course.entries(), True
        if route.lesson:  # straight to it, with this list to come back to
            self._chosen, self.onward = (
                LESSONS.index(route.lesson),
                Go(Place.LESSON, lesson=route.lesson),
            )
        elif route.place is Place.COURSE or self._entries[self._chosen].done:
            self._chosen = LESSONS.index(self._course.suggested())

    def press(self, button: object) -> Go | None:
        if isinstance(button, int):  # a click on that line
            self._chosen, button = button, "reveal"
        return super().press(button)

    def act(self, action: str) -> Go | None:
        if action == "reveal":
            return Go(Place.LESSON, lesson=LESSONS[self._chosen])
        self._chosen += step_of(action, len(LESSONS), len(LESSONS))
        self._chosen = max(min(self._chosen, len(LESSONS) - 1), 0)
        return super().act(action)

    def update(self) -> float:
        if self._grading and not self.onward:
            self._grading = self._course.update()
            self._entries = self._course.entries()
        return GRADING_POLL if self._grading else IDLE

    def draw(self, frame: Frame) -> None:
        lines: list[Line] = []
        for place, entry in enumerate(self._entries):
            lines += [[]] if entry.name in _GAP_BEFORE else []
            lines.append(self._line(place, entry, roomy=frame.width >= _WIDTH + 2))
        keys = self.hints(
            ("move", "choose"), ("reveal", "open"), ("back", "close"), ("quit", "quit")
        )
        lines = [[Span("   Learn", "title"), Span(", in any order", "faint")], [], *lines]
        body = self.arrange(frame, [], len(lines), [], keys)
        chosen = next(y for y, line in enumerate(lines) if line and line[0].button == self._chosen)
        left = max((frame.width - _WIDTH) // 2, 1)
        for y, place in enumerate(self._window.follow(len(lines), body.height, chosen), body.top):
            draw_line(frame, y, left, lines[place])

    def _line(self, place: int, entry: Entry, roomy: bool) -> Line:
        chosen = place == self._chosen
        return [
            Span("> " if chosen else "  ", "title", place),
            Span(f" {entry.title:<14}", "focus" if chosen else PLAIN, place),
            Span(f"  {entry.about:<28}" if roomy else " ", "faint", place),
            Span(
                entry.progress, "good" if entry.done and entry.name != "mistakes" else PLAIN, place
            ),
        ]
