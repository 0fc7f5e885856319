"""The whole game, line by line, for screen readers, IDE consoles and dumb terminals."""

import os
import re
import signal
from collections.abc import Callable
from functools import partial

from minesweeper.coach.grading.review import grade_moves
from minesweeper.console.plain import help_texts
from minesweeper.console.plain.readings import odds_of
from minesweeper.console.plain.typed import (
    BadArguments,
    read_clues,
    read_column,
    read_row,
    square_from,
)
from minesweeper.console.plain.views import Drawn, Snapshot, Spoken, reader_of, snapshot
from minesweeper.console.plain.waiting import ask_player, handle_signals
from minesweeper.console.prompts import drop_typed_ahead, tell
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.text import capital, quoted
from minesweeper.play import wording
from minesweeper.play.commands import Commands, Reply
from minesweeper.play.daily_words import daily_note
from minesweeper.play.sharing import challenge, shared_text
from minesweeper.play.signals import Signals, Stopped
from minesweeper.play.tasks import POLL
from minesweeper.storage.files import typed_path

# A word is easier to remember, and to dictate, than its letter.
_SHORT_FOR = {
    **{"flag": "f", "mines": "m", "odds": "o", "hint": "t", "undo": "u", "write": "w"},
    **{"continue": "c", "review": "r", "again": "a", "id": "i", "new": "s", "col": "column"},
}


