"""Reading events: from a Unix terminal's bytes, or from the codes of windows-curses.

Escape sequences are decoded here and not by ncurses, which merges, reorders or drops quick clicks
and knows only one form of each key.
"""

import curses
import signal
from collections.abc import Callable

from minesweeper.play.signals import Stopped
from minesweeper.tui.terminal.events import FUNCTION_KEYS, Event, Mouse, Paste, Phase, key_of

NextByte = Callable[[float], int]  # waits up to so many seconds, then gives -1

ESCAPE, _BELL = 27, 7
_REPLIES = b"]P_^X"  # a terminal's reply: it ends with a bell, or with Esc and a backslash
_ESCAPE_WAIT = 0.025  # a lone Esc must feel instant
_SEQUENCE_WAIT = 0.2  # the rest of a sequence can be late on a slow link

_SEQUENCES = {"A": "Up", "B": "Down", "C": "Right", "D": "Left", "H": "Home", "F": "End"}
_SEQUENCES |= {"1~": "Home", "7~": "Home", "4~": "End", "8~": "End", "Z": "BackTab"}
_SEQUENCES |= {"5~": "PageUp", "6~": "PageDown", "3~": "Delete", "2~": "Insert"}
_SHIFTED = ("ShiftUp", "ShiftDown", "ShiftRight", "ShiftLeft")
_SEQUENCES |= dict(zip(("1;2A", "1;2B", "1;2C", "1;2D"), _SHIFTED))
_SEQUENCES |= dict(zip("abcd", _SHIFTED))  # rxvt's
_FUNCTION_CODES = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_SEQUENCES |= {f"{code}~": key for code, key in zip(_FUNCTION_CODES, FUNCTION_KEYS)}
_AFTER_O = _SEQUENCES | dict(zip("PQRS", FUNCTION_KEYS)) | {"M": "Enter"}
_ON_THE_LINUX_CONSOLE = dict(zip(b"ABCDE", FUNCTION_KEYS))
_PASTE_START, _PASTE_END = "200~", b"\x1b[201~"
_PASTE_WAIT = 1.0  # if it is given up too soon, the rest of a paste is played as keys

_BUTTONS = {0: "left", 1: "middle", 2: "right", 3: "any", 64: "wheel up", 65: "wheel down"}
_SHIFT, _ALT, _CTRL, _MOTION = 4, 8, 16, 32


def read_events(first: int, next_byte: NextByte, esc_tab_is_back_tab: bool = False) -> list[Event]:
    """The events that start with this byte. An unknown sequence is swallowed whole.

    tmux and GNU screen hold an Esc back until the next key. No action uses Alt, so both are keys.
    """
    if first != ESCAPE:
        return [_character(first, next_byte)]
    events: list[Event] = []
    while (second := next_byte(_ESCAPE_WAIT)) == ESCAPE:
        events.append("Esc")
    if second < 0:
        return [*events, "Esc"]
    if second == ord("\t") and esc_tab_is_back_tab:
        return [*events, "BackTab"]
    is_sequence = second in b"[O"
    wait = _SEQUENCE_WAIT if is_sequence else _ESCAPE_WAIT
    if not (is_sequence or second in _REPLIES) or (third := next_byte(wait)) < 0:
        return [*events, "Esc", _character(second, next_byte)]
    if second == ord("["):
        return [*events, _control_sequence(_up_to_final(third, next_byte), next_byte)]
    if second == ord("O"):
        return [*events, _AFTER_O.get(_up_to_final(third, next_byte))]
    while third not in (-1, _BELL, ESCAPE):
        third = next_byte(_ESCAPE_WAIT)
    if third == ESCAPE:
        next_byte(_ESCAPE_WAIT)
    return events


def _character(first: int, next_byte: NextByte) -> str | None:
    following = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)
    data = [first, *[next_byte(_ESCAPE_WAIT) for _ in range(following)]]
    try:
        return key_of(bytes(data).decode())
    except ValueError:
        return None


def _control_sequence(text: str, next_byte: NextByte) -> Event:
    if text == "M":  # the old mouse report: three bytes, each 32 more than its value
        button, x, y = (next_byte(_SEQUENCE_WAIT) - 32 for _ in range(3))
        return _mouse(button, x, y, released=False)
    if text == _PASTE_START:
        return _paste(next_byte)
    if text == "[":
        return _ON_THE_LINUX_CONSOLE.get(next_byte(_SEQUENCE_WAIT))
    if text.startswith("<") and text.endswith(("M", "m")):
        numbers = text[1:-1].split(";")
        if len(numbers) == 3 and all(number.isdecimal() and len(number) < 6 for number in numbers):
            button, x, y = map(int, numbers)
            return _mouse(button, x, y, released=text.endswith("m"))
    return _SEQUENCES.get(text)


def _up_to_final(byte: int, next_byte: NextByte) -> str:
    text = chr(byte)
    while byte < ord("@") and (byte := next_byte(_SEQUENCE_WAIT)) >= 0:
        text += chr(byte)
    return text


def _paste(next_byte: NextByte) -> Paste:
    data = bytearray()
    while not data.endswith(_PASTE_END) and (byte := next_byte(_PASTE_WAIT)) >= 0:
        data.append(byte)
    return Paste(data.removesuffix(_PASTE_END).decode(errors="replace"))


def _mouse(code: int, x: int, y: int, released: bool) -> Mouse | None:
    button = _BUTTONS.get(code & ~(_SHIFT | _ALT | _CTRL | _MOTION))
    if button is None:
        return None
    phase: Phase = "drag" if code & _MOTION else "press"
    if phase == "press" and (released or button == "any"):
        phase = "release"
    return Mouse(y - 1, x - 1, button, phase, modified=bool(code & (_ALT | _CTRL)))


# On Windows, the keys go by name, because the numbers differ between builds. The keypad's names
# are what the arrows send in some Windows consoles.
_WINDOWS_KEYS = {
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
_WINDOWS_BUTTONS = ("left", "middle", "right", "wheel up", "wheel down")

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
            for number, button in enumerate(_WINDOWS_BUTTONS, 1)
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
    for key, names in _WINDOWS_KEYS.items():
        if any(getattr(curses, name, None) == code for name in names):
            return key
    # windows-curses has no name for it.
    return "ShiftDown" if code - 1 == getattr(curses, "KEY_SUP", None) else None
