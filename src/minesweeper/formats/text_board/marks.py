"""What the marks in a board's text mean, where only the whole board can tell."""

import re

from minesweeper.formats.board import Purpose, flags_in
from minesweeper.formats.text import quoted
from minesweeper.formats.text_board.lines import GARBLED, Reading, Unreadable
from minesweeper.rules.grid import grid_of
from minesweeper.rules.position import CLUES

MINE_MARKS = "xX*"
LONG_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_FLAGS = "FfMm!"
_HIDDEN = "?#Hh$"  # in other games
BOARD_MARKS = frozenset(MINE_MARKS + "-." + CLUES)
POSITION_MARKS = BOARD_MARKS.union(_FLAGS, _HIDDEN, "_")
_NEVER_SQUARES = frozenset(" |[](){},;:'\"" + LONG_DASHES + GARBLED)


def is_square(text: str, purpose: Purpose) -> bool:
    """In a position, any character that is no digit and no separator is a hidden square."""
    if purpose is not Purpose.POSITION or text in BOARD_MARKS:
        return text in BOARD_MARKS
    return len(text) == 1 and text.isprintable() and not (text.isdigit() or text in _NEVER_SQUARES)


def in_our_marks(reading: Reading, purpose: Purpose) -> Reading:
    """With 'x', '-' and clues alone. Raises Unreadable if two marks could each be a 0."""
    rows = reading.rows
    if purpose is not Purpose.AS_SAVED and is_zeros_and_ones(rows) and reading.total is None:
        rows = [row.replace("0", "-").replace("1", "x") for row in rows]
        reading = reading.noting("it has only 0 and 1, so 1 is a mine")
    elif purpose is Purpose.POSITION:
        if zero := _zero_mark(rows):
            rows = [row.replace(zero, "0") for row in rows]
            name = "'.' or a blank" if zero == "." else quoted(zero)
            reading = reading.noting(
                f"a {name} is a revealed 0, since none touches a hidden square"
            )
        hidden = set("".join(rows)).difference(CLUES, MINE_MARKS, _FLAGS)
        if len(hidden) > 1:
            reading = reading.noting(f"{_listed(hidden, 'and')} all stand for hidden squares")
    rows = [re.sub("[^x0-8]", "-", re.sub("[X*]", "x", row)) for row in rows]
    return reading._replace(rows=rows)


def flags_of(reading: Reading, purpose: Purpose) -> frozenset[int]:
    """In a position, a mark for a mine is the player's flag too."""
    return flags_in(reading.rows, _FLAGS + (MINE_MARKS if purpose is Purpose.POSITION else ""))


def is_zeros_and_ones(rows: list[str]) -> bool:
    """With no square hidden, a 1 can be no clue."""
    return set("".join(rows)) in ({"0", "1"}, {"1"})


def may_be_zero(mark: str, rows: list[str]) -> bool:
    """Whether another mark stands for hidden, and clues part that one from this."""
    marks = "".join(rows)
    others = set(marks).difference(CLUES, mark)
    if mark not in marks or "0" in marks or others <= set(_FLAGS):
        return False
    steps = grid_of(len(rows), len(rows[0])).steps
    # An opening can reach a flag, and beside a mark for hidden a '*' is one too.
    hidden = others.difference(_FLAGS, "*") or others
    around = [
        {marks[i + step] for step in steps[i]} for i, its in enumerate(marks) if its in hidden
    ]
    if any(mark in neighbours for neighbours in around):
        return False
    # Marks that are just what the clues ask for are mines, and this one is then for hidden.
    if others.isdisjoint(_HIDDEN + "-._") and clues_fit(rows, "".join(others)):
        return mark != "-" and not all(neighbours.intersection(CLUES) for neighbours in around)
    if mark not in "-._" and clues_fit(rows, mark):
        return False  # a flag of some other game
    return mark == "." or clues_fit([row.replace(mark, "0") for row in rows], None)


def clues_fit(rows: list[str], mines: str | None, count: int | None = None) -> bool:
    """Whether the clues of the first `count` rows touch that many of the marks in `mines`.

    With None the mines are not shown, and a clue needs only enough hidden neighbours.
    """
    marks = "".join(rows)
    steps = grid_of(len(rows), len(rows[0])).steps
    for index, mark in enumerate("".join(rows[:count])):
        if mark in CLUES:
            around = [marks[index + step] for step in steps[index]]
            if mines is None:
                if int(mark) > sum(other not in CLUES for other in around):
                    return False
            elif int(mark) != sum(other in mines for other in around):
                return False
    return True


def _zero_mark(rows: list[str]) -> str | None:
    unclear = set("".join(rows)).difference(CLUES, MINE_MARKS, _FLAGS, _HIDDEN)
    if len(unclear) > 2:  # one for 0 and one for hidden is all that can be told apart
        return None
    zeros = {mark for mark in unclear if may_be_zero(mark, rows)}
    if len(zeros) > 1 and "." not in zeros:
        raise Unreadable(f"either {_listed(zeros, 'or')} could be a revealed 0; write 0 for it")
    return "." if "." in zeros else next(iter(zeros), None)


def _listed(marks: set[str], joiner: str) -> str:
    return f" {joiner} ".join(map(quoted, sorted(marks)[:5]))
