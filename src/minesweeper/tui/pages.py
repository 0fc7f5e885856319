"""An explanation on the screen: its spotlight on the board, its words, and its pages."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import takewhile, zip_longest
from typing import NamedTuple

from minesweeper.coach.explaining.pages import GuessTable, HintPage, Pointer
from minesweeper.play.replies import Pager
from minesweeper.rules.grid import Grid
from minesweeper.tui.bindings import Keymap
from minesweeper.tui.drawing.board import Look, Tile, fit_board, unplaced
from minesweeper.tui.drawing.frame import (
    Line,
    Paragraph,
    Span,
    as_one,
    flow,
    length_of,
    lines_taken,
    run_on,
    run_together,
    unbroken,
)
from minesweeper.tui.drawing.placement import KeyHint, Placement, key_spans
from minesweeper.tui.drawing.themes import CLUE_POINTERS

_WENT_WRONG = ("exploded", "wrong")  # they keep their own marks, and the words then show those


def in_spotlight(grid: Grid, explanation: "Explanation", tile_for: Look) -> Look:
    """A page that points at nothing fades nothing: the player has the whole board to read."""
    page, fading = explanation.pager.page, explanation.fading
    pointers = page.pointers
    # A reader counts around a lit clue, and reads the clues around a lettered square.
    counted = {square for clue in lit_squares(page, lettered=False) for square in grid.around[clue]}
    read = set() if counted else {s for each in lit_squares(page) for s in grid.around[each]}

    def look(index: int) -> Tile:
        tile = tile_for(index)
        if explanation.is_a_verdict and tile[1] in ("mine", "bonus"):
            return tile
        if fading and tile == ("x", "proven mine"):  # of the odds; a page marks its own
            tile = "-", "hidden"
        if index in pointers:
            return _pointed(tile, pointers[index])
        if not fading or index in page.area or (index in read and tile[0].isdigit()):
            return tile
        if index in counted:
            return tile if len(tile[0]) == 1 else ("-", "hidden")  # odds would rival the letters
        return _faded(tile)

    return look if pointers or page.area else tile_for


def lit_squares(page: HintPage, lettered: bool = True) -> list[int]:
    """The lit clues, and the squares that have a letter."""
    return [
        square
        for square, pointer in page.pointers.items()
        if pointer.role in CLUE_POINTERS or (lettered and pointer.label.isupper())
    ]


def page_words(page: HintPage, look: Look) -> list[Paragraph]:
    """A square that the words speak of is drawn among them, as its tile is on the board."""
    paragraphs: list[list[Span]] = [[]]
    for word in page.words:
        if isinstance(word, int):
            paragraphs[-1].append(square_span(look, word))
        else:
            first, *others = word.split("\n")
            paragraphs[-1].append(Span(first))
            paragraphs += [[Span(text)] for text in others]
    return list(paragraphs)


def square_span(look: Look, square: int) -> Span:
    mark, role = look(square)
    return Span(unbroken(f" {_one_cell(mark).replace('-', ' ')} "), role)


def _pointed(tile: Tile, pointer: Pointer) -> Tile:
    mark, role = tile
    if role in _WENT_WRONG:
        return tile
    role = "shown mine" if pointer.role == "mine" else pointer.role
    return pointer.label or _one_cell(mark), role


def _one_cell(mark: str) -> str:
    """Odds give way."""
    return mark if len(mark) == 1 else "-"


def _faded(tile: Tile) -> Tile:
    mark, role = tile
    if role in _WENT_WRONG:
        return tile
    if mark.isdigit():
        return mark, "faded clue"
    if mark in ("F", "x", "$"):
        return mark, "faded flag"
    return "-", "faded hidden"


_SHORT_HEADS = {"survives": "safe", "leads on": "leads"}
_SQUARE = 3  # cells
_GAP = 6  # between two halves


def table_lines(table: GuessTable, look: Look, width: int, in_halves: bool = False) -> list[Line]:
    """With `in_halves`, a long table takes fewer lines where two halves fit side by side."""
    whole = _lines(table, look, gap=2)
    if length_of(whole[0]) > width:
        heads = tuple(_SHORT_HEADS.get(head, head) for head in table.heads)
        return _lines(table._replace(heads=heads), look, gap=1)
    heads_line, *rows = whole
    if not in_halves or len(rows) <= 2 or 2 * length_of(heads_line) + _GAP > width:
        return whole
    half = (len(rows) + 1) // 2
    return side_by_side([heads_line, *rows[:half]], [heads_line, *rows[half:]])


def side_by_side(left: list[Line], right: list[Line], gap: int = _GAP) -> list[Line]:
    edge = max(map(length_of, left)) + gap
    nothing: Line = []
    return [
        [*first, Span(unbroken(" " * (edge - length_of(first)))), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=nothing)
    ]


def _lines(table: GuessTable, look: Look, gap: int) -> list[Line]:
    columns = zip(table.heads, *[figures for _, figures in table.rows])
    widths = [max(map(len, column)) + gap for column in columns]

    def aligned(cells: tuple[str, ...]) -> str:
        return unbroken("".join(cell.rjust(width) for cell, width in zip(cells, widths)))

    lines = [[Span(unbroken(" " * _SQUARE) + aligned(table.heads), "faint")]]
    return lines + [[square_span(look, square), Span(aligned(row))] for square, row in table.rows]


_ROOMY = 40  # cells in a line


class Explanation(NamedTuple):
    pager: Pager
    title: Paragraph
    keys: Sequence[KeyHint]  # those that turn its pages, and whatever follows them
    lead: Paragraph = ()  # over the heading
    fading: bool = True
    is_a_verdict: bool = False  # on a lost board: its mines stay in sight, and its keys in the bar
    aside: Paragraph = ()  # after the heading, if its line has room


def hint_title(pager: Pager) -> Paragraph:
    return [Span(f"Hint: {pager.page.title}" if pager.page.title else "Hint", "title")]


def paging_keys(pager: Pager, keys: Keymap, more: str = "more") -> list[KeyHint]:
    offers = [keys.hint("hint", more)] if pager.has_more else []
    return [*offers, keys.hint("page_before", "back")] if pager.number > 1 else offers


def words_around(
    explanation: Explanation,
    look: Look,
    placement: Placement,
    others: Sequence[Paragraph],
    messages: Sequence[Paragraph],
) -> list[Paragraph]:
    """The page, which was cut to fit, with as much else as fits. A message may take its place."""
    lead, heading = explanation.lead, _heading(explanation, placement)
    page = page_words(explanation.pager.page, look)
    keys = key_spans(explanation.keys) if placement.beside and not explanation.is_a_verdict else []
    tight = page if placement.beside else [run_together(page)]
    if table := explanation.pager.page.table:
        lines = table_lines(table, look, placement.words.width, in_halves=not placement.beside)
        rows = [as_one(lines)] if placement.beside else lines
        page, tight = [*page, *rows], [*tight, *rows]
    if not placement.beside:
        others = list(map(run_on, others))
    for words in (
        [lead, heading, *page, keys, *others, *messages],
        [lead, heading, *tight, *others, *messages],
        [lead, heading, *tight, *messages],
        [heading, *tight, *messages],
    ):
        if lines_taken(words, placement.words.width) <= placement.words.height:
            return words
    return list(messages) if any(map(length_of, messages)) else [heading, *tight]


def _heading(explanation: Explanation, placement: Placement) -> Paragraph:
    """Below a board it keeps to one line, and the end of the title gives way."""
    pager, width = explanation.pager, placement.words.width
    if pager.count == 1:
        return (
            explanation.title
            if placement.beside
            else [*flow(run_on(explanation.title), width), []][0]
        )
    counter = f"{pager.number} of {pager.count}"
    if placement.beside:
        return [*explanation.title, Span(f"\npage {counter}", "faint")]
    counter = unbroken(f"   page {counter}" if width >= _ROOMY else f" {counter}")
    lines = flow(run_on(explanation.title), width - len(counter))
    heading = [Span(counter.strip(), "faint")]
    if lines:
        *start, end = lines[0]
        heading = [*start, end._replace(text=end.text.removesuffix(":")), Span(counter, "faint")]
    with_aside = [*heading, Span("     "), *explanation.aside]
    return with_aside if lines_taken([with_aside], width) == 1 else heading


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
