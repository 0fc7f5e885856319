"""The header and the key bar of every screen, and the arrangement of those without a board."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.frame import Frame, Window
from minesweeper.tui.drawing.geometry import Box
from minesweeper.tui.drawing.text_flow import (
    Paragraph,
    Span,
    draw_line,
    draw_lines,
    flow,
    length_of,
    unbroken,
)

MIN_HEIGHT, MIN_WIDTH = 10, 30

_TEXT_WIDTH = 78
_LEAST_BODY = 4
_USUAL_HEIGHT = 24  # in a taller window, a short screen is arranged as in one of this height


class KeyHint(NamedTuple):
    key: str  # empty if the player's settings leave the action no key; it can still be clicked
    meaning: str
    action: str | None = None  # what a click on it does

    def spans(self) -> list[Span]:
        meaning = unbroken(f" {self.meaning}" if self.key and self.meaning else self.meaning)
        return [Span(self.key, "key", self.action), Span(meaning, "faint", self.action)]


def key_spans(keys: Sequence[KeyHint], between: str = "  ") -> list[Span]:
    return [span for hint in keys for span in (*hint.spans(), Span(between))][:-1]


def draw_key_bar(frame: Frame, y: int, keys: Sequence[KeyHint], urgent: int = 0) -> None:
    """Short of room it keeps the first keys, and the last two: they lead out, and to the help.

    Even those give way to the first `urgent` keys.
    """
    keys = list(keys)
    if keys and keys[-1].key == "?" and length_of(key_spans(keys)) > frame.width - 2:
        keys[-1] = keys[-1]._replace(meaning="")
    while len(keys) > 1 and length_of(key_spans(keys)) > frame.width - 2:
        del keys[max(len(keys) - 3, min(urgent, len(keys) - 1))]
    spans = key_spans(keys)
    draw_line(frame, y, (frame.width - length_of(spans)) // 2, spans)


def draw_header(frame: Frame, box: Box, parts: Sequence[Span]) -> None:
    """Spread the parts from edge to edge. Short of room, the second gives way."""
    parts = [part for part in parts if part.text]
    while len(parts) > 2 and length_of(parts) + len(parts) - 1 > box.width:
        del parts[1]
    gap = (box.width - length_of(parts)) / max(len(parts) - 1, 1)
    x = float(box.left)
    for part in parts:
        frame.put(box.top, round(x), *part)
        x += len(part.text) + max(gap, 1)


def arrange(
    frame: Frame,
    header: Sequence[Span],
    body_height: int,
    messages: Sequence[Paragraph],
    keys: Sequence[KeyHint],
) -> Box:
    """Draw all but the body, and return its place. The messages stand above the key bar."""
    width = text_width(frame)
    left = (frame.width - width) // 2
    height = min(frame.height, max(body_height + 4, _USUAL_HEIGHT))
    top = (frame.height - height) // 2
    key_bar = top + height - 1
    draw_header(frame, Box(top, left, 1, width), header)
    draw_key_bar(frame, key_bar, keys)
    lines = [line for message in messages for line in flow(message, width)]
    lines = lines[: height - 2 - _LEAST_BODY]
    draw_lines(frame, key_bar - len(lines), left, lines)
    spacer = 1 if height > 14 else 0
    room = height - 2 - spacer - len(lines) - 1  # one line is kept for "more below"
    return Box(top + 1 + spacer, left, min(body_height, room), width)


def text_width(frame: Frame | Window) -> int:
    return min(frame.width - 2, _TEXT_WIDTH)


def draw_progress(frame: Frame, doing: str, share: float) -> None:
    lines = flow([Span(f"Looking after your history. {doing}: {share:.0%}")], text_width(frame))
    draw_lines(frame, frame.height // 2, (frame.width - length_of(lines[0])) // 2, lines)


def draw_too_small(frame: Frame) -> None:
    text = f"Too small: the window needs {MIN_WIDTH} columns and {MIN_HEIGHT} lines."
    draw_lines(frame, 0, 0, flow([Span(text)], frame.width))
