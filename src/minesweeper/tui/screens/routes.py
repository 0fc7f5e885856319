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
    COURSE = auto()
    LESSON = auto()
    SETTINGS = auto()
    KEYS = auto()
    HELP = auto()
    BACK = auto()
    QUIT = auto()


class Go(NamedTuple):
    place: Place
    record: Record | None = None  # to review
    cursor: int | None = None  # on the board
    lesson: str | None = None  # its name; None for the mistake that lost the game in hand
