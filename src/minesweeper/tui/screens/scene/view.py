"""What every screen with a board shares: its placement, its cursor, the mouse and its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.arrangement import KeyHint, draw_header, draw_key_bar, key_spans
from minesweeper.tui.drawing.board_view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import LARGE
from minesweeper.tui.drawing.placement import Placement, place
from minesweeper.tui.drawing.tiles import ROLES, Tile
from minesweeper.tui.drawing.words import Paragraph, Span, draw_below, draw_panel, run_together
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.screens.scene.cursor import moved
from minesweeper.tui.screens.scene.tile_choice import page_words, pointed_tile
from minesweeper.tui.screens.screen import Screen

if TYPE_CHECKING:
    from minesweeper.coach.explaining.pages import HintPage


class Scene(Screen, ABC):
    """A subclass says what the tiles and the words are; this puts them in their places."""

    name = "board"

    def show_grid(self, grid: Grid, cursor: int) -> None:
        self.view = BoardView(grid)
        self.cursor = cursor
        self.clicked: int | None = None  # the square that the mouse last put the cursor on

    # What a subclass says

    @abstractmethod
    def mark_of(self, index: int) -> str:
        """As the player may know it: '-', 'F' or a clue."""

    def tile_of(self, index: int) -> Tile:
        mark = self.mark_of(index)
        return mark, ROLES[mark]

    # Input

    def press(self, button: object) -> Go | None:
        if button == "zoom":
            self.context.tiles = "small" if self.view.geometry.size == LARGE else "large"
            return None
        return super().press(button)

    def move_cursor(self, action: str) -> bool:
        """Return whether there was anywhere to go."""
        view, wrap = self.view, self.context.preferences.wrap
        square = moved(view.grid, self.mark_of, self.cursor, action, view.page, wrap)
        if square is not None:
            self.cursor, self.clicked = square, None
        return square is not None

    def point_at(self, y: int, x: int) -> bool:
        """Put the cursor on the tile that is drawn there, if one is."""
        square = self.view.geometry.square_at(y, x)
        if square is not None:
            self.cursor = self.clicked = square
        return square is not None

    def pressed_squares(self) -> list[int]:
        """The hidden squares that letting go of the mouse would be aimed at."""
        pending = self.context.gestures.pending
        square = self.view.geometry.square_at(pending.y, pending.x) if pending else None
        if pending is None or square is None:
            return []
        if self.mark_of(square).isdigit():
            return [index for index in self.view.grid.around[square] if self.mark_of(index) == "-"]
        return [square] if pending.kind == "reveal" and self.mark_of(square) == "-" else []

    # Drawing

    def place(self, frame: Frame, odds: bool = False) -> Placement:
        self.placement = place(frame.height, frame.width, self.view.grid, self.context.tiles, odds)
        return self.placement

    def make_room(self, placement: Placement, words: Sequence[Paragraph]) -> Placement:
        lines = run_together([*words, *self.notices()], placement.words.width)
        return placement.with_room_for(len(lines))

    def pointed_tiles(self, page: HintPage | None) -> dict[int, Tile]:
        pointers = page.pointers if page else {}
        return {index: pointed_tile(self.tile_of(index), to) for index, to in pointers.items()}

    def page_words(self, page: HintPage) -> list[Paragraph]:
        spoken_of = {word: self.tile_of(word) for word in page.words if isinstance(word, int)}
        return page_words(page, spoken_of | self.pointed_tiles(page))

    def draw_board(
        self,
        frame: Frame,
        placement: Placement,
        special: dict[int, Tile],
        in_view: Collection[int] = (),
        show_cursor: bool = True,
    ) -> None:
        """`special` are the tiles that differ from their squares' own."""
        # Keys scroll a square ahead. A click must not move the board from under the pointer.
        others = [*self.view.grid.around[self.cursor], *in_view]
        others = [] if self.cursor == self.clicked else others
        self.view.scroll(placement.board, placement.size, self.cursor, others)

        def look(index: int) -> Tile:
            return special.get(index) or self.tile_of(index)

        self.view.draw(
            frame, look if special else self.tile_of, self.cursor if show_cursor else None
        )

    def draw_header(
        self, frame: Frame, placement: Placement, parts: Sequence[Span], tag: str, role: str
    ) -> None:
        """The tag stands over the panel, or else before the header's last part."""
        if placement.beside:
            frame.put(placement.header.top, placement.words.left, tag, role)
        else:
            parts = [*parts[:-1], Span(tag, role), *parts[-1:]]
        draw_header(frame, placement.header, parts)

    def draw_words(
        self,
        frame: Frame,
        placement: Placement,
        words: Sequence[Paragraph],
        keys: Sequence[KeyHint],
        choices: Sequence[KeyHint] = (),
        status: Paragraph = (),
    ) -> None:
        """The choices are listed in a panel. Without one, they lead the key bar."""
        if placement.beside:
            listed = key_spans(choices, "\n")
            draw_panel(frame, placement.words, [*words, listed, *self.notices()], status)
        else:
            edge = placement.header.left
            draw_below(frame, placement.words, [*words, *self.notices()], status, edge)
        chosen = {hint.action for hint in choices}
        keys = [hint for hint in keys if hint.action not in chosen]
        draw_key_bar(frame, placement.key_bar, keys if placement.beside else [*choices, *keys])
