"""What the screens with a board share: the cursor and its keys, the tiles, and the words."""

from bisect import bisect
from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from minesweeper.formats.drawing import odds_text, percent
from minesweeper.formats.typed_values import parse_square
from minesweeper.play.replies import Reply
from minesweeper.rules.grid import MAX_SIDE, Grid
from minesweeper.rules.layout import FLAG, HIDDEN, ZERO
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.board import (
    BLANK_ZERO,
    LARGE,
    ROLES,
    Geometry,
    Look,
    Tile,
    TileSize,
    draw_board,
    fit_board,
    unplaced,
)
from minesweeper.tui.drawing.frame import (
    Frame,
    Paragraph,
    Span,
    Status,
    draw_below,
    draw_line,
    draw_panel,
    lines_taken,
    run_together,
    unbroken,
)
from minesweeper.tui.drawing.placement import (
    HeaderPart,
    KeyHint,
    Placement,
    as_line,
    draw_header,
    draw_key_bar,
    place,
)
from minesweeper.tui.drawing.themes import ODDS_SHADES
from minesweeper.tui.pages import Explanation, in_spotlight, lit_squares, words_around
from minesweeper.tui.question import Prompt, Response
from minesweeper.tui.screen import Screen
from minesweeper.tui.terminal.events import Gesture

if TYPE_CHECKING:
    from minesweeper.solver.counting.solution import Solution

MarkOf = Callable[[int], str]  # as the player may know a square: '-', 'F' or a clue

Offset = tuple[int, int]  # rows down, and columns to the right


class Cursor:
    def __init__(self, grid: Grid, square: int) -> None:
        self.square = square
        self.clicked: int | None = None  # the square that the mouse last put it on
        self.geometry = unplaced(grid)  # as last drawn
        self.follows_page = True  # the view is an explanation's, until the player moves

    def go_to(self, square: int) -> None:
        """Not by a click, so the board may scroll."""
        self.square, self.clicked = square, None

    def go_with_page(self, square: int | None) -> None:
        """A page has been turned, and may have a square for the cursor."""
        self.follows_page = True
        if square is not None:
            self.go_to(square)

    def come_into_view(self) -> bool:
        """Return whether a page had scrolled it out of sight. No move is made blind."""
        self.follows_page = False
        return not self.geometry.shows(self.square)

    def move_to(self, square: int) -> None:
        """By a key, so that the view follows the cursor and no longer a page."""
        self.go_to(square)
        self.follows_page = False

    def point_at(self, y: int, x: int) -> bool:
        """Go to the tile that is drawn there, if one is."""
        square = self.geometry.square_at(y, x)
        if square is not None:
            self.square = self.clicked = square
        return square is not None


def _stepped(grid: Grid, cursor: int, down: int, right: int) -> int:
    row, column = grid.square(cursor)
    row, column = row + down, column + right
    return grid.index(min(max(row, 0), grid.rows - 1), min(max(column, 0), grid.columns - 1))


def _next_change(grid: Grid, mark_of: MarkOf, cursor: int, step: Offset) -> int:
    """The first revealed square from a hidden one, or the reverse; else the edge."""
    from_clue = mark_of(cursor).isdigit()
    while (ahead := _stepped(grid, cursor, *step)) != cursor:
        cursor = ahead
        if mark_of(cursor).isdigit() != from_clue:
            break
    return cursor


def _beside_clue(grid: Grid, mark_of: MarkOf, cursor: int, direction: int) -> int | None:
    """The next hidden square that touches a clue, in reading order or against it, round again."""
    for distance in range(1, grid.size + 1):
        index = (cursor + direction * distance) % grid.size
        if mark_of(index) == "-":
            for step in grid.steps[index]:
                if mark_of(index + step).isdigit():
                    return index
    return None


_SHADE_LIMITS = (0.2, 0.45)  # between the three shades that are not proofs
_PROVEN_SAFE = odds_text(0, estimate=False), "safe"
_BLANKS = {("0", role): (BLANK_ZERO, role) for role in ("0", "faded clue")}


