"""Taking over the terminal, painting frames on it in a theme's colours, and giving it back."""

import curses
import os
import sys
from binascii import b2a_base64
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from math import ceil
from typing import Any

from minesweeper.play.signals import HANGUP, Signals, Stopped
from minesweeper.tui.drawing.frame import AS_ASCII, Frame
from minesweeper.tui.drawing.themes import Colour, Style, palette, style_of
from minesweeper.tui.terminal.events import REPAINT, SUSPEND, Event, keys_like_a_paste, paste_of
from minesweeper.tui.terminal.input import WindowsInput, read_events

if sys.platform != "win32":
    import termios

_WINDOWS = sys.platform == "win32"
_PASTES = 2004  # the mode in which a terminal marks them
_MOUSE_MODES = (1000, 1002, 1006)  # buttons, drags, and the form of report that has no size limit
_PASTE_GAP = 0.05  # seconds; a long paste can come in pieces
_REPEAT_GAP = 0.15  # seconds; a held key repeats sooner than this


class Terminal:
    def __init__(self, window: "curses.window", signals: Signals) -> None:
        self._window = window
        self._settings: tuple[str, bool, bool] | None = None
        self.has_mouse = False
        # A terminal with a mouse or marked pastes passes over the sequences that it does not know.
        self._xterm_like = not _WINDOWS and any(map(curses.tigetstr, ("kmous", "BE")))
        self._esc_tab_is_back_tab = not _WINDOWS and curses.tigetstr("kcbt") == b"\x1b\t"
        self._windows_input = WindowsInput()
        self._signals = signals
        self._events: deque[Event] = deque()
        self._shown = Frame(0, 0)
        self._ours = True  # until it is handed back
        self.has_unicode = _WINDOWS or "utf" in window.encoding.lower()

    @staticmethod
    def why_unusable() -> str | None:
        """Why it cannot show the full screen. An unknown TERM is taken for a common one."""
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

    @staticmethod
    @contextmanager
    def open(signals: Signals) -> Iterator["Terminal"]:
        """However the block ends, the terminal is left as it was found."""
        for name in ("LINES", "COLUMNS"):  # they would pin the size
            os.environ.pop(name, None)
        terminal = Terminal(curses.initscr(), signals)
        try:
            terminal.prepare()
            yield terminal
        finally:
            terminal.restore()

    @property
    def coloured(self) -> bool:
        return self._styles.coloured

    def prepare(self) -> None:
        curses.noecho()
        curses.cbreak()
        with suppress(curses.error):
            curses.curs_set(0)
        if sys.platform == "win32":
            self._window.keypad(True)
        else:
            # Ctrl-S would freeze the screen, and S is a key of the game.
            modes = termios.tcgetattr(0)
            modes[0] &= ~termios.IXON
            termios.tcsetattr(0, termios.TCSANOW, modes)
            curses.def_prog_mode()
            curses.typeahead(-1)

    def adopt(self, theme: str, mouse: bool, only_ascii: bool) -> None:
        """Before the first frame, and before any later one, since the settings can change."""
        if (theme, mouse, only_ascii) == self._settings:
            return
        if self.has_mouse and not mouse:
            self._switch_reports(on=False)
        self._settings, self._shown = (theme, mouse, only_ascii), Frame(0, 0)
        self._styles = Styles(theme)
        self._blocks = self.has_unicode and not only_ascii
        self.has_mouse = mouse and (_WINDOWS or bool(curses.tigetstr("kmous")))
        self._switch_reports(on=True)
        if _WINDOWS:
            curses.mouseinterval(0)
            events = curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION
            curses.mousemask(events if self.has_mouse else 0)

    def restore(self) -> None:
        """Only once: a job that touches the terminal from the background is stopped again."""
        if self._ours:
            self._ours = False
            self._switch_reports(on=False)
            with suppress(curses.error):  # the terminal may be gone
                curses.flushinp()  # or a late mouse report would be typed into the shell
                self._window.erase()  # some terminals would go on showing the board
                self._window.refresh()
                curses.endwin()

    def suspend(self) -> None:
        """Hand the terminal back to the shell until `fg`."""
        self.restore()
        self._signals.suspend()
        self._ours, self._shown = True, Frame(0, 0)
        self._window.refresh()
        self._switch_reports(on=True)

    def size(self) -> tuple[int, int]:
        return self._window.getmaxyx()

    def paint(self, frame: Frame) -> None:
        """Write the lines that differ from the last frame. curses sends only the cells that do."""
        shown, window = self._shown, self._window
        if (shown.height, shown.width) != (frame.height, frame.width):
            window.clear()
            shown = Frame(frame.height, frame.width)
        for y, (chars, roles) in enumerate(zip(frame.chars, frame.roles)):
            if chars != shown.chars[y] or roles != shown.roles[y]:
                self._paint_line(y, chars, roles)
        self._shown = frame
        with suppress(curses.error):
            window.refresh()

    @property
    def has_events(self) -> bool:
        """Whether more came together with the one that was read last."""
        return bool(self._events)

    def read(self, timeout: float, could_be_typed: Callable[[list[str]], bool]) -> Event:
        """The next event, or None after `timeout` seconds. Raises Stopped.

        Not every terminal marks a paste, so text that comes all at once may be taken for one.
        """
        if not self._events and not self._signals.noted:
            events = self._all_that_come(timeout, gap=0)
            if (keys := keys_like_a_paste(events)) and not could_be_typed(keys):
                events = [paste_of(events + self._all_that_come(_PASTE_GAP, _PASTE_GAP))]
            self._events += events
        if self._signals.check():
            return SUSPEND
        event = self._events.popleft() if self._events else None
        if event == REPAINT:
            self._shown = Frame(0, 0)
        return None if event == REPAINT else event

    def is_held(self, key: Event) -> bool:
        """Whether the key just read goes on repeating. If so, this waits until it is let go."""
        repeats = 0
        while (event := self.read(_REPEAT_GAP, lambda _: True)) == key:
            repeats += 1
        if event is not None:
            self._events.appendleft(event)
        return repeats > 0

    def copy(self, text: str) -> None:
        """Ask for the text to be put on the clipboard. A terminal never says whether it did."""
        if self._xterm_like or os.environ.get("WT_SESSION"):
            self._send(f"\x1b]52;c;{b2a_base64(text.encode(), newline=False).decode()}\a")

    def _all_that_come(self, timeout: float, gap: float) -> list[Event]:
        """The first within `timeout` seconds, and each of the others within `gap`."""
        events: list[Event] = []
        while not self._signals.noted and (more := self._next_events(gap if events else timeout)):
            events += more
        return events

    def _next_events(self, timeout: float) -> list[Event]:
        if _WINDOWS:
            return self._windows_input.read(timeout, self._next_code)
        if (first := self._next_byte(timeout, resize_ends=True)) >= 0:
            return read_events(first, self._next_byte, self._esc_tab_is_back_tab) or [None]
        if not os.isatty(0):
            raise Stopped(HANGUP)
        return []

    def _paint_line(self, y: int, chars: list[str], roles: list[str]) -> None:
        text = "".join(chars)
        if not self._blocks:
            text = text.translate(AS_ASCII)
        if not self.has_unicode:
            text = text.encode("ascii", "replace").decode()
        x = 0
        with suppress(curses.error):  # the bottom right cell is drawn, and then reported as one
            for role, run in groupby(roles):
                end = x + len(list(run))
                self._window.addstr(y, x, text[x:end], self._styles[role])
                x = end

    def _next_byte(self, timeout: float, resize_ends: bool = False) -> int:
        self._window.timeout(ceil(timeout * 1000))
        while (code := self._window.getch()) > 255:
            self._shown = Frame(0, 0)  # a resize may have cut it, even if the size is back
            if resize_ends:
                return -1
        return code

    def _next_code(self, timeout: float) -> int | str | None:
        self._window.timeout(round(timeout * 1000))
        try:
            code = self._window.get_wch()
        except curses.error:
            return None
        if code == curses.KEY_RESIZE:
            self._shown = Frame(0, 0)
        return code

    def _switch_reports(self, on: bool) -> None:
        modes = [_PASTES, *(_MOUSE_MODES if self.has_mouse else ())]
        if self._xterm_like:
            self._send("".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode in modes))

    def _send(self, sequence: str) -> None:
        with suppress(OSError):
            os.write(sys.stdout.fileno(), sequence.encode())


