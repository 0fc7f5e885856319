"""Reading a board as people really save it: the one place that chooses between its forms.

A plain form comes first. A judged form is taken only if that fails, and always with its note. If
two judged forms give different boards, the file is refused.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

from minesweeper.formats.board import Board, Purpose, board_error
from minesweeper.formats.text import decode, split_lines, without_fence
from minesweeper.formats.text_board.drawn import read_drawing, starts_drawing
from minesweeper.formats.text_board.grid import read_grid
from minesweeper.formats.text_board.labels import read_labelled
from minesweeper.formats.text_board.lines import (
    GARBLED,
    Block,
    Reading,
    TextLine,
    Unreadable,
    is_blank,
    split_cells,
    spread,
)
from minesweeper.formats.text_board.lists import read_list, starts_list
from minesweeper.formats.text_board.marks import flags_of, in_our_marks
from minesweeper.formats.text_board.size_line import read_sized
from minesweeper.formats.text_board.spaces import read_spaced
from minesweeper.formats.text_board.titles import has_word, is_mistyped_row, title_doubt

MOST_BOARD_BYTES = 1_000_000
TOO_LARGE = "larger than 1 MB, which is too large for a board"

# It is told the plain reading, if there is one. It gives None for a text that is not in its form,
# and raises Unreadable for one that is, but is damaged.
JudgedForm = Callable[[Block, Reading | None], Reading | None]

_MOST_TITLES = 10_000
_AS_SAVED = re.compile(r"[-x0-8]+(\n[-x0-8]+)*\n*")
_EMOJI = r"^\s*\|\||:[a-z_]+::|[\u20e3\ufe0f\u2b1b\u2b1c\U0001f000-\U0001faff]"
_RULE = r"^\s*(\+[-=]+\+[-=+]*|\|( ?:?-{3,}:? ?\|)+)\s*$|[\u2500-\u257f]{3}"
_OTHER_FORMS = {_EMOJI: "emoji and ||spoilers||", _RULE: "a table with a frame or rules"}


def parse_board(data: bytes, name: str, purpose: Purpose = Purpose.BOARD) -> Board:
    """A board or a position in any of its forms as text. Raises BoardError."""
    if len(data) > MOST_BOARD_BYTES:
        raise board_error(name, TOO_LARGE)
    # Joining files can double a byte order mark, and old DOS tools end a file with Ctrl-Z.
    text = decode(data).lstrip("\ufeff").removesuffix("\x1a")
    try:
        if "\0" in text:
            above = split_lines(text.partition("\0")[0])
            raise Unreadable("this is a binary file, not text", len(above), len(above[-1]) + 1)
        titles, block = _cut_off_titles(Block(split_lines(without_fence(text)), 1, purpose))
        _refuse_other_forms(block.lines or titles)
        if not block.lines:
            cause = (
                "no board of x, - and digits here: a line with a word in it is taken for a title"
            )
            raise Unreadable(cause if text.strip() else "the file is empty", 1)
        reading = _choose(block, (*_WHOLE_FORMS, _read_without_garbling))
        if titles and (doubt := title_doubt(titles[-1], reading.rows, purpose)):
            reading = reading.noting(doubt)
        flags, reading = flags_of(reading, purpose), in_our_marks(reading, purpose)
    except Unreadable as error:
        raise board_error(name, error.cause, error.line, error.column) from None
    return Board(
        name, reading.rows, total=reading.total, note="; ".join(reading.notes), flags=flags
    )


def _choose(block: Block, forms: tuple[JudgedForm, ...]) -> Reading:
    first = block.lines[0].text
    if starts_list(first):
        return read_list(block)
    if starts_drawing(first):
        return read_drawing(block)
    plain, plain_faults = None, []
    try:
        plain = read_grid(block)
    except Unreadable as error:
        plain_faults.append(error)
    judged, faults = [], []
    for read in forms:
        try:
            if reading := read(block, plain):
                judged.append(reading)
        except Unreadable as error:
            faults.append(error)
    if plain:
        # A plain form fails too where another is sure that it would take labels for clues, or the
        # like. But what saveBoard wrote always comes back.
        sure = [reading for reading in judged if reading.sure]
        if not (sure or faults) or _is_as_saved(block):
            return plain.noting(f"as it stands, and not as {_told(judged[0])}") if judged else plain
        judged = sure
    if not judged:
        raise [*faults, *plain_faults][0]
    if rival := next((other for other in judged if other.rows != judged[0].rows), None):
        both = f"it could be {_told(judged[0])}, or {_told(rival)}"
        raise Unreadable(f"{both}; write it with only x, - and clues")
    return judged[0]


_GRID_FORMS: tuple[JudgedForm, ...] = (read_labelled, read_spaced)
_read_sized: JudgedForm = partial(read_sized, partial(_choose, forms=_GRID_FORMS))
_WHOLE_FORMS = (_read_sized, *_GRID_FORMS)


def _read_without_garbling(block: Block, plain: Reading | None) -> Reading | None:
    """Windows-1252's no-break space is garbled. So is its long dash, which is no space."""
    text = "\n".join(line.text for line in block.lines)
    if GARBLED in text and f" {GARBLED} " not in text and re.search("[-.0-8]", text):
        texts = [line.replace(GARBLED, " ") for line in block.texts]
        with suppress(Unreadable):
            reading = _choose(Block(texts, block.start, block.purpose), _WHOLE_FORMS)
            if len(reading.rows) > 1:
                return reading.noting("a character that is not UTF-8 is a space")
    return None


def _cut_off_titles(whole: Block) -> tuple[list[TextLine], Block]:
    titles: list[TextLine] = []
    for number, text in enumerate(whole.texts, 1):
        if not is_blank(text):
            if not has_word(text) or starts_list(text):
                break
            if len(titles) == _MOST_TITLES:
                raise Unreadable(f"no board here after {_MOST_TITLES:,} lines of words", number)
            titles.append(TextLine(number, text))
    below = whole.part(titles[-1].number + 1).lines if titles else []
    while titles:
        width = len(spread(split_cells(below[0] if below else titles[-1])))
        if not is_mistyped_row(titles[-1].text, width, whole.purpose):
            return titles, whole.part(titles[-1].number + 1)
        below = [titles.pop()]
    return [], whole


def _refuse_other_forms(lines: list[TextLine]) -> None:
    for (number, text), (sign, form) in product(lines, _OTHER_FORMS.items()):
        if found := re.search(sign, text):
            cause = f"{form} cannot be read; write only the rows, in x, - and digits"
            raise Unreadable(cause, number, found.start() + 1)


def _is_as_saved(block: Block) -> bool:
    is_board = block.purpose is not Purpose.POSITION
    return is_board and block.start == 1 and bool(_AS_SAVED.fullmatch("\n".join(block.texts)))


def _told(reading: Reading) -> str:
    return f"{reading.size} ({reading.notes[-1] if reading.notes else 'a .mine position'})"
