"""Which screen is showing, and where events go."""

from minesweeper.tui.drawing.arrangement import MIN_HEIGHT, MIN_WIDTH, draw_too_small
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Context, Screen
from minesweeper.tui.terminal.events import SUSPEND, Click, Event


class App:
    def __init__(self, context: Context, first: Go) -> None:
        self.context = context
        self.running = True
        self.wait = IDLE  # how long the last frame may stand
        self._board: Screen | None = None  # kept, so that it is found as it was left
        self._screens: list[Screen] = []
        self._frame = Frame(MIN_HEIGHT, MIN_WIDTH)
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
        self.wait = self.screen.update()
        context.commands.worker.drop_unwanted()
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
            if isinstance(event, str) and self.context.bindings.action("board", event) == "quit":
                self.running = False
        else:
            self.context.notices = []
            self.go(self._click(event) if isinstance(event, Click) else self.screen.key(event))

    def go(self, route: Go | None) -> None:
        if route is None:
            return
        if route.place is Place.QUIT:
            self.running = False
        elif route.place is Place.BACK:
            self._screens.pop()
            if not self._screens:
                self.go(Go(Place.START))
        elif route.place in (Place.START, Place.BOARD):
            self._screens = [self._screen_for(route)]
        else:
            self._screens.append(self._screen_for(route))

    def _screen_for(self, route: Go) -> Screen:
        """Each is imported when it is first needed, which keeps the launch quick."""
        if route.place is Place.START:
            from minesweeper.tui.screens.start import StartScreen

            screen: Screen = StartScreen(self.context)
        elif route.place is Place.BOARD:
            from minesweeper.tui.screens.board import BoardScreen

            screen = self._board = self._board or BoardScreen(self.context)
        elif route.place is Place.REVIEW:
            from minesweeper.tui.screens.review import ReviewScreen

            assert route.record is not None
            screen = ReviewScreen(self.context, route.record)
        elif route.place is Place.PAST_GAMES:
            from minesweeper.tui.screens.past_games import PastGamesScreen

            screen = PastGamesScreen(self.context)
        else:
            from minesweeper.tui.screens.text import HelpScreen, StatisticsScreen

            screen = (HelpScreen if route.place is Place.HELP else StatisticsScreen)(self.context)
        screen.arrive(route)
        return screen

    def _click(self, click: Click) -> Go | None:
        button = self._frame.button_at(click.y, click.x) if click.button == "left" else None
        return self.screen.click(click) if button is None else self.screen.press(button)

    def _keep_time(self) -> None:
        """The clock runs only while the board can be seen."""
        if self.screen.shows_game and not self._too_small:
            self.context.keeper.unpause()
        else:
            self.context.keeper.pause()
