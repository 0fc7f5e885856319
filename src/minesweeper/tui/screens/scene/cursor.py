"""The cursor on a board, and where the keys and the mouse take it."""

from collections.abc import Callable

from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.board import Geometry, unplaced

MarkOf = Callable[[int], str]  # as the player may know a square: '-', 'F' or a clue

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_JUMPS = {f"jump_{direction}": step for direction, step in _STEPS.items()}
_SEARCHES = {"next_hidden": 1, "previous_hidden": -1}
SCROLLS = {f"scroll_{direction}": step for direction, step in _STEPS.items()}  # the arrows' clicks
MOVEMENTS = (*_STEPS, *_JUMPS, *_SEARCHES, *SCROLLS, "row_start", "row_end", "page_up", "page_down")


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

    def move(self, action: str, mark_of: MarkOf, wrap: bool) -> bool:
        """Return whether there was anywhere to go."""
        square = _moved(self.geometry, mark_of, self.square, action, wrap)
        if square is not None:
            self.go_to(square)
            self.follows_page = False
        return square is not None

    def has_clue_at(self, y: int, x: int, mark_of: MarkOf) -> bool:
        square = self.geometry.square_at(y, x)
        return square is not None and mark_of(square).isdigit()

    def point_at(self, y: int, x: int) -> bool:
        """Go to the tile that is drawn there, if one is."""
        square = self.geometry.square_at(y, x)
        if square is not None:
            self.square = self.clicked = square
        return square is not None


def _moved(geometry: Geometry, mark_of: MarkOf, cursor: int, action: str, wrap: bool) -> int | None:
    """None if a search finds nothing."""
    grid, page = geometry.grid, (len(geometry.rows), len(geometry.columns))
    if action in _SEARCHES:
        return _beside_clue(grid, mark_of, cursor, _SEARCHES[action])
    if action in _JUMPS:
        return _next_change(grid, mark_of, cursor, _JUMPS[action])
    steps = {name: (down * page[0], right * page[1]) for name, (down, right) in SCROLLS.items()}
    steps |= {"row_start": (0, -grid.columns), "row_end": (0, grid.columns)}
    steps |= {"page_up": (-page[0], 0), "page_down": (page[0], 0)}
    down, right = (_STEPS | steps)[action]
    if wrap and action in _STEPS:
        row, column = grid.square(cursor)
        return grid.index((row + down) % grid.rows, (column + right) % grid.columns)
    return _stepped(grid, cursor, down, right)


def _stepped(grid: Grid, cursor: int, down: int, right: int) -> int:
    row, column = grid.square(cursor)
    row, column = row + down, column + right
    return grid.index(min(max(row, 0), grid.rows - 1), min(max(column, 0), grid.columns - 1))


def _next_change(grid: Grid, mark_of: MarkOf, cursor: int, step: tuple[int, int]) -> int:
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
