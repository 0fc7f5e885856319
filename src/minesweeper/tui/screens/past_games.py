"""The list of past games, from which any can be reviewed."""

from minesweeper.play.reports.records import game_line
from minesweeper.storage.history.games import Unavailable
from minesweeper.tui.drawing.frame import PLAIN, Frame
from minesweeper.tui.drawing.viewport import Window
from minesweeper.tui.drawing.words import Span
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import Context, Screen, step_of


class PastGamesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._games = context.keeper.history.ended()[::-1]
        self._chosen = 0
        self._window = Window()

    def press(self, button: object) -> Go | None:
        if isinstance(button, int):  # a click on that line
            self._chosen, button = button, "review"
        return super().press(button)

    def act(self, action: str) -> Go | None:
        if action in ("reveal", "review") and self._games:
            try:
                return Go(Place.REVIEW, self.context.keeper.open(self._games[self._chosen]))
            except Unavailable as error:
                self.context.notices.append(f"Cannot open it: {error}.")
        self._chosen += step_of(action, len(self._window.span), len(self._games))
        self._chosen = max(min(self._chosen, len(self._games) - 1), 0)
        return super().act(action)

    def draw(self, frame: Frame) -> None:
        games = self._games
        keys = self.hints(
            ("move", "choose"), ("review", "review"), ("back", "close"), ("quit", "quit")
        )
        which = f"{self._chosen + 1} of {len(games)}, newest first" if games else ""
        header = [Span("Past games", "title"), Span(which, "faint")]
        body = self.arrange(frame, header, max(len(games), 1), [], keys)
        if not games:
            frame.put(body.top, body.left, "No game has ended yet.")
            return
        for y, place in enumerate(self._window.follow(len(games), body.height, self._chosen)):
            role = "focus" if place == self._chosen else PLAIN
            line = game_line(games[place]).ljust(body.width)[: body.width]
            frame.put(body.top + y, body.left, line, role, place)
