"""The board screen: what the keys do in a game. board_display.py draws it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from minesweeper import messages
from minesweeper.dealer.deal import DealError
from minesweeper.formats.answers import parse_square
from minesweeper.formats.text import printable, quoted
from minesweeper.play import Play
from minesweeper.storage.files import typed_path
from minesweeper.tui.advisor import Advisor
from minesweeper.tui.board_view import BoardView
from minesweeper.tui.cursor import MOVEMENTS, moved, next_beside_clue
from minesweeper.tui.events import Click
from minesweeper.tui.frame import Frame
from minesweeper.tui.page import Body, Line
from minesweeper.tui.prompt import Prompt
from minesweeper.tui.screens.board_display import draw_board_screen
from minesweeper.tui.screens.screen import IDLE, Screen
from minesweeper.tui.worker import POLL

if TYPE_CHECKING:
    from minesweeper.tui.app import App

_CLICKS = {"left": "reveal", "right": "flag", "middle": "chord"}


class BoardScreen(Screen):
    name = "board"

    def __init__(self, app: App, play: Play) -> None:
        super().__init__(app)
        grid = play.game.grid
        self.play = play
        self.cursor = grid.index(*play.moves[-1][2:]) if play.moves else grid.centre
        self.view = BoardView(grid)
        self.advisor = Advisor()
        self.message = Line("")
        self.refusal = ""  # why no board was dealt; it outlasts the keys typed while dealing
        self.body: Body | None = None  # where the board was drawn
        self.by_mouse = False
        self.prompt: Prompt | None = None
        self.mines_shown = False
        self.paused = False
        self.ending: list[Line] = []
        self._asked_for_new = False

    @property
    def shows_odds(self) -> bool:
        return self.app.odds and not (self.play.protected or self.play.game.over or self.paused)

    def key(self, key: str) -> None:
        prompt, self.by_mouse = self.prompt, False
        if prompt and not (prompt.yes_or_no and self.app.bindings.action(self.name, key) == "quit"):
            prompt.key(key)
            if prompt is self.prompt and not prompt.open:
                self.prompt = None
        else:
            super().key(key)

    def click(self, click: Click) -> None:
        if self.prompt or self.paused:
            return
        super().click(click)
        square = self.view.click(click.y, click.x)
        if click.button in _CLICKS and square is not None:
            self.cursor, self.by_mouse = square, True
            self.act(_CLICKS[click.button])

    def act(self, action: str) -> None:
        confirming, self._asked_for_new = self._asked_for_new, False
        self.message = Line("")
        if self.paused and action != "new":
            self.paused = action not in ("pause", "back", "continue")
        elif action in MOVEMENTS:
            grid, page = self.play.game.grid, self.view.page
            self.cursor = moved(grid, self.cursor, action, page, self.app.preferences.wrap)
        elif action == "new":
            self._new_game(confirming)
        elif action == "back" and (confirming or self.advisor.hinting):
            self.advisor.drop_hint()
        elif handler := self._handlers().get(action):
            try:
                handler()
            except DealError as error:
                back = self.app.bindings.label("back")
                self.refusal = f"{messages.refusal(error)} {back} goes to the start screen."

    def _handlers(self) -> dict[str, Callable[[], None]]:
        return {
            **{kind: partial(self._move, kind) for kind in _CLICKS.values()},
            "go_to": self._ask_for_square,
            "next_hidden": self._next_hidden,
            "mines": self._toggle_mines,
            "odds": self._toggle_odds,
            "hint": self._hint,
            "undo": self._undo,
            "write": self._ask_for_file,
            "pause": self.pause,
            "continue": self._play_on,
            "review": self._review,
            "back": self.app.show_start,
        }

    def update(self) -> float:
        play = self.play
        if self.shows_odds:
            play.assist("odds")
        if (square := self.advisor.update(play, self.shows_odds)) is not None:
            self.cursor = square
        if not play.game.over:
            self.ending = []
        elif not self.ending:
            headline = Line(messages.headline(play), "win" if play.game.state == "won" else "lose")
            self.ending = [headline, Line(messages.figures(play)), Line(messages.time_note(play))]
        if self.advisor.working:
            return POLL
        return 1.001 - play.seconds % 1 if play.ticking else IDLE

    def draw(self, frame: Frame) -> None:
        draw_board_screen(self, frame)

    def pause(self) -> None:
        self.paused = not self.play.game.over

    def _say(self, text: str) -> None:
        self.message = Line(text)

    def _move(self, kind: str) -> None:
        game = self.play.game
        missed = game.bonus_missed
        if self.play.move(kind, self.cursor):
            self.advisor.drop_hint()
            if game.bonus_missed and not missed:
                self._say(messages.BONUS_MISSED)
        elif not game.over and (kind != "chord" or game.is_revealed(self.cursor)):
            self._say(messages.why_nothing(self.play, kind, self.cursor))

    def _new_game(self, confirmed: bool) -> None:
        if self.play.game.state == "running" and not confirmed:
            self._asked_for_new = True
            again = (
                f"Press {self.app.bindings.label('new')} again to give up this game for a new one."
            )
            self.message = Line(again, "warning")
            return
        board = self.app.start(self.play.next_record())
        board.cursor, board.view = self.cursor, self.view
        if self.play.from_file:
            board.message = Line(messages.SAME_BOARD)

    def _next_hidden(self) -> None:
        square = next_beside_clue(self.play.game, self.cursor)
        if square is None:
            self._say("No hidden square is beside a clue.")
        else:
            self.cursor = square

    def _toggle_mines(self) -> None:
        self.play.show_mines(self.cursor)
        self.mines_shown = not self.mines_shown
        self._say(messages.first_reveal(self.play))

    def _toggle_odds(self) -> None:
        self.app.odds = not self.app.odds
        if self.play.game.over:
            self._say(f"The odds will be {'on' if self.app.odds else 'off'} when play goes on.")

    def _hint(self) -> None:
        if advice := messages.first_reveal(self.play):
            self._say(advice)
            if self.play.protected_square is not None:
                self.cursor = self.play.protected_square
        elif not self.play.game.over:
            self.play.assist("hint")
            self.advisor.ask_hint(self.play, self.cursor)

    def _undo(self) -> None:
        moves = self.play.moves
        if earlier := self.play.undo():
            self.play, self.cursor = earlier, earlier.game.grid.index(*moves[-1][2:])
            self.advisor.drop_hint()
        self._say(messages.undone(earlier))

    def _play_on(self) -> None:
        if self.play.play_on():
            self._say("Playing on, without the bonus.")

    def _review(self) -> None:
        if self.play.game.over:
            self.app.review(self.play.record())
        else:
            self._say("A review comes after the ending.")

    def _ask_for_square(self) -> None:
        def go(text: str) -> None:
            grid = self.play.game.grid
            try:
                self.cursor = grid.index(*parse_square(text, grid))
            except ValueError as error:
                raise ValueError(f"A square {error}.") from None

        self.prompt = Prompt("Go to row and column (like 2 5):", go)

    def _ask_for_file(self) -> None:
        def write(name: str) -> None:
            self.play.write(name, self.cursor)
            self._say(f"Wrote {printable(name.strip())}. {messages.first_reveal(self.play)}")

        def check(name: str) -> None:
            if os.path.isfile(typed_path(name)):
                question = f"{quoted(name.strip())} exists. Replace it?"
                self.prompt = Prompt(question, lambda _: write(name), yes_or_no=True)
            else:
                write(name)

        self.prompt = Prompt("Write the board to file:", check)
