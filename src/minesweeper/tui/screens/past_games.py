"""The table of past games, and what it shares with the progress, which is its other tab."""

from functools import partial
from typing import ClassVar

from minesweeper.course.work_on import Evidence
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import (
    ALL,
    COLUMNS,
    Column,
    GameList,
    GameTable,
    PastGames,
    date_text,
    open_past_game,
    size_of,
    story_of,
    what_forgetting_costs,
)
from minesweeper.play.progress import ProgressBrowser
from minesweeper.play.replies import Reply
from minesweeper.rules.listing import Listing, PastGame
from minesweeper.rules.record import Record
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import (
    PLAIN,
    Frame,
    Paragraph,
    Span,
    draw_line,
    length_of,
    unbroken,
)
from minesweeper.tui.drawing.placement import HeaderPart, arrange, key_spans, text_width
from minesweeper.tui.question import Choice, Go, Place, Prompt, Response
from minesweeper.tui.screen import (
    IDLE,
    LIST_KEYS,
    Context,
    LineClick,
    ListScreen,
    caption_only,
    tab_spans,
    ways_out,
)

_FIRST_TO_GO = ("Origin", "Mistakes", "3BV", "Eff.", "3BV/s", "Date", "Result", "Board", "Time")


class BothTabs:
    """Each tab is found as it was left."""

    def __init__(self, controller: Controller) -> None:
        self.games, self.table, self.browser = PastGames(controller), GameTable(), ProgressBrowser()
        self.evidence: Evidence | None = None  # of the size that the browser shows


def review_of_game(controller: Controller, game: int) -> Reply:
    return open_past_game(
        controller, game, lambda record: Reply(changed=True).then(Go(Place.REVIEW, record))
    )


class HistoryTab(ListScreen):
    """The games are read between keys, and their figures fill in as they are graded."""

    name = ""

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.tabs: BothTabs = route.shared or BothTabs(self.controller)
        self.games = self.tabs.games

    def refresh(self) -> None:
        self.games.read_new_gradings()

    def update(self) -> Response:
        self.games.read_some()
        if self.games.snapshot:
            self.catch_up(self.games.snapshot)
        self.wants_grading = self.games.snapshot is not None and not self.controller.jobs.pending
        return None

    def catch_up(self, snapshot: GameList) -> None:
        raise NotImplementedError

    def seconds_until_change(self) -> float:
        return IDLE if self.games.snapshot else 0

    def other_tab(self) -> Go:
        place = Place.PAST_GAMES if self.name == "Progress" else Place.PROGRESS
        return Go(place, shared=self.tabs, replaces=True)

    def tab_bar(self) -> list[Span]:
        return tab_spans(dict.fromkeys(("Progress", "Past games"), "other_tab"), self.name)

    def reading(self) -> str:
        return f"Reading your games: {len(self.games.by_id):,}"


class PastGamesScreen(HistoryTab):
    name = "Past games"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._table = self.tabs.table
        self._stays_on_its_game = False  # when the next rows come

    @property
    def _game(self) -> PastGame | None:
        rows = self._table.rows
        return rows[self.chosen] if rows else None

    def refresh(self) -> None:
        super().refresh()
        self._stays_on_its_game = True

    def catch_up(self, snapshot: GameList) -> None:
        table, before, game = self._table, self._table.rows, self._game
        table.update(self.controller.jobs, snapshot)
        rows = table.rows or []
        self.length = len(rows)
        if table.rows is not before and game and self._stays_on_its_game:
            self.chosen = next(
                (at for at, row in enumerate(rows) if row.id == game.id), self.chosen
            )
        self.choose(self.chosen)

    def sort_by(self, column: Column) -> None:
        self._table.sort_by(column)
        self.chosen, self._stays_on_its_game = 0, False

    def sort_by_next(self, by: int) -> None:
        self.sort_by(COLUMNS[(COLUMNS.index(self._table.column) + by) % len(COLUMNS)])

    def filter(self, name: str) -> None:
        self._table.next_filter(name)
        self.chosen, self._stays_on_its_game = 0, False

    def review(self) -> Response:
        return self._game and review_of_game(self.controller, self._game.id)

    def race(self) -> Response:
        def start(record: Record) -> Reply:
            return self.controller.start_race(record).then(Go(Place.BOARD))

        return self._game and open_past_game(self.controller, self._game.id, start)

    def forget(self) -> Response:
        game = self._game and self.games.listing(self._game)
        return game and self.ask_to_forget([game])

    def ask_to_forget(self, games: list[Listing]) -> Prompt:
        def forget() -> None:
            self.context.notices.append(self.games.forget(games))

        choices = [Choice("y", "remove", forget), Choice("n", "no")]
        if len(games) == 1 and games[0].imported:
            choices.insert(
                0, Choice("a", "all imports", lambda: self.ask_to_forget(self.games.imports()))
            )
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
        Bind("other_tab", "Tab", "your progress", HistoryTab.other_tab, "progress"),
        Bind("statistics", "t", "", HistoryTab.other_tab, kind="borrowed"),
        Bind("reverse", "v", "sort the other way", lambda s: s.sort_by_next(0), "reverse"),
        Bind("filter_size", "s", "filter by size", lambda s: s.filter("size")),
        Bind("filter_result", "w", "filter by result", lambda s: s.filter("result")),
        Bind("filter_origin", "o", "filter by origin", lambda s: s.filter("origin")),
        Bind(
            "forget",
            "x Delete",
            "remove a game",
            forget,
            "remove",
        ),
        *LIST_KEYS,
        *ways_out("close"),
    ]

    def draw(self, frame: Frame) -> None:
        table, rows, prompt = self._table, self._table.rows or [], self.context.prompt
        messages = prompt.paragraphs(frame.width) if prompt else self.context.warnings()
        messages += [[self.context.message]] if self.context.message.text else []
        if (game := self._game) and frame.height > 14 and not messages:
            about = f"Game {game.id}, {date_text(game.updated)}: {size_of(game)}"
            messages = [
                [Span(line[: text_width(frame)] or unbroken(" "), "faint")]
                for line in (about, story_of(game))
            ]
        header: list[HeaderPart] = [
            self.tab_bar(),
            Span(f"{self.chosen + 1} of {len(rows)}" if rows else "", "faint"),
        ]
        body = arrange(frame, header, max(len(rows), 1) + 2, messages, self.key_bar())
        if table.rows is None or not self.games.by_id:
            frame.put(
                body.top,
                body.left,
                self.reading() if table.rows is None else "No game has ended yet.",
            )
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


def _widths(table: GameTable, rows: list[PastGame], room: int) -> dict[Column, int]:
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
