"""What the terminal reports, and what that means whatever the mouse or the keyboard's layout.

A key is its character, or a name from NAMED_KEYS.
"""

import math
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


_HOLD = 0.5  # seconds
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
        self._still: tuple[int, float] | None = None  # the square that is held, and since when

    def reset(self) -> None:
        self._held, self.pending, self._still = set(), None, None

    def seconds_until_held(self, now: float) -> float:
        return max(self._still[1] + _HOLD - now, 0) + 0.001 if self._still else math.inf

    def flag_if_held(self, now: float) -> Gesture | None:
        """The left button flags if it is held still, since some terminals report no other."""
        if not (self.pending and self._still and now - self._still[1] >= _HOLD):
            return None
        gesture = self.pending._replace(kind="flag")
        self.reset()
        return gesture

    def follow(
        self, mouse: Mouse, tile: tuple[int, str] | None, swapped: bool, now: float
    ) -> Gesture | None:
        """The move that this event completes. A flag is set at once, the others on release.

        So is a flag on a clue, where the other button may yet make it a chord. `tile` is the
        square under the pointer, with its mark.
        """
        button = _SWAPPED.get(mouse.button, mouse.button) if swapped else mouse.button
        on_clue = tile is not None and tile[1].isdigit()
        if self._still and (tile is None or tile[0] != self._still[0] or mouse.phase == "press"):
            self._still = None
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
        if tile and not on_clue and (kind, mouse.button) == ("reveal", "left"):
            self._still = tile[0], now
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
        latin = _RUSSIAN.get(letter) or _GREEK.get(letter) or key
        return latin.upper() if key.isupper() else latin  # in play by letters, a capital flags
