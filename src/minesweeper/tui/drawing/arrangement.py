"""The arrangement that every screen shares: a header, a body, messages and the key bar."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.frame import PLAIN, Frame, wrap

MIN_HEIGHT, MIN_WIDTH = 10, 30

_TEXT_WIDTH = 78
_USUAL_LINES = 2  # kept free for messages, so that a short one does not move the body
_LEAST_BODY = 9  # five rows of a board, with its labels and arrows


class Line(NamedTuple):
    text: str
    role: str = PLAIN


class KeyHint(NamedTuple):
    key: str
    meaning: str
    action: str | None = None  # what a click on it does


class Body(NamedTuple):
    top: int
    height: int
    left: int  # of the text column
    width: int
    header: int
    window: tuple[int, int]  # the height and width that it was placed in


def arrange(
    frame: Frame,
    header: Sequence[Line],
    body_height: int,
    messages: Sequence[Line],
    keys: Sequence[KeyHint],
    keep: Body | None = None,
) -> Body:
    """Draw all but the body, and return its place.

    A long message takes the margins first, then the spacer lines, and only then the body's.
    The body stays at `keep` if the messages fit below it there.
    """
    width = text_width(frame)
    left = (frame.width - width) // 2
    key_lines = _flow(keys, width)
    # In a small window the last keys are the ones to keep: they lead out, and to the help.
    while len(key_lines) > 1 + (frame.height > 14):
        keys = keys[1:]
        key_lines = _flow(keys, width)
    lines = [Line(part, role) for text, role in messages for part in wrap(text, width)]
    room = frame.height - 1 - len(key_lines)
    most_lines = max(room - min(body_height, _LEAST_BODY), _USUAL_LINES)
    if len(lines) > most_lines:  # cut the middle: a hint ends with its answer
        lines[1 : len(lines) - most_lines + 1] = []
        lines[0] = Line(f"{lines[0].text[: width - 4]} ...", lines[0].role)
    lines += [Line("")] * (_USUAL_LINES - len(lines))

    height = min(body_height, room - len(lines))
    spare = room - len(lines) - height
    usual_margin = (room - _USUAL_LINES - body_height - 2) // 2
    y = max(min(usual_margin, spare - 2), 0)
    body = Body(y + 1 + (spare >= 1), height, left, width, y, (frame.height, frame.width))
    last_top = room + 1 - len(lines)  # the lowest that the messages can start
    if keep and keep.window == body.window and keep.top + keep.height <= last_top:
        body = keep
    _draw_header(frame, body.header, left, width, header)
    y = min(body.top + body.height + 1, last_top)
    for line in lines:
        frame.put(y, left, *line)
        y += 1
    for hints in key_lines:
        x = left
        for hint in hints:
            x = frame.put(y, x, hint.key, "key", hint.action)
            x = frame.put(y, x, f" {hint.meaning}", PLAIN, hint.action) + 2
        y += 1
    return body


def text_width(frame: Frame) -> int:
    return min(frame.width - 2, _TEXT_WIDTH)


def draw_too_small(frame: Frame) -> None:
    text = f"Too small: the window needs {MIN_WIDTH} columns and {MIN_HEIGHT} lines."
    for y, line in enumerate(wrap(text, frame.width)):
        frame.put(y, 0, line)


def _draw_header(frame: Frame, y: int, left: int, width: int, parts: Sequence[Line]) -> None:
    """Spread the parts from edge to edge. The first, the title, gives way in a narrow window."""
    if len(parts) > 1 and sum(len(part.text) + 1 for part in parts) > width:
        parts = parts[1:]
    gap = (width - sum(len(part.text) for part in parts)) / max(len(parts) - 1, 1)
    x = float(left)
    for part in parts:
        frame.put(y, round(x), *part)
        x += len(part.text) + max(gap, 1)


def _flow(keys: Sequence[KeyHint], width: int) -> list[list[KeyHint]]:
    lines: list[list[KeyHint]] = [[]]
    used = 0
    for hint in keys:
        length = len(hint.key) + 1 + len(hint.meaning)
        if lines[-1] and used + length > width:
            lines.append([])
            used = 0
        lines[-1].append(hint)
        used += length + 2
    return lines
