"""The whole game, line by line, for screen readers, IDE consoles and dumb terminals."""

import os
import signal
from collections.abc import Callable
from functools import partial

from minesweeper.coach.grading.review import grade_moves
from minesweeper.console.plain import help_texts
from minesweeper.console.plain.dialogue import Dialogue
from minesweeper.console.plain.readings import odds_of
from minesweeper.console.plain.typed import (
    PLACES,
    READINGS,
    BadArguments,
    Typed,
    not_a_command,
    parse_line,
    read_out,
    square_from,
)
from minesweeper.console.plain.views import Drawn, Snapshot, Spoken, reader_of, snapshot
from minesweeper.console.prompts import drop_typed_ahead, is_yes, tell, tell_each
from minesweeper.console.reports import for_the_ear, report_text, spoken_report
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.text import capital, quoted
from minesweeper.play import wording
from minesweeper.play.commands import Commands, Reply
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.reports.ending import NEW_BEST, ending_of, figures_report
from minesweeper.play.rivals.sharing import challenge, rival_note, shared_text
from minesweeper.play.signals import Signals, Stopped
from minesweeper.play.standing import why_untimed
from minesweeper.storage.files import typed_path


class PlainGame:
    def __init__(self, commands: Commands, signals: Signals, spoken: bool = False) -> None:
        self.commands = commands
        self.dialogue = Dialogue(commands.keeper, signals, commands.keeper)
        self.spoken = spoken
        self.view = Spoken(commands) if spoken else Drawn(commands)
        self.keys = help_texts.SPOKEN_KEYS if spoken else help_texts.KEYS
        self.help = help_texts.SPOKEN_HELP if spoken else help_texts.HELP
        self.cursor = self.commands.in_hand.resting_square  # the square of the last move or look
        self._warned_of: RunningGame | None = None

    def run(self) -> str:
        """Play until one of PLACES is typed, and return it."""
        print(self.keys)
        self._answer(Reply(changed=True), None)
        while (typed := parse_line(line := self._next_line())) not in PLACES:
            self.enter(line)
        return typed.command

    def _next_line(self) -> str:
        """First it says so, if the game has just lost its chance of setting a time."""
        in_hand = self.commands.in_hand
        if in_hand.stopped_in_view and self._warned_of is not in_hand:
            self._warned_of = in_hand
            if not why_untimed(in_hand.record()._replace(stopped_in_view=False)):
                tell(help_texts.SETS_NO_TIME)
        return self.dialogue.ask("> ")

    def enter(self, line: str) -> None:
        before = snapshot(self.commands)
        try:
            reply = self.dialogue.confirmed(self._obey(line))
        except BadArguments as error:
            reply = Reply(str(error))
        self._answer(reply, before)

    def _obey(self, line: str) -> Reply:
        commands, typed = self.commands, parse_line(line)
        alone: dict[str, Callable[[], Reply]] = {
            "": lambda: Reply(changed=True),
            "status": lambda: Reply(changed=True),
            "mines": partial(commands.mines, self.cursor),
            "odds": commands.odds,
            "hint": self._hint,
            "before": self._page_before,
            "undo": commands.undo,
            "continue": commands.play_on,
            "review": self._review,
            "figures": self._figures,
            "next": self._figures,  # N, as on the full screen
            "again": self._again,
            "id": self._game_id,
            "new": self._new_game,
            "pause": self._pause,
            "stats": self._statistics,
        }
        if typed.command == "help":
            return Reply(self.help)
        if typed.command in alone and not typed.argument:
            return alone[typed.command]()
        if typed.command in READINGS:
            reply = read_out(typed, reader_of(commands), self.cursor)
            self.cursor = self.cursor if reply.square is None else reply.square
            return reply
        if typed.command in ("reveal", "flag", "odds"):
            return self._at_square(typed)
        if typed.command == "write":
            return self._write(typed.argument or self.dialogue.ask("File name: "))
        return Reply(f"{not_a_command(line)} {self.keys}")

    def _answer(self, reply: Reply, before: Snapshot | None) -> None:
        if self.commands.dealing:
            reply = self._wait_for_deal()
        self._catch_up()
        if not reply.changed:
            for line in reply.text.splitlines():
                tell(line)
            return
        is_new = before is None or before.in_hand is not self.commands.in_hand
        if is_new:
            self.cursor = self.commands.in_hand.resting_square
        elif reply.square is not None:
            self.cursor = reply.square
        tell_each(self.view.board(before, reply.text))
        tell_each(self._notes(is_new))

    def _wait_for_deal(self) -> Reply:
        print(f"{wording.DEALING} Ctrl-C cancels.", flush=True)
        try:
            while not (reply := self.commands.update()):
                self.dialogue.wait()
        except Stopped as stopped:
            if stopped.signal_number != signal.SIGINT:
                raise
            reply = self.commands.cancel_deal()
        drop_typed_ahead()
        return reply

    def _catch_up(self) -> None:
        self.commands.update()
        while self.commands.working:
            self.dialogue.wait()
            self.commands.update()

    def _notes(self, is_new: bool) -> list[str]:
        """What follows the board."""
        keeper, in_hand = self.commands.keeper, self.commands.in_hand
        if not in_hand.game.over:
            start = self._start_notes() if is_new and in_hand.start_square is not None else []
            notes = [self.commands.course_note, self.commands.forewarning] if is_new else []
            return [*start, *notes]
        ending = ending_of(keeper)
        note = f"{NEW_BEST} {ending.time_note}".strip() if ending.new_best else ending.time_note
        note = for_the_ear(note) if self.spoken and note and in_hand.ghost else note
        daily = [shared_text(keeper, in_hand.record()), rival_note(keeper)] if in_hand.day else []
        spared = (
            "Type figures for this game's figures."
            if ending.is_a_newcomers and ending.measures
            else ""
        )
        course = self.commands.course_note and f"{self.commands.course_note} Type learn to go on."
        return [self._page(), note, *daily, course, f"{self._next_steps()} {spared}".strip()]

    def _start_notes(self) -> list[str]:
        in_hand = self.commands.in_hand
        assert in_hand.start_square is not None
        start = in_hand.game.grid.name(in_hand.start_square)
        return [rival_note(self.commands.keeper), f"Start at {start}: its reveal starts the clock."]

    def _pause(self) -> Reply:
        if self.commands.in_hand.game.state != "running":
            return Reply("The clock is not running.")
        self.dialogue.pause()
        return Reply(help_texts.PAUSED)

    def _statistics(self) -> Reply:
        self.dialogue.tell_statistics(self.spoken)
        return Reply(help_texts.PAUSED if self.commands.in_hand.game.state == "running" else "")

    def _figures(self) -> Reply:
        if not self.commands.in_hand.game.over:
            return Reply(wording.NO_FIGURES_YET)
        report = figures_report(ending_of(self.commands.keeper), self.commands.aftermath.fewest)
        return Reply(spoken_report(report) if self.spoken else report_text(report))

    def _next_steps(self) -> str:
        return help_texts.next_steps(self.commands.in_hand.game.can_play_on, self.spoken)

    def _game_over(self) -> Reply:
        return Reply(f"The game is over. {self._next_steps()}")

    def _at_square(self, typed: Typed) -> Reply:
        game = self.commands.in_hand.game
        if game.over:
            return self._game_over()
        index = square_from(typed, game.grid)
        return (
            self._odds(index)
            if typed.command == "odds"
            else self.commands.move(typed.command, index)
        )

    def _odds(self, index: int) -> Reply:
        commands, in_hand = self.commands, self.commands.in_hand
        if in_hand.protected or in_hand.start_square is not None:
            return Reply(wording.first_reveal(in_hand))
        if in_hand.game.is_revealed(index):
            return Reply(f"{capital(reader_of(commands).square(index))}, and already revealed.")
        return commands.assisting(partial(self._read_odds, index))

    def _read_odds(self, index: int) -> Reply:
        """They are turned on for a moment, and so count as the same assist."""
        commands = self.commands
        were_on, commands.odds_on = commands.odds_on, True
        try:
            self._catch_up()
        finally:
            commands.odds_on = were_on
        assert commands.advisor.solution is not None
        return Reply(odds_of(commands.in_hand.game.grid, commands.advisor.solution, index))

    def _hint(self) -> Reply:
        commands = self.commands
        if commands.in_hand.game.over and not commands.loss:
            return self._game_over()
        reply = self.dialogue.confirmed(commands.hint(self.cursor))
        self._catch_up()
        return Reply(self._page()) if commands.pager else reply

    def _page_before(self) -> Reply:
        self.commands.turn_page(-1)
        return Reply(self._page() or "Nothing is being explained.")

    def _page(self) -> str:
        pager = self.commands.pager
        return f"{pager.page.text} {help_texts.paging(pager, self.spoken)}".strip() if pager else ""

    def _review(self) -> Reply:
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_REVIEW_YET)
        return Reply("\n".join(self.view.review(record, list(grade_moves(record)))))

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
        return Reply(f"{challenge(record, self.commands.keeper.saver.id)}\n{game_id(record)}")

    def _new_game(self) -> Reply:
        reply = self.dialogue.confirmed(self.commands.new())
        return reply._replace(text=reply.text or "A new game.")

    def _write(self, name: str) -> Reply:
        exists = os.path.isfile(typed_path(name))
        if exists and not is_yes(self.dialogue.ask(f"Replace {quoted(name)}? (y/n) ")):
            return Reply("Nothing was written.")
        return self.commands.write(name, self.cursor)
