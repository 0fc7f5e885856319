"""Where the movement keys take the cursor."""

from itertools import chain

from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import HIDDEN

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
MOVEMENTS = (*_STEPS, "row_start", "row_end", "page_up", "page_down", "page_left", "page_right")


def moved(grid: Grid, cursor: int, action: str, page: tuple[int, int], wrap: bool) -> int:
    jumps = {"row_start": (0, -grid.columns), "row_end": (0, grid.columns)}
    jumps |= {"page_up": (-page[0], 0), "page_down": (page[0], 0)}
    jumps |= {"page_left": (0, -page[1]), "page_right": (0, page[1])}  # clicks on the arrows
    down, right = (_STEPS | jumps)[action]
    row, column = grid.square(cursor)
    row, column = row + down, column + right
    if wrap and action in _STEPS:
        return grid.index(row % grid.rows, column % grid.columns)
    return grid.index(min(max(row, 0), grid.rows - 1), min(max(column, 0), grid.columns - 1))


def next_beside_clue(game: Game, cursor: int) -> int | None:
    """The next hidden square that touches a clue, in reading order and round again."""
    steps = game.grid.steps
    for index in chain(range(cursor + 1, game.grid.size), range(cursor + 1)):
        if game.marks[index] == HIDDEN:
            for step in steps[index]:
                if game.is_revealed(index + step):
                    return index
    return None
