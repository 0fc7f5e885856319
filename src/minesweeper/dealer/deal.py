"""Dealing a layout for a setup and a first reveal."""

from functools import partial
from random import Random

from minesweeper.dealer.randomness import pick, scatter, stream
from minesweeper.rules.game import Game
from minesweeper.rules.layout import HIDDEN, Layout
from minesweeper.rules.setup import LEVELS, Setup
from minesweeper.rules.words import plural

_FEWEST_MINES_FOR_A_CHAIN = 2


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
        layout = _no_guess_layout(setup, random, first, keep_clear)
    else:
        layout = Layout(grid, scatter(random, grid, setup.mines, keep_clear))
    if setup.bonus:
        marks = layout.blank()
        layout.uncover(marks, first)
        hidden = [i for i, mark in enumerate(marks) if mark == HIDDEN and i not in layout.mines]
        layout.bonus = pick(random, hidden) if hidden else None
    return layout


def _no_guess_layout(setup: Setup, random: Random, first: int, keep_clear: set[int]) -> Layout:
    # Imported here so that an ordinary game starts without the solver.
    from minesweeper.dealer import hard, no_guess

    check_dealable(setup)
    if setup.difficulty == "hard":
        layout = hard.find_hard(random, setup.grid, setup.mines, keep_clear)
    else:
        easy = setup.difficulty == "easy"
        layout = no_guess.find_no_guess(random, setup.grid, setup.mines, first, keep_clear, easy)
    if layout is None:
        raise _no_board(setup)
    return layout


def check_dealable(setup: Setup) -> None:
    """Raise DealError for a no-guess setup that plainly has no board, wherever play begins."""
    if not setup.no_guess:
        return
    safe_squares = setup.rows * setup.columns - setup.mines
    corner_opening = min(setup.rows, 2) * min(setup.columns, 2)
    if 1 < safe_squares < corner_opening:
        raise _no_board(setup)
    # A chain needs clues that overlap, a safe square to prove, and mines that it cannot count.
    if setup.difficulty == "hard" and (
        min(setup.rows, setup.columns) == 1
        or safe_squares <= corner_opening
        or setup.mines < _FEWEST_MINES_FOR_A_CHAIN
    ):
        raise _no_board(setup)


def _no_board(setup: Setup) -> DealError:
    board = f"{setup.rows}x{setup.columns} board with {plural(setup.mines, 'mine')}"
    if setup.difficulty == "hard":
        return DealError(
            f"found no hard {board}: ask for a size near a level's, with a mine on about one "
            "square in five, or for another difficulty"
        )
    if setup.difficulty == "easy":
        return DealError(
            f"found no easy {board}: ask for fewer mines, another size or another difficulty"
        )
    return DealError(
        f"found no {board} that needs no guess: "
        "ask for fewer mines or another size, or turn no-guess off"
    )


def game_of(setup: Setup) -> Game:
    """A game that is dealt at its first reveal."""
    return Game(setup.grid, setup.mines, partial(deal, setup))


def new_game(
    rows: int | None = None,
    columns: int | None = None,
    mines: int | None = None,
    *,
    level: str = "beginner",
    seed: int | None = None,
    bonus: bool = True,
    first_click: str = "open",
    no_guess: bool = False,
    difficulty: str | None = None,
) -> Game:
    """Make a game. The level gives whichever of the rows, columns and mines are left out.

    A difficulty implies no_guess. Raises ValueError for a setting out of range.
    """
    if (size := LEVELS.get(str(level).lower())) is None:
        raise ValueError(f"level must be beginner, intermediate or expert, not {level!a}")
    rows, columns, mines = (
        of_level if given is None else given
        for given, of_level in zip((rows, columns, mines), size)
    )
    setup = Setup(rows, columns, mines, bonus, first_click, no_guess, seed)
    if difficulty is not None:
        setup = setup._replace(no_guess=True, difficulty=difficulty)
    setup = setup.checked()
    check_dealable(setup)
    return game_of(setup)
