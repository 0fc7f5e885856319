"""The whole game, line by line, for screen readers, IDE consoles and dumb terminals."""

import os
import signal
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper.coach.review import grade_moves
from minesweeper.console.prompts import ask, drop_typed_ahead, tell
from minesweeper.console.reports import draw_marks, draw_odds, review_text
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.answers import parse_mines, parse_size, parse_square
from minesweeper.formats.text import clock_text, quoted
from minesweeper.play import wording
from minesweeper.play.commands import Commands, Reply
from minesweeper.play.signals import Signals, Stopped
from minesweeper.play.standing import is_assisted
from minesweeper.play.worker import POLL
from minesweeper.rules.setup import Setup, usual_mines
from minesweeper.storage.files import typed_path

Answer = TypeVar("Answer")

_KEYS = "ROW COL reveals, F ROW COL flags, M shows the mines, S starts anew, Q quits, ? helps."
_HELP = """\
Reveal every square that is not a mine. A number tells how many mines touch its square.
One hidden bonus square may win at once. Rows and columns count from 0.
  ROW COL    reveal a square; on a clue with its flags set, reveal the rest around it
  F ROW COL  flag a square, or take the flag off
  M          show or hide the mines (x) and the bonus square ($)
  O          show or hide the odds of a mine on each square
  T          a hint; ask again for more of it
  U          take back the last move
  W FILE     write the board to a file
  C          play on after a bonus win
  R          review the game that has just ended
  S          start a new game
  Q          quit; --resume continues a running game
An empty line prints the board again."""


def ask_setup(setup: Setup) -> Setup:
    """Ask for the size and the mines; an empty line takes the usual. Q raises EOFError."""
    while True:
        rows, columns = _ask_until_valid("Size", f"{setup.rows}x{setup.columns}", parse_size)
        usual = str(usual_mines(rows, columns))
        mines = _ask_until_valid("Mines", usual, partial(parse_mines, rows=rows, columns=columns))
        try:
            check_dealable(chosen := setup.sized(rows, columns, mines))
        except DealError as error:
            tell(wording.refusal(error))
        else:
            return chosen


def _ask_until_valid(what: str, usual: str, parse: Callable[[str], Answer]) -> Answer:
    while True:
        answer = ask(f"{what} [{usual}]: ") or usual
        if answer.lower() == "q":
            raise EOFError
        try:
            return parse(answer)
        except ValueError as error:
            tell(f"{what} {error}, not {quoted(answer)}.")


