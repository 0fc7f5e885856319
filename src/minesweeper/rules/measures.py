"""3BV: the fewest reveals that clear a board, and how much of it a player has solved."""

from collections.abc import Callable

from minesweeper.rules.layout import HIDDEN, MINE, ZERO, Layout


def three_bv(layout: Layout, is_revealed: Callable[[int], bool] = lambda _: True) -> int:
    """Openings plus the clues that touch no 0; with `is_revealed`, only those solved."""
    solution, marks = layout.solution, layout.blank()
    total = 0
    for index, clue in enumerate(solution):
        if clue == ZERO and marks[index] == HIDDEN:
            opening = layout.uncover(marks, index)
            total += all(is_revealed(square) for square in opening if solution[square] == ZERO)
    return total + sum(
        is_revealed(index)
        for index, mark in enumerate(marks)
        if mark == HIDDEN and solution[index] != MINE
    )
