"""Where the header, the body or the board, the words and the key bar go.

A board's place depends on the window and the board alone, so no words can move or cut it.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.board import LARGE, SMALL, WIDE, TileSize, extent, label_lines
from minesweeper.tui.drawing.frame import (
    Box,
    Frame,
    Paragraph,
    Span,
    Window,
    draw_line,
    draw_lines,
    flow,
    length_of,
    lines_taken,
    run_together,
    unbroken,
)

MIN_HEIGHT, MIN_WIDTH = 10, 30

_WIDEST_TEXT = 78
_LEAST_BODY = 4
_USUAL_HEIGHT = 24  # in a taller window, a short screen is arranged as in one of this height


class KeyHint(NamedTuple):
    key: str  # empty if the settings leave the action no key
    meaning: str
    action: object = None  # what a click on it does

    def spans(self) -> list[Span]:
        meaning = unbroken(f" {self.meaning}" if self.key and self.meaning else self.meaning)
        return [Span(self.key, "key", self.action), Span(meaning, "faint", self.action)]


def key_spans(keys: Sequence[KeyHint], between: str = "  ") -> list[Span]:
    return [span for hint in keys for span in (*hint.spans(), Span(between))][:-1]


def draw_key_bar(frame: Frame, y: int, keys: Sequence[KeyHint], urgent: int = 0) -> None:
    """Short of room it keeps the first keys, and the last two: they lead out, and to the menu.

    Even those give way to the first `urgent` keys.
    """
    keys = [hint for hint in keys if hint.key]
    if keys and keys[-1].key == "?" and length_of(key_spans(keys)) > frame.width - 2:
        keys[-1] = keys[-1]._replace(meaning="")
    while len(keys) > 1 and length_of(key_spans(keys)) > frame.width - 2:
        del keys[max(len(keys) - 3, min(urgent, len(keys) - 1))]
    spans = key_spans(keys)
    draw_line(frame, y, (frame.width - length_of(spans)) // 2, spans)


HeaderPart = Span | list[Span]  # those of a list stay together


def draw_header(frame: Frame, box: Box, parts: Sequence[HeaderPart]) -> None:
    """Spread the parts from edge to edge. Short of room, the middle gives way, but no warning."""
    lines = [line for part in parts if length_of(line := as_line(part))]
    while len(lines) > 2 and sum(map(length_of, lines)) + len(lines) - 1 > box.width:
        lines.remove(next(line for line in lines[1:] if line[0].role != "warning"))
    gap = (box.width - sum(map(length_of, lines))) / max(len(lines) - 1, 1)
    x = float(box.left)
    for line in lines:
        draw_line(frame, box.top, round(x), line)
        x += length_of(line) + max(gap, 1)


def as_line(part: HeaderPart) -> list[Span]:
    return [part] if isinstance(part, Span) else part


def arrange(
    frame: Frame,
    header: Sequence[HeaderPart],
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
    return min(frame.width - 2, _WIDEST_TEXT)


def draw_progress(frame: Frame, doing: str, share: float) -> None:
    lines = flow([Span(f"Working on your history. {doing}: {share:.0%}")], text_width(frame))
    draw_lines(frame, frame.height // 2, (frame.width - length_of(lines[0])) // 2, lines)


def draw_too_small(frame: Frame) -> None:
    text = f"Too small: the window needs {MIN_WIDTH} columns and {MIN_HEIGHT} lines."
    draw_lines(frame, 0, 0, flow([Span(text)], frame.width))


_LEAST_HEADER = 32
_LEAST_BOARD = 5  # lines: a row, with its labels and arrows
_LEAST_LABELLED = 9  # lines: the five rows that two clues can span, with labels and arrows
_GAP = 4  # between the board and the panel
_LEAST_PANEL, _WIDEST_PANEL = 24, 38
_PANEL_LINES = 16
_TALL_SPARE = 10  # lines
_USUAL_TEXT = 300  # characters; room for this many is kept below a board, if the window has it
_LEAST_PAGE = 4  # lines, with its heading
_USUAL_PAGE = 150  # characters


class Placement(NamedTuple):
    size: TileSize
    header: Box
    board: Box
    words: Box
    key_bar: int  # its line
    beside: bool  # the words are in a panel; else they are below the board
    whole: bool  # all of the board is in view
    label_lines: int  # those of the board's that hold its column labels
    bare: bool = False  # the board has no lines to spare for its column labels

    def has_room_for(self, paragraphs: Sequence[Paragraph]) -> bool:
        """As it is, and run together if need be."""
        tightest = paragraphs if self.beside else [run_together(paragraphs)]
        return lines_taken(tightest, self.words.width) <= self.words.height

    def with_room_for(self, lines: int) -> "Placement":
        """A board that has to scroll anyway gives up some of its lines to long words."""
        if self.whole or self.beside:
            return self
        return self._giving(min(lines - self.words.height, self.board.height - _LEAST_BOARD))

    def for_pages(self) -> "Placement":
        """The same for every page of an explanation, so that turning one never moves the board."""
        if self.beside or (self.whole and self.words.height >= _LEAST_PAGE):
            return self
        if self.whole:  # the words cover the labels, and no tile moves
            return self._giving(self.label_lines)._replace(bare=True)
        shared = self.board.height + self.words.height
        lines = min(ceil(_USUAL_PAGE / self.words.width) + 1, shared // 2)
        placement = self._giving(lines - self.words.height)
        return placement._replace(bare=placement.board.height < _LEAST_LABELLED)

    def _giving(self, lines: int) -> "Placement":
        board, words = self.board, self.words
        if lines <= 0:
            return self
        return self._replace(
            board=board._replace(height=board.height - lines),
            words=words._replace(top=words.top - lines, height=words.height + lines),
        )


def place(window: Window, grid: Grid, tiles: str, wide: bool = False) -> Placement:
    """`tiles` is auto, small or large."""
    large = _place(*window, grid, LARGE)
    if tiles == "large" or (tiles == "auto" and large.whole):
        return large
    return _place(*window, grid, WIDE if wide else SMALL)


def _place(height: int, width: int, grid: Grid, size: TileSize) -> Placement:
    board_height, board_width = extent(grid, size)
    block = min(max(board_width, _LEAST_HEADER), width)
    panel = min(width - block - _GAP - 1, _WIDEST_PANEL)
    room = height - 2  # but for the header and the key bar
    beside = panel >= _LEAST_PANEL and room >= _PANEL_LINES
    text_width = min(width - 2, max(block, _WIDEST_TEXT if width < 100 else 0))
    usual_lines = ceil(_USUAL_TEXT / text_width)
    least_lines = 0 if beside else 3 if size == LARGE else 2
    whole = board_height + least_lines <= room and board_width <= width
    if not (whole or beside):
        least_lines = max(min(usual_lines, room // 3), 2)
    shown = min(board_height, room - least_lines)
    body = max(shown, _PANEL_LINES) if beside else min(shown + usual_lines + 1, room)

    spare = room - body
    top = max(spare - 3, 0) // 2
    board_top = top + 1 + min(spare // 2, 1)
    # It keeps near the board in a tall window, and is on the last line in any other.
    key_bar = height - 1 if spare < _TALL_SPARE else board_top + body + 2
    left = (width - block) // 2
    if beside:  # the board keeps as near the middle as the panel lets it
        panel = min(panel, max(width - block - _GAP - 5, _LEAST_PANEL))
        left = min(left, width - 1 - panel - _GAP - block)
        words = Box(board_top, left + block + _GAP, body, panel)
    else:
        # The words start under the board's edge, unless that leaves them too little room.
        words_left = min(left, (width - text_width) // 2)
        words = Box(board_top + shown, words_left, key_bar - board_top - shown, text_width)
    header, board = Box(top, left, 1, block), Box(board_top, left, shown, block)
    return Placement(size, header, board, words, key_bar, beside, whole, label_lines(grid, size))
