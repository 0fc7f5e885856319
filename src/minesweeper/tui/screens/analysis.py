"""The analysis screen: typing a position, and its odds with the guesses beside them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from minesweeper.coach.explaining.guesses import guess_table, what_follows, why_best
from minesweeper.coach.explaining.letters import LETTERS
from minesweeper.coach.explaining.phrases import page_of
from minesweeper.formats.board import BoardError
from minesweeper.formats.drawing import chance_texts
from minesweeper.formats.text import narrowed
from minesweeper.play.analysis import AnalysisBoard, draft_of, paste_reader, read_draft
from minesweeper.play.replies import Reply
from minesweeper.play.report import bar
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.position import CLUES
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight
from minesweeper.tui.bindings import Bind
from minesweeper.tui.drawing.board import Tile
from minesweeper.tui.drawing.frame import (
    BAR_BLOCK,
    Frame,
    Line,
    Paragraph,
    Span,
    as_one,
    flow,
    length_of,
    lines_taken,
    run_on,
    unbroken,
)
from minesweeper.tui.drawing.placement import KeyHint, Placement
from minesweeper.tui.pages import (
    Explanation,
    cut_to_fit,
    hint_title,
    page_words,
    paging_keys,
    side_by_side,
    square_span,
    table_lines,
)
from minesweeper.tui.question import Go, Place, Prompt, Response, file_prompt
from minesweeper.tui.scene import (
    CURSOR_KEYS,
    GO_TO,
    ZOOM,
    Cursor,
    Scene,
    SceneScreen,
    elsewhere_span,
    odds_tile,
    plain_tile,
)
from minesweeper.tui.screen import COPIED, Context, ways_out
from minesweeper.tui.terminal.events import Gesture

_WHEEL = "-" + CLUES  # the marks that it turns through


def _while_editing(caption: str) -> "Callable[[AnalysisScreen], str]":
    return lambda screen: "" if screen.board.pager else caption


class AnalysisScreen(SceneScreen):
    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.board = AnalysisBoard(self.controller)
        self.cursor = Cursor(self.board.draft.grid, 0)
        # Whether typing has brought the cursor to the next row: by this input, and by the last.
        self._runs_past = self._ran_past = False

    def mark_of(self, index: int) -> str:
        return self.board.draft.marks[index]

    def arrive(self, route: Go) -> None:
        if draft := draft_of(route.game) if route.game else route.draft:
            self.board.open(draft, is_of_a_game=route.game is not None)
            self.cursor = Cursor(draft.grid, route.cursor or 0)
            self.context.message = Span(route.note, "note")

    def before_input(self) -> None:
        self._ran_past, self._runs_past = self._runs_past, False

    def as_text(self, key: str) -> Callable[[], Response] | None:
        if narrowed(key) in list(CLUES):
            return partial(self.type, narrowed(key))
        return self.rub_out if key == "Backspace" and not self.board.pager else None

    def takes_as_typed(self, keys: list[str], key: str) -> bool | None:
        is_in_a_size = key == "x" and keys[0].lower() in self.keys.keys("resize")
        return True if key in CLUES or is_in_a_size else None

    def paste(self, text: str) -> Response:
        try:
            draft, note = read_draft(paste_reader(text))
        except BoardError as error:
            return Reply(f"Cannot read {error}", failed=True)
        self.arrive(Go(Place.ANALYSIS, draft=draft, note=note))
        return None

    def point_at(self, gesture: Gesture) -> Callable[[], Response] | None:
        """The first click on a square only chooses it, so that it can be weighed."""
        before = self.cursor.square
        if not self.cursor.point_at(gesture.y, gesture.x):
            return None
        square, marks = self.cursor.square, self.board.draft.marks
        mark = marks[square]
        if gesture.kind == "flag":
            mark = "-" if mark == "F" else "F"
        elif gesture.kind == "chord" or (square == before and mark != "-"):
            mark = "-"
        elif square == before:
            mark = str([marks[each] for each in self.board.draft.grid.around[square]].count("F"))
        return partial(self._set, mark)

    def wheel(self, by: int, y: int, x: int, button: object) -> Callable[[], Response] | None:
        """It changes the total, the size or the square that it is over."""
        if step := {"mines": self.board.step_total, "resize": self.board.step_size}.get(
            str(button)
        ):
            return partial(step, by)
        if not self.cursor.point_at(y, x):
            return None
        place = max(_WHEEL.find(self.mark_of(self.cursor.square)), 0) + by
        return partial(self._set, _WHEEL[min(max(place, 0), len(_WHEEL) - 1)])

    def show(self, reply: Reply) -> None:
        self._follow_the_size()
        if reply.square is not None:
            self.cursor.go_to(reply.square)
        super().show(reply)

    def update(self) -> None:
        board, was_explaining = self.board, self.board.pager
        self._follow_the_size()
        board.update(self.cursor.square)
        if board.pager:
            cut_to_fit(board.pager, board.draft.grid, self.context.place(board.draft.grid, True))
            self.cursor.follows_page |= board.pager is not was_explaining
        if board.trouble:
            self.context.notices.append(board.trouble)
            board.trouble = ""

    # What the keys do

    def type(self, mark: str) -> None:
        cursor, grid = self.cursor, self.board.draft.grid
        if cursor.come_into_view():
            return
        self._set(mark)
        if cursor.square + 1 < grid.size:
            cursor.go_to(cursor.square + 1)
            self._runs_past = cursor.square % grid.columns == 0

    def flag(self) -> None:
        self.type("-" if self.mark_of(self.cursor.square) == "F" else "F")

    def rub_out(self) -> None:
        self.cursor.go_to(max(self.cursor.square - 1, 0))
        self._set("-")

    def next_row(self) -> None:
        if not self._ran_past:
            self.slide((1, -MAX_SIDE))

    def next_to_type(self) -> Response:
        draft = self.board.draft
        if not (squares := [*filter(draft.is_still_to_type, range(draft.grid.size))]):
            return self.seek_hidden(1)
        self.cursor.go_to(next((each for each in squares if each > self.cursor.square), squares[0]))
        return None

    def turn_page(self, by: int) -> None:
        if pager := self.board.pager:
            pager.turn(by)
            self.cursor.go_with_page(pager.page.cursor)
        elif by > 0:
            self.board.ask_hint(self.cursor.square)

    def ask_for_total(self) -> Prompt:
        return Prompt("The total of mines:", on_text=self.board.set_total)

    def ask_for_size(self) -> Prompt:
        return Prompt("Rows x columns (like 16x30):", on_text=self.board.set_size)

    def write(self) -> Prompt:
        return file_prompt("Write the position to file:", self.board.write)

    def play_on(self) -> Reply:
        return self.board.play_on().then(Go(Place.BOARD, cursor=self.cursor.square))

    def clear(self) -> Reply:
        draft = self.board.draft
        self.board.edit(draft._replace(marks="-" * draft.grid.size), self.cursor.square)
        return Reply(
            f"Every square is hidden. {self.keys.label('undo')} takes that back.", square=0
        )

    def copy(self) -> Reply:
        self.context.copy(text := self.board.draft.text, parting=text.rstrip("\n"))
        return Reply(f"The position {COPIED}")

    def go_back(self) -> Response:
        return None if self.board.drop_hint() else Go(Place.BACK)

    bindings: ClassVar[list[Bind["AnalysisScreen"]]] = [
        Bind(
            "how",
            "",
            "how this board works",
            lambda _: Go(Place.HELP, topic="The analysis board"),
            kind="fixed",
        ),
        Bind(
            "hide", "Space - Delete", "hide a square", lambda s: s.type("-"), _while_editing("hide")
        ),
        Bind("flag", "f", "flag or unflag", flag, _while_editing("flag")),
        Bind("next_row", "Enter", "start of the next row", next_row),
        Bind("next_hidden", "Tab", "next square to type", next_to_type),
        Bind("mines", "m", "change the total of mines", ask_for_total, _while_editing("total")),
        Bind("resize", "s", "change the size", ask_for_size, _while_editing("size")),
        Bind("undo", "u", "take back a change", lambda s: s.board.undo(), _while_editing("undo")),
        Bind("hint", "t", "explain; next page", lambda s: s.turn_page(1), _while_editing("why")),
        Bind(
            "page_before",
            "b Backspace",
            "the page before",
            lambda s: s.turn_page(-1),
            when=lambda s: s.board.pager,
        ),
        Bind("continue", "c", "play on from here", play_on, is_assist=lambda _: True),
        Bind("write", "w", "write the position to a file", write),
        Bind("share", "i", "copy the position", copy),
        Bind("clear", "n", "hide every square", clear),
        *CURSOR_KEYS,
        GO_TO,
        ZOOM,
        *ways_out("close"),
    ]

    def _set(self, mark: str) -> None:
        self.board.edit(self.board.draft.with_mark(self.cursor.square, mark), self.cursor.square)

    def _follow_the_size(self) -> None:
        cursor, grid = self.cursor, self.board.draft.grid
        if cursor.geometry.grid is not grid:
            row, column = cursor.geometry.grid.square(cursor.square)
            self.cursor = Cursor(
                grid, grid.index(min(row, grid.rows - 1), min(column, grid.columns - 1))
            )

    # What it shows

    def key_bar(self) -> list[KeyHint]:
        is_editing = not (self.context.prompt or self.board.pager)
        return [KeyHint("0-8", "clue"), *super().key_bar()] if is_editing else super().key_bar()

    def draw(self, frame: Frame) -> None:
        board, grid, context = self.board, self.board.draft.grid, self.context
        placement = context.place(grid, odds=True)
        total = f"Mines {board.total:<2}"
        if board.draft.total_is_assumed:
            fitting = (
                f" ({board.findings.totals})" if board.findings and board.findings.totals else ""
            )
            total = f"Mines {board.total} assumed{fitting}"
        header = [
            Span(total, "counter", "mines"),
            Span(f"{grid.rows}x{grid.columns}", "title", "resize"),
        ]
        scene = Scene(
            header=header if length_of(header) < placement.header.width else header[:1],
            tag=Span(
                "Working..." if self.controller.jobs.pending else "Analysis".ljust(10), "faint"
            ),
            tile_for=partial(_tile_for, board),
            words=context.prompt.paragraphs(placement.words.width) if context.prompt else [],
            messages=[[context.message]],
            keeps_zeros=True,
        )
        if board.pager and not context.prompt:
            offers = [*paging_keys(board.pager, self.keys), self.keys.hint("back", "close")]
            scene = scene._replace(
                explanation=Explanation(board.pager, hint_title(board.pager), offers)
            )
        elif not context.prompt:
            placement = placement.for_pages()  # so that no edit moves the board
            panel = _panel_for(board, placement, [[context.message], *context.warnings()])
            scene = scene._replace(words=panel.words, special=panel.letters)
        self.draw_scene(frame, placement, scene)


def _tile_for(board: AnalysisBoard, index: int) -> Tile:
    mark, findings = board.draft.marks[index], board.findings
    if mark.isdigit():
        return mark, "wrong clue" if findings and index in findings.at_fault else mark
    solution = findings.evaluator.solution if findings and findings.evaluator else None
    # Only a safe square can be beside a 0, which spares most squares the look.
    if (solution is None or index in solution.safe) and board.draft.is_still_to_type(index):
        return "?", "safe"
    return odds_tile(solution, mark, index) if solution else plain_tile(mark)


_LONGEST_BAR = 10
_CHART_WITHOUT_BARS = 25  # cells
_CLUE_AND_CHANCE = 11  # cells, with the gap after a bar
_GAP = 3
_ROOMY = 60


class _Panel(NamedTuple):
    words: list[Paragraph]
    letters: Mapping[int, Tile] = {}  # of the squares in its table


def _panel_for(board: AnalysisBoard, placement: Placement, messages: Sequence[Paragraph]) -> _Panel:
    """The fullest that leaves the messages their room."""
    findings, box = board.findings, placement.words
    if findings is None:
        return _Panel([])
    if findings.evaluator is None:
        panels = [_Panel([[Span(findings.summary, "warning")]])]
        panels.append(_Panel([[Span("No layout fits the lit clues.", "warning")]]))
    else:
        panels = [*_Panels(board, findings.evaluator, findings.summary, placement).panels()]
    for panel in panels:
        if lines_taken([*panel.words, *messages], box.width) <= box.height:
            return panel
    return _Panel([]) if any(map(length_of, messages)) else panels[-1]


class _Panels:
    """The ways to show the guesses, with as much about them as there is room for."""

    def __init__(
        self, board: AnalysisBoard, evaluator: GuessEvaluator, summary: str, placement: Placement
    ):
        self.draft = board.draft
        self.evaluator, self.summary = evaluator, [Span(summary, "title")]
        # A square that is proven safe is no guess, so it has no figures.
        exact, safe = evaluator.solution.exact, evaluator.solution.safe
        self.guesses = board.guesses if exact else []
        is_a_guess = exact and board.at_cursor and board.at_cursor.square not in safe
        self.at_cursor = board.at_cursor if is_a_guess else None
        self.beside, self.width = placement.beside, placement.words.width
        if not self.beside and placement.words.right - placement.header.left >= _ROOMY:
            # It keeps to the board's edge, so that no edit shifts the words.
            self.width = min(self.width, placement.words.right - placement.header.left)
        self.letters = {
            weight.square: (letter, "spoken of") for weight, letter in zip(self.guesses, LETTERS)
        }

    def panels(self) -> Iterator[_Panel]:
        """The fullest first."""
        notes = [elsewhere_span(self.evaluator.solution)]
        if any(map(self.draft.is_still_to_type, self.evaluator.solution.safe)):
            notes += [
                Span("   "),
                Span(unbroken(" ? "), "safe"),
                Span(unbroken(" is still to be typed")),
            ]
        head = [*self.summary, Span("\n" if self.beside else "   "), *notes]
        subject = self.at_cursor or next(iter(self.guesses), None)
        if subject is None:
            yield from (_Panel([head]), _Panel([self.summary]))
            return
        if len(subject.clues) > 1:
            chart, in_a_line = self._chart(subject), self._clues_in_a_line(subject)
        else:
            in_a_line = self._no_chart(subject)
            chart = [in_a_line]
        best = self.guesses[:1]
        table, letters = self._table(best)
        if self.beside:
            with_rivals, all_letters = self._table(self.guesses)
            yield _Panel([head, as_one(with_rivals), *self._why(), as_one(chart)], all_letters)
            yield _Panel([head, as_one(with_rivals), as_one(chart)], all_letters)
            yield _Panel([head, as_one(table), as_one(chart)], letters)
            yield _Panel([head, as_one(table), in_a_line], letters)
        else:
            if (room := self.width - length_of(table[0]) - _GAP) > _CHART_WITHOUT_BARS:
                for clues in (in_a_line, run_on(in_a_line)):
                    yield _Panel([head, *side_by_side(table, flow(clues, room), _GAP)], letters)
            yield _Panel([head, *table, *flow(in_a_line, self.width)], letters)
            yield _Panel([head, *table], letters)
            yield _Panel([self.summary, *table], letters)
            yield _Panel([*table], letters)
        yield _Panel([self.summary])

    def _look(self, square: int) -> Tile:
        if square in self.evaluator.solution.safe:
            return "o", "safe"
        return self.letters.get(square, ("-", "cursor"))

    def _table(self, guesses: list[Weight]) -> tuple[list[Line], dict[int, Tile]]:
        """With the cursor's square."""
        weights = guesses
        if self.at_cursor and self.at_cursor not in guesses:
            weights = [*guesses, self.at_cursor]
        squares = [weight.square for weight in weights]
        shown = {square: tile for square, tile in self.letters.items() if square in squares}
        return table_lines(guess_table(weights), self._look, self.width), shown

    def _why(self) -> list[Paragraph]:
        if not self.letters:
            return []
        page = page_of(self.draft.position, [why_best(self.evaluator, self.guesses)], {})
        return page_words(page, self._look)

    def _no_chart(self, weight: Weight) -> Line:
        square = square_span(self._look, weight.square)
        if not weight.clues:
            return [] if weight.survives else [square, Span(" is a proven mine.")]
        (only,) = weight.clues
        text = f" can teach nothing: it can only show {only.clue}. Then: {what_follows(only)}."
        return [square, Span(text)]

    def _chart(self, weight: Weight) -> list[Line]:
        square = square_span(self._look, weight.square)
        lines = [[Span("If ", "faint"), square, Span(" is safe, it shows", "faint")]]
        longest = max(len(what_follows(outcome)) for outcome in weight.clues)
        room = min(self.width - _CLUE_AND_CHANCE - longest, _LONGEST_BAR)
        chances = [outcome.chance for outcome in weight.clues]
        for outcome, chance in zip(weight.clues, chance_texts(chances)):
            blocks = BAR_BLOCK * bar(outcome.chance, max(chances), room).length if room > 2 else ""
            cells = [
                Span(f" {outcome.clue} ", str(outcome.clue)),
                Span(f"{chance:>6} "),
                Span(f"{blocks:<{room}} " if blocks else "", "note"),
                Span(what_follows(outcome), "faint"),
            ]
            lines.append([cell._replace(text=unbroken(cell.text)) for cell in cells])
        return lines

    def _clues_in_a_line(self, weight: Weight) -> Line:
        square = square_span(self._look, weight.square)
        line = [square, Span(" clue, chance, +safe squares\n", "faint")]
        for outcome in weight.clues:
            (chance,) = chance_texts([outcome.chance])
            follows = "win" if outcome.ends_game else f"+{outcome.safe_after}"
            line += [Span(str(outcome.clue), str(outcome.clue)), Span(unbroken(f" {chance} "))]
            line += [Span(follows, "faint"), Span("  ")]
        return line
