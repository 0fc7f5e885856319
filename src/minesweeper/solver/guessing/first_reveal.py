"""Where to start, before there is any clue to go on."""

from minesweeper.rules.setup import Setup

_CROWDED = 0.18  # mines a square; above it, the first opening is best one square further in


def best_first_reveal(setup: Setup) -> int:
    """A corner is the likeliest 0; when a 0 is certain, a little way in opens more."""
    grid = setup.grid
    if setup.first_click == "safe":
        return grid.index(0, 0)
    inset = 3 if setup.mines > _CROWDED * grid.size else 2
    middle_row, middle_column = (setup.rows - 1) // 2, (setup.columns - 1) // 2
    return grid.index(min(inset, middle_row), min(inset, middle_column))
