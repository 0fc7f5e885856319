"""RMV, the replay of Viennasweeper, in versions 1 and 2."""

from collections.abc import Iterator
from itertools import chain
from struct import Struct

from minesweeper.formats.exchange.mbf import expected_length, parse_mbf
from minesweeper.formats.replays.byte_reader import ByteReader
from minesweeper.formats.replays.dates import moment
from minesweeper.formats.replays.recording import (
    NUMBERED_CHANGES,
    USUAL_SQUARE_PIXELS,
    ButtonChange,
    MouseEvent,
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
    reader = ByteReader(data, len(b"*rmv"))
    if (version := reader.number(2)) not in _HEADERS:
        raise ValueError(f"only versions 1 and 2 can be read, and this is {version}")
    sizes = reader.fields(_HEADERS[version])
    sections = {name: reader.take(size) for name, size in zip(_SECTIONS[version], sizes)}
    board = sections["board"][4:]  # after the date
    layout = parse_mbf(board[: expected_length(board)])
    properties = ByteReader(sections["properties"])
    question_marks, _, mode, _ = properties.take(4)
    check_mode(mode)
    pixels = USUAL_SQUARE_PIXELS if version == 1 else properties.take(3)[-1]
    events = chain(
        _early_flags(ByteReader(sections["flags"]), pixels),
        # The recording starts with the release of the first reveal.
        [(0, ButtonChange.LEFT_DOWN, 0, 0)],
        _events(ByteReader(sections["events"]), version),
    )
    played_at = moment(int.from_bytes(sections["board"][:4], "big"))
    return Recording(layout, events, pixels, bool(question_marks), played_at=played_at)


def _early_flags(reader: ByteReader, pixels: int) -> Iterator[MouseEvent]:
    for _ in range(reader.number(2) if reader.data else 0):
        column, row = reader.take(2)
        yield 0, ButtonChange.EARLY_FLAG, column * pixels, row * pixels


def _events(reader: ByteReader, version: int) -> Iterator[MouseEvent]:
    left, top = _BOARD_CORNER[version]
    milliseconds = x = y = 0
    while (code := reader.byte()) not in _ENDINGS:
        if code in NUMBERED_CHANGES:
            high, low, x, y = reader.fields(_MOUSE)
            milliseconds = high << 16 | low
        elif code == _SMALL_STEP and version == 2:
            # Every button event has its own place, so only the time of a step matters.
            milliseconds += reader.take(2)[0]
        elif code in _REDRAWS:
            reader.take(2)
        elif code == 0 and version == 1:
            reader.take(4)
        else:
            raise ValueError(f"unknown event {code}")
        yield milliseconds, NUMBERED_CHANGES.get(code, ButtonChange.NONE), x - left, y - top
    yield reader.number(3), ButtonChange.NONE, 0, 0
