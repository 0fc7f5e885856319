"""A game as data: a layout and timed moves."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.rules.grid import Square
from minesweeper.rules.layout import Layout
from minesweeper.rules.setup import Setup

ASSISTS = ("mines", "written", "odds", "hint", "undo", "review")
MOST_SECONDS = 1e9


class Origin(Enum):
    """Where a game's board came from."""

    RANDOM = "random"
    SEED = "seed"
    FILE = "file"
    PASTED = "pasted"  # a game ID or a link, on the start screen
    DAILY = "daily"
    REPLAY = "replay"  # played elsewhere, and read from a file
    RACE = "race"  # another game's board, played against that game


class Outcome(Enum):
    READY = "ready"  # nothing is revealed yet
    RUNNING = "running"
    BONUS = "bonus"  # won by the bonus, and not played on
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"

    @property
    def unfinished(self) -> bool:
        return self in (Outcome.READY, Outcome.RUNNING)

    @property
    def can_go_on(self) -> bool:
        return self.unfinished or self is Outcome.BONUS


class Move(NamedTuple):
    seconds: float
    kind: str
    row: int
    column: int

    @property
    def square(self) -> Square:
        return self.row, self.column


class Wasted(NamedTuple):
    """A click that changed nothing, or that was taken back."""

    after: int  # so many moves
    seconds: float
    kind: str
    square: Square | None  # None if it missed the board


class Ghost(NamedTuple):
    """The game that a race is run against, without anything that would give a square away."""

    seconds: float
    cleared: bool
    progress: tuple[tuple[float, int], ...]  # times, each with the 3BV solved by then


class Record(NamedTuple):
    setup: Setup
    origin: Origin
    layout: Layout | None = None  # None until it is dealt
    moves: tuple[Move, ...] = ()
    seconds: float = 0.0
    assists: Mapping[str, int] = {}  # for each one used, the moves made before its first use
    resumed: bool = False  # after a restart
    dealt_for: int | None = None  # the square that the deal protects as a first reveal
    outcome: Outcome = Outcome.READY
    bonus_move: int | None = None  # the moves made up to and with a bonus win
    day: str | None = None  # of a daily board, as YYYY-MM-DD
    wasted: tuple[Wasted, ...] | None = None  # None in a game from before they were kept
    unclicked: frozenset[int] = frozenset()  # the moves that another program made by itself
    even_start: bool = False  # the first reveal has to be at `dealt_for`
    ghost: Ghost | None = None
    played_at: float | None = None  # seconds since 1970, where a replay says
    stopped_in_view: bool = False  # the clock has stood still while the board could be seen

    @property
    def won(self) -> bool:
        """A bonus win stays a win, however the rest of the board goes."""
        return self.outcome is Outcome.WON or self.bonus_move is not None

    @property
    def played_on(self) -> bool:
        return self.bonus_move is not None and self.outcome is not Outcome.BONUS

    def with_outcome_of(self, game: Game) -> "Record":
        """This record with the outcome of the game that its moves lead to."""
        outcome = Outcome.BONUS if game.can_play_on else Outcome(game.state)
        return self._replace(outcome=outcome, bonus_move=game.bonus_move)


class Eligibility(NamedTuple):
    counts: bool  # toward the statistics
    timed: bool  # its time can be a record
    assisted: bool = False


def undealt_record(setup: Setup) -> Record:
    return Record(setup, Origin.RANDOM if setup.seed is None else Origin.SEED)


def record_of(layout: Layout, origin: Origin = Origin.FILE) -> Record:
    """A game not yet begun on a board that was given."""
    setup = Setup(layout.grid.rows, layout.grid.columns, len(layout.mines), bonus=False)
    return Record(setup, origin, layout)
