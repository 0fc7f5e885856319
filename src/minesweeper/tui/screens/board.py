"""The board screen: it turns keys and clicks into commands. board_display.py draws it."""

import os
from collections.abc import Callable
from functools import partial

from minesweeper.formats.answers import parse_square
from minesweeper.formats.text import quoted
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.worker import POLL
from minesweeper.storage.files import typed_path
from minesweeper.tui.drawing.arrangement import Line
from minesweeper.tui.screens.board_display import BoardDisplay
from minesweeper.tui.screens.cursor import MOVEMENTS, moved, next_beside_clue
from minesweeper.tui.screens.prompt import Prompt
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE
from minesweeper.tui.terminal.events import Click

_CLICKS = {"left": "reveal", "right": "flag", "middle": "chord"}


class BoardScreen(BoardDisplay):
    _asked_for_new = False

    def arrive(self, route: Go) -> None:
        self.paused = False
        if self.play is not self.commands.play:
            self.show_game(None)
        if route.cursor is not None:
            self.cursor = route.cursor

    def suspend(self) -> None:
        self.paused = not self.play.game.over

    def key(self, key: str) -> Go | None:
        prompt, self.by_mouse = self.prompt, False
        quits = self.context.bindings.action(self.name, key) == "quit"
        if prompt is None or (prompt.yes_or_no and quits):
            return super().key(key)
        prompt.key(key)
        if prompt is self.prompt and not prompt.open:
            self.prompt = None
        return None

    def click(self, click: Click) -> Go | None:
        if self.prompt or self.paused:
            return None
        square = self.view.click(click.y, click.x)
        if click.button in _CLICKS and square is not None:
            self.cursor, self.by_mouse = square, True
            return self.act(_CLICKS[click.button])
        return super().click(click)

    def act(self, action: str) -> Go | None:
        commands = self.commands
        confirming, self._asked_for_new = self._asked_for_new, False
        self.message = Line("")
        if self.paused and action != "new":
            self.paused = action not in ("pause", "back", "continue")
        elif action in MOVEMENTS:
            grid, page = self.play.game.grid, self.view.page
            self.cursor = moved(grid, self.cursor, action, page, self.context.preferences.wrap)
        elif action == "new":
            self._new_game(confirming)
        elif action == "pause":
            self.suspend()
        elif action == "back" and commands.dealing:
            self._show(commands.cancel_deal())
        elif action == "back" and (confirming or commands.advisor.hinting):
            commands.advisor.drop_hint()
        elif action == "back":
            return Go(Place.START)
        elif action == "review" and (record := commands.review()):
            return Go(Place.REVIEW, record)
        elif command := self._commands().get(action):
            self._show(command())
        return None

    def _commands(self) -> dict[str, Callable[[], Reply | None]]:
        commands, cursor = self.commands, self.cursor
        return {
            **{kind: partial(commands.move, kind, cursor) for kind in _CLICKS.values()},
            "go_to": self._ask_for_square,
            "next_hidden": self._next_hidden,
            "mines": partial(commands.mines, cursor),
            "odds": commands.odds,
            "hint": partial(commands.hint, cursor),
            "undo": commands.undo,
            "write": self._ask_for_file,
            "continue": commands.play_on,
            "review": lambda: Reply(wording.NO_REVIEW_YET),
        }

    def update(self) -> float:
        if self.paused:
            return IDLE
        self._show(self.commands.update())
        if self.commands.working:
            return POLL
        return 1.001 - self.play.seconds % 1 if self.play.ticking else IDLE

    def _show(self, reply: Reply | None) -> None:
        if reply is None:
            return
        if reply.square is not None:
            self.cursor = reply.square
        if reply.failed:
            self.refusal = reply.text
        elif reply.text:
            self.message = Line(reply.text)

    def _new_game(self, confirmed: bool) -> None:
        if self.play.game.state == "running" and not confirmed:
            self._asked_for_new = True
            key = self.context.bindings.label("new")
            self.message = Line(f"Press {key} again to give up this game for a new one.", "warning")
            return
        view, reply = self.view, self.commands.new()
        self.show_game(self.cursor)
        self.view = view
        self._show(reply)

    def _next_hidden(self) -> Reply:
        square = next_beside_clue(self.play.game, self.cursor)
        return Reply("No hidden square is beside a clue." if square is None else "", square=square)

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
            reply = self.commands.write(name, self.cursor)
            if reply.failed:
                raise ValueError(reply.text)
            self._show(reply)

        def check(name: str) -> None:
            if os.path.isfile(typed_path(name)):
                question = f"{quoted(name.strip())} exists. Replace it?"
                self.prompt = Prompt(question, lambda _: write(name), yes_or_no=True)
            else:
                write(name)

        self.prompt = Prompt("Write the board to file:", check)
