"""From a board's lines to its rows: drawn, listed, labelled, or with spaces for safe squares."""

import re
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from minesweeper.formats.board import Reading
from minesweeper.formats.text import quoted
from minesweeper.formats.text_board.labels import without_labels
from minesweeper.formats.text_board.lines import (
    BLANKS,
    SEVERAL_BOARDS,
    Cell,
    Line,
    Table,
    Unreadable,
    cut,
    is_title,
    spread,
    without_padding,
)
from minesweeper.formats.text_board.marks import (
    MARKS,
    MINES,
    POSITION_MARKS,
    clues_fit,
    dots_are_zeros,
    is_zeros_and_ones,
)
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.words import plural

_LONG_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_DRAWN_ROW = re.compile(r"\s*(?:([0-9]{1,9}|_)\s*)?\|")
_MOST_LABEL_LINES = 3
_AS_X = str.maketrans(MARKS)
_SPACES = "a space is a square with no mine"


class Rows(NamedTuple):
    rows: list[str]
    notes: tuple[str, ...] = ()  # the judgements that this reading rests on

    def noting(self, note: str) -> "Rows":
        return Rows(self.rows, (*self.notes, note))


class GridReader:
    """Its methods raise Unreadable. The private ones give rows in the text's own marks."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.marks = POSITION_MARKS if reading is Reading.POSITION else MARKS

    def read(self, lines: list[Line], block: list[str]) -> Rows:
        """`lines` are those with something on them; `block` has the blank ones too."""
        if len(lines) > MAX_SIDE + _MOST_LABEL_LINES:
            raise Unreadable(f"more than {MAX_SIDE} rows", lines[MAX_SIDE].number)
        if _DRAWN_ROW.match(lines[0].text):
            return self._translated(Rows(self._drawn(lines)))
        try:
            listed = self._listed(lines)
        except Unreadable:
            if spaced := self._spaced(lines, block, None):
                return self._judged(spaced)
            _refuse_several(lines)
            raise
        return self._judged(self._spaced(lines, block, listed) or listed)

    def read_table(self, table: Table) -> Rows:
        return self._judged(Rows(self._rows(table)))

    def _judged(self, found: Rows) -> Rows:
        if self.reading is not Reading.LITERAL and is_zeros_and_ones(found.rows):
            rows = [row.replace("0", "-").replace("1", "x") for row in found.rows]
            return Rows(rows, found.notes).noting("it has only 0 and 1, so 1 is a mine")
        if self.reading is Reading.POSITION and dots_are_zeros(found.rows):
            rows = [row.replace(".", "0") for row in found.rows]
            note = "a '.' or a blank is a revealed 0, since none touches a hidden square"
            found = Rows(rows, found.notes).noting(note)
        return self._translated(found)

    def _translated(self, found: Rows) -> Rows:
        table = str.maketrans(self.marks)
        return Rows([row.translate(table) for row in found.rows], found.notes)

    def _listed(self, lines: list[Line]) -> Rows:
        table, padded = without_padding(lines)
        found = self._unlabelled(table)
        if padded:
            found = found.noting("its empty columns were dropped")
        if _are_several(parts := _parts(lines)):
            found = found.noting(f"its {len(parts)} parts between blank lines are one board")
        return found

    def _unlabelled(self, table: Table) -> Rows:
        labelled = without_labels(table)
        if labelled is None:
            return Rows(self._rows([spread(row) for row in table]))
        if self.reading is Reading.LITERAL or not labelled.sure:
            with suppress(Unreadable):
                return Rows(self._rows([spread(row) for row in table]))
        return Rows(self._rows(labelled.table)).noting(f"its {labelled.labels} were skipped")

    def _spaced(self, lines: list[Line], block: list[str], listed: Rows | None) -> Rows | None:
        """The reading with a space for a safe square, if it is better than the `listed` one."""
        used = set("".join(line.text for line in lines))
        if "." in used or not used <= {*self.marks, *BLANKS}:
            return None
        rows = _blank_as_dots(block, len(lines[0].text))
        marks = set("".join(rows))
        is_even = len(set(map(len, rows))) == 1 and marks <= set(self.marks)
        is_even = is_even and len(rows[0]) > 1 and max(len(rows), len(rows[0])) <= MAX_SIDE
        if used.isdisjoint(BLANKS) and not (is_even and "." in marks):
            return None
        if used <= {*MINES, *BLANKS}:
            # Lines that are all alike can be mines with spaces between, as readBoard promises.
            all_alike = len({line.text.rstrip().translate(_AS_X) for line in lines}) == 1
            has_blank_rows = is_even and len(rows) > len(lines)
            if self.reading is Reading.LITERAL and all_alike and not has_blank_rows:
                return None
            if not is_even:
                cause = "blanks seem to be its safe squares, but its lines are not equally long"
                raise Unreadable(f"{cause}; write '-' for a square with no mine", lines[0].number)
            return Rows(rows).noting(_SPACES)
        # Beside other marks, spaces usually only indent and separate.
        indents = {len(row) - len(row.lstrip(".")) for row in rows}
        if not is_even or (listed and listed.notes):
            return None
        may_be_zeros = self.reading is Reading.POSITION and dots_are_zeros(rows)
        if listed and len(indents) == 1:
            note = "the spaces at the ends of its lines are no squares"
            return listed.noting(note) if may_be_zeros else None
        if may_be_zeros:
            return Rows(rows)
        return Rows(rows).noting(_SPACES) if "-" not in used and clues_fit(rows, MINES) else None

    def _drawn(self, lines: list[Line]) -> list[str]:
        table: Table = []
        labels: list[Line] = []
        for line in lines:
            start = _DRAWN_ROW.match(line.text)
            if not start or not line.text.rstrip().endswith("|"):
                _refuse_several(lines)
                raise Unreadable("a line of a drawing must look like 0| |x|", line.number)
            if not (start[1] or "").isdigit():
                labels.append(line)
            elif table and labels and int(start[1]) == 0:
                raise Unreadable(SEVERAL_BOARDS, line.number)
            elif labels or int(start[1]) != len(table):
                raise Unreadable(f"row {start[1]} is where row {len(table)} should be", line.number)
            else:
                cells = cut(line, re.compile(r"\|"))[1:-1]
                if not cells:
                    raise Unreadable("this row has no squares", line.number)
                table.append([cell._replace(text=cell.text or "-") for cell in cells])
        if not table:
            raise Unreadable(
                "no row of this drawing has its number: one must look like 0| |x|", lines[0].number
            )
        rows = self._rows(table)
        for line in labels:
            if (count := line.text.count("|") - 1) != len(rows[0]):
                cause = f"{plural(count, 'label')} for {plural(len(rows[0]), 'column')}"
                raise Unreadable(cause, line.number)
        return rows

    def _rows(self, table: Table) -> list[str]:
        if len(table) > MAX_SIDE:
            raise Unreadable(f"more than {MAX_SIDE} rows", table[MAX_SIDE][0].line)
        rows: list[str] = []
        for cells in table:
            for cell in cells[: MAX_SIDE + 1]:
                if cell.text not in self.marks:
                    raise Unreadable(self._fault(cell, cells), cell.line, cell.column)
            line = cells[0].line
            if len(cells) > MAX_SIDE:
                raise Unreadable(f"more than {MAX_SIDE} columns", line, cells[MAX_SIDE].column)
            if rows and len(cells) != (width := len(rows[0])):
                column = cells[width].column if len(cells) > width else cells[-1].column + 1
                cause = f"this row has {plural(len(cells), 'square')}, but the first has {width}"
                raise Unreadable(cause, line, column)
            rows.append("".join(cell.text for cell in cells))
        return rows

    def _fault(self, cell: Cell, row: list[Cell]) -> str:
        if not cell.text:
            return "an empty square; write '-' for a square with no mine"
        if any(dash in cell.text for dash in _LONG_DASHES):
            return "a long dash, which a word processor makes of '-' or '--'; retype it as hyphens"
        if is_title("".join(other.text for other in row)):
            return "words are allowed only in a title above the board"
        if cell.text == "-1":
            return "'-1' is not a square; write x for a mine"
        if len(cell.text) > 1 and all(char in self.marks for char in cell.text):
            return f"{quoted(cell.text, 12)} is not one square; separate all squares or none"
        advice = " ('odds --mines N' takes it for hidden)" if cell.text in list("FfH?#") else ""
        return f"{quoted(cell.text)} is not a square; use x, - or 0 to 8{advice}"


def _blank_as_dots(block: list[str], width: int) -> list[str]:
    """Blank lines around the board are no rows, unless they are as wide as it."""
    places = [place for place, text in enumerate(block) if len(text) == width or text.strip()]
    rows = block[places[0] : places[-1] + 1]
    if not any(rows[1::2]):
        rows = rows[::2]  # double-spaced
    return [row.replace(" ", ".").replace("\u00a0", ".") for row in rows]


def _parts(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines between blank ones."""
    runs = groupby(enumerate(lines), lambda pair: pair[1].number - pair[0])
    return [[line for _, line in run] for _, run in runs]


def _are_several(parts: list[list[Line]]) -> bool:
    return len(parts) > 1 and all(len(part) > 1 for part in parts)


def _refuse_several(lines: list[Line]) -> None:
    """Another board shows itself by its title, or by its other width after a blank line."""
    for line, following in pairwise(lines[1:]):
        if is_title(line.text) and not is_title(following.text) and _is_words(line, lines[0]):
            raise Unreadable(SEVERAL_BOARDS, line.number)
    parts = _parts(lines)
    widths = [{len(line.text.strip()) for line in part} for part in parts]
    if _are_several(parts) and all(len(own) == 1 for own in widths) and widths[0] != widths[1]:
        raise Unreadable(SEVERAL_BOARDS, parts[1][0].number)


def _is_words(line: Line, row: Line) -> bool:
    """A row with a few squares mistyped can have a word in it too."""
    return len(line.text) != len(row.text) or "-" not in line.text
