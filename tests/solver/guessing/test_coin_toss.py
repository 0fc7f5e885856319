import pytest

from minesweeper.rules.position import position_of
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.solution import WORK, solve
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.guessing.coin_toss import chance_of_winning_a_toss
from minesweeper.solver.guessing.forecast import Forecast
from support.boards import fitting_layouts


def chance_of_toss(position, square):
    census = solve(position).census
    return chance_of_winning_a_toss(Forecast(Budget(WORK)), census, position.grid.index(*square))


def share_of_layouts(position, safe, mines):
    layouts = [set(map(position.grid.square, layout)) for layout in fitting_layouts(position)]
    matching = [layout for layout in layouts if layout >= mines and layout.isdisjoint(safe)]
    share = len(matching) / len(layouts)
    assert 0 < share < 1
    return share


def test_a_pair_is_a_toss_if_the_three_squares_below_it_are_mines():
    position = position_of(["1-2-", "--4-", "----", "----"], 6)
    expected = share_of_layouts(position, safe={(0, 1)}, mines={(1, 1), (2, 0), (2, 1), (2, 2)})
    assert chance_of_toss(position, (0, 1)) == pytest.approx(expected)


def test_a_2x2_box_is_a_toss_if_its_outer_corner_is_a_mine():
    position = position_of(["--1-", "--2-", "12--", "----"], 4)
    expected = share_of_layouts(position, safe={(0, 0), (1, 1)}, mines={(0, 1), (1, 0), (2, 2)})
    assert chance_of_toss(position, (0, 0)) == pytest.approx(expected)


def test_nothing_is_a_toss_where_a_clue_tells_its_sides_apart():
    position = position_of(["--1-", "----", "1-2-", "----"], 4)
    assert chance_of_toss(position, (0, 1)) == 0


def test_a_2x2_box_that_no_clue_can_settle_is_taken_before_safer_squares():
    # The clues in the last row prove a wall of mines, behind which the odds are low.
    rows = ["01--10", "12--21", "1-22-1", "344443", *["------"] * 8]
    solution = solve(position_of(rows, 15))
    advice = best_move(solution)
    assert 0 < min(solution.odds.values()) < 0.2
    assert (advice.method, advice.square, solution.odds[advice.square]) == ("coin toss", 2, 0.5)
