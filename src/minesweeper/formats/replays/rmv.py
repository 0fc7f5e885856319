"""RMV, the replay of Viennasweeper, in versions 1 and 2."""

from collections.abc import Iterator
from itertools import chain
from struct import Struct

from minesweeper.formats.mbf import expected_length, parse_mbf
from minesweeper.formats.replays.cursor import Cursor
from minesweeper.formats.replays.recording import (
    NUMBERED_ACTIONS,
    USUAL_SQUARE_PIXELS,
    Action,
    Event,
    Recording,
    check_mode,
)

# After the version come the sizes of the sections. The size of the file is often wrong.
_HEADERS = {1: Struct(">4x6HI2x"), 2: Struct(">6x6HI2x")}
_SECTIONS = {
    1: ("result", "program", "player", "board", "flags", "properties", "events"),
    2: ("program", "player", "board", "flags", "properties", "extensions", "events"),
}
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}  # version 1 counts pixels from the window's corner
_MOUSE = Struct(">BHxhh")
_REDRAWS = {*range(9, 15), *range(18, 28)}
_ENDINGS = (15, 16, 17)
_SMALL_STEP = 28


def read(data: bytes) -> Recording:
    """Raises ValueError."""
    cursor = Cursor(data, len(b"*rmv"))
    if (version := cursor.number(2)) not in _HEADERS:
        raise ValueError(f"only versions 1 and 2 can be read, and this is {version}")
    sizes = cursor.fields(_HEADERS[version])
    sections = {name: cursor.take(size) for name, size in zip(_SECTIONS[version], sizes)}
    board = sections["board"][4:]  # after the date
    layout = parse_mbf(board[: expected_length(board)])
    properties = Cursor(sections["properties"])
    question_marks, _, mode, _ = properties.take(4)
    check_mode(mode)
    pixels = USUAL_SQUARE_PIXELS if version == 1 else properties.take(3)[-1]
    events = chain(
        _early_flags(Cursor(sections["flags"]), pixels),
        # The recording starts with the release of the first reveal.
        [(0, Action.LEFT_DOWN, 0, 0)],
        _events(Cursor(sections["events"]), version),
    )
    return Recording(layout, events, pixels, bool(question_marks))


def _early_flags(cursor: Cursor, pixels: int) -> Iterator[Event]:
    for _ in range(cursor.number(2) if cursor.data else 0):
        column, row = cursor.take(2)
        yield 0, Action.EARLY_FLAG, column * pixels, row * pixels


def _events(cursor: Cursor, version: int) -> Iterator[Event]:
    left, top = _BOARD_CORNER[version]
    milliseconds = x = y = 0
    while (code := cursor.byte()) not in _ENDINGS:
        if code in NUMBERED_ACTIONS:
            high, low, x, y = cursor.fields(_MOUSE)
            milliseconds = high << 16 | low
        elif code == _SMALL_STEP and version == 2:
            # Every button event has its own place, so only the time of a step matters.
            milliseconds += cursor.take(2)[0]
        elif code in _REDRAWS:
            cursor.take(2)
        elif code == 0 and version == 1:
            cursor.take(4)
        else:
            raise ValueError(f"unknown event {code}")
        yield milliseconds, NUMBERED_ACTIONS.get(code, Action.NONE), x - left, y - top
    yield cursor.number(3), Action.NONE, 0, 0
