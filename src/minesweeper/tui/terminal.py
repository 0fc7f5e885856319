"""The real terminal. This is the only module that imports curses."""

import curses
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from minesweeper.tui.events import SUSPEND, Click, Event, key_of, read_events
from minesweeper.tui.frame import Frame
from minesweeper.tui.themes import Colour, Style, palette

_WINDOWS = sys.platform == "win32"
_MOUSE_ON, _MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"
_HANGUP = 1

# By name, because the numbers differ between builds. The keypad's names are what the arrows
# send in some Windows consoles.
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
    "Delete": ("KEY_DC",),
    "Insert": ("KEY_IC",),
}
_WINDOWS_BUTTONS = ("left", "middle", "right", "wheel up", "wheel down")


class Stopped(Exception):
    """A signal, or the loss of the terminal, ends the program."""

    def __init__(self, signal_number: int) -> None:
        self.exit_code = 128 + signal_number


def why_unusable() -> str | None:
    """Why this terminal cannot show the full screen. An unknown TERM is taken for a common one."""
    if _WINDOWS:
        return None
    for name in (os.environ.get("TERM"), "xterm-256color", "xterm", "vt100"):
        if name:
            with suppress(curses.error, ValueError):
                curses.setupterm(name, sys.stdout.fileno())
                os.environ["TERM"] = name
                cannot = "this terminal cannot place the cursor (set TERM to one that can)"
                return None if curses.tigetstr("cup") else cannot
    return "curses knows no terminal here (install the terminfo database)"


@contextmanager
def open_terminal(theme: str, mouse: bool) -> Iterator["Terminal"]:
    """However the block ends, the terminal is left as it was found."""
    signals: list[int] = []
    handlers = {}
    # The handlers only take note, so that a save or a repaint is never cut in half.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            handlers[number] = signal.signal(number, lambda number, _: signals.append(number))
    for name in ("LINES", "COLUMNS"):  # they would pin the size
        os.environ.pop(name, None)
    terminal = Terminal(curses.initscr(), mouse, signals)
    try:
        terminal.prepare(theme)
        yield terminal
    finally:
        terminal.restore()
        for number, handler in handlers.items():
            signal.signal(number, handler)


