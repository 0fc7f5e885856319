"""Where plain play goes: a game, the course, the daily board or the statistics."""

from minesweeper.console.plain import help_texts
from minesweeper.console.plain.dialogue import Dialogue
from minesweeper.console.plain.game import PlainGame
from minesweeper.console.plain.questions import Elsewhere, ask_setup
from minesweeper.console.prompts import tell, tell_each
from minesweeper.formats.text import capital
from minesweeper.play.commands import Commands
from minesweeper.play.rivals.daily import daily_record
from minesweeper.play.signals import Signals
from minesweeper.rules.record import undealt_record
from minesweeper.rules.setup import Setup


class PlainPlay:
    """Each place answers with the word for the next one."""

    def __init__(self, commands: Commands, signals: Signals, setup: Setup, spoken: bool) -> None:
        self._commands, self._keeper = commands, commands.keeper
        self._signals, self._setup, self._spoken = signals, setup, spoken
        self._dialogue = Dialogue(self._keeper, signals)
        self._game: PlainGame | None = None
        self._keeper.board_stays_in_view = True

    def run(self, place: str = "play", topic: str | None = None) -> None:
        """Go on until Q. Raises EOFError at the end of the input, and Stopped on a signal."""
        while place != "quit":
            self._keeper.pause()
            if place == "learn":
                place, topic = self._learn(topic), None
            else:
                place = {"play": self._play, "daily": self._daily, "resume": self._resume}[place]()

    def _play(self) -> str:
        if self._keeper.in_hand is None:
            tell(help_texts.SAVED_GAME if self._keeper.offered else help_texts.WELCOME)
            try:
                setup = ask_setup(self._setup, self._dialogue, self._spoken)
            except Elsewhere as elsewhere:
                return elsewhere.place
            self._commands.start(undealt_record(setup))
        self._keeper.unpause()
        self._game = self._game or PlainGame(self._commands, self._signals, self._spoken)
        return self._game.run()

    def _learn(self, topic: str | None) -> str:
        from minesweeper.console.plain.course import PlainCourse

        return PlainCourse(self._commands, self._signals, self._spoken).run(topic)

    def _resume(self) -> str:
        if (reply := self._commands.resume(self._keeper.offered)).failed:
            tell(f"There is no game to resume: {reply.text}.")
        return "play"

    def _daily(self) -> str:
        record = daily_record(self._keeper.history.today())
        reply = self._dialogue.confirmed(self._commands.start_daily(record))
        tell_each([f"{capital(reply.text)}." if reply.failed else reply.text])
        return "play"
