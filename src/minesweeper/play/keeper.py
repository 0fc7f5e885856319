"""The keeper of games: the one in hand, one that waits from an earlier run, and the stored ones."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.play.clock import Now
from minesweeper.play.game_in_hand import GameInHand
from minesweeper.play.standing import standing
from minesweeper.play.tasks import Worker
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.setup import Setup
from minesweeper.storage.history.games import History, Slot, Unavailable
from minesweeper.storage.history.listing import Listing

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
        self.in_hand: GameInHand | None = None
        self.time_to_beat: float | None = None  # the best before this game's, once it is won
        self.slot = Slot()
        self._saved_seconds = 0.0
        self._waiting: Listing | None = None

    @cached_property
    def study(self) -> Study:
        from minesweeper.play.study.study import Study

        return Study(self.history, self.worker)

    # The waiting game

    def look_for_waiting(self) -> None:
        if self.in_hand is None:
            self._waiting = self.history.waiting()

    @property
    def offered(self) -> Listing | None:
        """A game left by an earlier run, as long as this run has none."""
        return None if self.in_hand else self._waiting

    @property
    def unfinished(self) -> Unfinished | None:
        if offered := self.offered:
            return Unfinished(offered.size, offered.seconds, offered.day)
        if (in_hand := self.in_hand) and in_hand.record().outcome.can_go_on:
            return Unfinished(in_hand.setup.size, in_hand.seconds, in_hand.day)
        return None

    @property
    def has_running_game(self) -> bool:
        if self.in_hand:
            return self.in_hand.game.state == "running"
        return self._waiting is not None and self._waiting.outcome is Outcome.RUNNING

    @property
    def running_day(self) -> str | None:
        """The date of the daily board, if a new game would end a try at it."""
        game = self.in_hand or self._waiting
        return game.day if game and self.has_running_game else None

    def resume(self) -> None:
        """Take the offered game in hand. Raises Unavailable."""
        if self.offered is None:
            failure = self.history.take_failure()
            raise Unavailable(failure or "none is unfinished, or another copy is playing it")
        self.slot, record = self.history.take(self.offered.id)
        self.in_hand, self._waiting = GameInHand(record._replace(resumed=True), self.now), None

    def continue_daily(self, day: date) -> bool:
        """Take up an unfinished try at this board, since starting anew would forfeit it."""
        if (game := self.unfinished) is None or game.day != day.isoformat():
            return False
        with suppress(Unavailable):
            if self.offered:
                self.resume()
        return self.in_hand is not None

    def give_up_waiting(self) -> None:
        if self._waiting:
            self.history.abandon(self._waiting)
            self._waiting = None

    # The game in hand

    def start(self, record: Record) -> None:
        """Give up the game in hand, if it still runs, for another."""
        self._give_up()
        self.in_hand = GameInHand(record, self.now)
        self.save()

    def take_back(self) -> None:
        """A game never loses an ending: that one stays on the record, and a new game goes on."""
        in_hand = self.in_hand
        assert in_hand is not None
        branching = in_hand.game.over or in_hand.game.bonus_move == len(in_hand.moves)
        if branching:
            self._give_up()
            in_hand.assists["undo"] = 0  # from the start, so that a bonus win is not counted twice
        in_hand.take_back()
        # A whole new game can be long to write, and nothing is lost if it waits for a tick.
        self.save(at_once=not branching)

    def after_move(self) -> None:
        self.give_up_waiting()
        if self.in_hand and standing(self.in_hand.record()).timed:
            self.history.catch_up()
            self.time_to_beat = self.history.best_time(self.in_hand.setup)
        self.save()

    def save(self, at_once: bool = True) -> None:
        if self.in_hand and self.in_hand.moves:
            self._store(self.in_hand.record(), at_once)
        else:
            self.history.discard(self.slot)

    def pause(self) -> None:
        if self.in_hand and self.in_hand.ticking:
            self.in_hand.pause()
            self.save()

    def unpause(self) -> None:
        if self.in_hand:
            self.in_hand.unpause()

    def tick(self) -> None:
        """Between moves: save the clock, and try again whatever could not be saved."""
        in_hand = self.in_hand
        if (
            in_hand
            and in_hand.ticking
            and in_hand.seconds - self._saved_seconds >= _CLOCK_SAVED_EVERY
        ):
            self.save()
        else:
            self.history.catch_up()

    def close(self) -> None:
        """Leave the game where it is, to be continued later."""
        if self.in_hand and not self.in_hand.game.over:
            self.save()
        self.history.release(self.slot)
        self.in_hand, self.slot = None, Slot()

    def _give_up(self) -> None:
        record = self.in_hand.record() if self.in_hand else None
        if record and record.outcome is Outcome.RUNNING:
            self._store(record._replace(outcome=Outcome.ABANDONED))
        elif record and record.outcome is Outcome.READY:
            self.history.discard(self.slot)
        self.history.release(self.slot)
        self.slot = Slot()

    def _store(self, record: Record, at_once: bool = True) -> None:
        self._saved_seconds = record.seconds
        self.history.save(self.slot, record, standing(record), at_once)

    # Stored games and choices

    def open(self, game: Listing) -> Record:
        """A game that has ended, mines and all. Raises Unavailable."""
        if not game.has_ended:
            raise Unavailable(f"game {game.id} has not ended yet")
        if self.in_hand and game.id == self.slot.id:
            if self.in_hand.assist("review"):
                self.save()
        elif game.outcome.can_go_on and self.history.is_held(game.id):
            raise Unavailable(f"game {game.id} can still be played on, in another copy")
        return self.history.record(game)

    def remember(self, shown: Setup, chosen: Setup) -> None:
        """Only what the player changed is remembered: the rest may come from the command line."""
        remembered = self.history.choices()
        if chosen.size != shown.size:
            remembered = remembered.sized(*chosen.size)
        for name in ("bonus", "no_guess", "difficulty"):
            if (value := getattr(chosen, name)) != getattr(shown, name):
                remembered = remembered._replace(**{name: value})
        self.history.remember(remembered)
