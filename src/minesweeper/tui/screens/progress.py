"""The progress on one size of board, and the records that are one key further."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from minesweeper.course.work_on import WorkOn, evidence_of, practice_report, where_time_goes
from minesweeper.formats.text import capital
from minesweeper.play.chart import Part, Plot
from minesweeper.play.past_games import GameList, date_text
from minesweeper.play.progress import (
    WHAT_WILL_APPEAR,
    WIN_RATE,
    Chart,
    ChartView,
    ProgressBrowser,
    Standing,
    endings_section,
    legend_of,
)
from minesweeper.play.report import GameLink, Links
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.frame import (
    PLAIN,
    Box,
    Frame,
    Line,
    Paragraph,
    Span,
    draw_lines,
    flow,
    length_of,
    unbroken,
)
from minesweeper.tui.drawing.placement import draw_header, draw_key_bar, text_width
from minesweeper.tui.pages import side_by_side
from minesweeper.tui.question import Go, Place, Response
from minesweeper.tui.reports import report_lines, section_lines
from minesweeper.tui.screen import LIST_KEYS, Context, LineClick, TextScreen, caption_only, ways_out
from minesweeper.tui.screens.course import route_to_lesson
from minesweeper.tui.screens.past_games import HistoryTab, review_of_game

_ROWS, _MOST_ROWS = 6, 10  # of the two tables; the last is left blank if it can be
_FEW = 5  # games in a chart, which leave room for a word on what is to come
_OTHER_LINES = 9  # all but the chart's and those rows, in a window that is wide enough
_LEAST_CHART, _TALLEST_CHART = 5, 31  # lines
_AXIS = 7  # cells, left of the chart
_SIDE_BY_SIDE = 76  # cells
_JUMPS = 10  # of PageUp, across the chart
_ROLES: dict[Part, str] = {
    "dot": PLAIN,
    "faint dot": "faint",
    "beyond": "faint",
    "line": "note",
    "best": "warning",
}


class ProgressScreen(HistoryTab):
    """It scrolls only in a small window. `chosen` is then its first line in view."""

    name = "Progress"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._browser = self.tabs.browser

    @property
    def _lesson(self) -> str | None:
        return self.tabs.evidence.work_on.lesson if self.tabs.evidence else None

    @property
    def _rows(self) -> int:
        return min(max(self.context.window.height // 4, _ROWS), _MOST_ROWS)

    def catch_up(self, snapshot: GameList) -> None:
        window, browser = self.context.window, self._browser
        height = min(max(window.height - _OTHER_LINES - self._rows, _LEAST_CHART), _TALLEST_CHART)
        before = browser.view and browser.view.tally
        browser.update(
            self.controller.jobs,
            snapshot,
            window.width - 2 - _AXIS,
            height,
            self.context.only_ascii,
        )
        if browser.view is None:
            self.tabs.evidence = None
        elif browser.view.tally is not before:
            self.tabs.evidence = evidence_of(self.controller, browser.view.tally)

    def review(self) -> Response:
        game = self._browser.game
        return review_of_game(self.controller, game.id) if game else self.other_tab()

    def jump(self, by: int) -> None:
        view = self._browser.view
        self._browser.move_dot(
            by * max(len(view.plot.series.dotted) // _JUMPS, 1) if view and view.plot else 0
        )

    def _has_dots(self) -> bool:
        view = self._browser.view
        return bool(view and view.plot and view.plot.series.dotted)

    def _has_sizes(self) -> bool:
        return len(self._browser.tallies or ()) > 1

    bindings: ClassVar[list[Bind["ProgressScreen"]]] = [
        Bind(
            "reveal", "Space Enter", "review the chosen win", review, when=lambda s: s._browser.game
        ),
        Bind("review", "r", "", review),
        caption_only("left/right", lambda s: "pick" if s._has_dots() else ""),
        Bind(
            "left",
            DIRECTIONS["left"],
            "choose an earlier win",
            lambda s: s._browser.move_dot(-1),
            when=_has_dots,
        ),
        Bind(
            "right",
            DIRECTIONS["right"],
            "choose a later win",
            lambda s: s._browser.move_dot(1),
            when=_has_dots,
        ),
        Bind("page_up", "PageUp", "", lambda s: s.jump(-1)),
        Bind("page_down", "PageDown", "", lambda s: s.jump(1)),
        Bind("row_start", "Home", "", lambda s: s.jump(-2 * _JUMPS)),
        Bind("row_end", "End", "", lambda s: s.jump(2 * _JUMPS)),
        Bind(
            "next_size",
            "s",
            "the next size of board",
            lambda s: s._browser.next_size(1),
            "size",
            _has_sizes,
        ),
        Bind(
            "chart",
            "c",
            "chart time, 3BV/s, efficiency or win rate",
            lambda s: s._browser.next_chart(),
            "chart",
            lambda s: s._browser.view,
        ),
        Bind(
            "records",
            "n",
            "records: five bests, streaks and lessons",
            lambda s: Go(Place.RECORDS, shared=s.tabs),
            "records",
        ),
        Bind("other_tab", "Tab", "past games", HistoryTab.other_tab, "games"),
        Bind("learn", "e", "learn and practise", lambda s: route_to_lesson(s._lesson)),
        *LIST_KEYS,
        *ways_out("close"),
    ]

    def draw(self, frame: Frame) -> None:
        width, message = frame.width - 2, self.context.message
        draw_header(frame, Box(0, 1, 1, width), [self.tab_bar(), self._size_chooser(width)])
        draw_key_bar(frame, frame.height - 1, self.key_bar())
        notes = [
            line for words in ([message], *self.context.warnings()) for line in flow(words, width)
        ]
        lines, room = self._lines(width), max(frame.height - 2 - len(notes), 0)
        room -= 1 if len(lines) > room > 1 else 0  # for "more below"
        self.length = max(len(lines) - room, 0) + 1
        self.choose(self.chosen)
        draw_lines(frame, 1, 1, lines[self.chosen :][:room])
        draw_lines(frame, max(frame.height - 1 - len(notes), 1), 1, notes[: frame.height - 2])
        if self.chosen < self.length - 1 and room:
            frame.put(1 + room, frame.width - 14, "v  more below", "note", "down")

    def _size_chooser(self, width: int) -> list[Span]:
        view, sizes = self._browser.view, [tally.size for tally in self._browser.tallies or ()]
        if view is None or view.tally.size not in sizes:
            return []
        name = Span(view.tally.size.name, "title", "next_size")
        if len(sizes) == 1 or width < _SIDE_BY_SIDE:
            return [name]
        return [
            name,
            Span(f"  {sizes.index(view.tally.size) + 1} of {len(sizes)}", "faint", "next_size"),
        ]

    def _lines(self, width: int) -> list[Line]:
        view, evidence = self._browser.view, self.tabs.evidence
        if view is None or evidence is None:
            is_empty = self._browser.tallies == []
            return [
                [],
                *(
                    report_lines([WHAT_WILL_APPEAR], width)
                    if is_empty
                    else [[Span(self.reading())]]
                ),
            ]
        if view.plot and view.standing:
            chart = [*_headline(view.standing, width), *self._chart(view.chart, view.plot, width)]
        else:
            chart = _before_a_win(view, width)
        bar_width = max(min(width // 2 - 31, 40), 7)
        time = section_lines(where_time_goes(view.tally, evidence, self._rows - 1, bar_width))
        endings = section_lines(endings_section(view.tally, self._rows, bar_width + 5))
        tables = [*time, [], *endings, []]
        if width >= _SIDE_BY_SIDE:
            tables = side_by_side(time, endings, max(width // 2 + 4 - max(map(length_of, time)), 2))
            tables += [[]] * (1 + self._rows - len(tables))
        return [[], *chart, [], *tables, *flow(self._advice(evidence.work_on), width)]

    def _chart(self, chart: Chart, plot: Plot, width: int) -> list[Line]:
        dot, lines = self._browser.dot, [self._caption(chart, plot, width)]
        chosen = None if dot is None else plot.cell_of(dot)
        for y in range(plot.height):
            line = [Span(f"{chart.axis_label(plot, y):>{_AXIS - 2}} {plot.axis}", "faint")]
            for x in range(plot.width):
                cell = plot.cells.get((y, x))
                if cell is None:
                    line.append(Span(" "))
                elif (y, x) == chosen:
                    line.append(
                        Span(
                            plot.mark("best" if dot == plot.series.best else "dot"),
                            "cursor",
                            "reveal",
                        )
                    )
                else:
                    pick = (
                        None
                        if cell.place is None
                        else LineClick(partial(self._choose_dot, cell.place))
                    )
                    line.append(Span(cell.mark, _ROLES[cell.part], pick))
            lines.append(line)
        if len(plot.series.games) <= _FEW:
            middle, words = lines[1 + plot.height // 2], "Each win adds a dot."
            if len(words) <= plot.width // 2:
                middle[1 + plot.width // 2 :] = [Span(words, "faint")]
        return [*lines, [Span(" " * _AXIS + plot.dates(), "faint")]]

    def _choose_dot(self, place: int) -> None:
        self._browser.dot = place

    def _caption(self, chart: Chart, plot: Plot, width: int) -> Line:
        """What the chart shows, or else the win that is chosen."""
        line, dot = [Span(f"{capital(chart.label)}  ", "title", "chart")], self._browser.dot
        if dot is not None:
            game, value = plot.series.games[dot], chart.exact_form.format(plot.series.dots[dot])
            when = "after" if chart is WIN_RATE else "in"
            line += [Span(f"{value} {when} game {game.id}, {date_text(game.updated)}  ")]
            return line + self.keys.hint("reveal", "review it").spans()
        for part, words in legend_of(chart, plot):
            entry = [Span(f" {plot.mark(part)}", _ROLES[part]), Span(f" {words} ", "faint")]
            line += entry if length_of([*line, *entry]) <= width else []
        return line

    def _advice(self, work_on: WorkOn) -> Paragraph:
        if work_on.lesson is None:
            return [Span(work_on.words, "faint")]
        return [
            Span(self.keys.label("learn"), "key", "learn"),
            Span(f" {work_on.words}", "warning", "learn"),
        ]


def _headline(standing: Standing, width: int) -> list[Line]:
    spans = []
    for label, figure, moved in standing.parts():
        spans += [Span(unbroken(f"{label} "), "faint"), Span(unbroken(figure), "title")]
        spans += [Span(moved, "good" if standing.has_improved else PLAIN)]
        spans.append(Span("  "))
    return flow(spans, width)


def _before_a_win(view: ChartView, width: int) -> list[Line]:
    words = f"The chart of your {view.chart.label} will appear here, with a dot for each win."
    if view.tally.timed:
        words = f"No win of yours has its {view.chart.label} worked out yet."
    elif view.tally.won:
        words += " A win needs a time for that: clear the whole board."
    return [[], *flow([Span(words, "faint")], width), []]


class RecordsScreen(TextScreen):
    title = "Records"
    _link: int | None = None  # the place of the record that Space would open

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._browser: ProgressBrowser = route.shared.browser
        self._practice = practice_report(self.controller)

    def update(self) -> Response:
        bests = self._browser.bests(self.controller.jobs)
        self._report = [*([bests] if bests else []), *self._practice]
        lines = bests.lines if bests else ()
        self._links = [link for line in lines if isinstance(line, Links) for link in line.links]
        return None

    def lines(self, width: int) -> Sequence[Paragraph]:
        places = iter(range(len(self._links)))

        def link_span(link: GameLink) -> Span:
            place = next(places)
            click = LineClick(partial(self._choose_link, place), "review")
            return Span(unbroken(link.text), "focus" if place == self._link else "note", click)

        if not (self._report or self._browser.view):
            return flow(
                [Span("Your five bests, your streaks and your lessons will appear here.")], width
            )
        return report_lines(self._report, width, link_span)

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
        return review_of_game(self.controller, game)

    def _choose_link(self, place: int) -> None:
        self._link = place

    def _has_a_link(self) -> bool:
        return self._link is not None and bool(self._links)

    def _records_caption(self) -> str:
        return "pick a record" if self._links and self._link is None else ""

    bindings: ClassVar[list[Bind["RecordsScreen"]]] = [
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
    ]
