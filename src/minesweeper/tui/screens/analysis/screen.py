"""The analysis screen: it turns keys, clicks and pastes into changes to the position."""

from collections.abc import Callable
from functools import partial

from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import narrowed, whole_number
from minesweeper.formats.typed_values import parse_size
from minesweeper.play.analysis.board import AnalysisBoard
from minesweeper.play.analysis.sources import paste_reader, read_draft
from minesweeper.play.commands import Reply
from minesweeper.play.tasks import POLL
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.position import CLUES
from minesweeper.tui.drawing.frame import PLAIN, Frame, Span
from minesweeper.tui.pages import cut_to_fit
from minesweeper.tui.screens.analysis.state import AnalysisState
from minesweeper.tui.screens.analysis.view import draw_analysis
from minesweeper.tui.screens.context import COPIED, Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import MOVEMENTS, Cursor
from minesweeper.tui.screens.scene.prompt import Prompt, file_prompt, square_prompt
from minesweeper.tui.screens.screen import IDLE, PAGE_TURNS, Screen
from minesweeper.tui.terminal.events import Gesture

_WHEEL = "-" + CLUES  # the marks that it turns through


class AnalysisScreen(Screen):
    name = "analysis"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.board = AnalysisBoard(context.commands, stream(None))
        self.state = AnalysisState(self.board)

    @property
    def takes_text(self) -> bool:
        return self.state.prompt is not None and not self.state.prompt.yes_or_no

    def takes_as_typed(self, keys: list[str], key: str) -> bool:
        return key in CLUES or (key == "x" and self.keys.action(keys[0]) == "resize")

    def arrive(self, route: Go) -> None:
        if route.draft:
            self.board.open(route.draft, is_of_a_game=route.coming_from in ("board", "review"))
            self.state.cursor = Cursor(route.draft.grid, route.cursor or 0)
            self.state.message, self.confirming = Span(route.note, "note"), None

    def key(self, key: str) -> Go | None:
        state, prompt = self.state, self.state.prompt
        if prompt and not (prompt.yes_or_no and self.keys.action(key) == "quit"):
            state.prompt = prompt.key(key)
            return None
        # A clue comes first, whatever else its key is bound to.
        if narrowed(key) in list(CLUES):
            return self.act(narrowed(key))
        if key == "Backspace" and not self.board.weigher.pager:
            return self.act("rub_out")
        return super().key(key)

    def paste(self, text: str) -> None:
        if self.state.prompt:
            self.state.prompt.paste(text)
            return
        try:
            draft, note = read_draft(paste_reader(text))
        except BoardError as error:
            self.context.notices.append(f"Cannot read {error}")
        else:
            self.arrive(Go(Place.ANALYSIS, draft=draft, note=note))

    def gesture(self, gesture: Gesture) -> None:
        """The first click on a square only chooses it, so that it can be weighed."""
        state, before = self.state, self.state.cursor.square
        if state.prompt or not state.cursor.point_at(gesture.y, gesture.x):
            return
        self._begin_input()
        square, marks = state.cursor.square, self.board.draft.marks
        if gesture.kind == "flag":
            self._set("-" if marks[square] == "F" else "F")
        elif gesture.kind == "chord" or (square == before and marks[square] != "-"):
            self._set("-")
        elif square == before:
            self._set(
                str([marks[each] for each in self.board.draft.grid.around[square]].count("F"))
            )

    def wheel(self, direction: str, y: int, x: int, button: object) -> Go | None:
        state, draft, by = self.state, self.board.draft, 1 if direction == "up" else -1
        if state.prompt:
            return None
        self._begin_input()
        rows, columns = draft.grid.rows + by, draft.grid.columns + by
        if button == "mines":
            self.board.edit(draft.with_total(min(max(state.total + by, 0), draft.grid.size)))
        elif button == "resize":
            if min(rows, columns) >= 1 and max(rows, columns) <= MAX_SIDE:
                self.board.edit(draft.resized(rows, columns))
        elif state.cursor.point_at(y, x):
            place = max(_WHEEL.find(state.mark_of(state.cursor.square)), 0) + by
            self._set(_WHEEL[min(max(place, 0), len(_WHEEL) - 1)])
        else:
            return self.act(direction)
        return None

    def act(self, action: str) -> Go | None:
        state, weigher, cursor = self.state, self.board.weigher, self.state.cursor
        asked, ran_past = self.confirming, state.ran_past_the_row
        self._begin_input()
        typed = {"hide": "-", "flag": "-" if state.mark_of(cursor.square) == "F" else "F"}
        if action in (*CLUES, *typed):
            if not cursor.come_into_view():
                self._type(typed.get(action, action))
        elif action == "rub_out":
            cursor.go_to(max(cursor.square - 1, 0))
            self._set("-")
        elif action == "next_row":
            for step in () if ran_past else ("down", "row_start"):
                cursor.move(step, state.mark_of, wrap=False)
        elif action in MOVEMENTS:
            self._move(action)
        elif action in PAGE_TURNS and weigher.pager:
            weigher.pager.turn(PAGE_TURNS[action])
            cursor.go_with_page(weigher.pager.page.cursor)
        elif action == "hint":
            weigher.ask_hint(cursor.square)
        elif action == "back":
            return None if weigher.drop_hint() or asked else Go(Place.BACK)
        elif action == "continue":
            self._show(reply := self.confirm(self.board.play_on(), action, asked))
            return Go(Place.BOARD, cursor=cursor.square) if reply.changed else None
        elif action == "undo":
            self._show(self.confirm(self.board.undo(), action, asked))
        elif command := self._commands().get(action):
            command()
        return None

    def update(self) -> float:
        state, board, weigher = self.state, self.board, self.board.weigher
        self._follow_the_size()
        was_explaining = weigher.pager
        weigher.update(board.draft, state.cursor.square)
        if weigher.pager:
            cut_to_fit(weigher.pager, board.draft.grid, self.context.place(board.draft.grid, True))
            if weigher.pager is not was_explaining:
                state.cursor.go_with_page(None)
        if board.trouble:
            self.context.notices.append(board.trouble)
            board.trouble = ""
        return POLL if weigher.working else IDLE

    def draw(self, frame: Frame) -> None:
        self.state.cursor.geometry = draw_analysis(frame, self.state, self.context, self.keys)

    def _commands(self) -> dict[str, Callable[[], None]]:
        board, grid = self.board, self.board.draft.grid
        to_file = file_prompt("Write the position to file:", board.write, self._show)
        return {
            "mines": partial(self._ask, Prompt("The total of mines:", self._set_total)),
            "resize": partial(self._ask, Prompt("Rows x columns (like 16x30):", self._set_size)),
            "go_to": partial(self._ask, square_prompt(self.state.cursor)),
            "write": partial(self._ask, to_file),
            "clear": self._clear,
            "share": self._copy,
            "zoom": partial(self.context.zoom, grid),
        }

    def _begin_input(self) -> None:
        self.confirming, self.state.message, self.state.ran_past_the_row = None, Span(""), False

    def _ask(self, prompt: Prompt) -> None:
        self.state.prompt = prompt

    def _set(self, mark: str) -> None:
        square = self.state.cursor.square
        self.board.edit(self.board.draft.with_mark(square, mark), square)

    def _type(self, mark: str) -> None:
        self._set(mark)
        cursor, grid = self.state.cursor, self.board.draft.grid
        if cursor.square + 1 < grid.size:
            cursor.go_to(cursor.square + 1)
            self.state.ran_past_the_row = cursor.square % grid.columns == 0

    def _move(self, action: str) -> None:
        """The search goes first to the squares that are still to be typed."""
        state, draft = self.state, self.board.draft
        to_type = draft.is_still_to_type
        if action == "next_hidden" and (squares := [*filter(to_type, range(draft.grid.size))]):
            onward = [square for square in squares if square > state.cursor.square]
            state.cursor.go_to((onward or squares)[0])
        else:
            state.cursor.move(action, state.mark_of, self.context.preferences.wrap)

    def _set_total(self, text: str) -> None:
        draft, mines = self.board.draft, whole_number(text)
        if mines is None or not 0 <= mines <= draft.grid.size:
            raise ValueError(f"The total must be 0 to {draft.grid.size}.")
        self.board.edit(draft.with_total(mines))

    def _set_size(self, text: str) -> None:
        """The total follows the size, unless it was set by hand."""
        try:
            size, draft = parse_size(text), self.board.draft
        except ValueError as error:
            raise ValueError(f"The size {error}.") from None
        resized = draft.resized(*size)
        follows = draft.total_is_assumed or draft.mines == draft.with_usual_total().mines
        self.board.edit(resized.with_usual_total() if follows else resized)

    def _clear(self) -> None:
        draft, cursor = self.board.draft, self.state.cursor
        self.board.edit(draft._replace(marks="-" * draft.grid.size), cursor.square)
        cursor.go_to(0)
        self._show(Reply(f"Every square is hidden. {self.keys.label('undo')} takes that back."))

    def _copy(self) -> None:
        self.context.copy(text := self.board.draft.text, parting=text.rstrip("\n"))
        self._show(Reply(f"The position {COPIED}"))

    def _show(self, reply: Reply) -> None:
        self._follow_the_size()
        if reply.square is not None:
            self.state.cursor.go_to(reply.square)
        self.state.message = Span(reply.text, "warning" if reply.question else PLAIN)

    def _follow_the_size(self) -> None:
        cursor, grid = self.state.cursor, self.board.draft.grid
        if cursor.geometry.grid is not grid:
            row, column = cursor.geometry.grid.square(cursor.square)
            square = grid.index(min(row, grid.rows - 1), min(column, grid.columns - 1))
            self.state.cursor = Cursor(grid, square)
