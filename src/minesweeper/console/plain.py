"""The whole game, line by line, for screen readers, IDE consoles and dumb terminals."""

import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper import messages
from minesweeper.coach.grades import verdict
from minesweeper.coach.hints import Page, find_hint
from minesweeper.coach.review import grade_moves
from minesweeper.console.prompts import ask, tell
from minesweeper.console.reports import draw_marks, draw_odds, review_text
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.answers import parse_mines, parse_size, parse_square
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import clock_text, quoted
from minesweeper.play import Play
from minesweeper.rules.setup import Setup, usual_mines
from minesweeper.solver.solution import solve
from minesweeper.storage.files import typed_path
from minesweeper.storage.history import History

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
            tell(messages.refusal(error))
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
    def __init__(self, play: Play, history: History, odds: bool) -> None:
        self.play = play
        self.history = history
        self.odds = odds
        self.mines_shown = False
        self.last_square = play.game.grid.centre  # stands in for a cursor
        self.hint: list[Page] = []  # the pages still to give

    def run(self) -> None:
        """Play until Q. The end of the input and Ctrl-C are raised, with the game saved."""
        try:
            print(_KEYS)
            self._show()
            while (line := self._next_line()).lower() not in ("q", "quit"):
                try:
                    self._obey(line)
                except BoardError as error:
                    tell(str(error))
                except DealError as error:
                    tell(messages.refusal(error))
        finally:
            self.play.close()

    def _next_line(self) -> str:
        for notice in self.history.take_notices():
            tell(notice)
        return ask("> ")

    def _obey(self, line: str) -> None:
        commands: dict[str, Callable[[], None]] = {
            "": self._show,
            "m": self._toggle_mines,
            "o": self._toggle_odds,
            "t": self._give_hint,
            "u": self._undo,
            "c": self._play_on,
            "r": self._review,
            "s": self._new_game,
            "?": lambda: print(_HELP),
            "help": lambda: print(_HELP),
        }
        letter, rest = line[:1].lower(), line[1:]
        if line.lower() in commands:
            commands[line.lower()]()
        elif letter == "f" and not rest[:1].isalpha():
            self._move("flag", rest)
        elif letter == "w" and not rest[:1].strip():
            self._write(rest.strip() or ask("File name: "))
        elif letter in "+-0123456789":
            self._move("reveal", line)
        else:
            tell(f"{quoted(line)} is not a command. {_KEYS}")

    def _move(self, kind: str, where: str) -> None:
        game = self.play.game
        if game.over:
            print(f"The game is over. {self._next_steps()}")
            return
        try:
            index = game.grid.index(*parse_square(where, game.grid))
        except ValueError as error:
            print(f"A {kind} {error}, like {'F ' * (kind == 'flag')}0 0.")
            return
        missed = game.bonus_missed
        if not self.play.move(kind, index):
            print(messages.why_nothing(self.play, kind, index))
            return
        self.last_square, self.hint = index, []
        self._show()
        if game.bonus_missed and not missed:
            print(messages.BONUS_MISSED)

    def _show(self) -> None:
        play, game = self.play, self.play.game
        grid = game.grid
        shows_odds = self.odds and not play.protected and not game.over
        if shows_odds:
            play.assist("odds")
        print(
            f"Minesweeper {grid.rows}x{grid.columns}   Mines {game.mines_left}   "
            f"Time {clock_text(play.seconds)}{'   Assisted' * play.assisted}"
        )
        marks = [game.look(index, self.mines_shown) for index in range(grid.size)]
        if shows_odds:
            print(draw_odds(grid, marks, solve(game.position(), protected=play.protected_square)))
        else:
            print(draw_marks(grid, marks))
        if play.protected_square is not None or (self.odds and play.protected):
            print(messages.first_reveal(play))
        if game.over:
            print(messages.headline(play))
            print(messages.figures(play))
            print(verdict(play.record()) if game.state == "lost" else messages.time_note(play))
            print(self._next_steps())

    def _next_steps(self) -> str:
        play_on = "C plays on without the bonus, " * self.play.game.can_play_on
        return f"{play_on}S starts a new game, R reviews this one, Q quits."

    def _toggle_mines(self) -> None:
        self.play.show_mines(self.last_square)
        self.mines_shown = not self.mines_shown
        self._show()

    def _toggle_odds(self) -> None:
        self.odds = not self.odds
        self._show()

    def _give_hint(self) -> None:
        game = self.play.game
        if game.over:
            print(f"The game is over. {self._next_steps()}")
        elif advice := messages.first_reveal(self.play):
            print(advice)
        else:
            self.play.assist("hint")
            if not self.hint:
                position = game.position()
                self.hint = find_hint(
                    position, solve(position), self.last_square, game.flags()
                ).pages
            page = self.hint.pop(0) if len(self.hint) > 1 else self.hint[0]
            print(page.text + " (T for more)" * (page is not self.hint[0]))

    def _undo(self) -> None:
        if earlier := self.play.undo():
            self.play, self.hint = earlier, []
            self._show()
        print(messages.undone(earlier))

    def _play_on(self) -> None:
        if self.play.play_on():
            self._show()
        else:
            print("C plays on after a bonus win, and there is none now.")

    def _review(self) -> None:
        if not self.play.game.over:
            print("A review comes after the ending.")
            return
        self.play.assist("review")
        record = self.play.record()
        print(review_text(record, list(grade_moves(record))))

    def _new_game(self) -> None:
        self.play = self.play.succeeded_by(self.play.next_record())
        self.mines_shown, self.hint, self.last_square = False, [], self.play.game.grid.centre
        print(messages.SAME_BOARD if self.play.from_file else "A new game.")
        self._show()

    def _write(self, name: str) -> None:
        exists = os.path.isfile(typed_path(name))
        if exists and ask(f"Replace {quoted(name)}? (y/n) ").lower() not in ("y", "yes"):
            print("Nothing was written.")
            return
        self.play.write(name, self.last_square)
        tell(f"Wrote {name}. {messages.first_reveal(self.play)}".strip())
