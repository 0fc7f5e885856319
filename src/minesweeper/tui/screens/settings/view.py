"""What the settings screen shows: the list, a line on the chosen one, and a board to judge by."""

from functools import partial
from typing import NamedTuple

from minesweeper.rules.grid import grid_of
from minesweeper.tui.drawing.board import (
    LARGE,
    SMALL,
    draw_board,
    extent,
    fit_board,
    scrolled,
    unplaced,
)
from minesweeper.tui.drawing.frame import PLAIN, Box, Frame, Line, Span, draw_lines
from minesweeper.tui.drawing.placement import arrange
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.scene.tile_choice import own_tile, without_zeros
from minesweeper.tui.screens.screen import WAYS_BACK, ScreenKeys
from minesweeper.tui.settings.table import SETTINGS

KEYS, DEFAULTS = "keys", "defaults"
ROWS = (*SETTINGS, KEYS, DEFAULTS)

_OTHER_ROWS = {
    KEYS: ("Keys...", "Choose the key for anything, by pressing it."),
    DEFAULTS: ("Restore defaults", "Put every setting and key back as it was at first."),
}
_GAP_BEFORE = ("mouse", KEYS)
_LIST_WIDTH = 38
# It has an opening, a finished clue, and a clue with too many flags.
_SAMPLE = b"001F-" + b"0012-" + b"1112F" + b"-F-F-"
_SAMPLE_GRID, _SAMPLE_CURSOR = grid_of(4, 5), 9


class RowClick(NamedTuple):
    """A click on a row, or on one of its arrows."""

    row: int
    action: str


def draw_settings(
    frame: Frame, chosen: int, before: range, context: Context, keys: ScreenKeys
) -> range:
    """Return which of the list's lines are in view."""
    name, roomy = ROWS[chosen], frame.width >= _LIST_WIDTH + 2
    lines: list[Line] = []
    for place, row in enumerate(ROWS):
        lines += [[]] if row in _GAP_BEFORE and frame.height >= 22 else []
        if place == chosen:
            focus_line = len(lines)
        lines.append(_line(place, place == chosen, context, roomy))
    meaning = SETTINGS[name].meaning if name in SETTINGS else _OTHER_ROWS[name][1]
    does = "change" if name in SETTINGS else "open" if name == KEYS else "restore"
    hints = keys.hints(("move", "choose"), ("reveal", does), *WAYS_BACK)
    saved = Span("saved as you go", "faint")
    header = [
        Span("Settings", "title"),
        saved if context.settings.all_saved else Span("not saved", "warning"),
    ]
    beside = frame.width >= _LIST_WIDTH + extent(_SAMPLE_GRID, SMALL)[1] + 4
    below = 0 if beside else extent(_SAMPLE_GRID, SMALL)[0] + 1
    body = arrange(
        frame, header, len(lines) + below, context.warnings() or [[Span(meaning)]], hints
    )
    if body.height < below + 4:
        below = 0
    in_view = scrolled(before, len(lines), body.height - below, focus_line)
    draw_lines(frame, body.top, body.left, [lines[place] for place in in_view])
    if beside:
        box = Box(body.top, body.left + _LIST_WIDTH, body.height, body.width - _LIST_WIDTH)
        _draw_sample(frame, box, context)
    elif below:
        _draw_sample(frame, Box(body.bottom - below + 1, body.left, below - 1, body.width), context)
    return in_view


def _line(place: int, focused: bool, context: Context, roomy: bool) -> Line:
    name, onward = ROWS[place], RowClick(place, "reveal")
    role = "focus" if focused else PLAIN
    if name not in SETTINGS:
        return [Span(f" {_OTHER_ROWS[name][0]} ", role, onward)]
    title, value = SETTINGS[name].title, context.preferences.text_of(name)
    title = f" {title:<17}" if roomy else f" {title:<{23 - len(value)}}"
    return [
        Span(title, "title" if focused else PLAIN, RowClick(place, "choose")),
        Span("<" if focused else " ", "faint", RowClick(place, "left" if focused else "choose")),
        Span(f" {value:<{13 if roomy else 0}} ", role, onward),
        Span(">" if focused else " ", "faint", onward),
    ]


def _draw_sample(frame: Frame, box: Box, context: Context) -> None:
    preferences, (height, width) = context.preferences, extent(_SAMPLE_GRID, LARGE)
    is_large = preferences.tiles != "small" and height <= box.height and width <= box.width
    geometry = fit_board(
        unplaced(_SAMPLE_GRID), box, LARGE if is_large else SMALL, [_SAMPLE_CURSOR]
    )
    look = partial(own_tile, _SAMPLE_GRID, _SAMPLE, preferences.mark_clues)
    draw_board(
        frame, geometry, without_zeros(look) if context.blank_zeros else look, _SAMPLE_CURSOR
    )
