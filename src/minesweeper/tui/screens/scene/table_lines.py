"""A table of guesses as lines: each row begins with its square, drawn as it is on the board."""

from itertools import zip_longest

from minesweeper.coach.explaining.pages import GuessTable
from minesweeper.tui.drawing.board_view import Look
from minesweeper.tui.drawing.text_flow import Line, Span, length_of, unbroken
from minesweeper.tui.screens.scene.spotlight import square_span

_SHORT_HEADS = {"survives": "safe", "leads on": "leads"}
_SQUARE = 3  # cells
_GAP = 6  # between two halves


def table_lines(table: GuessTable, look: Look, width: int, in_halves: bool = False) -> list[Line]:
    """With `in_halves`, a long table takes fewer lines where two halves fit side by side."""
    whole = _lines(table, look, gap=2)
    if length_of(whole[0]) > width:
        heads = tuple(_SHORT_HEADS.get(head, head) for head in table.heads)
        return _lines(table._replace(heads=heads), look, gap=1)
    heads_line, *rows = whole
    if not in_halves or len(rows) <= 2 or 2 * length_of(heads_line) + _GAP > width:
        return whole
    half = (len(rows) + 1) // 2
    return side_by_side([heads_line, *rows[:half]], [heads_line, *rows[half:]])


def side_by_side(left: list[Line], right: list[Line], gap: int = _GAP) -> list[Line]:
    edge = max(map(length_of, left)) + gap
    nothing: Line = []
    return [
        [*first, Span(unbroken(" " * (edge - length_of(first)))), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=nothing)
    ]


def _lines(table: GuessTable, look: Look, gap: int) -> list[Line]:
    columns = zip(table.heads, *[figures for _, figures in table.rows])
    widths = [max(map(len, column)) + gap for column in columns]

    def aligned(cells: tuple[str, ...]) -> str:
        return unbroken("".join(cell.rjust(width) for cell, width in zip(cells, widths)))

    lines = [[Span(unbroken(" " * _SQUARE) + aligned(table.heads), "faint")]]
    return lines + [[square_span(look, square), Span(aligned(row))] for square, row in table.rows]
