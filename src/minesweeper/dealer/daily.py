"""One board a day, the same for everyone: it follows from the date alone, and may never change."""

from datetime import date
from random import Random

from minesweeper.dealer.hard import find_hard
from minesweeper.dealer.no_guess import find_no_guess
from minesweeper.dealer.randomness import pick
from minesweeper.rules.layout import Layout
from minesweeper.rules.setup import Setup

# Far more than any day takes, so that a change in what the solver charges cannot cost a board.
_WORK = 1e12
_FROM_MONDAY = ("easy", "normal", "normal", "normal", "normal", "hard", "hard")


def daily_setup(day: date) -> Setup:
    return Setup(16, 16, 40, bonus=False, no_guess=True, difficulty=_FROM_MONDAY[day.weekday()])


def deal_daily(day: date) -> tuple[Layout, int]:
    """The day's layout, and the start square from which it needs no guess."""
    setup, random = daily_setup(day), Random(f"daily/{day.isoformat()}")
    grid = setup.grid
    row = pick(random, range(1, grid.rows - 1))
    column = pick(random, range(1, grid.columns - 1))
    start = grid.index(row, column)
    opening = {start, *grid.around[start]}
    if setup.difficulty == "hard":
        layout = find_hard(random, grid, setup.mines, opening, _WORK)
    else:
        easy = setup.difficulty == "easy"
        layout = find_no_guess(random, grid, setup.mines, start, opening, easy)
    assert layout is not None, "a board of this size is found in a few tries"
    return layout, start