class Terminal:
    def __init__(self, window: "curses.window", mouse: bool, signals: list[int]) -> None:
        self._window = window
        self._mouse = mouse and (_WINDOWS or bool(curses.tigetstr("kmous")))
        self._signals = signals
        self._events: deque[Event] = deque()
        self._styles: dict[str, int] = {}
        self._shown = Frame(0, 0)
        self._unicode = _WINDOWS or "utf" in window.encoding.lower()

    def prepare(self, theme: str) -> None:
        curses.noecho()
        curses.cbreak()
        with suppress(curses.error):
            curses.curs_set(0)
        self._load_styles(theme)
        if sys.platform == "win32":
            self._window.keypad(True)
            if self._mouse:
                curses.mouseinterval(0)
                curses.mousemask(curses.ALL_MOUSE_EVENTS)
        else:
            import termios

            # Ctrl-S would freeze the screen, and S is a key of the game.
            modes = termios.tcgetattr(0)
            modes[0] &= ~termios.IXON
            termios.tcsetattr(0, termios.TCSANOW, modes)
            curses.def_prog_mode()
            curses.typeahead(-1)
            self._report_mouse(_MOUSE_ON)

    def restore(self) -> None:
        self._report_mouse(_MOUSE_OFF)
        with suppress(curses.error):  # the terminal may be gone
            curses.flushinp()  # or a late mouse report would be typed into the shell
            curses.endwin()

    def suspend(self) -> None:
        """Hand the terminal back to the shell until `fg`."""
        if sys.platform != "win32":
            self.restore()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._check_signals()
            self._window.refresh()
            self._report_mouse(_MOUSE_ON)

    def size(self) -> tuple[int, int]:
        return self._window.getmaxyx()

    def paint(self, frame: Frame) -> None:
        """Write the cells that differ from the last frame."""
        shown, window = self._shown, self._window
        if (shown.height, shown.width) != (frame.height, frame.width):
            window.clear()
            shown = Frame(frame.height, frame.width)
        for y, (chars, roles) in enumerate(zip(frame.chars, frame.roles)):
            old_chars, old_roles = shown.chars[y], shown.roles[y]
            if chars != old_chars or roles != old_roles:
                for x, (char, role) in enumerate(zip(chars, roles)):
                    if char != old_chars[x] or role != old_roles[x]:
                        self._put(y, x, char, role)
        self._shown = frame
        with suppress(curses.error):
            window.refresh()

    def read(self, timeout: float) -> Event:
        """The next event, or None after `timeout` seconds. Raises Stopped."""
        if not self._events and not self._signals:
            if _WINDOWS:
                self._events.append(self._read_windows(timeout))
            elif (first := self._next_byte(timeout, resize_ends=True)) >= 0:
                self._events += read_events(first, self._next_byte)
            elif not os.isatty(0):
                raise Stopped(_HANGUP)
        if self._check_signals():
            return SUSPEND
        return self._events.popleft() if self._events else None

    def _check_signals(self) -> bool:
        """Raise Stopped for a signal that ends the program; return whether one suspends it."""
        suspended = bool(self._signals)
        while self._signals:
            if (number := self._signals.pop()) != getattr(signal, "SIGTSTP", None):
                raise Stopped(number)
        return suspended

    def _put(self, y: int, x: int, char: str, role: str) -> None:
        try:
            char = char if self._unicode or char.isascii() else "?"
            self._window.addstr(y, x, char, self._styles.get(role, 0))
        except curses.error:
            pass  # the bottom right cell is drawn, and then reported as an error

    def _next_byte(self, timeout: float, resize_ends: bool = False) -> int:
        self._window.timeout(max(round(timeout * 1000), 1))
        while (code := self._window.getch()) > 255:
            self._shown = Frame(0, 0)  # a resize may have cut it, even if the size is back
            if resize_ends:
                return -1
        return code

    def _read_windows(self, timeout: float) -> Event:
        self._window.timeout(max(round(timeout * 1000), 1))
        try:
            code = self._window.get_wch()
        except curses.error:
            return None
        if code == "\x03":
            raise Stopped(signal.SIGINT)
        if isinstance(code, str):
            return key_of(code)
        if code == curses.KEY_MOUSE:
            return _windows_click()
        if code == curses.KEY_RESIZE:
            self._shown = Frame(0, 0)
        for key, names in _WINDOWS_KEYS.items():
            if any(getattr(curses, name, None) == code for name in names):
                return key
        return None

    def _report_mouse(self, switch: bytes) -> None:
        if self._mouse and not _WINDOWS:
            with suppress(OSError):
                os.write(sys.stdout.fileno(), switch)

    def _load_styles(self, theme: str) -> None:
        colours = 0
        default: tuple[int, int] = (-1, -1)
        if theme != "monochrome" and curses.has_colors():
            curses.start_color()
            # Windows writes colours past 15 as escape sequences, which not every console obeys.
            # A direct-colour terminal numbers its colours in another way.
            colours = 256 if curses.COLORS == 256 and not _WINDOWS else min(curses.COLORS, 8)
            try:
                curses.use_default_colors()
            except curses.error:
                default = curses.COLOR_WHITE, curses.COLOR_BLACK
        pairs: dict[tuple[int, int], int] = {}
        for role, style in palette(theme, colours).items():
            self._styles[role] = _effects(style)
            if style.ink is not None or style.paper is not None:
                pair = _number(style.ink, default[0]), _number(style.paper, default[1])
                if pair not in pairs:
                    pairs[pair] = len(pairs) + 1
                    curses.init_pair(pairs[pair], *pair)
                self._styles[role] |= curses.color_pair(pairs[pair])


def _effects(style: Style) -> int:
    return sum(getattr(curses, f"A_{effect.upper()}") for effect in style.effects.split())


def _number(colour: Colour, default: int) -> int:
    """The eight colours go by name: Windows numbers them differently."""
    number: Any = getattr(curses, f"COLOR_{colour.upper()}") if isinstance(colour, str) else colour
    return default if number is None else int(number)


def _windows_click() -> Click | None:
    try:
        _, x, y, _, state = curses.getmouse()
    except curses.error:
        return None
    for number, button in enumerate(_WINDOWS_BUTTONS, 1):
        # The second of two quick presses is reported as a double click.
        for how in ("PRESSED", "CLICKED", "DOUBLE_CLICKED"):
            if state & getattr(curses, f"BUTTON{number}_{how}", 0):
                return Click(y, x, button)
    return None
