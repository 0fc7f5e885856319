"""AVF, the replay of Minesweeper Arbiter."""

import re
from collections.abc import Iterator
from struct import Struct

from minesweeper.formats.exchange.bitmap import layout_with
from minesweeper.formats.replays.byte_reader import CUT_SHORT, ByteReader
from minesweeper.formats.replays.dates import written_moment
from minesweeper.formats.replays.recording import ButtonChange, MouseEvent, Recording
from minesweeper.rules.grid import checked_grid

_LEVEL_PLACE = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_STAMP = re.compile(rb"\[[0-3]\|")
_QUESTION_MARKS_ON = 17
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)  # it is in the first second
_EVENT = Struct("8B")
_CHANGES = {
    1: ButtonChange.NONE,
    3: ButtonChange.LEFT_DOWN,
    5: ButtonChange.LEFT_UP,
    21: ButtonChange.LEFT_UP,
    9: ButtonChange.RIGHT_DOWN,
    17: ButtonChange.RIGHT_UP,
    145: ButtonChange.RIGHT_UP,
    33: ButtonChange.MIDDLE_DOWN,
    65: ButtonChange.MIDDLE_UP,
    193: ButtonChange.MIDDLE_UP,
    11: ButtonChange.SHIFT_LEFT_DOWN,
}


def has_stamp(data: bytes) -> bool:
    has_level = len(data) > _LEVEL_PLACE and data[_LEVEL_PLACE] in (*_LEVELS, _CUSTOM)
    return has_level and bool(_STAMP.search(data))


def read(data: bytes) -> Recording:
    """Raises ValueError. The time in the stamp can be wrong, so only the events count."""
    reader = ByteReader(data, _LEVEL_PLACE)
    if (level := reader.byte()) in _LEVELS:
        rows, columns, mines = _LEVELS[level]
    else:
        columns, rows, mines = reader.byte() + 1, reader.byte() + 1, reader.number(2)
    squares = [(reader.byte() - 1, reader.byte() - 1) for _ in range(mines)]
    layout = layout_with(checked_grid(rows, columns), squares)
    stamp = _STAMP.search(data, reader.place)
    if stamp is None:
        raise ValueError("no date follows its mines")
    stamp_end = data.find(b"]", stamp.end())
    first = _FIRST_EVENT.search(data, stamp_end + 1) if stamp_end >= 0 else None
    if first is None:
        raise ValueError(CUT_SHORT)
    question_marks = data[stamp.start() - 2] == _QUESTION_MARKS_ON
    played_at = written_moment(data[stamp.end() : stamp_end].decode("ascii", "replace"))
    events = _events(ByteReader(data, first.start()))
    return Recording(layout, events, question_marks=question_marks, played_at=played_at)


def _events(reader: ByteReader) -> Iterator[MouseEvent]:
    while True:
        code, x_high, low, x_low, hundredths, y_high, high, y_low = reader.fields(_EVENT)
        second = high << 8 | low  # counted from 1
        if not second:
            return
        if code not in _CHANGES:
            raise ValueError(f"unknown event {code} at byte {reader.place - _EVENT.size}")
        milliseconds = (second - 1) * 1000 + hundredths * 10
        yield milliseconds, _CHANGES[code], x_high << 8 | x_low, y_high << 8 | y_low
