"""3BV: the fewest reveals that clear a board, and how much of it a player has solved."""

from collections.abc import Set

from minesweeper.rules.layout import HIDDEN, MINE, ZERO, Layout


def three_bv(layout: Layout, revealed: Set[int] | None = None) -> int:
    """Openings plus the clues that touch no 0; given the revealed squares, only those solved."""
    solution, marks = layout.solution, layout.blank()
    total = 0
    for index, clue in enumerate(solution):
        if clue == ZERO and marks[index] == HIDDEN:
            zeros = (square for square in layout.uncover(marks, index) if solution[square] == ZERO)
            total += revealed is None or all(square in revealed for square in zeros)
    return total + sum(
        revealed is None or index in revealed
        for index, mark in enumerate(marks)
        if mark == HIDDEN and solution[index] != MINE
    )
