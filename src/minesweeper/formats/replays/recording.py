"""What every reader gives: a layout and mouse events. Players' names are never part of it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.layout import Layout

USUAL_SQUARE_PIXELS = 16


class Action(Enum):
    NONE = auto()  # the pointer moved, or only time passed
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    SHIFT_LEFT_DOWN = auto()
    SECOND_DOWN = auto()  # whichever of left and right was not held yet
    LEFT_CHANGES = auto()
    RIGHT_CHANGES = auto()
    MIDDLE_CHANGES = auto()
    EARLY_FLAG = auto()  # placed before the recording began
    SWITCH_QUESTION_MARKS = auto()


# RMV and EVF number these alike.
NUMBERED_ACTIONS = {
    1: Action.NONE,
    2: Action.LEFT_DOWN,
    3: Action.LEFT_UP,
    4: Action.RIGHT_DOWN,
    5: Action.RIGHT_UP,
    6: Action.MIDDLE_DOWN,
    7: Action.MIDDLE_UP,
}
_LAST_ORDINARY_MODE = 10

Event = tuple[int, Action, int, int]  # milliseconds, and x and y in pixels from the top left


class Recording(NamedTuple):
    layout: Layout
    events: Iterable[Event]  # read as they are played, so they too may raise ValueError
    square_pixels: int = USUAL_SQUARE_PIXELS
    question_marks: bool = False
    left_click_chords: bool = False


def check_mode(mode: int) -> None:
    """RMV and EVF number their modes alike. The later ones chord or flag by themselves."""
    if mode > _LAST_ORDINARY_MODE:
        raise ValueError(f"it was played in mode {mode}, whose rules are not ours")
