"""What every reader gives: a layout and mouse events. Players' names are never part of it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.layout import Layout

USUAL_SQUARE_PIXELS = 16


class ButtonChange(Enum):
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
NUMBERED_CHANGES = {
    1: ButtonChange.NONE,
    2: ButtonChange.LEFT_DOWN,
    3: ButtonChange.LEFT_UP,
    4: ButtonChange.RIGHT_DOWN,
    5: ButtonChange.RIGHT_UP,
    6: ButtonChange.MIDDLE_DOWN,
    7: ButtonChange.MIDDLE_UP,
}
_LAST_ORDINARY_MODE = 10

MouseEvent = tuple[
    int, ButtonChange, int, int
]  # milliseconds, and x and y in pixels from the top left


class Recording(NamedTuple):
    layout: Layout
    events: Iterable[MouseEvent]  # read as they are played, so they too may raise ValueError
    square_pixels: int = USUAL_SQUARE_PIXELS
    question_marks: bool = False
    left_click_chords: bool = False
    openings_clear_flags: bool = False  # ours stop at them
    played_at: float | None = None  # seconds since 1970


def check_mode(mode: int) -> None:
    """RMV and EVF number their modes alike. The later ones chord or flag by themselves."""
    if mode > _LAST_ORDINARY_MODE:
        raise ValueError(f"it was played in mode {mode}, whose rules are not ours")