def own_tile(grid: Grid, marks: Sequence[int], mark_clues: bool, index: int) -> Tile:
    """A clue is marked by the flags alone, right or wrong, so that gives nothing away."""
    mark = chr(marks[index])
    if not (mark_clues and "1" <= mark <= "8"):
        return plain_tile(mark)
    around = [marks[index + step] for step in grid.steps[index]]
    missing = marks[index] - ZERO - around.count(FLAG)
    if missing < 0:
        return mark, "wrong clue"
    return mark, "finished" if missing == 0 and HIDDEN not in around else mark


def odds_tile(solution: "Solution", mark: str, index: int) -> Tile:
    """For a hidden or a flagged square. What is settled is quiet, and the interior is blank."""
    if index in solution.mines:
        return "F" if mark == "F" else "x", "proven mine"
    if mark == "F":
        return plain_tile(mark)
    if index in solution.safe:
        return _PROVEN_SAFE
    if solution.frontier.is_interior(index):
        return plain_tile(mark)
    odds = solution.odds[index]
    return odds_text(odds, not solution.exact), ODDS_SHADES[bisect(_SHADE_LIMITS, odds)]


def plain_tile(mark: str) -> Tile:
    return mark, ROLES[mark]


def without_zeros(look: Look) -> Look:
    def tile_for(index: int) -> Tile:
        tile = look(index)
        return _BLANKS.get(tile, tile)

    return tile_for


def pressed_tiles(pending: Gesture | None, geometry: Geometry, mark_of: MarkOf) -> dict[int, Tile]:
    """The hidden squares that letting go of the mouse would be aimed at."""
    if pending is None or (square := geometry.square_at(pending.y, pending.x)) is None:
        return {}
    aimed_at = (square,) if pending.kind == "reveal" else ()
    squares = geometry.grid.around[square] if mark_of(square).isdigit() else aimed_at
    return {index: ("-", "pressed") for index in squares if mark_of(index) == "-"}


def odds_status(solution: "Solution", square: int, size: TileSize) -> Status:
    here, in_short = [Span(solution.frontier.grid.name(square).capitalize(), "faint")], []
    if square in solution.odds:
        odds, estimate = solution.odds[square], solution.is_estimate(square)
        proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
        here.append(Span(f"\nOdds of a mine: {percent(odds, estimate)}{proof}"))
        figure = odds_text(odds, True) + "%" if estimate else percent(odds)
        in_short.append(Span(unbroken(f"Here {figure.strip()}") + "\n"))
    elsewhere = elsewhere_span(solution)
    legend = [Span(unbroken(" x "), "proven mine"), Span(unbroken(" mine") + "\n", "faint")]
    if size != LARGE:
        what = "Odds in %" if solution.exact else "Estimates (~) in %"
        safe = [Span(unbroken(" o "), "safe"), Span(unbroken(" safe") + "  ", "faint")]
        legend = [Span(f"{what}\n", "faint"), *safe, *legend]
    return [
        [here, [*legend, elsewhere]],
        [[*here, Span("\n"), elsewhere]],
        [[*in_short, elsewhere]],
    ]


def elsewhere_span(solution: "Solution") -> Span:
    """The figure of the squares that are left blank."""
    odds = solution.interior_odds
    if odds is None or odds in (0, 1):
        return Span("")
    figure = odds_text(odds, not solution.exact).strip().removesuffix("%")
    return Span(unbroken(f"Elsewhere {figure}%"))


def working_span(is_working: bool, progress: str = "") -> Span:
    return Span(f"Working...{progress}" if is_working else "", "title")


class Scene(NamedTuple):
    """A screen says what its tiles and words are, and `draw_scene` puts them in their places."""

    header: Sequence[HeaderPart]
    tag: HeaderPart  # it stands over the panel, or else before the header's last part
    tile_for: Look | None  # None covers the board
    words: Sequence[Paragraph]  # they give way to an explanation that needs their room
    explanation: Explanation | None = None
    messages: Sequence[Paragraph] = ()  # they last until the next key, and give way to nothing
    special: Mapping[int, Tile] = {}  # the tiles that differ from their squares' own
    in_view: Collection[int] = ()  # on a board that scrolls; the most wanted last
    shows_cursor: bool = True
    keeps_zeros: bool = False  # whatever the settings say
    status: Status = ()


