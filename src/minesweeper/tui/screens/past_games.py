"""The list of past games, from which any can be reviewed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.storage.statistics import game_line
from minesweeper.tui.frame import PLAIN, Frame
from minesweeper.tui.page import Line
from minesweeper.tui.screens.screen import Screen, step_of
from minesweeper.tui.viewport import Window

if TYPE_CHECKING:
    from minesweeper.tui.app import App


class PastGamesScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games = app.history.finished()[::-1]
        self._chosen = 0
        self._window = Window()

    def act(self, action: str) -> None:
        super().act(action)
        if not self._games:
            return
        if action.isdecimal():  # a click on that line
            self._chosen, action = int(action), "review"
        if action in ("reveal", "review"):
            self._review(self._games[self._chosen].id)
        self._chosen += step_of(action, len(self._window.span), len(self._games))
        self._chosen = min(max(self._chosen, 0), len(self._games) - 1)

    def _review(self, game: int) -> None:
        record = self.app.history.record(game)
        if record and record.layout:
            self.app.review(record)
        else:
            self.app.notices.append(f"Cannot open it: {self.app.history.failure}.")

    def draw(self, frame: Frame) -> None:
        games = self._games
        keys = self.hints(
            ("move", "choose"), ("review", "review"), ("back", "close"), ("quit", "quit")
        )
        status = [Line(f"{self._chosen + 1} of {len(games)}, newest first")] if games else []
        header = [Line("Minesweeper  Past games", "title")]
        body = self.page(frame, header, max(len(games), 1), status, keys)
        if not games:
            frame.put(body.top, body.left, "No game has ended yet.")
            return
        for y, place in enumerate(self._window.follow(len(games), body.height, self._chosen)):
            role = "focus" if place == self._chosen else PLAIN
            line = game_line(games[place]).ljust(body.width)[: body.width]
            frame.put(body.top + y, body.left, line, role, str(place))
