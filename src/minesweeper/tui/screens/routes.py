"""Where a screen can send the player next."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.rules.record import Record

if TYPE_CHECKING:
    from minesweeper.play.analysis.draft import Draft


class Place(Enum):
    START = auto()
    BOARD = auto()
    REVIEW = auto()
    PAST_GAMES = auto()
    STATISTICS = auto()
    COURSE = auto()
    LESSON = auto()
    CLICKS = auto()
    FIGURES = auto()
    ANALYSIS = auto()
    SETTINGS = auto()
    KEYS = auto()
    HELP = auto()
    BACK = auto()
    QUIT = auto()


class Go(NamedTuple):
    place: Place
    record: Record | None = None  # to review
    cursor: int | None = None  # on the board
    lesson: str | None = None  # a topic's name; for LESSON, None is the mistake that lost the game
    draft: "Draft | None" = None  # to analyse; None for the last one
    shows_fewest: bool = False  # on the screen of clicks
    note: str = ""  # on how that was read
    coming_from: str = ""  # the name of a screen, for the help and the analysis board
