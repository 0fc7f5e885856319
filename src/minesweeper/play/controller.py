"""The one owner of the game in hand: what a player can do to it, its assists, and its saving.

The first frame is drawn before the history, the solver or the coach is loaded.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from minesweeper.dealer.deal import DealError, deal
from minesweeper.formats.text import clock_text
from minesweeper.play.daily import (
    daily_note,
    daily_record,
    first_tries,
    is_first_try,
    streak,
    unfinished_daily,
)
from minesweeper.play.jobs import Jobs
from minesweeper.play.race import Race, race_against, race_note
from minesweeper.play.replies import (
    NO_REVIEW_YET,
    SAME_BOARD,
    Pager,
    Reply,
    after_warning,
    refusal,
    why_nothing,
    write_file,
)
from minesweeper.play.running_game import (
    WINS_OF_A_NEWCOMER,
    Now,
    RunningGame,
    eligibility_of,
    is_assisted,
    rewound,
)
from minesweeper.rules.layout import Layout
from minesweeper.rules.record import Origin, Outcome, Record, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.solver.guessing.first_reveal import best_first_reveal
from minesweeper.storage.files import HistoryError

if TYPE_CHECKING:
    from datetime import date

    from minesweeper.play.ending import Ending, OddsAndHint
    from minesweeper.play.grading import Grader
    from minesweeper.rules.learning import Grading
    from minesweeper.rules.listing import Listing
    from minesweeper.solver.counting.solution import Solution
    from minesweeper.storage.game_saver import GameSaver
    from minesweeper.storage.history import History

_Answer = TypeVar("_Answer")

_QUICK_DEAL = 0.1  # seconds; a slower one is announced, and can be cancelled
_WORTH_A_QUESTION = 10  # seconds of a game
_MOUSE_TIP = "mouse tip"  # its name among the achievements, once it has been given
_CLOCK_SAVED_EVERY = 0.9  # seconds, so that even kill -9 loses little of it


class Controller:
    """Each command returns what to say. One that would cost something returns a question first."""

    def __init__(self, open_history: Callable[[], History], now: Now, odds: bool = False) -> None:
        self.now, self.jobs = now, Jobs()
        self.odds_on = odds
        self.board_stays_in_view = False  # as it does line by line, whatever else is done
        self.is_loaded = False
        # Whether a game that is asked for by its size goes by the start screen's choice of bonus.
        self.follows_bonus_choice = False
        self._is_bonus_turned_off = self._has_thought_of_the_tip = False
        self._open_history = open_history
        self._current: RunningGame | None = None
        self._saver: GameSaver | None = None  # of the game in hand, from its first save on
        self._saved_seconds = 0.0
        self._waiting: Listing | None = None  # an unfinished game from an earlier run
        self._course_setup: Setup | None = None  # of the game that the course has asked for
        # About the game in hand. `update` keeps them up.
        self.forewarning = self._daily_note = ""  # before its first move
        self.ending: Ending | None = None
        self.race: Race | None = None
        self._advice: OddsAndHint | None = None  # while odds or a hint are wanted

    @cached_property
    def history(self) -> History:
        """For the rest of play/ and for the course. No front end touches it."""
        return self._open_history()

    @cached_property
    def grader(self) -> Grader:
        from minesweeper.play.grading import Grader

        return Grader(self.history, self.jobs)

    # What a front end shows

    @property
    def has_game(self) -> bool:
        return self._current is not None

    @property
    def current(self) -> RunningGame:
        assert self._current is not None, "a game is started or resumed first"
        return self._current

    @property
    def saved_game(self) -> Listing | None:
        """The game from an earlier run that Continue offers, unless the one in hand can go on."""
        return None if self.can_go_on else self._waiting

    @property
    def unfinished(self) -> Listing | RunningGame | None:
        """The game that Continue leads to."""
        return self.current if self.can_go_on else self._waiting

    @property
    def pager(self) -> Pager | None:
        """The explanation that is showing: a loss's verdict, or a hint."""
        return self.ending.pager if self.ending else self._advice.hint if self._advice else None

    @property
    def solution(self) -> Solution | None:
        """The odds to show, once they are known."""
        return self._advice.solution if self._advice and self.shows_odds else None

    @property
    def dealing(self) -> bool:
        return self.jobs.awaited in (deal, daily_record)

    @property
    def shows_odds(self) -> bool:
        # Not before an even start: the board could be studied with nothing on the record.
        may_look = self.current.start_square is None
        return self.odds_on and may_look and not (self.current.protected or self.current.game.over)

    @property
    def tag(self) -> str:
        """For a header: that the game is assisted, or that its first reveal will make it so."""
        if is_assisted(self.current.record()):
            return "Assisted"
        return "Odds on" if self.odds_on and self.current.game.state == "ready" else ""

    @property
    def challenge_note(self) -> str:
        """On a daily board or in a race: what there is to win, or after a daily game the streak."""
        if self.ending:
            return self.ending.daily_note
        if self.current.game.state != "ready":
            return ""
        return race_note(self.current.record()) if self.race else self._daily_note

    @property
    def is_for_the_course(self) -> bool:
        return self.current.origin is Origin.RANDOM and self.current.setup == self._course_setup

    @property
    def course_note(self) -> str:
        """Before a game of the course, what it takes; after a win, whether that was done."""
        game, setup, assists = self.current.game, self.current.setup, self.current.assists
        if self.is_for_the_course and game.state == "ready" and not assists:
            # No lesson before the normal game has spoken of the total.
            is_normal = setup.no_guess and setup.difficulty == "normal"
            tip = " Once all mines are found, the rest is safe." if is_normal else ""
            return f"For the course, win with no hint, odds, undo or look at the mines.{tip}"
        if not (self.is_for_the_course and game.cleared):
            return ""
        if assists:
            return "It was assisted, so it does not count for the course."
        return "That wins this stage of the course."

    @property
    def assist_warning(self) -> str:
        """The warning before a first assist spoils a daily try, or a practised player's game."""
        current = self.current
        if current.assists or current.game.over:
            return ""
        if current.first_try:
            return "That is an assist, so this try will not count for your daily streak."
        is_at_stake = current.origin is Origin.RANDOM and current.seconds >= _WORTH_A_QUESTION
        if not (is_at_stake and self.history.has_won(WINS_OF_A_NEWCOMER)):
            return ""
        cost = "set no time" if current.game.bonus_found else "not count for your records"
        return f"That is an assist, so this game will {cost}."

    @property
    def offers_no_bonus(self) -> bool:
        """Whether the next game would have a bonus square that can be turned off."""
        has_one = self.current.setup.bonus and self.current.origin in (Origin.RANDOM, Origin.SEED)
        return has_one and self.current.game.over and not self._is_bonus_turned_off

    def is_time_for_the_mouse_tip(self) -> bool:
        """True once, in the first game of a player who has no history."""
        if self._has_thought_of_the_tip or not self.is_loaded:
            return False
        self._has_thought_of_the_tip = True
        is_time = self.history.is_empty() and _MOUSE_TIP not in self.history.achievements()
        if is_time:
            self.history.add_achievement(_MOUSE_TIP)
        return is_time

    def daily_streak(self) -> int:
        return streak(self.history)

    def take_notices(self, again: bool = False) -> list[str]:
        """What has gone wrong with the history. Each is given once, unless asked for `again`."""
        return self.history.take_notices(again) if self.is_loaded else []

    # Around each frame

    def load(self) -> None:
        """Open the history, and look for a saved game. Once there is a game, only a daily try."""
        if not self.is_loaded or self._current is None:
            self.is_loaded, self._waiting = True, self.history.waiting()
            self.forewarning = self.forewarning or self._first_move_warning()
            self._follow_bonus_choice()
        elif not self.can_go_on:
            game = self.history.waiting()
            self._waiting = game if game and game.day else None

    def update(self) -> Reply | None:
        """Before the board is shown. It returns what a slow command or a hint has come to."""
        reply = self.finish_command()
        if self.race:
            self.race.catch_up()
        if self.current.game.over:
            from minesweeper.play.ending import Ending

            self.ending = self.ending or Ending(self.current, self.history)
            self.ending.catch_up(self.jobs)
        if self.shows_odds:
            self._assist("odds")
            self._begin_advice()
        if self._advice and self._advice.catch_up(self.jobs, self.current):
            return self.turn_page(0)
        return reply

    def finish_command(self) -> Reply | None:
        """The reply of a command that had to wait for slow work, once that is done."""
        try:
            return self.jobs.finish_command()
        except DealError as error:
            return refusal(error)

    def tick(self) -> bool:
        """After the board is shown: save. Return whether saving has just stopped or works again."""
        ticking, was_behind = self.has_game and self.current.ticking, self.history.is_behind
        if ticking and self.current.seconds - self._saved_seconds >= _CLOCK_SAVED_EVERY:
            self._save()
        self.history.catch_up()
        if not ticking:
            self.history.keep_spare()
        if self.has_game:  # while the player thinks, so that no hint or ending waits for it
            import_module("minesweeper.play.ending")
        if self.ending and self.history.is_behind != was_behind:
            self.ending.compare_with_history()  # a time counts once it is saved
        return self.history.is_behind != was_behind

    def pause(self) -> None:
        if self.has_game and self.current.ticking:
            self.current.pause()
            self.current.stopped_in_view |= self.board_stays_in_view
            self._save()

    def unpause(self) -> None:
        if self.has_game:
            self.current.unpause()

    def close(self) -> None:
        """Leave the game where it is, to be continued later."""
        self.pause()
        if self.has_game and not self.current.game.over:
            self._save()
        self._let_go()
        self._current = None
        self.history.catch_up()

    # Starting games

    def start(self, record: Record) -> Reply:
        """Without asking, as at a launch. A saved game is given up only at the first move."""
        return self._begin(record, None)

    def start_sized(self, setup: Setup) -> Reply:
        """As the command line or plain play's questions ask for it."""
        reply = self.start(undealt_record(setup))
        self._follow_bonus_choice()
        return reply

    def turn_off_bonus(self) -> Reply:
        """From the next game on, in later runs too."""
        self._is_bonus_turned_off = True
        self.history.remember(self.history.choices()._replace(bonus=False))
        return Reply("The next games have no bonus square. The start screen can turn it on again.")

    def start_instead(self, record: Record, at_once: bool = False) -> Reply:
        """In place of the game in hand, or the saved one. `at_once` asks only for a daily try."""

        def go_ahead() -> Reply:
            if self.saved_game:
                self._give_up_waiting()
            return self.start(record)

        return after_warning(self._new_game_warning(at_once, self.saved_game), go_ahead)

    def start_chosen(self, shown: Setup, chosen: Setup, at_once: bool = False) -> Reply:
        """Only what the player changed is remembered: the rest may come from the command line."""
        remembered = self.history.choices()
        if chosen.size != shown.size:
            remembered = remembered.sized(*chosen.size)
        for name in ("bonus", "no_guess", "difficulty"):
            if (value := getattr(chosen, name)) != getattr(shown, name):
                remembered = remembered._replace(**{name: value})
        self.history.remember(remembered)
        self._is_bonus_turned_off = self.follows_bonus_choice = False
        if self.has_game and chosen.seed is not None:
            chosen = chosen._replace(deal=self.current.setup.deal + 1)
        return self.start_instead(undealt_record(chosen), at_once)

    def start_for_the_course(self, setup: Setup) -> Reply:
        """If such a game is running or saved, and can still count, it goes on."""
        self._course_setup, saved = setup, self.saved_game
        if (
            self.has_game
            and self.is_for_the_course
            and not (self.current.game.over or self.current.assists)
        ):
            return Reply(changed=True)

        def go_ahead() -> Reply:
            self.odds_on = False  # they are an assist
            if saved and saved.can_clear(setup):
                return self._resume(saved)
            if saved:
                self._give_up_waiting()
            return self.start(undealt_record(setup))

        if saved and saved.can_clear(setup):
            return go_ahead()
        return after_warning(self._new_game_warning(saved=saved), go_ahead)

    def start_daily(self, day: date | None = None) -> Reply:
        """An unfinished game on that board goes on. A saved game on another is left to wait."""
        day, own_id = day or self.history.today(), self._saved_id()
        stored = unfinished_daily(self.history, day.isoformat())
        is_in_hand = self.has_game and self.current.day == day.isoformat()
        if is_in_hand and (
            self.current.game.state == "running" or (stored and stored.id == own_id)
        ):
            return Reply(changed=True)
        if stored and self.history.is_held(stored.id):
            return Reply("your try at the daily board is open in another copy", failed=True)

        def begin(record: Record) -> Reply:
            self._waiting = None
            return self.start(record)

        if stored:
            return after_warning(self._new_game_warning(), partial(self._resume, stored))
        deal_it = partial(self.jobs.later, partial(daily_record, day), begin, _QUICK_DEAL)
        return after_warning(self._new_game_warning(), deal_it)

    def start_race(self, other: Record) -> Reply:
        try:
            return self.start_instead(race_against(other))
        except ValueError as error:
            return Reply(refusal(error).text)

    def play_from(self, record: Record, moves_kept: int) -> Reply:
        first = first_tries(self.history).get(record.day)
        if record.day and not (first and first.has_ended):  # a friend's: it must not be your try
            record = record._replace(origin=Origin.REPLAY, day=None)
        return self.start_instead(rewound(record, moves_kept))

    def resume(self) -> Reply:
        """Take the saved game in hand."""
        if self.saved_game is None:
            return Reply("none is unfinished, or another copy is playing it", failed=True)
        return self._resume(self.saved_game)

    def new_game(self, at_once: bool = False) -> Reply:
        """With the same settings. `at_once` asks only for a daily try."""
        record = self.current.next_record()
        if self.current.origin is Origin.PASTED:  # an ID has no bonus, but the player may want one
            record = undealt_record(record.setup._replace(bonus=self.history.choices().bonus))
        if self._is_bonus_turned_off and not record.layout:
            record = undealt_record(record.setup._replace(bonus=False))
        text = SAME_BOARD if record.layout else ""
        warning = self._new_game_warning(at_once)
        return after_warning(warning, lambda: self.start(record)._replace(text=text))

    def again(self) -> Reply:
        """The same board from the start. The player has seen it, so the game is assisted."""
        if not self.current.game.over:
            return Reply("The same board can be played again after the ending.")
        record = rewound(self.current.record(), 0)._replace(resumed=False, stopped_in_view=False)
        return self.start(record)._replace(text=SAME_BOARD, square=self.current.protected_square)

    # Moves

    def move(self, kind: str, index: int, refused: str = "") -> Reply:
        """A click that changes nothing, or is `refused`, still counts against the efficiency."""
        current, game = self.current, self.current.game
        if self.dealing or game.over:
            return Reply()
        if refused or not game.targets(kind, index):
            current.waste(kind, index)
            self._save()
            return Reply(refused or why_nothing(game, kind, index))
        if kind != "reveal":
            return self._make_move(kind, index)
        if current.start_square not in (None, index):
            return Reply(current.first_reveal_note, square=current.start_square)
        if current.day and game.state == "ready" and (why := self._why_daily_cannot_begin()):
            return Reply(why)
        return self._once_dealt(index, partial(self._make_move, kind, index))

    def play_on(self) -> Reply:
        was_assisted = is_assisted(self.current.record())
        if not self.current.game.play_on():
            return Reply("You can play on only after a bonus win.")
        self.ending = None
        self._save()
        now_assisted = is_assisted(self.current.record()) and not was_assisted
        seen = " You have seen the mines, so the rest is assisted." if now_assisted else ""
        return Reply(f"Playing on, without the bonus.{seen}", changed=True)

    def cancel(self) -> Reply | None:
        """Stop a deal, or close a verdict's reasons or a hint. None if there is none of them."""
        if self.dealing:
            self.jobs.drop_command()
            self.jobs.cancel()
            return Reply("The deal is cancelled.")
        if self.ending and self.pager and self.pager.number > 1:
            self.pager.turn(-self.pager.count)
        elif self._advice and self._advice.presses:
            self._advice = None
        else:
            return None
        return Reply()

    # Assists

    def undo(self) -> Reply:
        current = self.current
        self.jobs.drop_command()
        if not current.moves:
            return Reply("There is no move to take back.")
        # A game without a reveal is not kept, so what was seen of the board would be forgotten.
        if current.day and [move for move in current.moves if move.kind != "flag"] == [
            current.moves[-1]
        ]:
            return Reply("The daily board's first reveal cannot be taken back.")
        # Before the first reveal there are only flags, which show nothing.
        warning = "" if current.game.state == "ready" else self.assist_warning
        return after_warning(warning, self._take_back)

    def hint(self, near: int) -> Reply:
        """The next page of what is being explained. A new hint comes with a later `update`."""
        current = self.current
        if self.pager or current.game.over:
            return self.turn_page(1)
        if current.protected:
            best = best_first_reveal(current.setup)
            advice = f"The best square to start on is {current.game.grid.name(best)}."
            return Reply(f"{current.first_reveal_note} {advice}", square=best)
        if current.first_reveal_note:
            return Reply(current.first_reveal_note, square=current.protected_square)

        def ask() -> Reply:
            self._assist("hint")
            self._begin_advice().ask_for_hint(near)
            return Reply()

        return after_warning(self.assist_warning, ask)

    def turn_page(self, by: int) -> Reply:
        if self.pager is None:
            return Reply()
        self.pager.turn(by)
        return Reply(square=None if self.ending else self.pager.page.cursor)

    def switch_odds(self) -> Reply:
        def switch() -> Reply:
            self.odds_on = not self.odds_on
            self._advice = None  # its spotlight would hide them
            if self.current.game.over:
                return Reply(
                    f"The odds will be {'on' if self.odds_on else 'off'} when play goes on."
                )
            return Reply(changed=True)

        return after_warning("" if self.odds_on else self.assist_warning, switch)

    def look_at_odds(self, then: Callable[[Solution], Reply]) -> Reply:
        """One look, which is the same assist as having them on."""

        def look() -> Reply:
            self._assist("odds")
            return self.jobs.later(self._begin_advice().solving(self.current), then)

        return after_warning(self.assist_warning, look)

    def analyse(self) -> Reply:
        """Before the game's position is opened on the analysis board, which shows its odds."""

        def go_ahead() -> Reply:
            self._assist("odds")
            return Reply(changed=True)

        if not self.current.game.revealed():
            return Reply(changed=True)
        return after_warning(self.assist_warning, go_ahead)

    def switch_mines(self, first: int) -> Reply:
        """If need be, it deals for a first reveal at `first`."""

        def switch(layout: Layout) -> Reply:
            self.current.take_layout(layout, first)
            self._assist("mines")
            self.current.mines_shown = not self.current.mines_shown
            return Reply(self.current.first_reveal_note, changed=True)

        return self._look_at_layout(first, switch, self.assist_warning)

    def write(self, name: str, first: int, is_warned: bool = False) -> Reply:
        """`is_warned` is for a front end that showed `assist_warning` as it asked for the name."""

        def save(layout: Layout) -> Reply:
            reply = write_file(name, layout.rows(self.current.game.revealed()))
            if reply.failed:  # nobody saw the layout, so it is not kept
                return reply
            self.current.take_layout(layout, first)
            self._assist("written")
            return Reply(f"{reply.text} {self.current.first_reveal_note}".strip())

        return self._look_at_layout(first, save, "" if is_warned else self.assist_warning)

    def review(self, then: Callable[[Record], _Answer]) -> _Answer | Reply:
        if not self.current.game.over:
            return Reply(NO_REVIEW_YET)
        self._assist("review")  # it gives safe squares away, and a bonus win can go on
        return then(self.current.record())

    def share(self, then: Callable[[Ending, str], _Answer]) -> _Answer | Reply:
        """`then` also gets the game ID with its words. The ID holds the mines, as a review does."""
        if self.ending is None:
            return Reply("The game ID comes after the ending.")
        self._assist("review")
        return then(self.ending, self.ending.challenge(self._saved_id()))

    # Stored games

    def open_game(self, game: Listing) -> Record:
        """One that has ended, mines and all. Raises HistoryError."""
        if not game.has_ended:
            raise HistoryError(f"game {game.id} has not ended yet")
        if game.id == self._saved_id():
            if not self.current.game.over:
                raise HistoryError("you are still playing that board, and would see its mines")
            self._assist("review")
        elif game.outcome.can_go_on and self.history.is_held(game.id):
            raise HistoryError(f"game {game.id} can still be played on, in another copy")
        return self.history.record(game)

    def forget(self, games: list[Listing]) -> None:
        """Raises HistoryError."""
        self.history.forget(games)
        if self._saved_id() in [game.id for game in games]:
            self._let_go()
            self._current = self.ending = None

    def keep_grading(self, grading: Grading, version: int) -> None:
        """Of the game in hand, which may not be saved yet."""
        if self._saver:
            self.history.add_grading(self._saver, grading, version)

    # What must be said first

    def _new_game_warning(self, at_once: bool = False, saved: Listing | None = None) -> str:
        """The warning before a new game replaces the running one, or this saved one."""
        is_running = self.has_game and self.current.game.state == "running"
        if is_running and self.current.first_try:
            return "A new game ends your try at the daily board."
        if at_once:
            return ""
        if saved and saved.outcome is Outcome.RUNNING and not saved.day:
            return "That gives up your saved game."
        return "That gives up your running game." if is_running else ""

    def _first_move_warning(self) -> str:
        """For a game from the command line, where there was no chance to ask."""
        saved = self._waiting
        if not (self.has_game and saved and saved.outcome is Outcome.RUNNING):
            return ""
        if saved.day:
            return "Your daily game is kept, to finish later."
        game = f"{saved.rows}x{saved.columns} game, at {clock_text(saved.seconds)}"
        return f"A move here gives up your saved {game}. To keep it, quit now and use --resume."

    def _why_daily_cannot_begin(self) -> str:
        """Another copy may have begun the board in hand since it was opened here."""
        first = first_tries(self.history).get(self.current.day)
        if not (first and (first.outcome.unfinished or self.current.first_try)):
            return ""
        self.current.first_try = False
        self._daily_note = daily_note(self.current.record(), self.history, first_try=False)
        if first.outcome.unfinished:
            return "You began this board in another window. Finish that one first."
        return "You have played this board in another window, so this is practice."

    # Carrying commands out

    @property
    def can_go_on(self) -> bool:
        return self.has_game and (not self.current.game.over or self.current.game.can_play_on)

    def _follow_bonus_choice(self) -> None:
        """A game from the command line is drawn before the history is loaded, but not yet dealt."""
        if self.follows_bonus_choice and self.is_loaded and self.has_game:
            self.follows_bonus_choice = False
            if self.current.protected and not self.history.choices().bonus:
                self.current.leave_out_the_bonus()

    def _resume(self, game: Listing) -> Reply:
        try:
            saver, record = self.history.take(game.id)
        except HistoryError as error:
            self.load()
            return Reply(str(error), failed=True)
        self._waiting = None
        return self._begin(record._replace(resumed=True), saver)

    def _begin(self, record: Record, saver: GameSaver | None) -> Reply:
        """Give up the game in hand, if it still runs, for another."""
        running = RunningGame(record, self.now)  # first, since a signal can stop a long replay
        self._give_up()
        self._current, self._saver = running, saver
        self.ending, self.race = None, Race(running, record.ghost) if record.ghost else None
        self.forewarning, self._daily_note = self._first_move_warning(), ""
        if record.day:
            running.first_try = is_first_try(self.history, record, saver.listing if saver else None)
            self._daily_note = daily_note(record, self.history, running.first_try)
        if self.odds_on and running.first_try and self.assist_warning:
            self.odds_on, self.forewarning = False, "The odds are off, so that this try can count."
        self.jobs.drop_command()
        self._advice = None
        if saver is None:
            self._save()
        return Reply(changed=True, new_game=True)

    def _make_move(self, kind: str, index: int, layout: Layout | None = None) -> Reply:
        if layout:
            self.current.take_layout(layout, index)
        self.current.move(kind, index)
        self._give_up_waiting()
        self._save()
        self.forewarning = ""
        self._advice = None
        return Reply(changed=True, square=index)

    def _take_back(self) -> Reply:
        """A game never loses an ending: that one stays on the record, and a new game goes on."""
        current = self.current
        square = current.game.grid.index(*current.moves[-1].square)
        if current.game.over or current.game.bonus_move == len(current.moves):
            self._give_up()
            current.assists["undo"] = 0  # from the start, so that a bonus win is not counted twice
        current.take_back()
        self.ending = None
        self._save()
        self._advice = None
        warning = "" if current.protected else current.first_reveal_note
        return Reply(f"The last move is taken back. {warning}".strip(), True, square)

    def _look_at_layout(self, first: int, then: Callable[[Layout], Reply], warning: str) -> Reply:
        if self.current.start_square is not None:
            return Reply(self.current.first_reveal_note, square=self.current.start_square)
        return after_warning(warning, partial(self._once_dealt, first, then))

    def _once_dealt(self, first: int, then: Callable[[Layout], Reply]) -> Reply:
        if layout := self.current.game.layout:
            return then(layout)
        if self.dealing:
            return Reply()
        try:
            return self.jobs.later(partial(deal, self.current.setup, first), then, _QUICK_DEAL)
        except DealError as error:
            return refusal(error)

    def _assist(self, name: str) -> None:
        if self.current.assist(name):
            self._save()
            if self.ending:
                self.ending.compare_with_history()

    def _begin_advice(self) -> OddsAndHint:
        from minesweeper.play.ending import OddsAndHint

        self._advice = self._advice or OddsAndHint()
        return self._advice

    # Saving. A change reaches the disk at the next `tick`, once the front end has shown it.

    def _save(self) -> None:
        if self.current.moves:
            # While the clock runs, this save is the last only if a kill leaves the board showing.
            in_view = self.current.stopped_in_view or self.current.ticking
            self._store(self.current.record()._replace(stopped_in_view=in_view))
        elif self._saver:
            self.history.discard(self._saver)

    def _store(self, record: Record) -> None:
        self._saved_seconds = record.seconds
        # A first try was promised as that day's, even if it is begun after midnight.
        day = record.day if self.current.first_try else None
        self._saver = self.history.save(self._saver, record, eligibility_of(record), day)

    def _saved_id(self) -> int | None:
        """Of the game in hand, which gets its ID and its lock by being saved."""
        self.history.catch_up()
        return self._saver.id if self._saver else None

    def _give_up(self) -> None:
        if self._current is None:
            return
        if self.current.game.state == "running":
            self._store(self.current.record()._replace(outcome=Outcome.ABANDONED))
        elif self.current.game.state == "ready" and self._saver:
            self.history.discard(self._saver)
        self._let_go()
        self.current.first_try = False

    def _give_up_waiting(self) -> None:
        """A daily try is never given up for another game: it waits."""
        if self._waiting and not self._waiting.day:
            self.history.abandon(self._waiting)
            self._waiting = None

    def _let_go(self) -> None:
        if self._saver:
            self.history.release(self._saver)
        self._saver = None
