"""EVF, the replay of Metasweeper, in versions 3 and 4."""

from collections.abc import Iterator
from struct import Struct

from minesweeper.formats.bitmap import checked_grid, unpack
from minesweeper.formats.replays.cursor import Cursor
from minesweeper.formats.replays.recording import (
    NUMBERED_ACTIONS,
    Action,
    Event,
    Recording,
    check_mode,
)

_HEADER = Struct(">BxBBHBH2x")
_TRANSCODED = 0x08
_ACTIONS = NUMBERED_ACTIONS | {
    8: Action.EARLY_FLAG,
    9: Action.SECOND_DOWN,
    10: Action.LEFT_CHANGES,
    11: Action.RIGHT_CHANGES,
    12: Action.MIDDLE_CHANGES,
}
_WHOLE_EVENT = Struct(">BHHH")
_STEP = Struct(">Bhh")
_GAME_STATES = (81, 82, 83, 99)
_PAUSE = 255


def read(data: bytes) -> Recording:
    """Raises ValueError. Real files claim question marks that were off, so none are played."""
    cursor = Cursor(data)
    if (version := cursor.byte()) not in (3, 4):
        raise ValueError(f"only versions 3 and 4 can be read, and this is {version}")
    summary, rows, columns, mines, pixels, mode = cursor.fields(_HEADER)
    grid = checked_grid(rows, columns)
    check_mode(mode)
    if version == 3:
        cursor.take(3)  # the game's time
        cursor.skip_texts(8)  # the program, the player and the dates
    else:
        cursor.take(22)  # the game's time, the country and the dates
        cursor.skip_texts(6 if summary & _TRANSCODED else 4)  # the programs and the player
        cursor.take(cursor.number(2))  # the device
    layout = unpack(grid, cursor.take((grid.size + 7) // 8))
    if len(layout.mines) != mines:
        raise ValueError(f"its count of mines is {mines}, but its board has {len(layout.mines)}")
    if version == 3:
        return Recording(layout, _whole_events(cursor), pixels)
    cursor.skip_texts(cursor.number(2))  # the names of measures
    return Recording(layout, _stepped_events(cursor), pixels)


def _whole_events(cursor: Cursor) -> Iterator[Event]:
    while (code := cursor.byte()) not in (0, 255):
        if code not in _ACTIONS:
            raise ValueError(f"unknown event {code} at byte {cursor.place - 1}")
        high, low, x, y = cursor.fields(_WHOLE_EVENT)
        yield high << 16 | low, _ACTIONS[code], x, y


def _stepped_events(cursor: Cursor) -> Iterator[Event]:
    """Each holds its difference from the one before."""
    milliseconds = x = y = 0
    while code := cursor.byte():
        if code in _ACTIONS:
            passed, right, down = cursor.fields(_STEP)
            x, y = x + right, y + down
        elif code in _GAME_STATES:
            passed = cursor.byte()
        elif code == _PAUSE:
            passed = cursor.number(2)
        else:
            raise ValueError(f"unknown event {code} at byte {cursor.place - 1}")
        milliseconds += passed
        yield milliseconds, _ACTIONS.get(code, Action.NONE), x, y
