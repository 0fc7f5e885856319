"""The review: stepping through a game by each move's risk, by its clicks, or by its time."""

from collections.abc import Callable
from functools import partial
from itertools import groupby, pairwise
from typing import ClassVar

from minesweeper.coach.clicks.click_pages import NOT_COUNTED, balance_of
from minesweeper.coach.grading.review import counted_grades
from minesweeper.coach.grading.times import Timing
from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital, clock_text
from minesweeper.play.replies import Reply
from minesweeper.play.report import figure_texts, time_section
from minesweeper.play.review import (
    ClickStepper,
    ClickSteppers,
    Review,
    RiskStepper,
    Stepper,
    TimeStepper,
    pace_text,
)
from minesweeper.tui.bindings import DIRECTIONS, Bind, Bindings
from minesweeper.tui.drawing.board import Tile
from minesweeper.tui.drawing.frame import (
    HEIGHTS,
    PLAIN,
    Frame,
    Paragraph,
    Span,
    as_one,
    length_of,
    unbroken,
)
from minesweeper.tui.drawing.placement import HeaderPart, Placement, arrange, key_spans
from minesweeper.tui.pages import Explanation, cut_to_fit, paging_keys
from minesweeper.tui.question import Go, Place, Response
from minesweeper.tui.reports import section_lines
from minesweeper.tui.scene import (
    SCROLL_CLICKS,
    ZOOM,
    Cursor,
    Offset,
    Scene,
    SceneScreen,
    odds_status,
    odds_tile,
    plain_tile,
    working_span,
)
from minesweeper.tui.screen import (
    IDLE,
    LIST_KEYS,
    Context,
    LineClick,
    caption_only,
    going_to,
    tab_spans,
    ways_out,
)

_HEAVY_LOSS = 3  # clicks, in one cell of the timeline
_KINDS_SHOWN = 7
_ROOM_FOR_TABS = 58  # cells of a header
# From the least to the most worth seeing, since moves may have to share a cell.
_GRADE_TILES = {
    "": ("-", "light tile"),
    "proven": ("-", "safe"),
    "undecided": ("~", "guess"),
    "forced guess": ("?", "guess"),
    "opening guess": ("?", "guess"),
    "poor guess": ("!", "wrong"),
    "needless guess": ("!", "wrong"),
    "blunder": ("X", "deadly"),
}
_RANKS = {label: rank for rank, label in enumerate(_GRADE_TILES)}


