"""A plain form: the `0| |x|` drawing that the game prints."""

import re

from minesweeper.formats.text_board.grid import refuse_several, rows_of
from minesweeper.formats.text_board.lines import (
    GARBLED,
    SEVERAL_BOARDS,
    Block,
    CellTable,
    Reading,
    TextLine,
    Unreadable,
    cut,
)
from minesweeper.rules.words import plural

_START = re.compile(r"\s*(?:([0-9]{1,9}|_)\s*)?\|")


def starts_drawing(text: str) -> bool:
    return bool(_START.match(text.replace(GARBLED, " ")))


def read_drawing(block: Block) -> Reading:
    table: CellTable = []
    labels: list[TextLine] = []
    for number, text in block.lines:
        # A no-break space and a long dash both come to a square with no mine.
        line = TextLine(number, text.replace(GARBLED, " "))
        start = _START.match(line.text)
        if not start or not line.text.rstrip().endswith("|"):
            refuse_several(block.lines)
            raise Unreadable("a line of a drawing must look like 0| |x|", number)
        if not (start[1] or "").isdigit():
            labels.append(line)
        elif table and labels and int(start[1]) == 0:
            raise Unreadable(SEVERAL_BOARDS, number)
        elif int(start[1]) != len(table):
            raise Unreadable(f"row {start[1]} is where row {len(table)} should be", number)
        elif cells := cut(line, r"\|")[1:-1]:
            table.append([cell._replace(text=cell.text or "-") for cell in cells])
        else:
            raise Unreadable("this row has no squares", number)
    if not table:
        cause = "no row of this drawing has its number: one must look like 0| |x|"
        raise Unreadable(cause, block.lines[0].number)
    rows = rows_of(table, block.purpose)
    for line in labels:
        if (count := line.text.count("|") - 1) != len(rows[0]):
            cause = f"{plural(count, 'label')} for {plural(len(rows[0]), 'column')}"
            raise Unreadable(cause, line.number)
    return Reading(rows)
