"""The course: every topic with the player's progress."""

from minesweeper.course.schedule import TO_LEARN
from minesweeper.play.learn.course import Course, Entry, goal_of
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.play.learn.syllabus import PRACTICE, TOPICS
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import BAR_BLOCK, PLAIN, Frame, Line, Span, draw_lines
from minesweeper.tui.drawing.placement import arrange
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, WAYS_BACK

_WIDTH = 76
_WIDTH_FOR_BARS = 36


def course_for(context: Context) -> Course:
    label = context.bindings.label
    move = "the arrow keys" if label("move") == "Arrows" else label("move")
    keys = KeyNames(label("reveal"), label("flag"), label("hint"), move)
    return Course(context.commands, keys)


class CourseScreen(Chooser):
    choices: list[Entry]

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._course, self._grader = course_for(context), context.keeper.study.grader
        self._warning = ""

    @property
    def wants_grading(self) -> bool:
        return self.onward is None

    def arrive(self, route: Go) -> None:
        was_to_do = route.place is Place.BACK and not self.choices[self.chosen].done
        self._refresh()
        if route.lesson:  # straight to it, with this list to come back to
            self.chosen = list(TOPICS).index(route.lesson)
            self.onward = self._open(None)
        elif route.place is Place.COURSE or (was_to_do and self.choices[self.chosen].done):
            self.chosen = list(TOPICS).index(self._overview.suggested)

    def press(self, button: object) -> Go | None:
        if isinstance(button, int) and button != self.chosen:
            self.confirming = None  # the question was about another game
        return super().press(button)

    def act(self, action: str) -> Go | None:
        asked, self.confirming = self.confirming, None
        if action == "reveal":
            return self._open(asked)
        return None if asked and action == "back" else super().act(action)

    def update(self) -> float:
        if self._batches_seen != self._grader.batches_kept:
            self._refresh()
        return IDLE

    def draw(self, frame: Frame) -> None:
        entries, chosen = self.choices, self.chosen
        keys = self.keys.hints(("reveal", "open"), ("move", "choose"), *WAYS_BACK)
        messages = [[Span(self._warning, "warning")]] if self.confirming else []
        body = arrange(frame, [], len(entries), [*messages, *self.context.warnings()], keys)
        self.in_view = scrolled(self.in_view, len(entries), body.height, chosen)
        width = min(frame.width - 2, _WIDTH)
        left, headline = (frame.width - width) // 2, self._overview.headline
        top = body.top - (2 if body.top >= 2 else 1)
        frame.put(top, left + 3, "Learn", "title")
        frame.put(top, left + width - len(headline), headline, "faint")
        lines = [_line(entries[place], place, place == chosen, width) for place in self.in_view]
        draw_lines(frame, body.top, left, lines)
        if len(goal := goal_of(entries[chosen].topic)) <= frame.width - 2:
            frame.put(body.top + body.height, (frame.width - len(goal)) // 2, goal, "faint")

    def _open(self, asked: str | None) -> Go | None:
        topic = self.choices[self.chosen].topic
        if topic.game is None:
            return Go(Place.LESSON, lesson=topic.name)
        reply = self.confirm(self._course.play(topic.name), "reveal", asked)
        self._warning = reply.text
        if reply.failed:
            self.context.notices.append(reply.text)
        return Go(Place.BOARD) if reply.changed else None

    def _refresh(self) -> None:
        self._overview, self._batches_seen = self._course.overview(), self._grader.batches_kept
        self.choices = self._overview.entries


def _line(entry: Entry, place: int, is_chosen: bool, width: int) -> Line:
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
    return [span._replace(button=place) for span in (*line, Span(entry.status, status))]
