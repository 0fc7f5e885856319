"""The list of past games, from which any can be reviewed."""

from minesweeper.play.reports.past_games import game_line
from minesweeper.storage.history.games import Unavailable
from minesweeper.storage.history.listing import Listing
from minesweeper.tui.drawing.arrangement import arrange
from minesweeper.tui.drawing.frame import PLAIN, Frame
from minesweeper.tui.drawing.text_flow import Span
from minesweeper.tui.drawing.viewport import scrolled
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import WAYS_BACK


class PastGamesScreen(Chooser):
    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.choices: list[Listing] = context.keeper.history.ended()[::-1]

    def act(self, action: str) -> Go | None:
        if action in ("reveal", "review") and self.choices:
            try:
                return Go(Place.REVIEW, self.context.keeper.open(self.choices[self.chosen]))
            except Unavailable as error:
                self.context.notices.append(f"Cannot open it: {error}.")
        return super().act(action)

    def draw(self, frame: Frame) -> None:
        games = self.choices
        keys = self.keys.hints(("move", "choose"), ("review", "review"), *WAYS_BACK)
        which = f"{self.chosen + 1} of {len(games)}, newest first" if games else ""
        header = [Span("Past games", "title"), Span(which, "faint")]
        body = arrange(frame, header, max(len(games), 1), self.context.warnings(), keys)
        if not games:
            frame.put(body.top, body.left, "No game has ended yet.")
            return
        self.in_view = scrolled(self.in_view, len(games), body.height, self.chosen)
        for y, place in enumerate(self.in_view, body.top):
            line = game_line(games[place]).ljust(body.width)[: body.width]
            frame.put(y, body.left, line, "focus" if place == self.chosen else PLAIN, place)
