"""The course: every lesson with the player's progress."""

from minesweeper.play.learn.course import LESSONS, MISTAKES, Course, Entry
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.tui.drawing.arrangement import arrange
from minesweeper.tui.drawing.frame import PLAIN, Frame
from minesweeper.tui.drawing.text_flow import Line, Span, draw_lines
from minesweeper.tui.drawing.viewport import scrolled
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, WAYS_BACK

_WIDTH = 64
_GAP_BEFORE = ("one-clue", "guessing")  # the patterns stand together


def course_for(context: Context) -> Course:
    label = context.bindings.label
    move = "the arrow keys" if label("move") == "Arrows" else label("move")
    keys = KeyNames(label("reveal"), label("flag"), label("hint"), move)
    return Course(context.keeper, keys)


class CourseScreen(Chooser):
    choices: list[Entry]

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._course, self._grader = course_for(context), context.keeper.study.grader

    @property
    def wants_grading(self) -> bool:
        return self.onward is None

    def arrive(self, route: Go) -> None:
        self._refresh()
        if route.lesson:  # straight to it, with this list to come back to
            self.chosen = LESSONS.index(route.lesson)
            self.onward = Go(Place.LESSON, lesson=route.lesson)
        elif route.place is Place.COURSE or self.choices[self.chosen].done:
            self.chosen = LESSONS.index(self._course.suggested())

    def act(self, action: str) -> Go | None:
        if action == "reveal":
            return Go(Place.LESSON, lesson=LESSONS[self.chosen])
        return super().act(action)

    def update(self) -> float:
        if self._batches_seen != self._grader.batches_kept:
            self._refresh()
        return IDLE

    def draw(self, frame: Frame) -> None:
        lines = _lines(self.choices, self.chosen, roomy=frame.width >= _WIDTH + 2)
        keys = self.keys.hints(("move", "choose"), ("reveal", "open"), *WAYS_BACK)
        body = arrange(frame, [], len(lines), self.context.warnings(), keys)
        focus = next(y for y, line in enumerate(lines) if line and line[0].button == self.chosen)
        self.in_view = scrolled(self.in_view, len(lines), body.height, focus)
        left = max((frame.width - _WIDTH) // 2, 1)
        draw_lines(frame, body.top, left, [lines[place] for place in self.in_view])

    def _refresh(self) -> None:
        self.choices, self._batches_seen = self._course.entries(), self._grader.batches_kept


def _lines(entries: list[Entry], chosen: int, roomy: bool) -> list[Line]:
    lines = [[Span("   Learn", "title"), Span(", in any order", "faint")], []]
    for place, entry in enumerate(entries):
        lines += [[]] if entry.name in _GAP_BEFORE else []
        progress = "good" if entry.done and entry.name != MISTAKES else PLAIN
        line = [
            Span("> " if place == chosen else "  ", "title", place),
            Span(f" {entry.title:<14}", "focus" if place == chosen else PLAIN, place),
            Span(f"  {entry.about:<28}" if roomy else " ", "faint", place),
            Span(entry.progress, progress, place),
        ]
        lines.append(line)
    return lines
