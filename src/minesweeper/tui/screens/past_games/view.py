"""What the table of past games shows."""

from typing import NamedTuple

from minesweeper.play.reports.game_table import ALL, COLUMNS, Column, GameRow, GameTable
from minesweeper.play.reports.past_games import game_line, what_forgetting_costs
from minesweeper.rules.listing import Listing
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import PLAIN, Frame, Paragraph, Span, draw_line, length_of
from minesweeper.tui.drawing.placement import KeyHint, arrange, key_spans, text_width
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.screen import WAYS_BACK, ScreenKeys

_FIRST_TO_GO = ("Origin", "Mistakes", "3BV", "Eff.", "3BV/s", "Date", "Result", "Board", "Time")


class Asking(NamedTuple):
    games: list[Listing]  # to be removed
    keys: list[KeyHint]


def draw_past_games(
    frame: Frame,
    table: GameTable,
    chosen: int,
    before: range,
    asking: Asking | None,
    context: Context,
    keys: ScreenKeys,
) -> range:
    """Return which rows are in view."""
    rows, is_roomy = table.rows, frame.height > 14
    hints = keys.hints(
        ("review", "review"),
        ("right", "sort"),
        ("reverse", "reverse"),
        ("forget", "remove"),
        *WAYS_BACK,
    )
    hints[1] = hints[1]._replace(key=f"{keys.label('left')}/{keys.label('right')}")
    messages: list[Paragraph] = (
        [[Span(what_forgetting_costs(asking.games), "warning")]] if asking else context.warnings()
    )
    if rows and is_roomy and not messages:
        in_full = " ".join(game_line(rows[chosen].game).split())
        messages = [[Span(f"Game {in_full}"[: text_width(frame)], "faint")]]
    header = [
        Span("Past games", "title"),
        Span(f"{chosen + 1} of {len(rows)}" if rows else "", "faint"),
    ]
    body = arrange(frame, header, max(len(rows), 1) + 2, messages, asking.keys if asking else hints)
    if not table.games:
        frame.put(body.top, body.left, "No game has ended yet.")
        return before
    draw_line(frame, body.top, body.left, _filters(table, keys, body.width))
    if not rows:
        frame.put(body.top + 2, body.left, "No game fits these filters.")
        return before
    in_view = scrolled(before, len(rows), body.height - 2, chosen)
    widths = _widths(table, [rows[place] for place in in_view], body.width)
    x = body.left
    for column, width in widths.items():
        role = "chosen" if column is table.column else "faint"
        head = _aligned(column, _head(table, column), width)
        x = frame.put(body.top + 1, x, head, role, column) + 1
    for y, place in enumerate(in_view, body.top + 2):
        cells = [
            _aligned(column, column.text(rows[place]), width) for column, width in widths.items()
        ]
        line = " ".join(cells).ljust(body.width)[: body.width]
        frame.put(y, body.left, line, "focus" if place == chosen else PLAIN, place)
    return in_view


def _filters(table: GameTable, keys: ScreenKeys, width: int) -> Paragraph:
    filters = table.filters.items()
    in_full = key_spans(
        keys.hints(*[(f"filter_{name}", f"{name}: {value}") for name, value in filters]), "   "
    )
    in_short = [(f"filter_{name}", name if value == ALL else value) for name, value in filters]
    return in_full if length_of(in_full) <= width else key_spans(keys.hints(*in_short), " ")


def _widths(table: GameTable, rows: list[GameRow], room: int) -> dict[Column, int]:
    """Of the columns that there is room for; the one that it is sorted by always stays."""
    widths = {
        column: max(len(_head(table, column)), *[len(column.text(row)) for row in rows])
        for column in COLUMNS
    }
    for column in sorted(COLUMNS, key=lambda column: _FIRST_TO_GO.index(column.head)):
        if sum(widths.values()) + len(widths) - 1 > room and column is not table.column:
            del widths[column]
    spare = (room - sum(widths.values()) - len(widths) + 1) // len(widths)
    return {column: width + min(max(spare, 0), 2) for column, width in widths.items()}


def _head(table: GameTable, column: Column) -> str:
    return (
        column.head + (" ^" if table.reversed else " v") if column is table.column else column.head
    )


def _aligned(column: Column, text: str, width: int) -> str:
    return text.rjust(width) if column.is_a_number else f"{text:<{width}}"
