"""A judged form: a space for each square with no mine, or in a position for each 0."""

import re

from minesweeper.formats.board import Purpose
from minesweeper.formats.text_board.lines import BLANKS, Block, Reading, Unreadable
from minesweeper.formats.text_board.marks import MINE_MARKS, clues_fit, is_square, may_be_zero
from minesweeper.rules.grid import MAX_SIDE

_NOTE = "a space is a square with no mine"
_BLANKS_AS_DOTS = str.maketrans(" \u00a0.", "..?")  # beside spaces, a dot is hidden


def read_spaced(block: Block, plain: Reading | None) -> Reading | None:
    used = set("".join(line.text for line in block.lines)).difference(BLANKS)
    is_position = block.purpose is Purpose.POSITION
    if ("." in used and not is_position) or not all(
        is_square(mark, block.purpose) for mark in used
    ):
        return None
    rows = _with_dots(block)
    marks = "".join(rows)
    is_even = len(set(map(len, rows))) == 1 and set(marks) <= {*used, ".", "?"}
    is_even = is_even and max(len(rows), len(rows[0])) <= MAX_SIDE
    if used <= set(MINE_MARKS):
        return _mines_and_blanks(block, rows, is_even)
    if not is_even or "." not in marks or (plain and plain.notes):
        return None
    # Beside other marks, spaces that start every line alike only indent it.
    indents = {len(row) - len(row.lstrip(".")) for row in rows}
    reading = Reading(rows, sure=len(indents) > 1 or _is_one_padded_row(rows))
    if is_position and may_be_zero(".", rows):
        return reading.noting("a space is a square")
    return reading.noting(_NOTE) if used.isdisjoint("-.") and clues_fit(rows, MINE_MARKS) else None


def _mines_and_blanks(block: Block, rows: list[str], is_even: bool) -> Reading | None:
    """Blanks are squares here, unless all that they do is separate the mines of equal lines."""
    if all(row and not row.strip(MINE_MARKS) for row in rows):
        return None
    first, *others = {re.sub("[X*]", "x", row).rstrip(".\t") for row in rows}
    only_separate = re.fullmatch(r"[.\t]*x([.\t]x)+", first) or not (is_even or first.strip("x"))
    if only_separate and not others and not _is_one_padded_row(rows):
        return Reading(rows, (_NOTE,), sure=False) if is_even else None
    if not is_even:
        cause = "blanks seem to be its safe squares, but its lines are not equally long"
        raise Unreadable(f"{cause}; write '-' in place of each space or gap", block.lines[0].number)
    return Reading(rows, (_NOTE,))


def _is_one_padded_row(rows: list[str]) -> bool:
    return len(rows) == 1 and rows[0] != rows[0].strip(".")


def _with_dots(block: Block) -> list[str]:
    """Blank lines are no rows around the board or between every two, unless as wide as it."""
    texts, width = block.texts, len(block.lines[0].text)
    places = [place for place, text in enumerate(texts) if len(text) == width or text.strip()]
    rows = texts[places[0] : places[-1] + 1]
    if width > 1 and not any(place % 2 != places[0] % 2 for place in places):
        rows = rows[::2]
    return [row.translate(_BLANKS_AS_DOTS) for row in rows]
