"""The start screen. start_display.py draws it."""

from functools import partial

from minesweeper.formats.board import BoardError
from minesweeper.formats.text import clock_text
from minesweeper.play import wording
from minesweeper.play.tasks import POLL
from minesweeper.rules.record import record_of
from minesweeper.rules.words import plural
from minesweeper.storage.history.games import Unavailable
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import GRADING_POLL, IDLE, Context
from minesweeper.tui.screens.start.view import Destination, FieldClick, LevelClick, StartDisplay

_DESTINATIONS = {
    "learn": "Learn",
    "daily": "Daily board",
    "review": "Past games",
    "statistics": "Statistics",
}
_PLACES = {"statistics": Place.STATISTICS, "review": Place.PAST_GAMES, "learn": Place.COURSE}
# Stored games are graded here, to find their mistakes, but not before the first frame is up.
_GRADING_DELAY = 0.5  # seconds
_IN_A_VALUE = "0123456789xX"


class StartScreen(StartDisplay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.keeper.look_for_waiting()
        self._dealing_daily = False
        self._opened = context.keeper.now()
        self._grading = True  # until no stored game is left to grade
        self._drawn = False
        self._asides: dict[str, str] | None = None  # by action; None while they are not known

    def arrive(self, route: Go) -> None:
        self._asides = None

    def update(self) -> float:
        context = self.context
        # The first frame waits for neither the history nor the imports that the asides need.
        first_frame, self._drawn = not self._drawn, True
        settled = context.keeper.now() - self._opened >= _GRADING_DELAY
        if settled and self._grading and not (first_frame or self._dealing_daily):
            self._grading = context.keeper.study.grade_some(context.commands.worker)
            self._asides = None
        if self._asides is None and not first_frame:
            self._asides = {"learn": self._reason_to_learn(), "daily": self._streak()}
        self._list_destinations(self._asides or {})
        if self._dealing_daily:
            self._collect_daily()
            return POLL
        return 0 if first_frame else GRADING_POLL if settled and self._grading else IDLE

    def _list_destinations(self, asides: dict[str, str]) -> None:
        game = self._unfinished_game()
        self.destinations = [Destination("continue", "Continue", game)] if game else []
        for action, name in _DESTINATIONS.items():
            self.destinations.append(Destination(action, name, asides.get(action, "")))

    def _reason_to_learn(self) -> str:
        keeper = self.context.keeper
        if due := keeper.study.due_count():
            return f"{plural(due, 'mistake')} to practise"
        is_new = keeper.history.listing(1) is None and not keeper.study.progress()
        return "new here? two minutes" if is_new else ""

    def _streak(self) -> str:
        from minesweeper.play.daily import streak

        days = streak(self.context.keeper.history.daily_games(), self.context.keeper.today())
        return f"{plural(days, 'day')} running" if days else "the same for everyone"

    def _collect_daily(self) -> None:
        from minesweeper.play.daily import daily_record

        commands, today = self.context.commands, self.context.keeper.today()
        if record := commands.worker.get(today, partial(daily_record, today)):
            commands.start_instead(record)
            self.onward = Go(Place.BOARD)

    def paste(self, text: str) -> Go | None:
        """A size or a count goes into the form. A game ID or a link is played."""
        from minesweeper.formats.exchange.one_line import board_from_text

        text = text.strip()
        if len(text) <= len("255x255") and not text.strip(_IN_A_VALUE):
            for char in text:
                self.form.type(char)
            return None
        try:
            record = record_of(board_from_text(text).layout())
        except BoardError as error:
            self.context.notices.append(f"Cannot play {error}")
            return None
        if not self._may_replace_the_game("paste", self.confirming == "paste", "Paste"):
            return None
        self.context.commands.start_instead(record)
        return Go(Place.BOARD)

    def key(self, key: str) -> Go | None:
        form = self.form
        # The form's own keys come first, whatever else they are bound to.
        part_of_value = form.focus in form.text and key in (*_IN_A_VALUE, "Backspace")
        if key == "Enter":
            return self.act("accept")
        if key in ("Tab", "BackTab"):
            form.move_by(1 if key == "Tab" else -1)
        elif key == "Space":
            if form.focus not in form.text:
                form.step(1)
        elif not part_of_value and (key.isalpha() or self.context.bindings.action(self.name, key)):
            return super().key(key)
        elif part_of_value or len(key) == 1:
            form.type(key)
        return None

    def press(self, button: object) -> Go | None:
        if isinstance(button, LevelClick):
            self.form.move_to("level")
            self.form.choose_level(button.name)
        elif isinstance(button, FieldClick):
            self.form.move_to(button.field)
            if button.by:
                self.form.step(button.by)
        else:
            return super().press(button)
        return None

    def act(self, action: str) -> Go | None:
        form = self.form
        confirmed, self.confirming = self.confirming, None
        self._deal_daily(False)
        if action in ("up", "down"):
            form.move_by(1 if action == "down" else -1)
        elif action in ("left", "right"):
            form.step(1 if action == "right" else -1)
        elif action == "accept" and form.focus == "size":
            form.move_to("mines")
            if "size" in form.errors:
                form.move_to("size")
        elif action in ("accept", "new"):
            # The game that S gives up is listed right under it, so only a daily try gets a warning.
            knowingly = confirmed == "new" or not self.context.keeper.running_day
            if self._may_replace_the_game("new", knowingly, f"Press {self.label('new')}"):
                return self._start()
        elif action == "continue":
            return self._continue()
        elif action == "daily":
            keeper, today = self.context.keeper, self.context.keeper.today().isoformat()
            begun = keeper.in_hand or keeper.offered
            if begun and begun.day == today and self._unfinished_game():
                return self._continue()  # starting afresh would cost the day's first try
            if self._may_replace_the_game(
                "daily", confirmed == "daily", f"Press {self.label(action)}"
            ):
                self._deal_daily(True)
        elif action in _PLACES:
            return Go(_PLACES[action])
        return None

    def _start(self) -> Go | None:
        context = self.context
        if (setup := self.form.setup()) is None:
            self.form.move_to(next(iter(self.form.errors)))
            return None
        context.commands.start_chosen(context.setup, setup)
        context.setup = setup
        return Go(Place.BOARD)

    def _may_replace_the_game(self, action: str, confirmed: bool, how: str) -> bool:
        """If not yet, it asks for the action again."""
        keeper = self.context.keeper
        if confirmed or not keeper.has_running_game:
            return True
        loss = wording.ENDS_THE_TRY if keeper.running_day else "That gives up your running game."
        self.confirming, self.message = action, f"{loss} {how} again to go ahead."
        return False

    def _deal_daily(self, wanted: bool) -> None:
        self._dealing_daily = wanted
        self.message = f"{wording.DEALING} {self.label('back')} cancels." if wanted else ""

    def _continue(self) -> Go | None:
        keeper = self.context.keeper
        if keeper.offered:
            try:
                keeper.resume()
            except Unavailable as error:
                self.context.notices.append(f"That game cannot be continued: {error}.")
                keeper.look_for_waiting()
        elif not keeper.in_hand:
            self.context.notices.append("There is no game to continue.")
        return Go(Place.BOARD) if keeper.in_hand else None

    def _unfinished_game(self) -> str:
        """The game that can be continued; empty if there is none."""
        offered, in_hand = self.context.keeper.offered, self.context.keeper.in_hand
        if offered:
            (rows, columns, mines), seconds = offered.size, offered.seconds
        elif in_hand and in_hand.record().outcome.can_go_on:
            (rows, columns, mines), seconds = in_hand.setup.size, in_hand.seconds
        else:
            return ""
        size = f"{rows}x{columns}, {plural(mines, 'mine')}"
        board = "daily board" if self.context.keeper.running_day else size
        return f"{board}, at {clock_text(seconds)}"
