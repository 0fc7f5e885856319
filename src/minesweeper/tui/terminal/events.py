"""What the terminal reports. A key is its character, or a name from NAMED_KEYS."""

from typing import Literal, NamedTuple

NAMED_KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"),
    *("Space", "Enter", "Tab", "BackTab", "Backspace", "Delete", "Insert", "Esc"),
    *("ShiftUp", "ShiftDown", "ShiftLeft", "ShiftRight"),
)
SUSPEND = "Suspend"  # Ctrl-Z
CLEAR_LINE = "ClearLine"  # Ctrl-U

Phase = Literal["press", "drag", "release"]


class Mouse(NamedTuple):
    y: int
    x: int
    button: str  # left, middle, right, wheel up or wheel down; "any" in an old terminal's release
    phase: Phase = "press"
    modified: bool = False  # by Ctrl or Alt


class Paste(NamedTuple):
    text: str


Event = str | Mouse | Paste | None  # None: time has passed, or the window has changed

_CONTROLS = {" ": "Space", "\n": "Enter", "\r": "Enter", "\t": "Tab", "\x1b": "Esc"}
_CONTROLS |= {"\b": "Backspace", "\x7f": "Backspace", "\x15": CLEAR_LINE}


def key_of(char: str) -> str | None:
    return _CONTROLS.get(char, char if char.isprintable() else None)
