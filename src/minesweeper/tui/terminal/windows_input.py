"""The Windows console's keys and clicks, as windows-curses reports them."""

import curses
import signal
from collections.abc import Callable

from minesweeper.play.signals import Stopped
from minesweeper.tui.terminal.events import FUNCTION_KEYS, Event, Mouse, Phase, key_of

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
    "Delete": ("KEY_DC", "PADSTOP"),
    "Insert": ("KEY_IC", "PAD0"),
    "ShiftUp": ("KEY_SUP", "KEY_SR"),
    "ShiftDown": ("KEY_SDOWN", "KEY_SF"),
    "ShiftLeft": ("KEY_SLEFT",),
    "ShiftRight": ("KEY_SRIGHT",),
    "-": ("PADMINUS",),
    "+": ("PADPLUS",),
    "*": ("PADSTAR",),
    "/": ("PADSLASH",),
    **{key: (f"KEY_{key}",) for key in FUNCTION_KEYS},
}
_BUTTONS = ("left", "middle", "right", "wheel up", "wheel down")

NextCode = Callable[[float], int | str | None]  # waits up to so many seconds, then gives None


class WindowsInput:
    def __init__(self) -> None:
        self._held: set[str] = set()

    def read(self, timeout: float, next_code: NextCode) -> list[Event]:
        """Raises Stopped for Ctrl-C."""
        code = next_code(timeout)
        if code == "\x03":
            raise Stopped(signal.SIGINT)
        if code == curses.KEY_MOUSE:
            return [*self._read_mouse()] or [None]
        if code is None:
            return []
        return [key_of(code) if isinstance(code, str) else _named_key(code)]

    def _read_mouse(self) -> list[Mouse]:
        try:
            _, x, y, _, state = curses.getmouse()
        except curses.error:
            return []
        modified = bool(state & (curses.BUTTON_CTRL | curses.BUTTON_ALT))
        return [
            Mouse(y, x, button, phase, modified)
            for number, button in enumerate(_BUTTONS, 1)
            for phase in self._phases(button, number, state)
        ]

    def _phases(self, button: str, number: int, state: int) -> list[Phase]:
        def reported(how: str) -> bool:
            return bool(state & getattr(curses, f"BUTTON{number}_{how}", 0))

        if reported("RELEASED"):
            self._held.discard(button)
            return ["release"]
        # The second of two quick presses is reported as a double click, and no release follows.
        if reported("CLICKED") or reported("DOUBLE_CLICKED"):
            self._held.discard(button)
            return ["press", "release"]
        if not reported("PRESSED"):
            return []
        if button in self._held:  # in a drag, a button that is still held is reported anew
            return ["drag"]
        if not button.startswith("wheel"):
            self._held.add(button)
        return ["press"]


def _named_key(code: int) -> str | None:
    for key, names in _KEYS.items():
        if any(getattr(curses, name, None) == code for name in names):
            return key
    # windows-curses has no name for it.
    return "ShiftDown" if code - 1 == getattr(curses, "KEY_SUP", None) else None
