"""The games that have ended: their table, and the statistics. Both fill in as games are graded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from minesweeper.course.work_on import advice_section, evidence_report, work_on
from minesweeper.play.past_games import (
    ALL,
    COLUMNS,
    Column,
    GameRow,
    GameTable,
    game_line,
    open_past_game,
    records_report,
    what_forgetting_costs,
)
from minesweeper.play.replies import Reply
from minesweeper.play.report import Bar, GameLink, Links, Section
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Record
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import (
    BAR_BLOCK,
    PLAIN,
    Frame,
    Line,
    Paragraph,
    Span,
    draw_line,
    flow,
    length_of,
    unbroken,
)
from minesweeper.tui.drawing.placement import arrange, key_spans, text_width
from minesweeper.tui.question import Choice, Go, Place, Prompt, Response
from minesweeper.tui.screen import (
    LIST_KEYS,
    Context,
    LineClick,
    ListScreen,
    TextScreen,
    caption_only,
    ways_out,
)

_FIRST_TO_GO = ("Origin", "Mistakes", "3BV", "Eff.", "3BV/s", "Date", "Result", "Board", "Time")


def _to_the_review(record: Record) -> Reply:
    return Reply(changed=True).then(Go(Place.REVIEW, record))


class PastGamesScreen(ListScreen):
    wants_grading = True

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._table = GameTable(self.controller)
        self.length = len(self._table.rows)

    @property
    def _game(self) -> Listing | None:
        rows = self._table.rows
        return rows[self.chosen].game if rows else None

    def arrive(self, route: Go) -> None:
        """The table is as it was left."""

    def refresh(self) -> None:
        """The cursor stays on its game."""
        game = self._game
        self._table.read_marks()
        self._start_at(next((n for n, row in enumerate(self._table.rows) if row.game == game), 0))

    def sort_by(self, column: Column) -> None:
        self._table.sort_by(column)
        self._start_at(0)

    def sort_by_next(self, by: int) -> None:
        self.sort_by(COLUMNS[(COLUMNS.index(self._table.column) + by) % len(COLUMNS)])

    def filter(self, name: str) -> None:
        self._table.next_filter(name)
        self._start_at(0)

    def review(self) -> Response:
        return self._game and open_past_game(self.controller, self._game.id, _to_the_review)

    def race(self) -> Response:
        def start(record: Record) -> Reply:
            return self.controller.start_race(record).then(Go(Place.BOARD))

        return self._game and open_past_game(self.controller, self._game.id, start)

    def ask_to_forget(self, games: list[Listing]) -> Prompt:
        def forget() -> None:
            self.context.notices.append(self._table.forget(games))
            self._start_at(self.chosen)

        choices = [Choice("y", "remove", forget), Choice("n", "no")]
        if len(games) == 1 and games[0].imported:
            imports = [game for game in self._table.games if game.imported]
            choices.insert(0, Choice("a", "all imports", partial(self.ask_to_forget, imports)))
        return Prompt(
            what_forgetting_costs(games), choices=choices, on_key=lambda _: None, role="warning"
        )

    bindings: ClassVar[list[Bind["PastGamesScreen"]]] = [
        Bind("review", "r", "review the chosen game", review, "review"),
        Bind("race_ghost", "", "race the chosen game", race),
        Bind("reveal", "Space Enter", "", review),
        caption_only("left/right", "sort"),
        Bind("left", DIRECTIONS["left"], "sort by the column before", lambda s: s.sort_by_next(-1)),
        Bind("right", DIRECTIONS["right"], "sort by the next column", lambda s: s.sort_by_next(1)),
        Bind("reverse", "Tab", "sort the other way", lambda s: s.sort_by_next(0), "reverse"),
        Bind("filter_size", "s", "filter by size", lambda s: s.filter("size")),
        Bind("filter_result", "w", "filter by result", lambda s: s.filter("result")),
        Bind("filter_origin", "o", "filter by origin", lambda s: s.filter("origin")),
        Bind(
            "forget",
            "x Delete",
            "remove a game",
            lambda s: s._game and s.ask_to_forget([s._game]),
            "remove",
        ),
        *LIST_KEYS,
        *ways_out("close", "quit"),
    ]

    def _start_at(self, place: int) -> None:
        self.length = len(self._table.rows)
        self.choose(place)

    def draw(self, frame: Frame) -> None:
        table, rows, prompt = self._table, self._table.rows, self.context.prompt
        messages = prompt.paragraphs(frame.width) if prompt else self.context.warnings()
        messages += [[self.context.message]] if self.context.message.text else []
        if self._game and frame.height > 14 and not messages:
            in_full = " ".join(game_line(self._game).split())
            messages = [[Span(f"Game {in_full}"[: text_width(frame)], "faint")]]
        header = [
            Span("Past games", "title"),
            Span(f"{self.chosen + 1} of {len(rows)}" if rows else "", "faint"),
        ]
        body = arrange(frame, header, max(len(rows), 1) + 2, messages, self.key_bar())
        if not table.games:
            frame.put(body.top, body.left, "No game has ended yet.")
            return
        draw_line(frame, body.top, body.left, self._filters(body.width))
        if not rows:
            frame.put(body.top + 2, body.left, "No game fits these filters.")
            return
        self.in_view = scrolled(self.in_view, len(rows), body.height - 2, self.chosen)
        widths, x = _widths(table, [rows[place] for place in self.in_view], body.width), body.left
        for column, width in widths.items():
            role = "chosen" if column is table.column else "faint"
            head = _aligned(column, _head(table, column), width)
            x = frame.put(body.top + 1, x, head, role, LineClick(partial(self.sort_by, column))) + 1
        for y, place in enumerate(self.in_view, body.top + 2):
            cells = [
                _aligned(column, column.text(rows[place]), width)
                for column, width in widths.items()
            ]
            line = " ".join(cells).ljust(body.width)[: body.width]
            frame.put(
                y,
                body.left,
                line,
                "focus" if place == self.chosen else PLAIN,
                self.line_click(place),
            )

    def _filters(self, width: int) -> Paragraph:
        filters, hint = self._table.filters.items(), self.keys.hint
        in_full = key_spans(
            [hint(f"filter_{name}", f"{name}: {value}") for name, value in filters], "   "
        )
        in_short = [
            hint(f"filter_{name}", name if value == ALL else value) for name, value in filters
        ]
        return in_full if length_of(in_full) <= width else key_spans(in_short, " ")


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


class StatisticsScreen(TextScreen):
    title = "Statistics"
    wants_grading = True
    _link: int | None = None  # the place of the record that Space would open

    def refresh(self) -> None:
        self._work, self._records = work_on(self.controller), records_report(self.controller)
        lines = [line for section in self._records for line in section.lines]
        self._links = [link for line in lines if isinstance(line, Links) for link in line.links]

    def lines(self, width: int) -> Sequence[Paragraph]:
        places = iter(range(len(self._links)))

        def link_span(link: GameLink) -> Span:
            place = next(places)
            click = LineClick(partial(self._choose_link, place), "review")
            return Span(unbroken(link.text), "focus" if place == self._link else "note", click)

        # The advice comes first, and what it rests on after the records.
        report = [advice_section(self._work), *self._records, *evidence_report(self._work)]
        return report_lines(report, width, link_span)

    def step_through_links(self, by: int) -> None:
        if self._links:
            self._link = (min(by, 0) if self._link is None else self._link + by) % len(self._links)
            lines = self.lines(text_width(self.context.window))
            y = next(
                y for y, line in enumerate(lines) if any(span.role == "focus" for span in line)
            )
            self.chosen = min(max(self.chosen, y - self.page + 1), y)

    def review(self) -> Response:
        game = self._links[(self._link or 0) % len(self._links)].game
        return open_past_game(self.controller, game, _to_the_review)

    def learn(self) -> Go:
        return Go(
            Place.COURSE, lesson=self._work.costliest.lesson if self._work.costliest else None
        )

    def _choose_link(self, place: int) -> None:
        self._link = place

    def _has_a_link(self) -> bool:
        return self._link is not None and bool(self._links)

    def _records_caption(self) -> str:
        return "records" if self._links and self._link is None else ""

    def _learn_caption(self) -> str:
        return f"practise {self._work.costliest.lesson}" if self._work.costliest else "learn"

    bindings: ClassVar[list[Bind["StatisticsScreen"]]] = [
        Bind("reveal", "Space Enter", "", review, when=_has_a_link),
        *TextScreen.bindings,
        Bind("left", DIRECTIONS["left"], "", lambda s: s.step_through_links(-1)),
        Bind(
            "right",
            DIRECTIONS["right"],
            "choose the next record",
            lambda s: s.step_through_links(1),
            _records_caption,
        ),
        Bind("review", "r", "review the chosen record", review, "review it", _has_a_link),
        Bind("learn", "e", "learn and practise", learn, _learn_caption),
    ]


def report_lines(
    report: list[Section],
    width: int,
    link_span: Callable[[GameLink], Span] = lambda link: Span(link.text),
) -> list[Line]:
    lines: list[Line] = []
    for section in report:
        lines += [[], *flow([Span(section.heading, "title")], width)]
        for line in section.lines:
            if isinstance(line, str):
                lines += flow([Span(unbroken("  ") + line)], width)
            elif isinstance(line, Links):
                spans = [Span(unbroken(line.label))]
                for link in line.links:
                    spans += [Span("  "), link_span(link)]
                first, *others = flow(spans, width - 4)
                lines += [[Span("  "), *first], *[[Span("    "), *other] for other in others]]
            else:
                lines.append([Span("  "), *map(_cell, line)])
    return lines[1:]


def _cell(cell: str | Bar) -> Span:
    return Span(f" {BAR_BLOCK * cell.length}", "note") if isinstance(cell, Bar) else Span(cell)
