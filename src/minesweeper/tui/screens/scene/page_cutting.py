"""Making more pages of one that does not fit its window, so that no word or square is cut off."""

import re
from collections.abc import Collection
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from minesweeper.coach.explaining.pages import GuessTable, HintPage
from minesweeper.play.pager import Pager
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.board_view import fit_board
from minesweeper.tui.drawing.geometry import unplaced
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.drawing.text_flow import lines_taken, run_together
from minesweeper.tui.drawing.tiles import Tile
from minesweeper.tui.screens.scene.spotlight import lit_squares, page_words
from minesweeper.tui.screens.scene.table_lines import table_lines

Words = list[str | int]

_KEPT_IN_A_PANEL = 7  # lines, for the heading and for the keys
_MORE_SQUARES = "Some of the lit squares are here."


class _Part(NamedTuple):
    words: Words
    table: GuessTable | None
    squares: list[int]  # to be in view


class Room(NamedTuple):
    grid: Grid
    lines: int  # for a page's words
    width: int
    beside: bool
    rows: int  # of the board, in view
    columns: int

    def holds(self, words: Words, table: GuessTable | None = None) -> bool:
        """Whether it has the lines for them, and a view for the squares that they name."""
        paragraphs = page_words(HintPage("", words=tuple(words)), _any_tile)
        lines = lines_taken(paragraphs if self.beside else [run_together(paragraphs)], self.width)
        if table:
            lines += len(table_lines(table, _any_tile, self.width, in_halves=not self.beside))
        return lines <= self.lines and self.holds_squares(_squares_in(words, table))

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
    words, table = list(page.words), page.table
    if room.holds(words, table):
        parts = [_Part(words, table, _squares_in(words, table))]
    else:
        parts = [_Part(part, None, _squares_in(part)) for part in _cut_words(room, words)]
        if table:
            parts += [_Part([], part, _squares_in([], part)) for part in _cut_table(room, table)]
    # An explanation ends with its answer.
    end = len(parts) - 1 if parts[-1].squares else len(parts)
    # Each part shows as many of the lit squares as it can, and any that none can show get a page.
    lit = lit_squares(page)
    seen = {square for part in parts for square in _fill(room, part.squares, lit)}
    while unseen := [square for square in lit if square not in seen]:
        parts.insert(end, _Part([_MORE_SQUARES], None, _fill(room, [], unseen)))
        seen.update(parts[end].squares)
        end += 1
    return [
        page._replace(words=tuple(part.words), table=part.table, in_view=tuple(part.squares))
        for part in parts
    ]


def _fill(room: Room, squares: list[int], wanted: list[int]) -> list[int]:
    """Add those of the wanted squares that can be seen together with the others."""
    if room.holds_squares([*squares, *wanted]):
        squares += wanted
        return squares
    for square in wanted:
        if room.holds_squares([*squares, square]):
            squares.append(square)
    return squares


def _squares_in(words: Words, table: GuessTable | None = None) -> list[int]:
    in_rows = [square for square, _ in table.rows] if table else []
    return [*in_rows, *[word for word in words if isinstance(word, int)]]


def _any_tile(_: int) -> Tile:
    return "-", "hidden"


def _cut_table(room: Room, table: GuessTable) -> list[GuessTable]:
    parts: list[GuessTable] = []
    for row in table.rows:
        if parts and room.holds([], longer := parts[-1]._replace(rows=(*parts[-1].rows, row))):
            parts[-1] = longer
        else:
            parts.append(table._replace(rows=(row,)))
    return parts


def _cut_words(room: Room, words: Words) -> list[Words]:
    """After a sentence where one ends in time, else after a comma, else after any word."""
    pieces: Words = []
    for word in words:
        pieces += re.findall(r"\s|\S+", word) if isinstance(word, str) else [word]
    parts = []
    while not room.holds(pieces) and (
        gaps := [n for n, piece in enumerate(pieces) if piece in (" ", "\n")]
    ):
        in_time = list(takewhile(lambda gap: room.holds(pieces[:gap]), gaps)) or gaps[:1]
        gap = max(in_time, key=lambda gap: (_pause_after(pieces[gap - 1]), gap))
        parts.append(pieces[:gap])
        del pieces[: gap + 1]
    return [*parts, pieces]


def _pause_after(piece: str | int) -> int:
    ending = piece[-1] if isinstance(piece, str) else ""
    return 2 if ending in (".", "!") else 1 if ending in (",", ";", ":") else 0
