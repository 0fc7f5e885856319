"""The Windows console's keys and clicks, as windows-curses reports them."""

import curses
import signal

from minesweeper.play.signals import Stopped
from minesweeper.tui.terminal.events import Click, Event, key_of

# By name, because the numbers differ between builds. The keypad's names are what the arrows
# send in some Windows consoles.
_KEYS = {
    "Up": ("KEY_UP", "KEY_A2"),
    "Down": ("KEY_DOWN", "KEY_C2"),
    "Left": ("KEY_LEFT", "KEY_B1"),
    "Right": ("KEY_RIGHT", "KEY_B3"),
    "Home": ("KEY_HOME", "KEY_A1"),
    "End": ("KEY_END", "KEY_C1"),
    "PageUp": ("KEY_PPAGE", "KEY_A3"),
    "PageDown": ("KEY_NPAGE", "KEY_C3"),
    "Enter": ("KEY_ENTER", "PADENTER"),
    "Backspace": ("KEY_BACKSPACE",),
    "BackTab": ("KEY_BTAB",),
    "Delete": ("KEY_DC",),
    "Insert": ("KEY_IC",),
}
_BUTTONS = ("left", "middle", "right", "wheel up", "wheel down")


def event_of(code: int | str) -> Event:
    """Raises Stopped for Ctrl-C."""
    if code == "\x03":
        raise Stopped(signal.SIGINT)
    if isinstance(code, str):
        return key_of(code)
    if code == curses.KEY_MOUSE:
        return _click()
    for key, names in _KEYS.items():
        if any(getattr(curses, name, None) == code for name in names):
            return key
    return None


def _click() -> Click | None:
    try:
        _, x, y, _, state = curses.getmouse()
    except curses.error:
        return None
    for number, button in enumerate(_BUTTONS, 1):
        # The second of two quick presses is reported as a double click.
        for how in ("PRESSED", "CLICKED", "DOUBLE_CLICKED"):
            if state & getattr(curses, f"BUTTON{number}_{how}", 0):
                return Click(y, x, button)
    return None
