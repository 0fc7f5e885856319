"""What the terminal reports, and what that means whatever the mouse or the keyboard's layout.

A key is its character, or a name from NAMED_KEYS.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from minesweeper.formats.text import narrowed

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


_SWAPPED = {"left": "right", "right": "left"}
_ALONE = {"left": "reveal", "right": "flag"}


class Gesture(NamedTuple):
    kind: str  # of move: reveal, flag or chord
    y: int
    x: int


class Gestures:
    def __init__(self) -> None:
        self._held: set[str] = set()
        self.pending: Gesture | None = None  # what letting go would do; it is drawn as pressed

    def reset(self) -> None:
        self._held, self.pending = set(), None

    def follow(self, mouse: Mouse, on_clue: bool, swapped: bool) -> Gesture | None:
        """The move that this event completes. A flag is set at once, the others on release.

        So is a flag on a clue, where the other button may yet make it a chord.
        """
        button = _SWAPPED.get(mouse.button, mouse.button) if swapped else mouse.button
        if self.pending:
            self.pending = Gesture(self.pending.kind, mouse.y, mouse.x)
        if mouse.phase == "drag":
            return None
        if mouse.phase == "release":
            # The first release ends it, so the other button's can reveal nothing.
            gesture = self.pending if button in self._held or button == "any" else None
            self.reset()
            return gesture
        if mouse.modified and mouse.button == "left":
            self.reset()
            return Gesture("flag", mouse.y, mouse.x)
        self._held.add(button)
        kind = _ALONE.get(button, "chord") if len(self._held) == 1 else "chord"
        if kind == "flag" and not on_clue:
            return Gesture(kind, mouse.y, mouse.x)
        self.pending = Gesture(kind, mouse.y, mouse.x)
        return None


_PLACES = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", _PLACES))
_RUSSIAN["\u0456"] = "s"  # the Ukrainian layout has its dotted i there
_GREEK = dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", _PLACES[1:]))
_GREEK_Q = ";"


class Keyboard:
    def __init__(self) -> None:
        self._greek = False

    def by_place(self, key: str) -> str:
        """The Latin letter on the same key; any other key as it is."""
        if len(key) > 1:
            return key
        if (narrow := narrowed(key)) != key:
            return key_of(narrow) or key
        letter = key.lower()
        if letter.isalpha():
            self._greek = letter in _GREEK
        # Other layouts have a semicolon too, and it must not quit there.
        if key == _GREEK_Q and self._greek:
            return "q"
        return _RUSSIAN.get(letter) or _GREEK.get(letter) or key