_MOST_PAIRS = 256  # curses.color_pair takes no more, whatever the terminal has


class Styles(dict[str, int]):
    """Each role is looked up when it is first painted, so only the pairs in use are taken."""

    def __init__(self, theme: str) -> None:
        colours = 0
        self._default: tuple[int, int] = (-1, -1)
        if theme != "monochrome" and curses.has_colors():
            curses.start_color()
            colours = _usable_colours()
            try:
                curses.use_default_colors()
            except curses.error:
                self._default = curses.COLOR_WHITE, curses.COLOR_BLACK
        self.coloured = colours >= 8
        self._palette = palette(theme, colours)
        self._pairs: dict[tuple[int, int], int] = {}

    def __missing__(self, role: str) -> int:
        style = style_of(self._palette, role)
        if _WINDOWS and self.coloured and "dim" in style.effects:
            style = Style("black", style.paper, "bold")  # it cannot dim, but bold black is grey
        self[role] = _effects(style) | self._colours(style)
        return self[role]

    def _colours(self, style: Style) -> int:
        if style.ink is None and style.paper is None:
            return 0
        pair = _number(style.ink, self._default[0]), _number(style.paper, self._default[1])
        if pair not in self._pairs:
            if len(self._pairs) + 1 >= min(curses.COLOR_PAIRS, _MOST_PAIRS):
                return 0
            self._pairs[pair] = len(self._pairs) + 1
            curses.init_pair(self._pairs[pair], *pair)
        return curses.color_pair(self._pairs[pair])


def _usable_colours() -> int:
    if _WINDOWS:  # every console claims 768, but only Windows Terminal is sure to show them
        return 256 if os.environ.get("WT_SESSION") else 8
    if curses.COLOR_PAIRS < 64:  # too few for a board
        return 0
    # A direct-colour terminal numbers its colours in another way.
    return 256 if curses.COLORS == 256 else min(curses.COLORS, 8)


def _effects(style: Style) -> int:
    effects = style.effects.split()
    if _WINDOWS and isinstance(style.ink, int):  # there, bold adds 8 to any colour's number
        effects = [effect for effect in effects if effect != "bold"]
    return sum(getattr(curses, f"A_{effect.upper()}") for effect in effects)


def _number(colour: Colour, default: int) -> int:
    """The eight colours go by name: Windows numbers them differently."""
    number: Any = getattr(curses, f"COLOR_{colour.upper()}") if isinstance(colour, str) else colour
    return default if number is None else int(number)
