"""The plain form: a line for each row, with or without separators between its squares."""

import re
from itertools import groupby, pairwise

from minesweeper.formats.board import Purpose
from minesweeper.formats.text import quoted
from minesweeper.formats.text_board.lines import (
    BLANKS,
    GARBLED,
    SEVERAL_BOARDS,
    Block,
    CellTable,
    Reading,
    TextCell,
    TextLine,
    Unreadable,
    is_blank,
    spread,
)
from minesweeper.formats.text_board.marks import LONG_DASHES, POSITION_MARKS, is_square
from minesweeper.formats.text_board.titles import has_word, is_mistyped_row
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.words import plural


def read_grid(block: Block) -> Reading:
    table, notes = cells_of_grid(block)
    try:
        return Reading(rows_of([spread(row) for row in table], block.purpose), notes)
    except Unreadable:
        refuse_several(block.lines)
        raise


def cells_of_grid(block: Block) -> tuple[CellTable, tuple[str, ...]]:
    """Without a spreadsheet's empty columns around them; and notes on what was passed over."""
    table = [list(row) for row in block.cells]
    indent = min(next((n for n, cell in enumerate(row) if cell.text), 0) for row in table)
    notes = []
    has_tabs = all(_is_padded_with_tabs(line.text) for line in block.lines)
    if indent or has_tabs or any(not row[-1].text for row in table):
        notes.append("its empty columns were dropped")
    if any(is_blank(text) and re.search("[,;\t]", text) for text in set(block.texts)):
        notes.append("its empty rows were dropped")
    if parts := _parts(block.lines):
        notes.append(f"its {len(parts)} parts between blank lines are one board")
    for row in table:
        while len(row) > indent + 1 and not row[-1].text:
            row.pop()
    return [row[indent:] or row for row in table], tuple(notes)


def rows_of(table: CellTable, purpose: Purpose) -> list[str]:
    """Raises Unreadable unless every cell is a square, and the rows are equally long."""
    if len(table) > MAX_SIDE:
        raise Unreadable(f"more than {MAX_SIDE} rows", table[MAX_SIDE][0].line)
    rows: list[str] = []
    for cells in table:
        line, row = cells[0].line, "".join(cell.text for cell in cells[: MAX_SIDE + 1])
        if len(row) == len(cells) and has_word(row) and not is_mistyped_row(row, len(row), purpose):
            raise Unreadable("words are allowed only in a title above the board", line)
        for cell in cells[: MAX_SIDE + 1]:
            if not is_square(cell.text, purpose):
                raise Unreadable(_fault(cell), line, cell.column)
        if len(cells) > MAX_SIDE:
            raise Unreadable(f"more than {MAX_SIDE} columns", line, cells[MAX_SIDE].column)
        if rows and len(cells) != (width := len(rows[0])):
            column = cells[width].column if len(cells) > width else cells[-1].column + 1
            cause = f"this row has {plural(len(cells), 'square')}, but the first has {width}"
            raise Unreadable(cause, line, column)
        rows.append(row)
    return rows


def refuse_several(lines: list[TextLine]) -> None:
    """Another board shows itself by its title, or by its other width after a blank line."""
    for line, following in pairwise(lines[1:]):
        may_be_row = is_mistyped_row(line.text, len(lines[0].text.strip()), Purpose.BOARD)
        if has_word(line.text) and not has_word(following.text) and not may_be_row:
            raise Unreadable(SEVERAL_BOARDS, line.number)
    parts = _parts(lines)
    widths = [{len(line.text.strip()) for line in part} for part in parts]
    if parts and all(len(own) == 1 for own in widths) and widths[0] != widths[1]:
        raise Unreadable(SEVERAL_BOARDS, parts[1][0].number)


def _fault(cell: TextCell) -> str:
    text = cell.text
    if not text:
        return "an empty square; write '-' for a square with no mine"
    if GARBLED in text:
        return "a character that is not UTF-8, such as a long dash; retype it, or save as UTF-8"
    if any(dash in text for dash in LONG_DASHES):
        return "a long dash, which a word processor makes of '-' or '--'; retype it as hyphens"
    if text in ("-1", "10", "11"):
        return (
            f"{quoted(text)} is not a square; write x for a mine, - for a hidden square or a flag"
        )
    if has_word(text):
        return "words are allowed only in a title above the board"
    if len(text) > 1 and POSITION_MARKS.issuperset(text):
        return f"{quoted(text, 12)} is not one square; separate all squares or none"
    advice = " ('odds --mines N' takes it for hidden)" if text in POSITION_MARKS else ""
    return f"{quoted(text)} is not a square; use x, - or 0 to 8{advice}"


def _is_padded_with_tabs(text: str) -> bool:
    return "\t" in text.strip(BLANKS) and "\t" in (text[0], text[-1])


def _parts(lines: list[TextLine]) -> list[list[TextLine]]:
    """The runs of lines between blank ones, if there are several and none is a lone line."""
    runs = groupby(enumerate(lines), lambda pair: pair[1].number - pair[0])
    parts = [[line for _, line in run] for _, run in runs]
    return parts if len(parts) > 1 and all(len(part) > 1 for part in parts) else []
