"""RAWVF, the replay as text, which several programs write and the others convert to."""

import re
from collections.abc import Iterator

from minesweeper.formats.replays.dates import moment, written_moment
from minesweeper.formats.replays.recording import (
    USUAL_SQUARE_PIXELS,
    ButtonChange,
    MouseEvent,
    Recording,
)
from minesweeper.formats.text import decode, quoted, whole_number
from minesweeper.rules.grid import Grid, checked_grid
from minesweeper.rules.layout import Layout

_HEADER_LENGTH = 200_000  # with the largest board, and room to spare
_FIELD = re.compile(r"^[ \t]*([A-Za-z_]+)[ \t]*:(.*)", re.MULTILINE)
_OTHER_RULES = ("ElmarTechnique", "NonoMouse", "SuperFlag", "Autoflag", "Lawnmower", "Lives")
_CHANGES = {
    "mv": ButtonChange.NONE,
    "lc": ButtonChange.LEFT_DOWN,
    "lr": ButtonChange.LEFT_UP,
    "rc": ButtonChange.RIGHT_DOWN,
    "rr": ButtonChange.RIGHT_UP,
    "mc": ButtonChange.MIDDLE_DOWN,
    "mr": ButtonChange.MIDDLE_UP,
    "sc": ButtonChange.SHIFT_LEFT_DOWN,
    "mt": ButtonChange.SWITCH_QUESTION_MARKS,
}
# The column and row before the pixels count from 0 in some files and from 1 in others.
_EVENT = re.compile(
    rf"\n[ \t]*(-?[0-9]{{1,9}}(?:[.,][0-9]{{1,20}})?)[ \t]+({'|'.join(_CHANGES)})\b"
    r"(?:[^(\n]*\([ \t]*(-?[0-9]{1,9})[ \t]+(-?[0-9]{1,9})[ \t]*\))?"
)


def has_header(text: str) -> bool:
    fields = _fields(text)
    return "width" in fields and "board" in fields and ("height" in fields or "events" in fields)


def read(data: bytes) -> Recording:
    """Raises ValueError."""
    text = decode(data).replace("\r", "\n")
    fields = _fields(text)
    for rule in _OTHER_RULES:
        if _is_on(fields, rule):
            raise ValueError(f"it was played with {rule}, whose rules are not ours")
    if fields.get("level") == "marathon":
        raise ValueError("a Marathon is more than one game")
    grid = checked_grid(_number(fields, "Height"), _number(fields, "Width"))
    stamp = fields.get("timestamp", "")  # as the program that it came from spells it
    return Recording(
        _layout(text, grid),
        _events(text),
        _number(fields, "SquareSize") if "squaresize" in fields else USUAL_SQUARE_PIXELS,
        question_marks=_is_on(fields, "Marks") or _is_on(fields, "QuestionMarks"),
        left_click_chords=_is_on(fields, "SuperClick"),
        openings_clear_flags=fields.get("program", "").startswith("llamasweeper"),
        played_at=written_moment(stamp) or moment(whole_number(stamp[:10]) or 0),
    )


def _fields(text: str) -> dict[str, str]:
    header = text[:_HEADER_LENGTH].replace("\r", "\n")
    return {name.lower(): value.strip().lower() for name, value in _FIELD.findall(header)}


def _is_on(fields: dict[str, str], name: str) -> bool:
    return fields.get(name.lower(), "") not in ("", "off", "0", "no", "false")


def _number(fields: dict[str, str], name: str) -> int:
    value = fields.get(name.lower(), "")
    if (number := whole_number(value)) is None:
        raise ValueError(f"{name} must be a whole number, not {quoted(value)}")
    return number


def _layout(text: str, grid: Grid) -> Layout:
    header = text[:_HEADER_LENGTH]
    start = next(field for field in _FIELD.finditer(header) if field[1].lower() == "board").end()
    rows = header[start:].split(maxsplit=grid.rows + 1)
    for number in range(grid.rows):
        if number >= len(rows) or len(rows[number]) != grid.columns or rows[number].strip("*0"):
            raise ValueError(f"row {number} of its board is not {grid.columns} of * and 0")
    if len(rows) > grid.rows and len(extra := rows[grid.rows]) > 1 and not extra.strip("*0"):
        raise ValueError(f"its board has more rows than its Height of {grid.rows}")
    marks = "".join(rows[: grid.rows])
    return Layout(grid, [index for index, mark in enumerate(marks) if mark == "*"])


def _events(text: str) -> Iterator[MouseEvent]:
    """Lines about anything but the mouse are skipped."""
    for event in _EVENT.finditer(text):
        seconds, name, x, y = event.groups()
        if x is None and name not in ("mt", "mv"):
            raise ValueError(f"the {name} at {seconds} seconds has no (x y) in pixels")
        milliseconds = round(float(seconds.replace(",", ".")) * 1000)
        yield milliseconds, _CHANGES[name], int(x or 0), int(y or 0)
