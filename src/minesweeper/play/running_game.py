"""One game being played: its moves, its clock, its assists, and whether it can set a record."""

from collections.abc import Callable

from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.playback import make_moves
from minesweeper.rules.record import (
    MOST_SECONDS,
    Eligibility,
    Move,
    Origin,
    Outcome,
    Record,
    Wasted,
    undealt_record,
)

WINS_OF_A_NEWCOMER = 3  # until then, a player is spared figures and questions
Now = Callable[[], float]  # seconds from any fixed moment


class Clock:
    """It never runs backwards, so a record's moves are always in order of time."""

    def __init__(self, now: Now, seconds: float = 0.0) -> None:
        self._now = now
        self._start = self._seconds = seconds
        self._last_look: float | None = None  # None while it is stopped

    @property
    def running(self) -> bool:
        return self._last_look is not None

    def read(self) -> float:
        if self._last_look is not None:
            now = self._now()
            passed, self._last_look = max(now - self._last_look, 0.0), now
            self._seconds = min(self._seconds + passed, MOST_SECONDS)
        return max(round(self._seconds, 3), self._start)  # another program's times are finer

    def start(self) -> None:
        if not self.running:
            self._last_look = self._now()

    def stop(self) -> None:
        self.read()
        self._last_look = None


# A game counts for the records only on a random board. These say why the others do not.
_WHY_NO_RECORD = {
    Origin.SEED: "the board came from a seed",
    Origin.FILE: "the board came from a file",
    Origin.PASTED: "the board was pasted in",
    Origin.DAILY: "the daily board is the same for everyone",
    Origin.RACE: "a race sets no record",
    Origin.REPLAY: "the game was played elsewhere",
}


def eligibility_of(record: Record) -> Eligibility:
    return Eligibility(
        counts=record.origin is Origin.RANDOM and not _assisted_to_win(record),
        timed=record.outcome is Outcome.WON and not why_untimed(record),
        assisted=is_assisted(record),
    )


def is_assisted(record: Record) -> bool:
    """A look at the mines after a bonus win only matters if the player then goes on."""
    return _assisted_to_win(record) if record.outcome is Outcome.BONUS else bool(record.assists)


def why_untimed(record: Record) -> str:
    """Why this game's time cannot be a record; empty if it can."""
    if is_assisted(record):
        return "the game was assisted"
    if reason := _WHY_NO_RECORD.get(record.origin):
        return reason
    if record.stopped_in_view:
        return "the clock was stopped while the board was in view"
    return ""


def _assisted_to_win(record: Record) -> bool:
    won_at = record.bonus_move
    return any(won_at is None or made < won_at for made in record.assists.values())


