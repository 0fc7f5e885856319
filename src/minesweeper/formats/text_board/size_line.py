"""A judged form: the size line that other programs write above a board, as in a `.mine`."""

import re
from collections.abc import Callable

from minesweeper.formats.board import Purpose
from minesweeper.formats.exchange.jsminesweeper import SIZE_LINE, parse_mine_file
from minesweeper.formats.text_board.lines import (
    BLANKS,
    GARBLED,
    SEVERAL_BOARDS,
    Block,
    Reading,
    TextLine,
    Unreadable,
    split_cells,
)
from minesweeper.formats.text_board.marks import MINE_MARKS, clues_fit, is_zeros_and_ones
from minesweeper.rules.words import plural

_NUMBER = "([0-9]{1,5})"
_BETWEEN = rf"(?: ?[xX*\u00d7{GARBLED}] ?|[ \t,;]+)"
_SIZE = re.compile(f"{_NUMBER}(?:{_BETWEEN}{_NUMBER})?(?:{_BETWEEN}{_NUMBER})?")
_LONGEST = 40


def read_sized(
    read_rest: Callable[[Block], Reading], block: Block, plain: Reading | None
) -> Reading | None:
    """The first line has one side, both either way round, or both and the mines."""
    numbers = _numbers(block.lines[0])
    if len(block.lines) == 1 or not numbers or 0 in numbers[:2]:
        return None
    if plain and is_zeros_and_ones(plain.rows):
        return None
    sides = numbers + (_numbers(block.lines[1]) or [0, 0])
    if not plain and len(sides) == 2 and len(block.lines) - 2 in sides:
        raise Unreadable("its size is on two lines; put both on one", block.lines[0].number)
    may_be_row = plain is not None and _starts_with_clues(plain.rows, block.purpose)
    # A size line is seldom written as the rows under it are.
    is_alike = len({len(split_cells(line)) > 1 for line in block.lines[:2]}) == 1
    is_mine_file = _is_mine_file(block.lines)
    try:
        reading = _mine_file(block) if is_mine_file else _under_size(numbers, block, read_rest)
    except Unreadable:
        # Wrong clues in the first row of a board are for a game to speak of.
        has_marks = plain is not None and not "".join(plain.rows).isdigit()
        is_row = plain is not None and (len(numbers) != 2 or (is_alike and has_marks))
        if may_be_row or (is_row and not is_mine_file):
            return None
        raise
    return reading and reading._replace(sure=not (may_be_row and is_alike))


def _under_size(
    numbers: list[int], block: Block, read_rest: Callable[[Block], Reading]
) -> Reading | None:
    """One number or three that fit nothing are as likely a damaged row, and give None."""
    first, *lines = block.lines
    sides = sorted((numbers * 2)[:2])
    said = f"line {first.number} gives a size of {' by '.join(map(str, numbers[:2]))}"
    # A closing `0 0` is the last row instead, if the board is two wide and needs one more.
    closes = len(lines) > 1 and _numbers(lines[-1]) == [0, 0] and sides != sorted((len(lines), 2))
    try:
        rest = read_rest(block.part(first.number + 1, lines[-1].number if closes else None))
    except Unreadable as error:
        _refuse_another(numbers, lines)
        if len(numbers) != 2:
            return None
        cause = f"{said}, but no such grid follows: {error.cause}"
        raise Unreadable(cause, error.line, error.column) from None
    marks = "".join(rest.rows)
    mines = sum(map(marks.count, MINE_MARKS))  # a position shows none
    if sides == sorted((len(rest.rows), len(rest.rows[0]))):
        if numbers[2:] in ([], [mines]) or not mines:
            total = numbers[2] if numbers[2:] and block.purpose is Purpose.POSITION else None
            return rest._replace(total=total).noting(f"line {first.number} is its size")
        cause = f"{said} with {plural(numbers[2], 'mine')}, but the grid under it has {mines}"
    elif len(numbers) == 2:
        cause = f"{said}, but the grid under it has {rest.size}"
    elif len(numbers) == 1 and numbers[0] <= len(marks):
        cause = f"this number is neither a row nor the size of the {rest.size} under it"
        cause += "; if it is a count of mines, remove it ('odds' takes that as --mines)"
    else:
        return None
    _refuse_another(numbers, lines)
    raise Unreadable(cause, first.number)


def _refuse_another(numbers: list[int], lines: list[TextLine]) -> None:
    """Another board shows itself by a second size line under the first one's rows."""
    for rows in numbers[:2]:
        # A list of the mines' places has two numbers on every line.
        has_more = len(lines) > rows + 1 and len(_numbers(lines[rows - 1])) != 2
        if has_more and len(_numbers(lines[rows])) == max(len(numbers), 2):
            raise Unreadable(SEVERAL_BOARDS, lines[rows].number)


def _starts_with_clues(rows: list[str], purpose: Purpose) -> bool:
    shows_mines = purpose is not Purpose.POSITION and not set(MINE_MARKS).isdisjoint("".join(rows))
    return clues_fit(rows, MINE_MARKS if shows_mines else None, count=1)


def _is_mine_file(lines: list[TextLine]) -> bool:
    """With mines under it, the same first line is only the size of a layout."""
    size = SIZE_LINE.fullmatch(lines[0].text.strip())
    rows = lines[1 : int(size[2]) + 1] if size else []
    return bool(rows) and not any(mine in line.text for line in rows for mine in MINE_MARKS)


def _mine_file(block: Block) -> Reading:
    try:
        rows, total = parse_mine_file([line.text.strip() for line in block.lines])
    except ValueError as error:
        raise Unreadable(f".mine position: {error}") from None
    return Reading(rows, total=total)


def _numbers(line: TextLine) -> list[int]:
    text = line.text.strip(BLANKS + ",;").replace('"', "")
    found = _SIZE.fullmatch(text) if len(text) <= _LONGEST else None
    return [int(number) for number in found.groups() if number] if found else []