class PlainGame:
    def __init__(self, commands: Commands, signals: Signals, spoken: bool = False) -> None:
        self.commands = commands
        self.signals = signals
        self.spoken = spoken
        self.view = Spoken(commands) if spoken else Drawn(commands)
        self.keys = help_texts.SPOKEN_KEYS if spoken else help_texts.KEYS
        self.help = help_texts.SPOKEN_HELP if spoken else help_texts.HELP
        self.cursor = self._first_cursor()  # the square of the last move or look

    def run(self) -> None:
        """Play until Q. Raises EOFError at the end of the input, and Stopped on a signal."""
        print(self.keys)
        self._answer(Reply(changed=True), None)
        while (line := self._ask("> ")).lower() not in ("q", "quit"):
            self.enter(line)

    def enter(self, line: str) -> None:
        before = snapshot(self.commands)
        try:
            reply = self._obey(line)
        except BadArguments as error:
            reply = Reply(str(error))
        self._answer(reply, before)

    def _ask(self, prompt: str) -> str:
        return ask_player(prompt, self.commands.keeper, self.signals)

    def _wait(self) -> None:
        self.commands.worker.wait(POLL)
        handle_signals(self.commands.keeper, self.signals)

    def _obey(self, line: str) -> Reply:
        commands = self.commands
        word = re.split("[^A-Za-z]", line, maxsplit=1)[0]
        rest = line[len(word) :]
        word = _SHORT_FOR.get(word.lower(), word.lower())
        alone: dict[str, Callable[[], Reply]] = {
            "": lambda: Reply(changed=True),
            "status": lambda: Reply(changed=True),
            "m": partial(commands.mines, self.cursor),
            "o": commands.odds,
            "t": self._hint,
            "u": commands.undo,
            "c": commands.play_on,
            "r": self._review,
            "a": self._again,
            "i": self._game_id,
            "s": self._new_game,
        }
        with_arguments: dict[str, Callable[[str], Reply]] = {
            "reveal": self._reveal,
            "f": self._flag,
            "o": self._odds,
            "look": self._look,
            "row": lambda text: Reply(read_row(reader_of(commands), text, self.cursor)),
            "column": lambda text: Reply(read_column(reader_of(commands), text, self.cursor)),
            "clues": lambda text: _say(read_clues(reader_of(commands), text, self.cursor)),
        }
        if line == "?" or word == "help":
            return _say(self.help.splitlines())
        if word == "row" and "column" in rest.lower():
            return self._look(line)  # not a reveal: it may only be a question
        if word in alone and not rest:
            return alone[word]()
        if word in with_arguments:
            return with_arguments[word](rest.strip())
        if word == "w" and not rest[:1].strip():
            return self._write(rest.strip() or self._ask("File name: "))
        if line[0] in "+-0123456789":
            return self._reveal(line)
        return Reply(f"{quoted(line)} is not a command. {self.keys}")

    def _answer(self, reply: Reply, before: Snapshot | None) -> None:
        if self.commands.dealing:
            reply = self._wait_for_deal()
        self._catch_up()
        if not reply.changed:
            _say([reply.text])
            return
        is_new = before is None or before.in_hand is not self.commands.in_hand
        if is_new:
            self.cursor = self._first_cursor()
        elif reply.square is not None:
            self.cursor = reply.square
        _say(self.view.board(before, reply.text))
        _say(self._notes(is_new))

    def _wait_for_deal(self) -> Reply:
        print(f"{wording.DEALING} Ctrl-C cancels.", flush=True)
        try:
            while not (reply := self.commands.update()):
                self._wait()
        except Stopped as stopped:
            if stopped.signal_number != signal.SIGINT:
                raise
            reply = self.commands.cancel_deal()
        drop_typed_ahead()
        return reply

    def _catch_up(self) -> None:
        self.commands.update()
        while self.commands.working:
            self._wait()
            self.commands.update()

    def _first_cursor(self) -> int:
        in_hand = self.commands.in_hand
        if in_hand.moves:
            return in_hand.game.grid.index(*in_hand.moves[-1].square)
        return (
            in_hand.game.grid.centre
            if in_hand.protected_square is None
            else in_hand.protected_square
        )

    def _notes(self, is_new: bool) -> list[str]:
        """What follows the board."""
        keeper, in_hand = self.commands.keeper, self.commands.in_hand
        if not in_hand.game.over:
            return self._daily_notes() if is_new and in_hand.start_square is not None else []
        note = self.commands.advisor.verdict or wording.time_note(keeper)
        return [note, *(self._daily_notes() if in_hand.day else []), self._next_steps()]

    def _daily_notes(self) -> list[str]:
        keeper, in_hand = self.commands.keeper, self.commands.in_hand
        note = daily_note(in_hand.record(), keeper.history.daily_games(), keeper.today())
        if in_hand.start_square is None:
            return [shared_text(keeper, in_hand.record()), note]
        start = in_hand.game.grid.name(in_hand.start_square)
        return [note, f"Start at {start}: its reveal starts the clock."]

    def _next_steps(self) -> str:
        return help_texts.next_steps(self.commands.in_hand.game.can_play_on, self.spoken)

    def _game_over(self) -> Reply:
        return Reply(f"The game is over. {self._next_steps()}")

    def _reveal(self, where: str) -> Reply:
        return self._move("reveal", where, "")

    def _flag(self, where: str) -> Reply:
        return self._move("flag", where, "F")

    def _move(self, kind: str, where: str, command: str) -> Reply:
        game = self.commands.in_hand.game
        if game.over:
            return self._game_over()
        return self.commands.move(kind, square_from(where, game.grid, f"A {kind}", command))

    def _look(self, where: str) -> Reply:
        if where:
            self.cursor = square_from(where, self.commands.in_hand.game.grid, "Look", "look")
        return Reply(reader_of(self.commands).look(self.cursor))

    def _odds(self, where: str) -> Reply:
        """One square's. They are turned on for a moment, and so count as the same assist."""
        commands, in_hand = self.commands, self.commands.in_hand
        if in_hand.game.over:
            return self._game_over()
        index = square_from(where, in_hand.game.grid, "Odds", "odds")
        if in_hand.protected or in_hand.start_square is not None:
            return Reply(wording.first_reveal(in_hand))
        if in_hand.game.is_revealed(index):
            return Reply(f"{capital(reader_of(commands).square(index))}, and already revealed.")
        were_on, commands.odds_on = commands.odds_on, True
        try:
            self._catch_up()
        finally:
            commands.odds_on = were_on
        assert commands.advisor.solution is not None
        return Reply(odds_of(in_hand.game.grid, commands.advisor.solution, index))

    def _hint(self) -> Reply:
        if self.commands.in_hand.game.over:
            return self._game_over()
        reply, advisor = self.commands.hint(self.cursor), self.commands.advisor
        self._catch_up()
        if advisor.page is None:
            return reply
        more = " Type hint for more." if self.spoken else " (T for more)"
        return Reply(advisor.page.text + (more if advisor.has_more else ""))

    def _review(self) -> Reply:
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_REVIEW_YET)
        for line in self.view.review(record, list(grade_moves(record))):
            tell(line)
        return Reply()

    def _again(self) -> Reply:
        """There is no cursor to show the one first reveal that is still sure to be safe."""
        reply, in_hand = self.commands.again(), self.commands.in_hand
        if reply.changed and in_hand.start_square is None:
            return reply._replace(text=f"{reply.text} {wording.first_reveal(in_hand)}".strip())
        return reply

    def _game_id(self) -> Reply:
        """Only of a finished game: the ID holds the mines, and --board would show them."""
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_ID_YET)
        return _say([challenge(record), game_id(record)])

    def _new_game(self) -> Reply:
        if self.commands.keeper.running_day:
            answer = self._ask(f"{wording.ENDS_THE_TRY} Give it up? (y/n) ")
            if answer.lower() not in ("y", "yes"):
                return Reply("The game goes on.")
        reply = self.commands.new()
        return reply._replace(text=reply.text or "A new game.")

    def _write(self, name: str) -> Reply:
        exists = os.path.isfile(typed_path(name))
        if exists and self._ask(f"Replace {quoted(name)}? (y/n) ").lower() not in ("y", "yes"):
            return Reply("Nothing was written.")
        return self.commands.write(name, self.cursor)


def _say(lines: list[str]) -> Reply:
    """Print the lines that are not empty, which leaves nothing more to reply."""
    for line in filter(None, lines):
        tell(line)
    return Reply()
