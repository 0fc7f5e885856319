"""Dealing a layout for a setup and a first reveal."""

from functools import partial

from minesweeper.dealer.chance import pick, scatter, stream
from minesweeper.rules.game import Game
from minesweeper.rules.layout import HIDDEN, Layout
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural


class DealError(ValueError):
    """No no-guess board was found for these settings. The message says what to change."""


def deal(setup: Setup, first: int | None) -> Layout:
    """Deal so that a first reveal at `first` is protected; None protects nothing."""
    grid, random = setup.grid, stream(setup.seed, setup.deal)
    if first is None:
        return Layout(grid, scatter(random, grid, setup.mines, set()))
    keep_clear = {first, *grid.around[first]}
    if setup.first_click == "safe" or setup.mines > grid.size - len(keep_clear):
        keep_clear = {first}
    if setup.no_guess:
        # Imported here so that an ordinary game starts without the solver.
        from minesweeper.dealer.no_guess import find_no_guess

        check_dealable(setup)
        layout = find_no_guess(random, grid, setup.mines, first, keep_clear)
        if layout is None:
            raise _no_board(setup)
    else:
        layout = Layout(grid, scatter(random, grid, setup.mines, keep_clear))
    if setup.bonus:
        marks = layout.blank()
        layout.uncover(marks, first)
        hidden = [i for i, mark in enumerate(marks) if mark == HIDDEN and i not in layout.mines]
        layout.bonus = pick(random, hidden) if hidden else None
    return layout


def check_dealable(setup: Setup) -> None:
    """Raise DealError for a no-guess setup that has no room for an opening, even in a corner."""
    safe_squares = setup.rows * setup.columns - setup.mines
    if setup.no_guess and 1 < safe_squares < min(setup.rows, 2) * min(setup.columns, 2):
        raise _no_board(setup)


def _no_board(setup: Setup) -> DealError:
    mines = plural(setup.mines, "mine")
    return DealError(
        f"found no {setup.rows}x{setup.columns} board with {mines} that needs no guess: "
        "ask for fewer mines or another size, or turn no-guess off"
    )


def game_of(setup: Setup) -> Game:
    """A game that is dealt at its first reveal."""
    return Game(setup.grid, setup.mines, partial(deal, setup))


def new_game(
    rows: int = 9,
    columns: int = 9,
    mines: int = 10,
    *,
    seed: int | None = None,
    bonus: bool = True,
    first_click: str = "open",
    no_guess: bool = False,
) -> Game:
    """Make a game. Raises ValueError for a setting out of range."""
    setup = Setup(rows, columns, mines, bonus, first_click, no_guess, seed).checked()
    check_dealable(setup)
    return game_of(setup)
