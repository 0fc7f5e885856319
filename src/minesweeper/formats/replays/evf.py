"""EVF, the replay of Metasweeper, in versions 3 and 4."""

from collections.abc import Iterator
from struct import Struct

from minesweeper.formats.exchange.bitmap import unpack
from minesweeper.formats.replays.byte_reader import ByteReader
from minesweeper.formats.replays.dates import moment
from minesweeper.formats.replays.recording import (
    NUMBERED_CHANGES,
    ButtonChange,
    MouseEvent,
    Recording,
    check_mode,
)
from minesweeper.formats.text import whole_number
from minesweeper.rules.grid import checked_grid

_HEADER = Struct(">BxBBHBH2x")
_TRANSCODED = 0x08
_CHANGES = NUMBERED_CHANGES | {
    8: ButtonChange.EARLY_FLAG,
    9: ButtonChange.SECOND_DOWN,
    10: ButtonChange.LEFT_CHANGES,
    11: ButtonChange.RIGHT_CHANGES,
    12: ButtonChange.MIDDLE_CHANGES,
}
_WHOLE_EVENT = Struct(">BHHH")
_STEP = Struct(">Bhh")
_GAME_STATES = (81, 82, 83, 99)
_PAUSE = 255


def read(data: bytes) -> Recording:
    """Raises ValueError. Real files claim question marks that were off, so none are played."""
    reader = ByteReader(data)
    if (version := reader.byte()) not in (3, 4):
        raise ValueError(f"only versions 3 and 4 can be read, and this is {version}")
    summary, rows, columns, mines, pixels, mode = reader.fields(_HEADER)
    grid = checked_grid(rows, columns)
    check_mode(mode)
    if version == 3:
        reader.take(3)  # the game's time
        reader.skip_texts(4)  # the program and the player
        began = reader.place
        reader.skip_texts(1)
        microseconds = whole_number(data[began : reader.place - 1].decode("ascii", "replace")) or 0
        reader.skip_texts(3)  # the end, the country and the device
    else:
        reader.take(6)  # the game's time and the country
        microseconds = reader.number(8)
        reader.take(8)  # the end
        reader.skip_texts(6 if summary & _TRANSCODED else 4)  # the programs and the player
        reader.take(reader.number(2))  # the device
    layout = unpack(grid, reader.take((grid.size + 7) // 8))
    if len(layout.mines) != mines:
        raise ValueError(f"its count of mines is {mines}, but its board has {len(layout.mines)}")
    played_at = moment(microseconds / 1_000_000)
    if version == 3:
        return Recording(layout, _whole_events(reader), pixels, played_at=played_at)
    reader.skip_texts(reader.number(2))  # the names of measures
    return Recording(layout, _stepped_events(reader), pixels, played_at=played_at)


def _whole_events(reader: ByteReader) -> Iterator[MouseEvent]:
    while (code := reader.byte()) not in (0, 255):
        if code not in _CHANGES:
            raise ValueError(f"unknown event {code} at byte {reader.place - 1}")
        high, low, x, y = reader.fields(_WHOLE_EVENT)
        yield high << 16 | low, _CHANGES[code], x, y


def _stepped_events(reader: ByteReader) -> Iterator[MouseEvent]:
    """Each holds its difference from the one before."""
    milliseconds = x = y = 0
    while code := reader.byte():
        if code in _CHANGES:
            passed, right, down = reader.fields(_STEP)
            x, y = x + right, y + down
        elif code in _GAME_STATES:
            passed = reader.byte()
        elif code == _PAUSE:
            passed = reader.number(2)
        else:
            raise ValueError(f"unknown event {code} at byte {reader.place - 1}")
        milliseconds += passed
        yield milliseconds, _CHANGES.get(code, ButtonChange.NONE), x, y