class _StepperScreen(SceneScreen):
    """A view of the review: the board before one step, under a timeline of all the steps."""

    name = ""
    stepper: Stepper
    review: Review
    page = 10
    _step_shown: int | None = None

    def stand_in(self, steps: range) -> tuple[Tile, int]:
        """For the steps in one cell of the timeline: its tile, and the step that a click seeks."""
        raise NotImplementedError

    def mark_of(self, index: int) -> str:
        return self.stepper.game.look(index)

    def seconds_until_change(self) -> float:
        return self.stepper.seconds_to_next

    def choose(self, place: int) -> None:
        self.stepper.stop()
        self.stepper.go_to(place)

    def move_by(self, steps: int) -> None:
        self.choose(self.stepper.step + steps)

    def scroll(self, by: Offset) -> None:
        super().scroll(by)
        self.cursor.clicked = self.cursor.square  # it holds the view until the next step

    def race(self) -> Reply:
        return self.controller.start_race(self.review.record).then(Go(Place.BOARD))

    def run(self) -> None:
        (self.stepper.stop if self.stepper.running else self.stepper.run)()

    def run_caption(self) -> str:
        return "stop" if self.stepper.running else "run"

    def turn_page(self, by: int) -> None:
        self.stepper.stop()
        self.stepper.turn_page(by)
        self.cursor.go_with_page(self.cursor.square)

    def catch_up(self, odds: bool = False) -> Response:
        stepper, grid = self.stepper, self.stepper.game.grid
        reply = stepper.update(self.controller.jobs)
        if stepper.step != self._step_shown:
            self._step_shown = stepper.step
            self.cursor.go_with_page(stepper.square)
        if stepper.pager:
            cut_to_fit(stepper.pager, grid, self.context.place(grid, odds), lead_lines=1)
        return reply

    def timeline(self, width: int) -> list[Span]:
        """The game on one line. In a long game steps share a cell; in a short one each has many."""
        count, cells = self.stepper.count, []
        firsts = [cell * count // width for cell in range(width + 1 if count else 0)]
        for steps, run in groupby(
            range(first, max(end, first + 1)) for first, end in pairwise(firsts)
        ):
            (mark, role), worst = self.stand_in(steps)
            length, click = len(list(run)), LineClick(partial(self.choose, worst))
            filler = mark if mark in HEIGHTS else "-"
            cells += [
                Span(filler * (length // 2), role, click),
                Span(mark, "here" if self.stepper.step in steps else role, click),
                Span(filler * ((length - 1) // 2), role, click),
            ]
        return cells

    def open_view(self, place: Place, action: str = "", shows_fewest: bool = False) -> Go:
        """The risks stay under the other two views."""
        if self.has_board:
            self.stepper.stop()
        replaces = not isinstance(self, ReviewScreen)
        return Go(
            place, shared=self.review, replaces=replaces, action=action, shows_fewest=shows_fewest
        )

    def tag(self, placement: Placement) -> HeaderPart:
        """The three views, where there is room."""
        if not placement.beside and placement.header.width < _ROOM_FOR_TABS:
            return Span("Clicks" if self.name == "Clicks" else "Review", "faint")
        return tab_spans({name: f"view_{name}" for name in ("Risks", "Clicks", "Time")}, self.name)

    def clock(self) -> Span:
        return Span(f"Time {clock_text(self.stepper.seconds)}", "title")

    def messages(self) -> list[Paragraph]:
        graded, moves = len(self.review.grades), len(self.review.record.moves)
        progress = f" {graded} of {moves} moves graded." if graded < moves else ""
        working = working_span(self.controller.jobs.pending, progress)
        return [[working], [Span(self.context.message.text, "warning")]]

    def header(self, noun: str) -> list[Span]:
        stepper = self.stepper
        where = "Summary" if stepper.on_summary else f"{noun} {stepper.step + 1} of {stepper.count}"
        return [Span(f"Mines {stepper.game.mines_left:<2}", "counter"), Span(where, "title")]


_STEPPING: list[Bind[_StepperScreen]] = [
    Bind("left", DIRECTIONS["left"], "a move back", lambda s: s.move_by(-1)),
    Bind("right", DIRECTIONS["right"], "a move on", lambda s: s.move_by(1)),
    Bind("next_mistake", "n", "next mistake", lambda s: s.stepper.seek(1)),
    Bind("previous_mistake", "p", "previous mistake", lambda s: s.stepper.seek(-1)),
    Bind("hint", "t", "explain; next page", lambda s: s.turn_page(1), kind="borrowed"),
    Bind("page_before", "b Backspace", "the page before", lambda s: s.turn_page(-1)),
    Bind("reveal", "Space Enter", "run at its own pace", _StepperScreen.run),
    *LIST_KEYS,
    *SCROLL_CLICKS,
    ZOOM,
    # The tabs are clicked, and have no keys.
    Bind("view_Risks", "", "", going_to(Place.BACK)),
    Bind("view_Clicks", "", "", lambda s: s.open_view(Place.CLICKS)),
    Bind("view_Time", "", "", lambda s: s.open_view(Place.TIME)),
]
_RACE: Bind[_StepperScreen] = Bind("race", "g", "race this game's ghost", _StepperScreen.race)
_TO_A_SLOW_MOVE: Bind[_StepperScreen] = Bind(
    "next_pause",
    "Tab",
    "where the time went: the next slow move",
    lambda s: s.open_view(Place.TIME, "next_pause"),
)


def _on_a_move(caption: str) -> "Callable[[ReviewScreen], str]":
    return lambda screen: "" if screen.stepper.on_summary else caption


def _on_the_summary(caption: str) -> "Callable[[ReviewScreen], str]":
    return lambda screen: caption if screen.stepper.on_summary else ""


class ReviewScreen(_StepperScreen):
    """The moves are graded in the background."""

    name = "Risks"
    stepper: RiskStepper

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        assert route.record is not None
        self.record, self.review = route.record, Review(route.record)
        self.stepper = RiskStepper(self.review, self.controller.now)
        self.cursor = Cursor(self.stepper.game.grid, self.stepper.game.grid.centre)
        self._ranks = bytearray()  # of the grades; as bytes, a long game's timeline is quick

    def update(self) -> Response:
        reply = self.catch_up(self.stepper.odds_on)
        grades = self.stepper.review.grades[len(self._ranks) :]
        self._ranks.extend(_RANKS[grade.label if grade else ""] for grade in grades)
        return reply

    def stand_in(self, steps: range) -> tuple[Tile, int]:
        ranks = self._ranks[steps.start : steps.stop] or bytearray(1)
        return list(_GRADE_TILES.values())[max(ranks)], steps.start + ranks.index(max(ranks))

    def play_from_here(self) -> Reply:
        stepper = self.stepper
        stepper.go_back_to_play(won_too=True)
        board = Go(Place.BOARD, cursor=None if stepper.on_summary else stepper.square)
        return self.controller.play_from(self.record, stepper.step).then(board)

    def restart(self) -> Reply:
        return self.controller.new_game(at_once=True).then(Go(Place.BOARD))

    def analyse(self) -> Go:
        self.stepper.stop()
        return Go(Place.ANALYSIS, game=self.stepper.game, cursor=self.cursor.square)

    def _why_caption(self) -> str:
        return "" if self.stepper.on_summary or self.stepper.pager else "why"

    bindings: ClassVar[list[Bind["ReviewScreen"]]] = [
        *_STEPPING,
        caption_only("move", "step"),
        caption_only("next_mistake/previous_mistake", _on_a_move("mistake")),
        caption_only("hint", _why_caption),
        Bind(
            "odds",
            "o",
            "show the odds",
            lambda s: s.stepper.switch_odds(),
            _on_a_move("odds"),
            kind="borrowed",
        ),
        Bind("clicks", "e", "where the clicks went", lambda s: s.open_view(Place.CLICKS), "clicks"),
        _TO_A_SLOW_MOVE,
        caption_only("next_pause", _on_the_summary("time")),
        Bind(
            "fewest",
            "f",
            "play the fewest clicks",
            lambda s: s.open_view(Place.CLICKS, shows_fewest=True),
        ),
        _RACE,
        caption_only("race", _on_the_summary("race it")),
        caption_only("next_mistake", _on_the_summary("mistake")),
        caption_only("reveal", _StepperScreen.run_caption),
        Bind("continue", "c", "play on from here", play_from_here, is_assist=lambda _: True),
        Bind("analyse", "y", "open this position on the analysis board", analyse),
        Bind(
            "restart",
            "F2",
            "new game, without asking",
            restart,
            when=lambda s: s.controller.has_game,
        ),
        *ways_out("close"),
    ]

    def draw(self, frame: Frame) -> None:
        stepper, pager, solution = self.stepper, self.stepper.pager, self.stepper.solution
        placement = self.context.place(stepper.game.grid, stepper.odds_on)
        line, explanation, words = self.timeline(placement.words.width), None, []
        if pager:
            # A verdict comes unasked, so it leaves alone the odds that were asked for.
            fading = not stepper.odds_on or pager.is_past_the_first
            explanation = Explanation(
                pager, self._title(), paging_keys(pager, self.keys), line, fading
            )
        else:
            words = [line, *(self._summary() if stepper.on_summary else self._the_move())]

        def tile_for(index: int) -> Tile:
            mark = stepper.game.look(index)
            return (
                odds_tile(solution, mark, index) if solution and mark in "-F" else plain_tile(mark)
            )

        scene = Scene(
            header=[*self.header("Move"), self.clock()],
            tag=self.tag(placement),
            tile_for=tile_for,
            words=words,
            explanation=explanation,
            messages=self.messages(),
            shows_cursor=not stepper.on_summary,
            status=odds_status(solution, self.cursor.square, placement.size) if solution else (),
        )
        self.draw_scene(frame, placement, scene)

    def _the_move(self) -> list[Paragraph]:
        grade = self.stepper.grade
        explained = grade and grade.name == "proven"
        return [self._title(), key_spans([self.keys.hint("hint", "why")] if explained else [])]

    def _title(self) -> Paragraph:
        stepper, grade = self.stepper, self.stepper.grade
        ungraded = ", which takes no grade" if stepper.review.is_graded else ""
        title = [
            Span(capital(self.record.moves[stepper.step].kind), "title"),
            Span(ungraded, "faint"),
        ]
        if grade:
            title = [_chip(grade.label), Span(f" {capital(grade.label)}", "title")]
        subject = stepper.pager.page.title if stepper.pager else ""
        if subject and not (grade and grade.label in subject):
            title.append(Span(f": {subject}", "title"))
        return title

    def _summary(self) -> list[Paragraph]:
        review = self.stepper.review
        figures = "".join(f"\n{unbroken(text)}" for text in figure_texts(review.measures))
        head = [Span(review.headline, "title"), Span(figures)]
        if not review.is_graded:
            return [head]
        counts = []
        for label, count in review.counts.items():
            if count and label != "proven":
                counts += [_chip(label), Span(unbroken(f" {counted_grades(count, label)}") + "\n")]
        if not review.mistakes:
            counts.append(Span("No mistakes\n", "good"))
        if review.survival < 1:
            counts.append(
                Span(f"{percent(review.survival)} chance to survive the guesses", "faint")
            )
        return [head, counts]


def _chip(label: str) -> Span:
    """A grade as the timeline shows it."""
    mark, role = _GRADE_TILES[label]
    return Span(unbroken(f" {mark} "), role)


class ClicksScreen(_StepperScreen):
    """The player's own clicks, or the fewest that clear the board."""

    name = "Clicks"
    stepper: ClickStepper  # once `has_board`

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.review = route.shared
        self._steppers = ClickSteppers(self.review.record, self.controller.now)
        self.cursor = Cursor(self.review.layout.grid, self.review.layout.grid.centre)
        self._wants_fewest, self.has_board = route.shows_fewest, False

    def update(self) -> Response:
        stepper = self._steppers.one(self.controller.jobs, self._wants_fewest)
        if stepper and not self.has_board:
            self.stepper, self.has_board, self._step_shown = stepper, True, None
            if stepper.is_the_fewest:
                stepper.go_to(0)
                stepper.run()
        return self.catch_up() if self.has_board else None

    def seconds_until_change(self) -> float:
        return super().seconds_until_change() if self.has_board else IDLE

    def stand_in(self, steps: range) -> tuple[Tile, int]:
        losses = self.stepper.loss_of_each[steps.start : steps.stop]
        lost, worst = sum(loss for loss in losses if loss > 0), steps[losses.index(max(losses))]
        if lost:
            height = HEIGHTS[min(2 * lost + 1, len(HEIGHTS) - 1)]
            return (height, "bad" if lost >= _HEAVY_LOSS else "warning"), worst
        return (HEIGHTS[0], "good") if min(losses) < 0 else (HEIGHTS[1], "faint"), worst

    def switch(self) -> None:
        self._wants_fewest, self.has_board = not self._wants_fewest, False

    def go_back(self) -> Response:
        if not self._wants_fewest:
            return Go(Place.BACK)
        self.switch()
        return None

    _views: ClassVar[list[Bind["ClicksScreen"]]] = [
        Bind("fewest", "f", "your clicks, or the fewest", switch),
        Bind("clicks", "e", "where the time went", lambda s: s.open_view(Place.TIME)),
        _TO_A_SLOW_MOVE,
        _RACE,
    ]
    bindings: ClassVar[list[Bind["ClicksScreen"]]] = [
        *_STEPPING,
        *_views,
        caption_only("next_mistake", "next waste"),
        caption_only("fewest", "the fewest"),
        caption_only("move", "step"),
        caption_only("reveal", _StepperScreen.run_caption),
        caption_only("clicks", "time"),
        *ways_out(),
    ]
    _on_the_fewest: ClassVar[list[Bind["ClicksScreen"]]] = [
        *_STEPPING,
        *_views,
        caption_only("reveal", _StepperScreen.run_caption),
        caption_only("move", "step"),
        caption_only("fewest", "your clicks"),
        *ways_out("close"),
    ]

    def bindings_now(self) -> Bindings:
        if not self.has_board:
            return [*self._views, *ways_out("close", "quit")]
        return self._on_the_fewest if self._wants_fewest else self.bindings

    def draw(self, frame: Frame) -> None:
        if not self.has_board:
            arrange(frame, [Span("Clicks", "title")], 1, [[working_span(True)]], self.key_bar())
            return
        stepper, placement = self.stepper, self.context.place(self.stepper.game.grid)
        line = self.timeline(placement.words.width)
        scene = Scene(
            header=[*self.header("Click"), Span("") if stepper.is_the_fewest else self.clock()],
            tag=Span("Fewest", "faint") if stepper.is_the_fewest else self.tag(placement),
            tile_for=lambda index: plain_tile(self.mark_of(index)),
            words=[line, *_summary_of_clicks(stepper, placement.words.width)],
            messages=[
                [Span(self.context.message.text, "warning")],
                [working_span(stepper.fewest is None)],
            ],
            shows_cursor=stepper.square is not None,
        )
        if stepper.pager and (
            stepper.click or stepper.is_the_fewest or not placement.has_room_for(scene.words)
        ):
            paging = paging_keys(stepper.pager, self.keys)
            explanation = Explanation(stepper.pager, [_title_of_click(stepper)], paging, line)
            scene = scene._replace(words=[], explanation=explanation)
        self.draw_scene(frame, placement, scene)


class TimeScreen(_StepperScreen):
    name = "Time"
    stepper: TimeStepper

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.review = route.shared
        self.stepper = TimeStepper(self.review, self.controller.now)
        self.cursor = Cursor(self.review.layout.grid, self.review.layout.grid.centre)

    def arrive(self, route: Go) -> str | None:
        return route.action or None

    def update(self) -> Response:
        return self.catch_up()

    def stand_in(self, steps: range) -> tuple[Tile, int]:
        """The slowest of these moves. A bar grows by one step for each usual move's time."""
        timing = self.stepper.timing
        if timing is None or not timing.usual:
            return (HEIGHTS[0], "faint"), steps.start
        took = timing.took[steps.start : steps.stop]
        slowest, height = steps[took.index(max(took))], round(max(took) / timing.usual)
        bar = HEIGHTS[min(max(height, 1), len(HEIGHTS)) - 1]
        return (bar, "warning" if slowest in timing.slow else "note"), slowest

    def _why_caption(self) -> str:
        return "" if self.stepper.on_summary or self.stepper.pager else "why"

    bindings: ClassVar[list[Bind["TimeScreen"]]] = [
        caption_only("move", "step"),
        Bind("next_mistake", "n", "next slow move", lambda s: s.stepper.seek(1), "next slow"),
        Bind("previous_mistake", "p", "previous slow move", lambda s: s.stepper.seek(-1)),
        Bind("next_pause", "Tab", "", lambda s: s.stepper.seek(1)),
        *_STEPPING,
        caption_only("hint", _why_caption),
        caption_only("row_end", lambda s: "" if s.stepper.on_summary else "totals"),
        _RACE,
        Bind("clicks", "e", "back to the risks", going_to(Place.BACK), "risks"),
        *ways_out("back"),
    ]

    def draw(self, frame: Frame) -> None:
        stepper, placement = self.stepper, self.context.place(self.stepper.game.grid)
        line, pager = self.timeline(placement.words.width), stepper.pager
        scene = Scene(
            header=[*self.header("Move"), self.clock()],
            tag=self.tag(placement),
            tile_for=lambda index: plain_tile(self.mark_of(index)),
            words=[] if pager else [line, *self._words(placement)],
            messages=self.messages(),
            shows_cursor=not stepper.on_summary,
        )
        if pager:
            title = [Span(f"Easiest: {pager.page.title or 'no proof'}", "title")]
            scene = scene._replace(
                explanation=Explanation(pager, title, paging_keys(pager, self.keys), line)
            )
        self.draw_scene(frame, placement, scene)

    def _words(self, placement: Placement) -> list[Paragraph]:
        timing, step = self.stepper.timing, self.stepper.step
        if timing is None:
            return []
        if self.stepper.on_summary:
            return [self._totals(timing, placement)]
        move = Span("The clock was not running before this move.", "faint")
        if step in timing.charges:
            move = Span(f"{pace_text(timing, step)}.", "warning" if step in timing.slow else PLAIN)
        return [[move], self._totals(timing, placement)] if placement.beside else [[move]]

    def _totals(self, timing: Timing, placement: Placement) -> Paragraph:
        heading = f"Where {self.review.measures.seconds:.1f} s went"
        section = time_section(heading, timing.spent, _KINDS_SHOWN, bar_width=7)
        title, *rows = section_lines(section)
        # Short of room, the time for each move gives way, and then the bars.
        parts = len(rows[0]) if rows and placement.beside else 1
        while parts > 1 and max(length_of(row[:parts]) for row in rows) > placement.words.width:
            parts -= 1
        if not placement.beside:
            rows = [[Span(" ".join(row[0].text.split()))] for row in rows]
        lines = [[span._replace(text=unbroken(span.text)) for span in row[:parts]] for row in rows]
        return as_one([title, *lines])


def _title_of_click(stepper: ClickStepper) -> Span:
    if stepper.is_the_fewest:
        return Span(
            "The fewest found" if stepper.click else f"The fewest found: {stepper.count}", "title"
        )
    if (click := stepper.click) is None:
        return Span("Where they went", "title")
    if click.loss > 0:
        return Span(f"{capital(click.kind)}: wastes {click.loss}", "bad")
    return Span(
        f"{capital(click.kind)}: {f'saves {-click.loss}' if click.loss else 'even'}", "title"
    )


def _summary_of_clicks(stepper: ClickStepper, width: int) -> list[Paragraph]:
    measures, fewest = stepper.measures, stepper.fewest
    found = Span("" if fewest is None else "\n" + unbroken(f"The fewest found: {fewest}"), "faint")
    if measures.efficiency is None:
        return [[Span(NOT_COUNTED), found]]
    losses = []
    for account, loss in stepper.losses.items():
        if loss:
            figure, name = f"{loss:+}", f" {account.value}"
            name = unbroken(name) if len(figure + name) <= width else name
            losses += [Span(figure, "bad" if loss > 0 else "good"), Span(f"{name}\n")]
    return [
        [
            Span(unbroken(balance_of(measures)), "title"),
            Span("\n" + unbroken(f"Efficiency {measures.efficiency:.0%}")),
            found,
        ],
        losses,
    ]
