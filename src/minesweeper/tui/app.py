"""Which screen is showing, and where events go."""

from functools import partial
from importlib import import_module

from minesweeper.play.tasks import POLL
from minesweeper.tui.drawing.frame import Frame, Window
from minesweeper.tui.drawing.placement import MIN_HEIGHT, MIN_WIDTH, draw_too_small
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Screen
from minesweeper.tui.terminal.events import SUSPEND, Event, Keyboard, Mouse, Paste

_DOUBLE_CLICK = 0.5  # seconds
_FOUND_AS_LEFT = (Place.BOARD, Place.ANALYSIS)

# Each is imported when it is first needed: most of them load the solver.
_SCREENS = {
    Place.START: "start.screen.StartScreen",
    Place.BOARD: "board.screen.BoardScreen",
    Place.REVIEW: "review.screen.ReviewScreen",
    Place.COURSE: "learn.course.CourseScreen",
    Place.LESSON: "learn.lesson.LessonScreen",
    Place.PAST_GAMES: "past_games.screen.PastGamesScreen",
    Place.CLICKS: "clicks.screen.ClicksScreen",
    Place.FIGURES: "figures.FiguresScreen",
    Place.STATISTICS: "statistics.StatisticsScreen",
    Place.ANALYSIS: "analysis.screen.AnalysisScreen",
    Place.SETTINGS: "settings.screen.SettingsScreen",
    Place.KEYS: "settings.keys.KeysScreen",
    Place.HELP: "help.HelpScreen",
}


class App:
    def __init__(self, context: Context, first: Go) -> None:
        self.context = context
        self.running = True
        self.wait = IDLE  # how long the last frame may stand
        self._kept: dict[Place, Screen] = {}
        self._screens: list[Screen] = []
        self._frame = Frame(MIN_HEIGHT, MIN_WIDTH)
        self._keyboard = Keyboard()
        self._last_key: str | None = None
        self._last_press: Mouse | None = None  # unless a key has come since
        self._showing: object = None
        self._shown_at = 0.0
        self._shown_by: Mouse | None = None  # the press that brought up what is showing
        self.go(first)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def _too_small(self) -> bool:
        return self._frame.height < MIN_HEIGHT or self._frame.width < MIN_WIDTH

    def draw(self, height: int, width: int) -> Frame:
        context = self.context
        self._frame = frame = Frame(height, width)
        context.window = Window(height, width)
        self._keep_time()
        grading = self.screen.wants_grading and context.keeper.study.grader.grade_some()
        wait = self.screen.update()
        self.wait = min(wait, POLL) if grading else wait
        if route := self.screen.onward:
            self.screen.onward = None
            self.go(route)
            return self.draw(height, width)
        if (showing := (self.screen, self.screen.showing)) != self._showing:
            self._showing, self._shown_at = showing, context.keeper.now()
            self._shown_by = self._last_press
        context.keeper.worker.drop_unwanted()
        context.notices += context.keeper.history.take_notices()
        if self._too_small:
            draw_too_small(frame)
        else:
            self.screen.draw(frame)
        return frame

    def save(self) -> None:
        """After a frame is painted. If saving stops or works again, a new frame says so."""
        history = self.context.keeper.history
        was_behind = history.is_behind
        self.context.keeper.tick()
        if history.is_behind != was_behind:
            self.context.notices, self.wait = [], 0

    def handle(self, event: Event) -> None:
        if event is None:
            return
        if event == SUSPEND:
            self.screen.suspend()
            self._keep_time()
            self.context.keeper.history.catch_up()
        elif self._too_small:  # no move is made blind
            if isinstance(event, str) and self._action(event) == "quit":
                self.running = False
        elif isinstance(event, Mouse):
            self.go(self._mouse(event))
        else:
            self.context.notices = []
            self.context.gestures.reset()
            self._last_key = event.lower() if isinstance(event, str) else None
            self._last_press = self._shown_by = None
            if isinstance(event, Paste):
                self.go(self.screen.paste(event.text))
            else:
                self.go(self.screen.key(self._meant(event)))

    def would_confirm(self, event: Event) -> bool:
        """Whether this is the second press of a key that gives up a game."""
        is_again = isinstance(event, str) and event.lower() == self._last_key
        return is_again and self.screen.confirming is not None

    def could_be_typed(self, keys: list[str]) -> bool:
        """Whether keys that came all at once make sense here. If not, they are a paste."""
        on_the_board = partial(self.context.bindings.action, "board")
        in_a_prompt = self.screen.takes_text
        for key in keys:
            if in_a_prompt:
                in_a_prompt = key != "Enter"
            elif on_the_board(self._meant(key)) in ("go_to", "write"):
                in_a_prompt = True
            elif not (
                self._action(key)
                or on_the_board(self._meant(key))
                or self.screen.takes_as_typed(keys, key)
            ):
                return False
        return not in_a_prompt

    def go(self, route: Go | None) -> None:
        if route is None:
            return
        if route.place is Place.QUIT:
            self.running = False
        elif route.place is Place.BACK:
            self._screens.pop()
            if self._screens:
                self.screen.arrive(route)
            else:
                self.go(Go(Place.START))
        elif route.place in (Place.START, Place.BOARD):
            self._screens = [self._screen_for(route)]
        else:
            self._screens.append(self._screen_for(route))

    def _screen_for(self, route: Go) -> Screen:
        screen = self._kept.get(route.place)
        if screen is None:
            module, _, name = _SCREENS[route.place].rpartition(".")
            kind: type[Screen] = getattr(import_module(f"minesweeper.tui.screens.{module}"), name)
            screen = kind(self.context, route)
        if route.place in _FOUND_AS_LEFT:
            self._kept[route.place] = screen
        screen.arrive(route)
        return screen

    def _meant(self, key: str) -> str:
        """On another alphabet's layout a key goes by its place, unless it is bound or is text."""
        by_place = self._keyboard.by_place(key)
        as_typed = self.screen.takes_text or self.screen.keys.action(key)
        return key if as_typed else by_place

    def _action(self, key: str) -> str | None:
        return self.screen.keys.action(self._meant(key))

    def _mouse(self, mouse: Mouse) -> Go | None:
        if mouse.phase == "press":
            if self._falls_through(mouse):
                return None
            self.context.notices, self._last_press = [], mouse
            button = self._frame.button_at(mouse.y, mouse.x)
            if mouse.button.startswith("wheel"):
                direction = mouse.button.removeprefix("wheel ")
                return self.screen.wheel(direction, mouse.y, mouse.x, button)
            if mouse.button == "left" and button is not None:
                self.context.gestures.reset()  # its release must not hit the next screen
                return self.screen.press(button)
        on_clue = self.screen.has_clue_at(mouse.y, mouse.x)
        swapped = self.context.preferences.swap_buttons
        if gesture := self.context.gestures.follow(mouse, on_clue, swapped):
            self.screen.gesture(gesture)
        return None

    def _falls_through(self, press: Mouse) -> bool:
        """Whether it is the rest of a double click, whose first click changed what is showing."""
        first = self._shown_by
        if first is None or self.context.keeper.now() - self._shown_at > _DOUBLE_CLICK:
            return False
        is_near = abs(press.y - first.y) <= 1 and abs(press.x - first.x) <= 2
        return is_near and press.button == first.button and not press.button.startswith("wheel")

    def _keep_time(self) -> None:
        """The clock runs only while the board can be seen."""
        if self.screen.shows_game and not self._too_small:
            self.context.keeper.unpause()
        else:
            self.context.keeper.pause()
