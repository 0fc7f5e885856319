"""The start screen: what its keys and clicks do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.formats.board import Board, BoardError, Purpose
from minesweeper.formats.text import clock_text, narrowed
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.reports.past_games import size_name
from minesweeper.play.rivals.daily import daily_record, streak
from minesweeper.play.tasks import POLL, Task
from minesweeper.rules.record import Origin, Record
from minesweeper.rules.words import plural
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Screen
from minesweeper.tui.screens.start.form import StartForm
from minesweeper.tui.screens.start.view import (
    Destination,
    FieldClick,
    LevelClick,
    StartState,
    draw_start,
)

_DESTINATIONS = {
    "learn": "Learn",
    "daily": "Daily board",
    "review": "Past games",
    "statistics": "Statistics",
    "analyse": "Analyse",
    "settings": "Settings",
}
_PLACES = {
    "learn": Place.COURSE,
    "review": Place.PAST_GAMES,
    "statistics": Place.STATISTICS,
    "analyse": Place.ANALYSIS,
    "settings": Place.SETTINGS,
}
# Stored games are graded here, to find their mistakes, but not before the first frame is up.
_GRADING_DELAY = 0.5  # seconds
_IN_A_VALUE = "0123456789xX"
_MOST_FORM_KEYS = 16  # a size, a count of mines, and the keys between


class StartScreen(Screen):
    name = "start"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        context.keeper.look_for_waiting()
        self.state = StartState(StartForm(context.setup))
        self._daily: Task[Record] = Task(context.keeper.worker)
        self._asked: str | None = None  # what was waiting to be confirmed when that was begun
        self._opened = context.keeper.now()
        self._drawn = False
        self._asides: dict[str, str] = {}  # by action
        self._batches_seen: int | None = None  # None while the asides are not known

    @property
    def wants_grading(self) -> bool:
        settled = self.context.keeper.now() - self._opened >= _GRADING_DELAY
        return self._drawn and settled and not self._daily.pending

    def arrive(self, route: Go) -> None:
        self._batches_seen = None

    def update(self) -> float:
        keeper = self.context.keeper
        # The first frame waits for neither the history nor the imports that the asides need.
        first_frame, self._drawn = not self._drawn, True
        if not first_frame and self._batches_seen != keeper.study.grader.batches_kept:
            self._batches_seen = keeper.study.grader.batches_kept
            self._asides = {
                "learn": self._reason_to_learn(),
                "daily": self._streak(),
                "analyse": "any position",
            }
        self.state.destinations = self._continuing() + [
            Destination(action, name, self._asides.get(action, ""))
            for action, name in _DESTINATIONS.items()
        ]
        if self._daily.collect():
            reply = self.context.commands.start_daily(self._daily.value)
            self.onward = self._follow(self.confirm(reply, "daily", self._asked))
        return 0 if first_frame else POLL if self._daily.pending else IDLE

    def draw(self, frame: Frame) -> None:
        self.state.in_view = draw_start(frame, self.state, self.context, self.keys)

    def _continuing(self) -> list[Destination]:
        if (game := self.context.keeper.unfinished) is None:
            return []
        board = "daily board" if game.day else size_name(*game.size)
        return [Destination("continue", "Continue", f"{board}, at {clock_text(game.seconds)}")]

    def _reason_to_learn(self) -> str:
        keeper = self.context.keeper
        if due := keeper.study.due_count():
            return f"{plural(due, 'mistake')} to practise"
        is_new = keeper.history.is_empty() and not keeper.study.progress()
        return "new here? two minutes" if is_new else ""

    def _streak(self) -> str:
        history = self.context.keeper.history
        days = streak(history)
        return f"{plural(days, 'day')} running" if days else "the same for everyone"

    def takes_as_typed(self, keys: list[str], key: str) -> bool:
        return len(keys) <= _MOST_FORM_KEYS and (key.isdigit() or key == "x")

    def paste(self, text: str) -> Go | None:
        """A size or a count goes into the form, a game ID is played, and a position analysed."""
        from minesweeper.play.analysis.sources import paste_reader, read_draft
        from minesweeper.play.rivals.race import evenly_started

        value, read = narrowed(text).strip(), paste_reader(text)
        if len(value) <= len("255x255") and not value.strip(_IN_A_VALUE):
            for char in value:
                self.state.form.type(char)
            return None
        try:
            if (board := _board_to_play(read)) is None:
                draft, note = read_draft(read)
                return Go(Place.ANALYSIS, draft=draft, note=note)
            record = evenly_started(board, Origin.PASTED)
        except BoardError as error:
            self.context.notices.append(f"Cannot read {error}")
            return None
        asked, self.confirming = self.confirming, None
        return self._follow(
            self.confirm(self.context.commands.start_instead(record), value, asked, "Paste")
        )

    def key(self, key: str) -> Go | None:
        form = self.state.form
        # The form's own keys come first, whatever else they are bound to.
        part_of_value = form.focus in form.text and key in (*_IN_A_VALUE, "Backspace")
        if key == "Enter":
            return self.act("accept")
        if key in ("Tab", "BackTab"):
            form.move_by(1 if key == "Tab" else -1)
        elif key == "Space":
            if form.focus not in form.text:
                form.step(1)
        elif not part_of_value and (key.isalpha() or self.keys.action(key)):
            return super().key(key)
        elif part_of_value or len(key) == 1:
            form.type(key)
        return None

    def press(self, button: object) -> Go | None:
        if isinstance(button, LevelClick):
            self.state.form.move_to("level")
            self.state.form.choose_level(button.name)
        elif isinstance(button, FieldClick):
            self.state.form.move_to(button.field)
            if button.by:
                self.state.form.step(button.by)
        else:
            return super().press(button)
        return None

    def act(self, action: str) -> Go | None:
        form = self.state.form
        confirmed, self.confirming = self.confirming, None
        self._daily.drop()
        self.state.message = ""
        if action in ("up", "down"):
            form.move_by(1 if action == "down" else -1)
        elif action in ("left", "right"):
            form.step(1 if action == "right" else -1)
        elif action == "accept" and form.focus == "size":
            form.move_to("mines")
            if "size" in form.errors:
                form.move_to("size")
        elif action in ("accept", "new", "restart"):
            return self._start(action, confirmed)
        elif action == "continue":
            return self._continue()
        elif action == "daily":
            self._asked = confirmed
            self._daily.start(partial(daily_record, self.context.keeper.history.today()))
            self.state.message = f"{wording.DEALING} {self.keys.label('back')} cancels."
        elif action in _PLACES:
            return Go(_PLACES[action])
        return None

    def _start(self, action: str, asked: str | None) -> Go | None:
        context, form = self.context, self.state.form
        if (setup := form.setup()) is None:
            form.move_to(next(iter(form.errors)))
            return None
        reply, context.setup = context.commands.start_chosen(context.setup, setup), setup
        if action == "restart" and reply.question and not context.keeper.first_try:
            reply = reply.question.go_ahead()
        return self._follow(
            self.confirm(reply, action, asked, "Press Enter" if action == "accept" else "")
        )

    def _continue(self) -> Go | None:
        keeper = self.context.keeper
        if keeper.offered:
            return self._follow(self.context.commands.resume(keeper.offered))
        if keeper.in_hand is None:
            self.context.notices.append("There is no game to continue.")
        return Go(Place.BOARD) if keeper.in_hand else None

    def _follow(self, reply: Reply) -> Go | None:
        """To the board, once a command has put a game in hand."""
        self.state.message = reply.text if reply.question else ""
        if reply.failed:
            self.context.notices.append(f"That game cannot be continued: {reply.text}.")
            self.context.keeper.look_for_waiting()
        return Go(Place.BOARD) if reply.changed else None


def _board_to_play(read: Callable[[Purpose], Board]) -> Board | None:
    """A layout of mines alone, such as a game ID holds. Anything with clues is a position."""
    with suppress(BoardError):
        board = read(Purpose.BOARD)
        if set("".join(board.rows)) == {"x", "-"} and not (board.view or board.note):
            return board
    return None
