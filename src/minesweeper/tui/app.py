"""The screens as a whole: which one is showing, the game in hand, and where events go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.play import Clock, Play
from minesweeper.rules.record import Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.entries import Entry
from minesweeper.storage.history import History
from minesweeper.tui.events import Click, Event
from minesweeper.tui.frame import Frame
from minesweeper.tui.page import MIN_HEIGHT, MIN_WIDTH, draw_too_small
from minesweeper.tui.preferences import Preferences
from minesweeper.tui.screens.screen import IDLE, Screen
from minesweeper.tui.screens.start import StartScreen

if TYPE_CHECKING:  # the start screen comes up without it
    from minesweeper.tui.screens.board import BoardScreen

_MISTAKES_SHOWN = 3


class App:
    def __init__(
        self, setup: Setup, history: History, preferences: Preferences, clock: Clock, odds: bool
    ) -> None:
        self.setup = setup  # what the start screen opens with
        self.history = history
        self.preferences = preferences
        self.bindings = preferences.bindings
        self.clock = clock
        self.odds = odds
        self.running = True
        self.wait = IDLE  # how long the last frame may stand
        self.notices = [str(mistake) for mistake in preferences.mistakes[:_MISTAKES_SHOWN]]
        if len(preferences.mistakes) > _MISTAKES_SHOWN:
            self.notices.append("There are more: 'minesweeper settings' lists them all.")
        self.board: BoardScreen | None = None
        self._screens: list[Screen] = []
        self._waiting: Entry | None = None  # a game left by an earlier run
        self._frame = Frame(MIN_HEIGHT, MIN_WIDTH)
        self.show_start()

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def _too_small(self) -> bool:
        return self._frame.height < MIN_HEIGHT or self._frame.width < MIN_WIDTH

    def draw(self, height: int, width: int) -> Frame:
        self._frame = frame = Frame(height, width)
        self._keep_time()
        self.wait = self.screen.update()
        self.notices += self.history.take_notices()
        if self._too_small:
            draw_too_small(frame)
        else:
            self.screen.draw(frame)
        return frame

    def handle(self, event: Event) -> None:
        if event is None:
            if self.board and self.board.play.ticking:
                self.board.play.save_clock()
        elif self._too_small:  # no move is made blind
            if isinstance(event, str) and self.bindings.action("board", event) == "quit":
                self.running = False
        elif isinstance(event, Click):
            self.notices = []
            button = self._frame.button_at(event.y, event.x) if event.button == "left" else None
            if button:
                self.act(button)
            else:
                self.screen.click(event)
        else:
            self.notices = []
            self.screen.key(event)

    def act(self, action: str) -> None:
        if action == "quit":
            self.running = False
        elif action == "help":
            from minesweeper.tui.screens.text import HelpScreen

            if isinstance(self.screen, HelpScreen):
                self.close()
            else:
                self.open(HelpScreen(self))
        else:
            self.screen.act(action)

    def suspend(self) -> None:
        if self.board and self.screen is self.board:
            self.board.pause()
        self._keep_time()

    def finish(self) -> None:
        if self.board:
            self.board.play.close()

    def _keep_time(self) -> None:
        """The clock runs only while the board can be seen."""
        if board := self.board:
            if self.screen is board and not board.paused and not self._too_small:
                board.play.unpause()
            else:
                board.play.pause()

    # Going between screens

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)

    def close(self) -> None:
        if len(self._screens) > 1:
            self._screens.pop()

    def show_start(self) -> None:
        if self.board is None:
            self._waiting = self.history.waiting()
        self._screens = [StartScreen(self)]

    def review(self, record: Record) -> None:
        from minesweeper.tui.screens.review import ReviewScreen

        in_hand = self.board and self.board.play.game.layout
        if self.board and in_hand and record.layout and in_hand.mines == record.layout.mines:
            self.board.play.assist("review")  # it shows safe squares in a game that can go on
        self.open(ReviewScreen(self, record))

    # Starting and continuing games

    def start(self, record: Record) -> BoardScreen:
        """Give up the game in hand for another. One from an earlier run goes at the first move."""
        if self.board:
            play = self.board.play.succeeded_by(record)
        else:
            play = Play(record, self.clock, self.history)
            play.replaces = self._waiting
        return self.show_game(play)

    def start_instead(self, record: Record) -> BoardScreen:
        """Start a game, and give up at once the one that the player was offered."""
        offered = self._on_offer()
        board = self.start(record)
        if offered:
            board.play.give_up_waiting()
        return board

    def start_chosen(self, setup: Setup) -> None:
        """Start from the start screen."""
        self.history.remember(_with_changes(self.history.choices(), self.setup, setup))
        if self.board and setup.seed is not None:
            setup = setup._replace(deal=self.board.play.setup.deal + 1)
        self.setup = setup
        self.start_instead(Record(setup))

    def show_game(self, play: Play) -> BoardScreen:
        from minesweeper.tui.screens.board import BoardScreen

        self.board = BoardScreen(self, play)
        self._screens = [self.board]
        return self.board

    def unfinished_game(self) -> tuple[int, int, int, float] | None:
        """The rows, columns, mines and seconds of the game that can be continued."""
        if game := self._on_offer():
            return game.rows, game.columns, game.mines, game.seconds
        if self.board and (not (play := self.board.play).game.over or play.game.can_play_on):
            return *play.setup[:3], play.seconds
        return None

    @property
    def has_running_game(self) -> bool:
        game = self.board.play.game if self.board else self._waiting
        return game is not None and game.state == "running"

    def continue_game(self) -> None:
        if waiting := self._on_offer():
            if play := Play.resume(waiting, self.clock, self.history):
                self.show_game(play)
            else:
                cause = self.history.failure or "another copy of Minesweeper has it"
                self.notices.append(f"That game cannot be continued: {cause}.")
                self.show_start()
        elif self.board:
            self.board.paused = False
            self._screens = [self.board]
        else:
            self.notices.append("There is no game to continue.")

    def _on_offer(self) -> Entry | None:
        """A game left by an earlier run, as long as this run has none."""
        return None if self.board else self._waiting


def _with_changes(remembered: Setup, shown: Setup, chosen: Setup) -> Setup:
    """Only what the player changed is remembered: the rest may come from the command line."""
    if chosen[:3] != shown[:3]:
        remembered = remembered.sized(*chosen[:3])
    if chosen.bonus != shown.bonus:
        remembered = remembered._replace(bonus=chosen.bonus)
    if chosen.no_guess != shown.no_guess:
        remembered = remembered._replace(no_guess=chosen.no_guess)
    return remembered
