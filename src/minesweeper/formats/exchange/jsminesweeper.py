"""JSMinesweeper's positions: `.mine` files and analysis links. They hold no layout."""

import re
from itertools import groupby
from string import ascii_letters, digits

from minesweeper.formats.board import check_total
from minesweeper.formats.text import quoted
from minesweeper.rules.grid import Grid, checked_grid
from minesweeper.rules.position import CLUES, Position
from minesweeper.rules.words import plural

SIZE_LINE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})")

ASSUMED = "The total is assumed."  # a last line of ours, which JSMinesweeper passes over

_DIGITS = ascii_letters + digits
_HEADER = 8
# Each kind of square counts its runs in digits of its own. A kind with one digit has no runs.
_RUN_DIGITS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "I": "NOPQ",
    "H": "RSTUVWXYZ0",
    "F": "12345678",
    "O": "9",
}
_KINDS = {digit: kind for kind, own in _RUN_DIGITS.items() for digit in own}
_TAKEN_FROM_CLUES = "FI"  # flags and proven mines, which a link has subtracted


def parse_mine_file(lines: list[str]) -> tuple[list[str], int]:
    """Its rows of clues, '-' and 'F', and its total. Raises ValueError."""
    size = SIZE_LINE.fullmatch(lines[0])
    assert size, "the size line is what tells this format"
    columns, rows, mines = map(int, size.groups())
    grid = checked_grid(rows, columns)
    if any(SIZE_LINE.fullmatch(line) and len(line) != columns for line in lines[rows + 1 :]):
        raise ValueError("it holds more than one board")
    if len(lines) <= rows:
        raise ValueError(f"its size line says {plural(rows, 'row')}, but it has {len(lines) - 1}")
    for number, line in enumerate(lines[1 : rows + 1]):
        if len(line) != columns:
            said = plural(columns, "column")
            raise ValueError(f"its size line says {said}, but row {number} has {len(line)}")
    check_total(grid, mines)
    return [re.sub("[^F0-8]", "-", line) for line in lines[1 : rows + 1]], mines


def mine_file_text(grid: Grid, marks: str, mines: int, is_assumed: bool) -> str:
    """From one mark a square: a clue, '-' or 'F'."""
    size = f"{grid.columns}x{grid.rows}x{mines}"
    if marks.isdigit() and len(size) == grid.columns:  # it would pass for a row with two mines
        size = f"0{size}"
    lines = [size, *grid.split(marks.replace("-", "H")), *([ASSUMED] if is_assumed else [])]
    return "".join(f"{line}\n" for line in lines)


def parse_analysis(text: str) -> Position:
    """From the value of a link's `analysis`. Raises ValueError."""
    if stray := text.lstrip(_DIGITS):
        raise ValueError(f"{quoted(stray[0])} does not belong in it")
    if len(text) <= _HEADER:
        raise ValueError("it is cut short")
    columns, rows, mines = (_number(part, _DIGITS) for part in (text[:2], text[2:4], text[4:8]))
    grid = checked_grid(rows, columns)
    kinds = _expand(text[_HEADER:], grid.size)
    marks = list(kinds)
    for index, kind in enumerate(kinds):
        if kind in CLUES:
            taken = sum(kinds[index + step] in _TAKEN_FROM_CLUES for step in grid.steps[index])
            marks[index] = str(int(kind) + taken)
            if marks[index] not in list(CLUES):
                raise ValueError(f"the clue at {grid.name(index)} is {marks[index]}")
    check_total(grid, mines)
    return Position(grid, "".join(mark if mark in CLUES else "-" for mark in marks), mines)


def _expand(runs: str, size: int) -> str:
    """One kind for each square."""
    kinds: list[str] = []
    for kind, group in groupby(runs, _KINDS.__getitem__):
        run, own = "".join(group), _RUN_DIGITS[kind]
        # Twenty digits are more than any board, and a longer number is slow to work out.
        length = len(run) if len(own) == 1 else _number(run.lstrip(own[0])[:20], own)
        if len(kinds) + length > size:
            raise ValueError(f"it has more than the {plural(size, 'square')} of its size")
        kinds += kind * length
    if len(kinds) < size:
        raise ValueError(f"it has {plural(len(kinds), 'square')}, and its size needs {size}")
    return "".join(kinds)


def _number(text: str, alphabet: str) -> int:
    number = 0
    for digit in text:
        number = number * len(alphabet) + alphabet.index(digit)
    return number