class RunningGame:
    def __init__(self, record: Record, now: Now) -> None:
        self._at_first = record  # for the fields that play does not change
        self.setup, self.origin = record.setup, record.origin
        self.day, self.ghost = record.day, record.ghost
        self.moves, self.assists = record.moves, dict(record.assists)
        self.dealt_for = record.dealt_for
        # A game that began before wasted clicks were kept has no count.
        self.wasted = record.wasted if record.moves else ()
        self._unclicked = record.unclicked
        self.stopped_in_view = record.stopped_in_view
        self.first_try = False  # it is the try that counts at a daily board
        self.mines_shown = False
        self.is_told_of_the_stop = False  # that a stop in view costs it its time
        self._now = now
        game = Game.of(record.layout) if record.layout else game_of(record.setup)
        self.game = make_moves(game, record.moves, play_on=True)
        self._set_clock(record.seconds)

    def record(self) -> Record:
        return self._at_first._replace(
            layout=self.game.layout,
            moves=self.moves,
            seconds=self.seconds,
            assists=dict(self.assists),
            dealt_for=self.dealt_for,
            wasted=self.wasted,
            unclicked=self._unclicked,
            played_at=None,
            stopped_in_view=self.stopped_in_view,
        ).with_outcome_of(self.game)

    def next_record(self) -> Record:
        """A new game with the same settings: the seed's next, or the file's board again."""
        if self.same_board_next:
            even_start = self._at_first.even_start
            again = Record(self.setup, self.origin, self.game.layout, ghost=self.ghost)
            return again._replace(
                even_start=even_start, dealt_for=self.dealt_for if even_start else None
            )
        deal = 0 if self.setup.seed is None else self.setup.deal + 1
        return undealt_record(self.setup._replace(deal=deal))

    @property
    def same_board_next(self) -> bool:
        return self.origin in (Origin.FILE, Origin.RACE, Origin.REPLAY)

    @property
    def size(self) -> tuple[int, int, int]:
        return self.setup.size

    @property
    def seconds(self) -> float:
        return self._last_move_time if self.game.over else self._clock.read()

    @property
    def ticking(self) -> bool:
        return self._clock.running and not self.game.over

    @property
    def protected(self) -> bool:
        """Whether the next reveal is sure to be safe, because nothing is dealt yet."""
        return self.game.layout is None

    @property
    def protected_square(self) -> int | None:
        """The one square that is sure to be safe, when the mines came before the first reveal."""
        return self.dealt_for if self.game.state == "ready" else None

    @property
    def start_square(self) -> int | None:
        """Where the first reveal has to be: players of one board begin in the same place."""
        return self.protected_square if self.day or self._at_first.even_start else None

    @property
    def resting_square(self) -> int:
        """Where a cursor begins."""
        grid = self.game.grid
        if self.moves and self.start_square is None:
            return grid.index(*self.moves[-1].square)
        return grid.centre if self.protected_square is None else self.protected_square

    @property
    def first_reveal_note(self) -> str:
        """Where a first reveal is sure to be safe; empty if nowhere, or if it has been made."""
        if self.protected:
            return "The first reveal is always safe, on any square."
        if self.protected_square is None:
            return ""
        square = self.game.grid.name(self.protected_square)
        if self.start_square is not None:
            return f"This board starts at {square}. Reveal that square first."
        promise = " If you start elsewhere, you may have to guess." if self.setup.no_guess else ""
        return f"The mines are dealt, so only {square} is protected as a first reveal.{promise}"

    def pause(self) -> None:
        """Stop the clock of a running game. After a bonus win it goes on: the board is in view."""
        if self.ticking:
            self._clock.stop()

    def unpause(self) -> None:
        if self.game.state == "running":
            self._clock.start()

    def leave_out_the_bonus(self) -> None:
        """Before the deal."""
        self.setup = self.setup._replace(bonus=False)
        self._at_first = self._at_first._replace(setup=self.setup)

    def take_layout(self, layout: Layout, first: int) -> None:
        """A layout that was dealt for a first reveal at `first`, unless the game has one."""
        if self.protected:
            self.game.layout, self.dealt_for = layout, first

    def move(self, kind: str, index: int) -> None:
        """It must be one that changes the board."""
        game = self.game
        kind = self._kind_of(kind, index)
        self.moves += (Move(self._clock.read(), kind, *game.grid.square(index)),)
        game.apply(kind, index)
        if game.state != "ready":
            self._clock.start()

    def waste(self, kind: str, index: int) -> None:
        """A click that changes nothing."""
        if self.wasted is not None:
            square = self.game.grid.square(index)
            self.wasted += (
                Wasted(len(self.moves), self.seconds, self._kind_of(kind, index), square),
            )

    def take_back(self) -> None:
        """The move's clicks were made all the same, so they are wasted ones now."""
        seconds, had_begun = self.seconds, self.game.state != "ready"
        last, kept = self.moves[-1], len(self.moves) - 1
        if self.wasted is not None:
            clicks = 0 if kept in self._unclicked else self.game.clicks_of_move(kept)
            earlier = [click for click in self.wasted if click.after <= kept]
            undone = [Wasted(kept, last.seconds, last.kind, last.square)] * clicks
            later = [click._replace(after=kept) for click in self.wasted[len(earlier) :]]
            self.wasted, self._unclicked = (*earlier, *undone, *later), self._unclicked - {kept}
        self.game.take_back()
        self.moves = self.moves[:-1]
        self._set_clock(seconds)
        self.assists = {name: min(made, len(self.moves)) for name, made in self.assists.items()}
        if had_begun:  # it counts from the start, or from a bonus win that it leaves standing
            self.assists.setdefault("undo", self.game.bonus_move or 0)

    def assist(self, name: str) -> bool:
        """Return whether it is this assist's first use. After a final ending none counts."""
        if name in self.assists or (self.game.over and not self.game.can_play_on):
            return False
        self.assists[name] = len(self.moves)
        return True

    def _kind_of(self, kind: str, index: int) -> str:
        return "chord" if kind == "reveal" and self.game.is_revealed(index) else kind

    @property
    def _last_move_time(self) -> float:
        return self.moves[-1].seconds if self.moves else 0.0

    def _set_clock(self, seconds: float) -> None:
        """Before the first reveal it stands at the last flag: at 0, but in others' files."""
        earliest = self._last_move_time
        begun = self.game.state != "ready"
        self._clock = Clock(self._now, max(seconds, earliest) if begun else earliest)
        self.unpause()


def rewound(record: Record, count: int) -> Record:
    """An assisted game that goes on from the first `count` moves of another."""
    assists = {name: min(made, count) for name, made in record.assists.items()}
    assists["undo"] = 0  # from the start, so that a bonus win is not counted a second time
    wasted = record.wasted and tuple(click for click in record.wasted if click.after < count)
    unclicked = frozenset(number for number in record.unclicked if number < count)
    kept = record._replace(moves=record.moves[:count], wasted=wasted, unclicked=unclicked)
    return kept._replace(seconds=0.0, assists=assists)
