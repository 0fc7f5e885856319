"""Taking over the terminal, painting frames on it, and giving it back."""

import curses
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from minesweeper.play.signals import HANGUP, Signals, Stopped
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import Colour, Style, palette
from minesweeper.tui.terminal.events import SUSPEND, Event
from minesweeper.tui.terminal.unix_input import read_events
from minesweeper.tui.terminal.windows_input import event_of

_WINDOWS = sys.platform == "win32"
_MOUSE_ON, _MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"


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
def open_terminal(theme: str, mouse: bool, signals: Signals) -> Iterator["Terminal"]:
    """However the block ends, the terminal is left as it was found."""
    for name in ("LINES", "COLUMNS"):  # they would pin the size
        os.environ.pop(name, None)
    terminal = Terminal(curses.initscr(), mouse, signals)
    try:
        terminal.prepare(theme)
        yield terminal
    finally:
        terminal.restore()


class Terminal:
    def __init__(self, window: "curses.window", mouse: bool, signals: Signals) -> None:
        self._window = window
        self._mouse = mouse and (_WINDOWS or bool(curses.tigetstr("kmous")))
        self._signals = signals
        self._events: deque[Event] = deque()
        self._styles: dict[str, int] = {}
        self._shown = Frame(0, 0)
        self._ours = True  # until it is handed back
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
        """Only once: a job that touches the terminal from the background is stopped again."""
        if self._ours:
            self._ours = False
            self._report_mouse(_MOUSE_OFF)
            with suppress(curses.error):  # the terminal may be gone
                curses.flushinp()  # or a late mouse report would be typed into the shell
                curses.endwin()

    def suspend(self) -> None:
        """Hand the terminal back to the shell until `fg`."""
        self.restore()
        self._signals.suspend()
        self._ours = True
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
        if not self._events and not self._signals.noted:
            if _WINDOWS:
                self._events.append(self._read_windows(timeout))
            elif (first := self._next_byte(timeout, resize_ends=True)) >= 0:
                self._events += read_events(first, self._next_byte)
            elif not os.isatty(0):
                raise Stopped(HANGUP)
        if self._signals.check():
            return SUSPEND
        return self._events.popleft() if self._events else None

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
        if code == curses.KEY_RESIZE:
            self._shown = Frame(0, 0)
        return event_of(code)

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