class SceneScreen(Screen):
    cursor: Cursor
    has_board = True

    def mark_of(self, index: int) -> str:
        raise NotImplementedError

    def square_at(self, y: int, x: int) -> tuple[int, str] | None:
        square = self.cursor.geometry.square_at(y, x)
        return (square, self.mark_of(square)) if square is not None and self.has_board else None

    def step(self, by: Offset) -> None:
        grid = self.cursor.geometry.grid
        row, column = grid.square(self.cursor.square)
        if self.context.preferences.wrap:
            self.cursor.move_to(
                grid.index((row + by[0]) % grid.rows, (column + by[1]) % grid.columns)
            )
        else:
            self.slide(by)

    def slide(self, by: Offset) -> None:
        """It stops at an edge."""
        self.cursor.move_to(_stepped(self.cursor.geometry.grid, self.cursor.square, *by))

    def scroll(self, by: Offset) -> None:
        geometry = self.cursor.geometry
        self.slide((by[0] * len(geometry.rows), by[1] * len(geometry.columns)))

    def jump(self, by: Offset) -> None:
        self.cursor.move_to(
            _next_change(self.cursor.geometry.grid, self.mark_of, self.cursor.square, by)
        )

    def seek_hidden(self, direction: int) -> Reply | None:
        square = _beside_clue(
            self.cursor.geometry.grid, self.mark_of, self.cursor.square, direction
        )
        if square is None:
            return Reply("No hidden square is beside a clue.")
        self.cursor.move_to(square)
        return None

    def ask_for_square(self) -> Prompt:
        def go(text: str) -> Reply | None:
            grid = self.cursor.geometry.grid
            try:
                self.cursor.move_to(grid.index(*parse_square(text, grid)))
            except ValueError as error:
                return Reply(f"A square {error}.", failed=True)
            return None

        return Prompt("Go to row and column (like 2 5):", on_text=go)

    def zoom(self) -> None:
        """Where auto gives the other size, it is auto that is kept: it suits every other board."""
        context, grid = self.context, self.cursor.geometry.grid
        large = context.place(grid).size != LARGE
        by_itself = place(context.window, grid, "auto").size == LARGE
        context.change_settings(
            {"tiles": "auto" if large == by_itself else "large" if large else "small"}
        )

    def why_no_flag(self, kind: str) -> str:
        is_from_a_clue = kind == "flag" and self.mark_of(self.cursor.square).isdigit()
        if is_from_a_clue and not self.context.preferences.flag_from_clue:
            return "Flagging from a clue is turned off in your settings."
        return ""

    def draw_scene(self, frame: Frame, placement: Placement, scene: Scene) -> None:
        self.cursor.geometry = _draw_scene(frame, placement, scene, self)


def _on_a_board(
    action: str, keys: str, help: str, call: Callable[[Any, Any], Response], by: object
) -> Bind[SceneScreen]:
    return Bind(action, keys, help, lambda screen: call(screen, by), when=attrgetter("has_board"))


_OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
ZOOM: Bind[SceneScreen] = Bind(
    "zoom", "z", "large or small tiles", SceneScreen.zoom, when=attrgetter("has_board")
)
GO_TO: Bind[SceneScreen] = Bind("go_to", "g", "go to a row and column", SceneScreen.ask_for_square)
# The arrows at the edges of a board are clicked, and have no keys.
SCROLL_CLICKS = [
    _on_a_board(f"scroll_{name}", "", "", lambda screen, by: screen.scroll(by), by)
    for name, by in _OFFSETS.items()
]
CURSOR_KEYS = [
    *[
        _on_a_board(name, DIRECTIONS[name], f"move {name}", SceneScreen.step, by)
        for name, by in _OFFSETS.items()
    ],
    _on_a_board("row_start", "Home", "first column", SceneScreen.slide, (0, -MAX_SIDE)),
    _on_a_board("row_end", "End", "last column", SceneScreen.slide, (0, MAX_SIDE)),
    _on_a_board("page_up", "PageUp", "a screen up", SceneScreen.scroll, _OFFSETS["up"]),
    _on_a_board("page_down", "PageDown", "a screen down", SceneScreen.scroll, _OFFSETS["down"]),
    *[
        _on_a_board(f"jump_{name}", f"Shift{name.title()}", f"jump {name}", SceneScreen.jump, by)
        for name, by in _OFFSETS.items()
    ],
    _on_a_board("next_hidden", "Tab", "next square by a clue", SceneScreen.seek_hidden, 1),
    _on_a_board(
        "previous_hidden", "BackTab", "previous square by a clue", SceneScreen.seek_hidden, -1
    ),
    *SCROLL_CLICKS,
]


def _draw_scene(frame: Frame, placement: Placement, scene: Scene, screen: SceneScreen) -> Geometry:
    """Return where the tiles are."""
    cursor, context = screen.cursor, screen.context
    header, look, explanation = scene.header, scene.tile_for, scene.explanation
    messages = [*scene.messages, *context.warnings()]
    if explanation and look:
        placement = placement.for_pages()
        look = in_spotlight(cursor.geometry.grid, explanation, look)
        if scene.status and not placement.beside:
            explanation = explanation._replace(aside=run_together(scene.status[-1]))
        words = words_around(explanation, look, placement, scene.words, messages)
    else:
        words = [*scene.words, *messages]
        placement = placement.with_room_for(
            lines_taken([run_together(words)], placement.words.width)
        )
    if placement.beside:
        draw_line(frame, placement.header.top, placement.words.left, as_line(scene.tag))
        draw_panel(frame, placement.words, words, scene.status)
    else:
        header = [*header[:-1], scene.tag, *header[-1:]]
        status = () if explanation else scene.status
        draw_below(frame, placement.words, words, status, placement.header.left)
    draw_header(frame, placement.header, header)
    _draw_keys(frame, placement, scene, screen.key_bar())
    if look is None:
        box = placement.board
        frame.put(box.top + box.height // 2, box.left, "Paused".center(box.width), "title")
        return cursor.geometry
    if context.blank_zeros and not scene.keeps_zeros:
        look = without_zeros(look)
    return _draw_tiles(frame, placement, scene, look, cursor)


def _draw_keys(frame: Frame, placement: Placement, scene: Scene, key_bar: list[KeyHint]) -> None:
    paging = scene.explanation.keys if scene.explanation else []
    others = [hint for hint in key_bar if hint.action not in [each.action for each in paging]]
    draw_key_bar(frame, placement.key_bar, [*paging, *others], len(paging))


def _draw_tiles(
    frame: Frame, placement: Placement, scene: Scene, tile_for: Look, cursor: Cursor
) -> Geometry:
    wanted, special = _wanted_in_view(scene, cursor), scene.special
    geometry = fit_board(cursor.geometry, placement.board, placement.size, wanted, placement.bare)
    look = (lambda index: special.get(index) or tile_for(index)) if special else tile_for
    draw_board(frame, geometry, look, cursor.square if scene.shows_cursor else None)
    return geometry


def _wanted_in_view(scene: Scene, cursor: Cursor) -> list[int]:
    """Keys scroll a square ahead. A click must not move the board from under the pointer."""
    if cursor.square == cursor.clicked:
        return [cursor.square]
    around = cursor.geometry.grid.around
    wanted = [*around[cursor.square], *scene.in_view]
    page = scene.explanation.pager.page if scene.explanation else None
    if page is None or not cursor.follows_page:
        return [*wanted, cursor.square]
    named = page.in_view or lit_squares(page)
    return [*wanted, *[near for each in named for near in around[each]], cursor.square, *named]
