"""The board screen: it turns keys and clicks into commands. board_display.py draws it."""

import os
from collections.abc import Callable
from functools import partial

from minesweeper.formats.answers import parse_square
from minesweeper.formats.text import quoted
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.tasks import POLL
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.storage.files import typed_path
from minesweeper.tui.drawing.words import Span
from minesweeper.tui.gestures import Gesture
from minesweeper.tui.screens.board.ending import FRAME_SECONDS, Ending
from minesweeper.tui.screens.board.prompt import Prompt
from minesweeper.tui.screens.board.view import BoardDisplay
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import MOVEMENTS
from minesweeper.tui.screens.screen import IDLE


class BoardScreen(BoardDisplay):
    _stage = ""  # the game's state at the last update

    @property
    def takes_text(self) -> bool:
        return self.prompt is not None and not self.prompt.yes_or_no

    def arrive(self, route: Go) -> None:
        self.paused = False
        if self.in_hand is not self.commands.in_hand:
            self.show_game(None)
            self._stage = ""
        if route.cursor is not None:
            self.cursor = route.cursor

    def suspend(self) -> None:
        self.paused = not self.in_hand.game.over

    def key(self, key: str) -> Go | None:
        prompt = self.prompt
        if self.ending:
            self.ending.cut_short()
        quits = self.context.bindings.action(self.name, key) == "quit"
        if prompt is None or (prompt.yes_or_no and quits):
            return super().key(key)
        prompt.key(key)
        if prompt is self.prompt and not prompt.open:
            self.prompt = None
        return None

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.paste(text)

    def gesture(self, gesture: Gesture) -> None:
        if not (self.prompt or self.paused) and self.point_at(gesture.y, gesture.x):
            self.act(gesture.kind)

    def act(self, action: str) -> Go | None:
        commands = self.commands
        confirming, self.confirming = self.confirming, None
        self.message = Span("")
        if self.ending:
            self.ending.cut_short()
        if self.paused and action != "new":
            self.paused = action not in ("pause", "back", "continue")
        elif action in MOVEMENTS:
            if not self.move_cursor(action):
                self.message = Span("No hidden square is beside a clue.")
        elif action == "new":
            self._new_game(confirming is not None)
        elif action == "pause":
            self.suspend()
        elif action == "hint" and self.ending and self.advisor.verdict_pages:
            self.ending.page = (self.ending.page + 1) % len(self.advisor.verdict_pages)
        elif action == "back" and self.ending and self.ending.page:
            self.ending.page = 0
        elif action == "back" and commands.dealing:
            self._show(commands.cancel_deal())
        elif action == "back" and (confirming or commands.advisor.hinting):
            commands.advisor.drop_hint()
        elif action == "back":
            return Go(Place.START)
        elif action == "learn":
            return Go(Place.LESSON if self.advisor.lost_by_mistake else Place.COURSE)
        elif action == "review" and (record := commands.review()):
            return Go(Place.REVIEW, record)
        elif command := self._commands().get(action):
            self._show(command())
        return None

    def _commands(self) -> dict[str, Callable[[], Reply | None]]:
        commands, cursor = self.commands, self.cursor
        return {
            **{kind: partial(commands.move, kind, cursor) for kind in MOVE_KINDS},
            "go_to": self._ask_for_square,
            "again": commands.again,
            "share": self._share,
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
        if self._stage != self.in_hand.game.state:
            self._enter_stage()
        if self.ending and self.ending.waving:
            return FRAME_SECONDS
        if self.commands.working:
            return POLL
        return 1.001 - self.in_hand.seconds % 1 if self.in_hand.ticking else IDLE

    def _enter_stage(self) -> None:
        """What is worked out once, when the game is ready, begins or ends."""
        context, in_hand = self.context, self.in_hand
        animated = context.preferences.animations and self._stage in ("ready", "running")
        self._stage = in_hand.game.state
        self.ending = Ending(context.keeper, in_hand, animated) if in_hand.game.over else None
        self.daily_note = ""
        if in_hand.day and self._stage != "running":
            from minesweeper.play.daily_words import daily_note

            self.daily_note = daily_note(
                in_hand.record(), context.keeper.history.daily_games(), context.keeper.today()
            )

    def _show(self, reply: Reply | None) -> None:
        if reply is None:
            return
        if self.in_hand is not self.commands.in_hand:  # another game on a board of the same size
            view = self.view
            self.show_game(self.cursor)
            self.view, self._stage = view, ""
        if reply.square is not None:
            self.cursor = reply.square
        if reply.failed:
            self.refusal = reply.text
        elif reply.text:
            self.message = Span(reply.text)

    def _new_game(self, confirmed: bool) -> None:
        if self.in_hand.game.state == "running" and not confirmed:
            self.confirming = "new"
            text = f"Press {self.label('new')} again to give up this game for a new one."
            warning = f"{wording.ENDS_THE_TRY} {text}" if self.in_hand.day else text
            self.message = Span(warning, "warning")
        else:
            self._show(self.commands.new())

    def _share(self) -> Reply:
        from minesweeper.play.sharing import challenge, shared_text

        context = self.context
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_ID_YET)
        context.to_copy = text = shared_text(context.keeper, record)
        parting = text if record.day else f"{challenge(record)}\n{text}"
        if parting not in context.to_print_on_exit:
            context.to_print_on_exit.append(parting)
        what = f"{text}. This line" if record.day else "The game ID"
        return Reply(f"{what} is copied, if your terminal allows it, and is printed when you quit.")

    def _ask_for_square(self) -> None:
        def go(text: str) -> None:
            grid = self.in_hand.game.grid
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
