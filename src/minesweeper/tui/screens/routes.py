"""Where a screen can send the player next."""

from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.record import Record


class Place(Enum):
    START = auto()
    BOARD = auto()
    REVIEW = auto()
    PAST_GAMES = auto()
    STATISTICS = auto()
    HELP = auto()
    BACK = auto()
    QUIT = auto()


class Go(NamedTuple):
    place: Place
    record: Record | None = None  # to review
    cursor: int | None = None  # on the board
