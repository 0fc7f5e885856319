"""What the terminal reports. A key is its character, or a name from NAMED_KEYS."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, 13))
NAMED_KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"),
    *("Space", "Enter", "Tab", "BackTab", "Backspace", "Delete", "Insert", "Esc"),
    *("ShiftUp", "ShiftDown", "ShiftLeft", "ShiftRight"),
    *FUNCTION_KEYS,
)
SUSPEND = "Suspend"  # Ctrl-Z
CLEAR_LINE = "ClearLine"  # Ctrl-U
REPAINT = "Repaint"  # Ctrl-L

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
_CONTROLS |= {"\b": "Backspace", "\x7f": "Backspace", "\x15": CLEAR_LINE, "\x0c": REPAINT}
_AS_TEXT = {"Space": " ", "Enter": "\n", "Tab": "\t"}
_LEAST_PASTE = 4  # different characters


def key_of(char: str) -> str | None:
    return _CONTROLS.get(char, char if char.isprintable() else None)


def keys_like_a_paste(events: Sequence[Event]) -> list[str]:
    """The events that came at once, if they are all text and too varied for a held key."""
    keys = [key for key in events if isinstance(key, str) and (len(key) == 1 or key in _AS_TEXT)]
    return keys if len(keys) == len(events) and len(set(keys)) >= _LEAST_PASTE else []


def paste_of(events: Sequence[Event]) -> Paste:
    keys = [_AS_TEXT.get(event, event) for event in events if isinstance(event, str)]
    return Paste("".join(key for key in keys if len(key) == 1))
