import pytest

from minesweeper.rules.setup import LEVELS, Setup
from minesweeper.solver.guessing.first_reveal import best_first_reveal


def first_square(size, first_click):
    setup = Setup(*size, first_click=first_click)
    return setup.grid.square(best_first_reveal(setup))


@pytest.mark.parametrize("level", LEVELS)
def test_a_first_reveal_that_is_only_safe_goes_in_the_corner(level):
    assert first_square(LEVELS[level], "safe") == (0, 0)


def test_a_certain_opening_starts_further_in_on_a_crowded_board():
    assert first_square(LEVELS["beginner"], "open") == (2, 2)
    assert first_square(LEVELS["intermediate"], "open") == (2, 2)
    assert first_square(LEVELS["expert"], "open") == (3, 3)


def test_it_goes_no_further_than_the_middle_of_a_narrow_board():
    assert first_square((1, 1, 0), "open") == (0, 0)
    assert first_square((3, 30, 25), "open") == (1, 3)
    assert first_square((30, 2, 5), "open") == (2, 0)