class PlainGame:
    def __init__(self, commands: Commands, signals: Signals) -> None:
        self.commands = commands
        self.signals = signals
        self.cursor = commands.play.game.grid.centre  # the square of the last move

    def run(self) -> None:
        """Play until Q. Raises EOFError at the end of the input, and Stopped on a signal."""
        print(_KEYS)
        self._answer(Reply(changed=True))
        while (line := self._ask("> ")).lower() not in ("q", "quit"):
            self.enter(line)

    def enter(self, line: str) -> None:
        self._answer(self._obey(line))

    def _ask(self, prompt: str) -> str:
        keeper = self.commands.keeper
        keeper.tick()
        for notice in keeper.history.take_notices():
            tell(notice)
        self.signals.at_once = self._heed_signals
        try:
            self._heed_signals()
            return ask(prompt)
        finally:
            self.signals.at_once = None

    def _heed_signals(self) -> None:
        if self.signals.check():
            self.commands.keeper.pause()
            self.signals.suspend()
            self.commands.keeper.unpause()

    def _obey(self, line: str) -> Reply:
        commands = self.commands
        by_word: dict[str, Callable[[], Reply]] = {
            "": lambda: Reply(changed=True),
            "m": partial(commands.mines, self.cursor),
            "o": commands.odds,
            "t": self._hint,
            "u": commands.undo,
            "c": commands.play_on,
            "r": self._review,
            "s": self._new_game,
            "?": self._help,
            "help": self._help,
        }
        letter, rest = line[:1].lower(), line[1:]
        if line.lower() in by_word:
            return by_word[line.lower()]()
        if letter == "f" and not rest[:1].isalpha():
            return self._move("flag", rest)
        if letter == "w" and not rest[:1].strip():
            return self._write(rest.strip() or self._ask("File name: "))
        if letter in "+-0123456789":
            return self._move("reveal", line)
        return Reply(f"{quoted(line)} is not a command. {_KEYS}")

    def _answer(self, reply: Reply) -> None:
        if self.commands.dealing:
            reply = self._wait_for_deal()
        self._catch_up()
        if reply.changed:
            self.cursor = self.cursor if reply.square is None else reply.square
            self._show()
        if reply.text:
            tell(reply.text)

    def _wait_for_deal(self) -> Reply:
        print(f"{wording.DEALING} Ctrl-C cancels.", flush=True)
        try:
            while not (reply := self.commands.update()):
                self.commands.worker.wait(POLL)
                self._heed_signals()
        except Stopped as stopped:
            if stopped.signal_number != signal.SIGINT:
                raise
            reply = self.commands.cancel_deal()
        drop_typed_ahead()
        return reply

    def _catch_up(self) -> None:
        self.commands.update()
        while self.commands.working:
            self.commands.worker.wait(POLL)
            self._heed_signals()
            self.commands.update()

    def _show(self) -> None:
        commands, play = self.commands, self.commands.play
        game, grid, advisor = play.game, play.game.grid, commands.advisor
        assisted = "   Assisted" if is_assisted(play.record()) else ""
        print(
            f"Minesweeper {grid.rows}x{grid.columns}   Mines {game.mines_left}   "
            f"Time {clock_text(play.seconds)}{assisted}"
        )
        marks = [game.look(index, commands.mines_shown) for index in range(grid.size)]
        if commands.shows_odds and advisor.solution:
            print(draw_odds(grid, marks, advisor.solution))
        else:
            print(draw_marks(grid, marks))
        if commands.odds_on and play.protected:
            print(wording.first_reveal(play))
        if game.over:
            print(wording.headline(play))
            print(wording.figures(play))
            print(advisor.verdict or wording.time_note(commands.keeper))
            print(self._next_steps())

    def _next_steps(self) -> str:
        play_on = "C plays on without the bonus, " if self.commands.play.game.can_play_on else ""
        return f"{play_on}S starts a new game, R reviews this one, Q quits."

    def _help(self) -> Reply:
        print(_HELP)
        return Reply()

    def _move(self, kind: str, where: str) -> Reply:
        game = self.commands.play.game
        if game.over:
            return Reply(f"The game is over. {self._next_steps()}")
        try:
            index = game.grid.index(*parse_square(where, game.grid))
        except ValueError as error:
            return Reply(f"A {kind} {error}, like {'F 0 0' if kind == 'flag' else '0 0'}.")
        return self.commands.move(kind, index)

    def _hint(self) -> Reply:
        if self.commands.play.game.over:
            return Reply(f"The game is over. {self._next_steps()}")
        reply, advisor = self.commands.hint(self.cursor), self.commands.advisor
        self._catch_up()
        if advisor.page is None:
            return reply
        return Reply(advisor.page.text + (" (T for more)" if advisor.has_more else ""))

    def _review(self) -> Reply:
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_REVIEW_YET)
        print(review_text(record, list(grade_moves(record))))
        return Reply()

    def _new_game(self) -> Reply:
        reply = self.commands.new()
        self.cursor = self.commands.play.game.grid.centre
        return reply._replace(text=reply.text or "A new game.")

    def _write(self, name: str) -> Reply:
        exists = os.path.isfile(typed_path(name))
        if exists and self._ask(f"Replace {quoted(name)}? (y/n) ").lower() not in ("y", "yes"):
            return Reply("Nothing was written.")
        return self.commands.write(name, self.cursor)
