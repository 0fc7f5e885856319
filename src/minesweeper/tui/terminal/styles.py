"""A theme's roles as curses attributes."""

import curses
import os
import sys
from typing import Any

from minesweeper.tui.drawing.themes import Colour, Style, palette, style_of

_WINDOWS = sys.platform == "win32"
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
