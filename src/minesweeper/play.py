"""One game being played: its clock, its assists and its saving. Both front ends share it."""

from collections.abc import Callable

from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.record import Move, Record, replay
from minesweeper.storage.entries import Entry, Standing
from minesweeper.storage.history import History, Slot

Clock = Callable[[], float]


class Play:
    def __init__(
        self, record: Record, clock: Clock, history: History, slot: Slot | None = None
    ) -> None:
        self.setup = record.setup
        self.from_file = record.from_file
        self.resumed = record.resumed
        self.assists = dict(record.assists)
        self.replaces: Entry | None = None  # a waiting game that the first move gives up
        self.beaten: float | None = None  # the best time before this game's, once it is won
        self.dealt_for = record.dealt_for
        self._bonus_inherited = False  # it was won in the game that this one was taken from
        self._clock = clock
        self._history = history
        self._slot = slot or Slot()
        self._saved_seconds = record.seconds
        self._load(record)
        # On the clock when it last stopped.
        self._seconds = 0.0 if self.game.state == "ready" else record.seconds
        self._since = clock() if self.game.state == "running" else None

    def _load(self, record: Record) -> None:
        self.game = game = Game.of(record.layout) if record.layout else game_of(record.setup)
        self.moves = record.moves
        # The moves made up to and with a bonus win.
        self._bonus_moves: int | None = None
        for made, _ in enumerate(replay(game, record.moves)):
            self._note_bonus(made)
        self._note_bonus(len(record.moves))
        if record.played_on:
            game.play_on()

    @classmethod
    def resume(cls, waiting: Entry, clock: Clock, history: History) -> "Play | None":
        taken = history.take(waiting.id)
        return taken and cls(taken[1]._replace(resumed=True), clock, history, taken[0])

    def record(self) -> Record:
        return Record(
            self.setup,
            self.game.layout,
            self.moves,
            self.seconds,
            self.assists,
            self.from_file,
            self.played_on,
            self.resumed,
            self.dealt_for,
        )

    def next_record(self) -> Record:
        """A new game with the same settings: the seed's next, or the file's board again."""
        if self.from_file:
            return Record(self.setup, self.game.layout, from_file=True)
        return Record(self.setup._replace(deal=self.setup.deal + 1))

    # The clock

    @property
    def seconds(self) -> float:
        return self.moves[-1].seconds if self.game.over and self.moves else self._elapsed()

    @property
    def ticking(self) -> bool:
        return self._since is not None and not self.game.over

    def pause(self) -> None:
        """Stop the clock of a running game. After a bonus win it goes on: the board is in view."""
        if self.ticking:
            self._seconds, self._since = self._elapsed(), None
            self.save()

    def unpause(self) -> None:
        if self._since is None and self.game.state == "running":
            self._since = self._clock()

    def _elapsed(self) -> float:
        running = 0.0 if self._since is None else self._clock() - self._since
        return round(self._seconds + running, 3)

    # Moves

    def move(self, kind: str, index: int) -> list[int]:
        """Make a move and store it. Returns the squares changed; dealing can raise DealError."""
        game = self.game
        if kind == "reveal" and game.is_revealed(index):
            kind = "chord"
        seconds = self._elapsed()
        if kind == "reveal" and game.targets(kind, index):
            self._deal(index)
        changed = game.apply(kind, index)
        if changed:
            self.unpause()
            self.moves += (Move(seconds, kind, *game.grid.square(index)),)
            self._note_bonus(len(self.moves))
            self.give_up_waiting()
            if self.standing().timed:
                self.beaten = self._history.best_time(self.setup)
            self.save()
        return changed

    def play_on(self) -> bool:
        if not self.game.play_on():
            return False
        self.unpause()
        self.save()
        return True

    def undo(self) -> "Play | None":
        """Take back the last move; None if there is none.

        A game that has had an ending stays on the record, and a new one is returned.
        """
        if not self.moves:
            return None
        earlier = rewound(self.record(), len(self.moves) - 1)
        if self.game.over or (self.played_on and not self._bonus_inherited):
            return self.succeeded_by(earlier._replace(seconds=self.seconds))
        self._load(earlier)
        self._bonus_inherited = self.played_on
        self.assists = dict(earlier.assists)
        if self.game.state == "ready":
            self._seconds, self._since = 0.0, None
        self.save()
        return self

    def succeeded_by(self, record: Record) -> "Play":
        """Give this game up, if it still runs, for another."""
        self.give_up()
        following = Play(record, self._clock, self._history)
        following.replaces, following._bonus_inherited = self.replaces, following.played_on
        following.save()
        return following

    def _deal(self, first: int) -> Layout:
        if self.protected:
            self.dealt_for = first
        return self.game.deal(first)

    def _note_bonus(self, moves_made: int) -> None:
        if self.game.bonus_found and self._bonus_moves is None:
            self._bonus_moves = moves_made

    # Assists

    @property
    def played_on(self) -> bool:
        return self.game.bonus_found and not self.game.can_play_on

    @property
    def protected(self) -> bool:
        """Whether the next reveal is sure to be safe, because nothing is dealt yet."""
        return self.game.layout is None

    @property
    def protected_square(self) -> int | None:
        """The one square that is sure to be safe, when the mines came before the first reveal."""
        return self.dealt_for if self.game.state == "ready" and not self.protected else None

    @property
    def assisted(self) -> bool:
        """A look at the mines after a bonus win only matters if the player then goes on."""
        return self._assisted_to_win if self.game.can_play_on else bool(self.assists)

    @property
    def _assisted_to_win(self) -> bool:
        limit = self._bonus_moves
        return any(limit is None or made < limit for made in self.assists.values())

    def assist(self, name: str) -> None:
        if name not in self.assists and (not self.game.over or self.game.can_play_on):
            self.assists[name] = len(self.moves)
            self.save()

    def show_mines(self, first: int) -> None:
        """Deal for a first reveal at `first` if need be, which can raise DealError."""
        self._deal(first)
        self.assist("mines")

    def write(self, name: str, first: int) -> None:
        """Write the board so far to a file. Raises BoardError or DealError."""
        from minesweeper.storage.boards import save_board

        dealt_now = self.protected
        try:
            save_board(name, self._deal(first).rows(self.game.revealed()))
        except ValueError:
            if dealt_now:  # nobody saw it, so the first reveal keeps its protection
                self.game.layout = self.dealt_for = None
            raise
        self.assist("written")

    # The history

    def standing(self) -> Standing:
        game = self.game
        chosen_board = self.from_file or self.setup.seed is not None
        return Standing(
            game.state,
            won=game.state == "won" or game.bonus_found,
            counts=not chosen_board and not self._assisted_to_win,
            timed=game.cleared and not self.why_untimed(),
        )

    def why_untimed(self) -> str:
        """Why this game's time cannot be a record; empty if it can."""
        reasons = (
            (self.assisted, "the game was assisted"),
            (self.from_file, "the board came from a file"),
            (self.setup.seed is not None, "the board came from a seed"),
            (self.resumed, "the game was resumed after a restart"),
            (self.game.can_play_on, "a bonus win has to be played on to the end"),
        )
        return next((reason for applies, reason in reasons if applies), "")

    @property
    def is_saved(self) -> bool:
        return self._slot.moves == self.moves

    def save(self) -> None:
        self._saved_seconds = self.seconds
        if self.moves:
            self._history.save(self._slot, self.record(), self.standing())
        else:
            self._history.discard(self._slot)

    def save_clock(self) -> None:
        """Between moves, save once a second, so that even kill -9 loses little of the clock."""
        if self.seconds - self._saved_seconds >= 0.9:
            self.save()

    def close(self) -> None:
        """Leave the game where it is, to be continued later."""
        if not self.game.over:
            self.save()
        self._history.release(self._slot)

    def give_up_waiting(self) -> None:
        if self.replaces:
            self._history.abandon(self.replaces)
            self.replaces = None

    def give_up(self) -> None:
        if self.game.state == "running":
            abandoned = self.standing()._replace(state="abandoned")
            self._history.save(self._slot, self.record(), abandoned)
        elif self.game.state == "ready":
            self._history.discard(self._slot)
        self._history.release(self._slot)


def rewound(record: Record, count: int) -> Record:
    """An assisted game that goes on from the first `count` moves of another."""
    moves = record.moves[:count]
    assists = {name: min(made, count) for name, made in record.assists.items()}
    assists["undo"] = 0  # from the start, so that a bonus win is not counted a second time
    seconds = moves[-1].seconds if moves else 0.0
    return record._replace(moves=moves, seconds=seconds, assists=assists, played_on=True)
