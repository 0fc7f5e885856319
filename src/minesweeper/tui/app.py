"""Which screen is showing, and where events go."""

from importlib import import_module

from minesweeper.play.tasks import POLL
from minesweeper.tui.drawing.arrangement import MIN_HEIGHT, MIN_WIDTH, draw_too_small
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.keyboard_layouts import Keyboard
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Context, Screen
from minesweeper.tui.terminal.events import SUSPEND, Event, Mouse, Paste

# Each is imported when it is first needed: most of them load the solver.
_SCREENS = {
    Place.START: "start.screen.StartScreen",
    Place.BOARD: "board.screen.BoardScreen",
    Place.REVIEW: "review.screen.ReviewScreen",
    Place.COURSE: "learn.course.CourseScreen",
    Place.LESSON: "learn.lesson.LessonScreen",
    Place.PAST_GAMES: "past_games.PastGamesScreen",
    Place.STATISTICS: "statistics.StatisticsScreen",
    Place.HELP: "help.HelpScreen",
}


class App:
    def __init__(self, context: Context, first: Go) -> None:
        self.context = context
        self.running = True
        self.wait = IDLE  # how long the last frame may stand
        self._board: Screen | None = None  # kept, so that it is found as it was left
        self._screens: list[Screen] = []
        self._frame = Frame(MIN_HEIGHT, MIN_WIDTH)
        self._keyboard = Keyboard()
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
        self._keep_time()
        grading = self.screen.wants_grading and context.keeper.study.grader.grade_some()
        wait = self.screen.update()
        self.wait = min(wait, POLL) if grading else wait
        if route := self.screen.onward:
            self.screen.onward = None
            self.go(route)
            return self.draw(height, width)
        context.keeper.worker.drop_unwanted()
        context.notices += context.keeper.history.take_notices()
        if self._too_small:
            draw_too_small(frame)
        else:
            self.screen.draw(frame)
        return frame

    def handle(self, event: Event) -> None:
        if event is None:
            self.context.keeper.tick()
        elif event == SUSPEND:
            self.screen.suspend()
            self._keep_time()
        elif self._too_small:  # no move is made blind
            if isinstance(event, str) and self._action(event) == "quit":
                self.running = False
        elif isinstance(event, Mouse):
            self.go(self._mouse(event))
        else:
            self.context.notices = []
            self.context.gestures.reset()
            if isinstance(event, Paste):
                self.go(self.screen.paste(event.text))
            else:
                self.go(self.screen.key(self._meant(event)))

    def would_confirm(self, event: Event) -> bool:
        """Whether this is the second press of a key that gives up a game."""
        asked = self.screen.confirming
        return isinstance(event, str) and asked is not None and self._action(event) == asked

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
        screen = self._board if route.place is Place.BOARD else None
        if screen is None:
            module, _, name = _SCREENS[route.place].rpartition(".")
            kind: type[Screen] = getattr(import_module(f"minesweeper.tui.screens.{module}"), name)
            screen = kind(self.context, route)
        if route.place is Place.BOARD:
            self._board = screen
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
            self.context.notices = []
            if mouse.button.startswith("wheel"):
                return self.screen.act(mouse.button.removeprefix("wheel "))
            button = self._frame.button_at(mouse.y, mouse.x)
            if mouse.button == "left" and button is not None:
                self.context.gestures.reset()  # its release must not hit the next screen
                return self.screen.press(button)
        if gesture := self.context.gestures.follow(mouse):
            self.screen.gesture(gesture)
        return None

    def _keep_time(self) -> None:
        """The clock runs only while the board can be seen."""
        if self.screen.shows_game and not self._too_small:
            self.context.keeper.unpause()
        else:
            self.context.keeper.pause()
