"""What the terminal reports. A key is its character, or a name from NAMED_KEYS."""

from typing import NamedTuple

NAMED_KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"),
    *("Space", "Enter", "Tab", "BackTab", "Backspace", "Delete", "Insert", "Esc"),
)
SUSPEND = "Suspend"  # Ctrl-Z
CLEAR_LINE = "ClearLine"  # Ctrl-U


class Click(NamedTuple):
    y: int
    x: int
    button: str  # left, middle, right, wheel up or wheel down


Event = str | Click | None  # None: time has passed, or the window has changed

_CONTROLS = {" ": "Space", "\n": "Enter", "\r": "Enter", "\t": "Tab", "\x1b": "Esc"}
_CONTROLS |= {"\b": "Backspace", "\x7f": "Backspace", "\x15": CLEAR_LINE}


def key_of(char: str) -> str | None:
    return _CONTROLS.get(char, char if char.isprintable() else None)
