"""A plain form: a board as Python prints it: a list of lists or of strings, or one list a line."""

import re
from collections.abc import Iterator

from minesweeper.formats.text_board.grid import rows_of
from minesweeper.formats.text_board.lines import (
    BLANKS,
    SEVERAL_BOARDS,
    Block,
    CellTable,
    Reading,
    TextCell,
    Unreadable,
    spread,
)
from minesweeper.formats.text_board.titles import has_word
from minesweeper.rules.grid import MAX_SIDE

_START = re.compile(r"(?:\w+ *= *)?(?:[\w.]+\()?\[")  # perhaps after `board =` or `array(`
_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[\[\]]|[^\s,\[\]]+""")
_LONGEST_START = 80


def starts_list(text: str) -> bool:
    """'[Level 1]' is a title."""
    text = text.lstrip(BLANKS)
    start = _START.match(text, 0, _LONGEST_START)
    return start is not None and not has_word(
        re.split(r"[\[\]]", text[start.end() :], maxsplit=1)[0]
    )


def read_list(block: Block) -> Reading:
    table: CellTable = []
    row: list[TextCell] | None = None
    first, depth = block.lines[0].number, 0
    closed = False  # a list of rows has ended
    for token in _tokens(block):
        if token.text == "[":
            if closed or row or depth == 2:
                cause = SEVERAL_BOARDS if closed or not row else "this list is inside a row"
                raise Unreadable(cause, token.line, token.column)
            depth, row = depth + 1, []
        elif token.text == "]" and depth:
            depth -= 1
            if row is None:
                closed = True
            elif not row or len(table) == MAX_SIDE:
                cause = f"more than {MAX_SIDE} rows" if row else "this row has no squares"
                raise Unreadable(cause, token.line, token.column)
            else:
                table.append(row)
            row = None
        elif row is not None:
            if len(row) == MAX_SIDE:
                raise Unreadable(f"more than {MAX_SIDE} squares in a list", token.line)
            row.append(_square(token))
        elif depth or not token.text.startswith((")", "dtype=")):
            raise Unreadable("this is outside the list's rows", token.line, token.column)
        else:
            break
    if depth:
        raise Unreadable("this list is never closed", first)
    if table and table[0][0].text.lower() in ("true", "false"):
        raise Unreadable(
            "True and False are not squares; write x for a mine, and - for none", first
        )
    if len(table) == 1 and all(len(cell.text) > 1 for cell in table[0]):
        table = [[cell] for cell in table[0]]  # each string is a row
    return Reading(rows_of([spread(cells) for cells in table], block.purpose))


def _tokens(block: Block) -> Iterator[TextCell]:
    first = block.lines[0].number
    for number, line in enumerate(block.texts, block.start):
        for token in _TOKEN.finditer(line, line.index("[") if number == first else 0):
            yield TextCell(number, token.start() + 1, token[0])


def _square(token: TextCell) -> TextCell:
    text = token.text
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return TextCell(token.line, token.column + 1, text[1:-1].replace(" ", "."))
    return token
