"""The keeper of games: the one in hand, one that waits from an earlier run, and the stored ones."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.play.clock import Now
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.rivals.daily import first_tries
from minesweeper.play.standing import eligibility_of
from minesweeper.play.tasks import Worker
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import HistoryError
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.history import History

if TYPE_CHECKING:
    from minesweeper.play.study.study import Study

_CLOCK_SAVED_EVERY = 0.9  # seconds, so that even kill -9 loses little of it


class Unfinished(NamedTuple):
    """A game that can be continued."""

    size: tuple[int, int, int]
    seconds: float
    day: str | None


class Keeper:
    def __init__(self, history: History, now: Now) -> None:
        self.history = history
        self.now = now
        self.worker = Worker()
        self.in_hand: RunningGame | None = None
        self.first_try = False  # the game in hand is the try that counts at a daily board
        self.time_to_beat: float | None = None  # the best before this game's, once it is won
        self.saver = GameSaver()
        self._saved_seconds = 0.0
        self.board_stays_in_view = False  # as it does line by line, whatever else is done
        self.waiting: Listing | None = None  # an unfinished game from an earlier run

    @cached_property
    def study(self) -> Study:
        from minesweeper.play.study.study import Study

        return Study(self.history, self.worker)

    # The waiting game

    def look_for_waiting(self) -> None:
        """Once this run has had a game, only a daily try is looked for."""
        if self.in_hand is None:
            self.waiting = self.history.waiting()
        elif not self._can_go_on:
            game = self.history.waiting()
            self.waiting = game if game and game.day else None

    @property
    def offered(self) -> Listing | None:
        """The waiting game, unless the one in hand can go on."""
        return None if self._can_go_on else self.waiting

    @property
    def unfinished(self) -> Unfinished | None:
        if offered := self.offered:
            return Unfinished(offered.size, offered.seconds, offered.day)
        if self.in_hand and self._can_go_on:
            return Unfinished(self.in_hand.setup.size, self.in_hand.seconds, self.in_hand.day)
        return None

    @property
    def _can_go_on(self) -> bool:
        return self.in_hand is not None and self.in_hand.record().outcome.can_go_on

    def unfinished_daily(self, day: str | None) -> Listing | None:
        """The stored game on this daily board to go on with: the first try, or else a free one."""
        self.history.catch_up()  # the game in hand gets its ID and its lock by being saved
        first = first_tries(self.history).get(day)
        if first and first.outcome.unfinished:
            return first
        games = [game for game in self.history.daily_games() if game.day == day]
        free = [g for g in games if g.outcome.unfinished and not self.history.is_held(g.id)]
        return free[-1] if free else None

    def resume(self, game: Listing | None) -> None:
        """Give up the game in hand for a stored one. Raises HistoryError."""
        if game is None:
            raise HistoryError("none is unfinished, or another copy is playing it")
        saver, record = self.history.take(game.id)
        self._take_in_hand(record._replace(resumed=True), saver)
        self.waiting = None

    def give_up_waiting(self) -> None:
        """A daily try is never given up for another game: it waits."""
        if self.waiting and not self.waiting.day:
            self.history.abandon(self.waiting)
            self.waiting = None

    # The game in hand

    def start(self, record: Record) -> None:
        """Give up the game in hand, if it still runs, for another."""
        self._take_in_hand(record, GameSaver())
        self.save()

    def why_daily_cannot_begin(self) -> str:
        """Another copy may have begun the board in hand since it was opened here."""
        assert self.in_hand is not None
        first = first_tries(self.history).get(self.in_hand.day)
        if first and first.outcome.unfinished:
            self.first_try = False
            return "Your first try at this board was begun in another copy. Finish that one first."
        if first and self.first_try:
            self.first_try = False
            return "This board has been played in another copy meanwhile, so this is practice."
        return ""

    def _take_in_hand(self, record: Record, saver: GameSaver) -> None:
        taken = RunningGame(record, self.now)  # first, since a signal can stop a long replay
        self._give_up()
        self.in_hand, self.saver = taken, saver
        first = first_tries(self.history).get(record.day) if record.day else None
        if first:
            self.first_try = first.id == saver.id
        else:  # a board that was flagged on its day is still that day's
            opened = saver.listing.played_day if saver.listing else self.history.today().isoformat()
            self.first_try = record.day == opened and not record.assists

    def take_back(self) -> None:
        """A game never loses an ending: that one stays on the record, and a new game goes on."""
        in_hand = self.in_hand
        assert in_hand is not None
        branching = in_hand.game.over or in_hand.game.bonus_move == len(in_hand.moves)
        if branching:
            self._give_up()
            in_hand.assists["undo"] = 0  # from the start, so that a bonus win is not counted twice
        in_hand.take_back()
        self.save()

    def after_move(self) -> None:
        self.give_up_waiting()
        if self.in_hand and eligibility_of(self.in_hand.record()).timed:
            self.time_to_beat = self.history.best_time(self.in_hand.setup)
        self.save()

    def save(self) -> None:
        """It reaches the disk at the next `tick`, once the front end has shown the move."""
        if not (self.in_hand and self.in_hand.moves):
            self.history.discard(self.saver)
        elif self.in_hand.ticking:  # this save is the last only if a kill leaves the board showing
            self._store(self.in_hand.record()._replace(stopped_in_view=True))
        else:
            self._store(self.in_hand.record())

    def pause(self) -> None:
        if self.in_hand and self.in_hand.ticking:
            self.in_hand.pause()
            self.in_hand.stopped_in_view |= self.board_stays_in_view
            self.save()

    def unpause(self) -> None:
        if self.in_hand:
            self.in_hand.unpause()

    def tick(self) -> None:
        """While no key waits: save what has changed, and now and then the clock."""
        in_hand = self.in_hand
        is_ticking = in_hand is not None and in_hand.ticking
        if in_hand and is_ticking and in_hand.seconds - self._saved_seconds >= _CLOCK_SAVED_EVERY:
            self.save()
        self.history.catch_up()
        if not is_ticking:
            self.history.keep_spare()

    def close(self) -> None:
        """Leave the game where it is, to be continued later."""
        self.pause()
        if self.in_hand and not self.in_hand.game.over:
            self.save()
        self.history.release(self.saver)
        self.in_hand, self.saver = None, GameSaver()
        self.history.catch_up()

    def _give_up(self) -> None:
        record = self.in_hand.record() if self.in_hand else None
        if record and record.outcome is Outcome.RUNNING:
            self._store(record._replace(outcome=Outcome.ABANDONED))
        elif record and record.outcome is Outcome.READY:
            self.history.discard(self.saver)
        self.history.release(self.saver)
        self.saver, self.first_try = GameSaver(), False

    def _store(self, record: Record) -> None:
        self._saved_seconds = record.seconds
        # A first try was promised as that day's, even if it is begun after midnight.
        self.history.save(
            self.saver, record, eligibility_of(record), record.day if self.first_try else None
        )

    # Stored games and choices

    def open(self, game: Listing) -> Record:
        """A game that has ended, mines and all. Raises HistoryError."""
        self.history.catch_up()  # the game in hand gets its ID by being saved
        if not game.has_ended:
            raise HistoryError(f"game {game.id} has not ended yet")
        if self.in_hand and game.id == self.saver.id:
            if not self.in_hand.game.over:
                raise HistoryError("you are playing on in it, and its review would show the mines")
            if self.in_hand.assist("review"):
                self.save()
        elif game.outcome.can_go_on and self.history.is_held(game.id):
            raise HistoryError(f"game {game.id} can still be played on, in another copy")
        return self.history.record(game)

    def forget(self, games: list[Listing]) -> None:
        """Raises HistoryError."""
        self.history.forget(games)
        if self.saver.id in [game.id for game in games]:
            self.history.release(self.saver)
            self.in_hand, self.saver = None, GameSaver()

    def remember(self, shown: Setup, chosen: Setup) -> None:
        """Only what the player changed is remembered: the rest may come from the command line."""
        remembered = self.history.choices()
        if chosen.size != shown.size:
            remembered = remembered.sized(*chosen.size)
        for name in ("bonus", "no_guess", "difficulty"):
            if (value := getattr(chosen, name)) != getattr(shown, name):
                remembered = remembered._replace(**{name: value})
        self.history.remember(remembered)
