"""A screen as a value: characters with their theme roles, and words flowed into lines on it."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

PLAIN = "plain"

HALF_BLOCK = "\u2580"  # the upper half
BAR_BLOCK = "\u25a0"  # a square, so that the bars of a chart stay apart
RAISED = dict(zip("012345678", "\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078"))
# Upright bars. The full block is left out: without colour it would vanish under the cursor.
HEIGHTS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587"
# For a terminal that cannot show them.
AS_ASCII = str.maketrans(HALF_BLOCK + BAR_BLOCK + HEIGHTS, "-#" + "_.::||#")


class Window(NamedTuple):
    height: int
    width: int


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def right(self) -> int:
        return self.left + self.width


class Frame:
    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.chars = [[" "] * width for _ in range(height)]
        self.roles = [[PLAIN] * width for _ in range(height)]
        self._buttons: list[tuple[int, range, object]] = []

    def put(self, y: int, x: int, text: str, role: str = PLAIN, button: object = None) -> int:
        """Write text, clipped; a click on it presses `button`. Return the x after it."""
        if not (text.isascii() and text.isprintable()):
            text = "".join(char if _fills_one_cell(char) else "?" for char in text)
        self.put_cells(y, x, list(text), [role] * len(text))
        if button is not None:
            self._buttons.append((y, range(x, x + len(text)), button))
        return x + len(text)

    def put_cells(self, y: int, x: int, chars: list[str], roles: list[str]) -> None:
        """Write characters of our own, each with its role."""
        first, last = max(-x, 0), min(len(chars), self.width - x)
        if 0 <= y < self.height and first < last:
            self.chars[y][x + first : x + last] = chars[first:last]
            self.roles[y][x + first : x + last] = roles[first:last]

    def button_at(self, y: int, x: int) -> object:
        return next((button for row, span, button in self._buttons if row == y and x in span), None)


def _fills_one_cell(char: str) -> bool:
    """Control codes must not reach the terminal, and wide characters would shift the line."""
    return (
        char.isprintable()
        and unicodedata.east_asian_width(char) not in "WF"
        and not unicodedata.category(char).startswith("M")
    )


_GLUE = "\xa0"  # a space at which no line breaks


class Span(NamedTuple):
    text: str
    role: str = PLAIN
    button: object = None  # what a click on it presses


Paragraph = Sequence[Span]  # a "\n" in it starts a line in a panel, and is a gap below a board
Line = list[Span]
Status = Sequence[Sequence[Paragraph]]  # ways to put it, the fullest first; the first that fits


def unbroken(text: str) -> str:
    return text.replace(" ", _GLUE)


def length_of(spans: Sequence[Span]) -> int:
    return sum(len(span.text) for span in spans)


def flow(paragraph: Paragraph, width: int) -> list[Line]:
    lines: list[Line] = [[]]
    gap: Line = []
    for word in _words(paragraph):
        if word[0].text == " ":
            gap += word
        elif word[0].text == "\n":
            lines.append([])
        elif lines[-1] and length_of([*lines[-1], *gap, *word]) <= width:
            lines[-1] += gap + word
        else:
            lines.append(word)
        gap = gap if word[0].text == " " else []
    return [piece for line in lines if line for piece in _cut(line, width)]


def draw_line(frame: Frame, y: int, x: int, line: Sequence[Span]) -> None:
    for text, role, button in line:
        x = frame.put(y, x, text.replace(_GLUE, " "), role, button)


def draw_lines(frame: Frame, top: int, left: int, lines: Sequence[Sequence[Span]]) -> None:
    for y, line in enumerate(lines, top):
        draw_line(frame, y, left, line)


def lines_taken(paragraphs: Sequence[Paragraph], width: int) -> int:
    return sum(len(flow(paragraph, width)) for paragraph in paragraphs)


def draw_panel(frame: Frame, box: Box, paragraphs: Sequence[Paragraph], status: Status) -> None:
    """The paragraphs from the top, and the status at the foot if they leave it room."""
    flowed = [lines for paragraph in paragraphs if (lines := flow(paragraph, box.width))]
    lines = [line for paragraph in flowed for line in (*paragraph, [])][:-1]
    if len(lines) > box.height:
        lines = [line for line in lines if line]
    if foot := _first_within(status, box.width, box.height - len(lines) - 1):
        lines += [[]] * (box.height - len(lines) - len(foot)) + foot
    _draw_within(frame, box, lines)


def draw_below(
    frame: Frame, box: Box, paragraphs: Sequence[Paragraph], status: Status, edge: int
) -> None:
    """Each paragraph on its own line, under the status, starting at the board's `edge`.

    All of that gives way as the room runs out.
    """
    paragraphs = [run_on(paragraph) for paragraph in paragraphs if length_of(paragraph)]
    lines = [line for paragraph in paragraphs for line in flow(paragraph, box.width)]
    status = [list(map(run_on, wording)) for wording in status]
    lines = _first_within(status, box.width, box.height - len(lines)) + lines
    if len(lines) > box.height:
        lines = flow(run_together(paragraphs), box.width)
    box = box._replace(left=min(edge, box.right - max(map(length_of, lines), default=0)))
    _draw_within(frame, box, [[], *lines] if len(lines) + 1 < box.height else lines)


def run_together(paragraphs: Sequence[Paragraph]) -> Paragraph:
    """As one, which takes the fewest lines."""
    return [span for each in paragraphs if length_of(each) for span in (*run_on(each), Span("  "))]


def as_one(lines: Sequence[Line]) -> Paragraph:
    """For a panel, which would put a blank line between paragraphs."""
    return [span for line in lines for span in (*line, Span("\n"))]


def run_on(paragraph: Paragraph) -> Paragraph:
    return [span._replace(text=span.text.replace("\n", "   ")) for span in paragraph]


def _first_within(status: Status, width: int, height: int) -> list[Line]:
    for wording in status:
        lines = [line for paragraph in wording for line in flow(paragraph, width)]
        if len(lines) <= height:
            return lines
    return []


def _draw_within(frame: Frame, box: Box, lines: list[Line]) -> None:
    if len(lines) > box.height:  # cut the middle: an explanation ends with its answer
        first = _cut(lines[0], box.width - 4)[0]
        lines = [[*first, Span(" ...")], *lines[len(lines) - box.height + 1 :]]
    draw_lines(frame, box.top, box.left, lines)


def _words(paragraph: Paragraph) -> list[Line]:
    """The runs that stay together, and each space or line break as a run of its own."""
    words: list[Line] = []
    word_open = False
    for span in paragraph:
        for piece in span.text.replace(" ", "\0 \0").replace("\n", "\0\n\0").split("\0"):
            if piece in (" ", "\n"):
                words.append([Span(piece, span.role)])
                word_open = False
            elif piece and word_open:
                words[-1].append(Span(piece, span.role, span.button))
            elif piece:
                words.append([Span(piece, span.role, span.button)])
                word_open = True
    return words


def _cut(line: Line, width: int) -> list[Line]:
    """At a space, even one that was to stay unbroken. Only a word longer than the width is cut."""
    if length_of(line) <= width:
        return [line]
    cells = [span._replace(text=char) for span in line for char in span.text]
    pieces, width = [], max(width, 1)
    while len(cells) > width:
        gaps = [place for place in range(1, width + 1) if cells[place].text in (" ", _GLUE)]
        pieces.append(cells[: gaps[-1] if gaps else width])
        cells = cells[gaps[-1] + 1 if gaps else width :]
    return [*pieces, cells] if cells else pieces
