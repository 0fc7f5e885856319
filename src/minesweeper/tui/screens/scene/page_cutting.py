"""Making more pages of one that does not fit its window, so that no word or square is cut off."""

import re
from collections.abc import Collection
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.play.pager import Pager
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.board_view import fit_board
from minesweeper.tui.drawing.geometry import unplaced
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.drawing.text_flow import lines_taken, run_together
from minesweeper.tui.screens.scene.spotlight import lit_squares, page_words

Words = list[str | int]

_KEPT_IN_A_PANEL = 7  # lines, for the heading and for the keys
_MORE_SQUARES = "Some of the lit squares are here."


class Room(NamedTuple):
    grid: Grid
    lines: int  # for a page's words
    width: int
    beside: bool
    rows: int  # of the board, in view
    columns: int

    def holds_words(self, words: Words) -> bool:
        paragraphs = page_words(HintPage("", words=tuple(words)), lambda _: ("-", ""))
        return (
            lines_taken(paragraphs if self.beside else [run_together(paragraphs)], self.width)
            <= self.lines
        )

    def holds_squares(self, squares: Collection[int]) -> bool:
        if not squares:
            return True
        rows = [square // self.grid.columns for square in squares]
        columns = [square % self.grid.columns for square in squares]
        return max(rows) - min(rows) < self.rows and max(columns) - min(columns) < self.columns


def cut_to_fit(pager: Pager, grid: Grid, placement: Placement, lead_lines: int = 0) -> None:
    """`lead_lines` are kept for what stands over the heading, where there is room for it."""
    placement = placement.for_pages()
    view = fit_board(unplaced(grid), placement.board, placement.size, [0], placement.bare)
    lines = placement.words.height - (_KEPT_IN_A_PANEL if placement.beside else 1)
    if placement.whole and not placement.beside and lines - lead_lines >= 2:
        lines -= lead_lines
    room = Room(
        grid, lines, placement.words.width, placement.beside, len(view.rows), len(view.columns)
    )
    pager.cut(room, partial(_parts_of, room))


def _parts_of(room: Room, page: HintPage) -> list[HintPage]:
    parts = [(words, _squares_in(words)) for words in _cut_words(room, list(page.words))]
    # Each part shows as many of the lit squares as it can, and any that none can show get a page.
    lit = lit_squares(page)
    extra: list[tuple[Words, list[int]]] = []
    for _, squares in parts:
        _fill(room, squares, lit)
    seen = {square for _, squares in parts for square in squares}
    while unseen := [square for square in lit if square not in seen]:
        extra.append(([_MORE_SQUARES], _fill(room, [], unseen)))
        seen.update(extra[-1][1])
    # An explanation ends with its answer.
    end = len(parts) - 1 if _squares_in(parts[-1][0]) else len(parts)
    parts[end:end] = extra
    return [page._replace(words=tuple(words), in_view=tuple(squares)) for words, squares in parts]


def _fill(room: Room, squares: list[int], wanted: list[int]) -> list[int]:
    """Add those of the wanted squares that can be seen together with the others."""
    if room.holds_squares([*squares, *wanted]):
        squares += wanted
        return squares
    for square in wanted:
        if room.holds_squares([*squares, square]):
            squares.append(square)
    return squares


def _squares_in(words: Words) -> list[int]:
    return [word for word in words if isinstance(word, int)]


def _cut_words(room: Room, words: Words) -> list[Words]:
    """After a sentence where one ends in time, else after a comma, else after any word."""

    def fits(part: Words) -> bool:
        return room.holds_words(part) and room.holds_squares(_squares_in(part))

    if fits(words):
        return [words]
    pieces: Words = []
    for word in words:
        pieces += re.findall(r"\s|\S+", word) if isinstance(word, str) else [word]
    parts = []
    while not fits(pieces) and (
        gaps := [n for n, piece in enumerate(pieces) if piece in (" ", "\n")]
    ):
        in_time = list(takewhile(lambda gap: fits(pieces[:gap]), gaps)) or gaps[:1]
        gap = max(in_time, key=lambda gap: (_pause_after(pieces[gap - 1]), gap))
        parts.append(pieces[:gap])
        del pieces[: gap + 1]
    return [*parts, pieces]


def _pause_after(piece: str | int) -> int:
    ending = piece[-1] if isinstance(piece, str) else ""
    return 2 if ending in (".", "!") else 1 if ending in (",", ";", ":") else 0
