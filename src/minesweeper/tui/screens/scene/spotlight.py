"""A page of an explanation on the board: its pointers are lit, and all else fades."""

from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.board_view import Look
from minesweeper.tui.drawing.text_flow import Paragraph, Span, unbroken
from minesweeper.tui.drawing.themes import CLUE_POINTERS
from minesweeper.tui.drawing.tiles import Tile

_WENT_WRONG = ("exploded", "wrong")  # they keep their own marks, and the words then show those


def in_spotlight(grid: Grid, page: HintPage, tile_for: Look, fading: bool) -> Look:
    """A page that points at nothing fades nothing: the player has the whole board to read."""
    pointers = page.pointers
    # A reader counts around a lit clue, and reads the clues around a lettered square.
    counted = {square for clue in lit_squares(page, lettered=False) for square in grid.around[clue]}
    read = set() if counted else {s for each in lit_squares(page) for s in grid.around[each]}

    def look(index: int) -> Tile:
        tile = tile_for(index)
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
