"""The look-ahead, on positions small enough for the endgame search to know the one best guess.

The look-ahead is an estimate, and does not find the best guess in every position. Each of these was
picked because it does, and because without the ingredient named it takes a guess that wins less.
"""

import pytest

from minesweeper.rules.position import position_of
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.endgame import Endgame
from minesweeper.solver.guessing.lookahead import look_ahead

AMPLE_WORK = 1_000_000


def guess_by_looking_ahead(rows, mines, work=AMPLE_WORK):
    solution = solve(position_of(rows, mines))
    square = look_ahead(solution.census, solution.odds, Budget(work))
    return None if square is None else solution.frontier.grid.square(square)


def guess_of_perfect_play(rows, mines):
    solution = solve(position_of(rows, mines))
    square = Endgame(solution.census, Budget(AMPLE_WORK)).best
    return solution.frontier.grid.square(square)


CANDIDATES = {
    "a square riskier than the safest": (["---1", "-3-1", "--21", "----"], 5, (2, 1)),
    "a square in the interior": (["001---", "013---", "01----"], 5, (2, 4)),
    "no dead square": (["--1000", "--2111", "---1--"], 4, (0, 0)),
}
WORTH = {
    "the risk of the next guess": (["------", "-----2", "----1-"], 3, (1, 3)),
    "the risk of the second best": (["01----", "12----", "--1---"], 6, (2, 1)),
    "no risk above a half": (["12----", "1--3--", "12----"], 6, (1, 4)),
    "unknown neighbours add to a risk": (["1-1-", "----", "---1", "----"], 4, (1, 2)),
    "a next guess in the interior": (["-----1", "-----1", "----31", "------"], 4, (3, 5)),
    "a proven square may prove no more": (["-1--1", "-----", "-----"], 3, (1, 1)),
    "the more so with many neighbours": (["--3-3", "-----", "-1---"], 5, (2, 2)),
    "squares proven by counting": (["--1---", "12----", "01----"], 4, (1, 3)),
    "plenty of proofs need no odds": (["--1--", "1-2--", "-----"], 3, (0, 0)),
    "but leave the usual risk": (["------", "--1---", "1-----"], 3, (2, 2)),
    "ruling out layouts": (["1-1--", "-----", "-----"], 3, (1, 3)),
    "the cost of unknown neighbours": (["---1", "-2--", "1---", "----"], 4, (1, 0)),
    "the cost of the interior": (["1---2", "--3--", "-----"], 4, (1, 0)),
    "smaller weights with few mines": (["-----", "-----", "-----", "---1-", "2----"], 4, (0, 1)),
}
COIN_TOSSES = {
    "a pair": (["---211", "---3--", "--22-2"], 6, (0, 1)),
    "a 2x2 box": (["111-", "--2-", "----", "----"], 5, (2, 2)),
}
SECOND_LOOK = {
    "a second look at all": (["-1--", "----", "----", "1---"], 3, (3, 3)),
    "revealing a proven square": (["-----", "-21--", "----1"], 4, (0, 3)),
    "trying the next guess": (["----", "-3--", "-3--", "1---"], 5, (1, 3)),
    "trying more than one": (["---1-", "-----", "---2-"], 4, (0, 4)),
    "but none much riskier than the best": (["2-----", "------", "--1---"], 5, (1, 3)),
    "and only one in the interior": (["12----", "------", "--3---"], 5, (0, 2)),
    "a line fades with each step": (["---1", "1---", "-2--", "----"], 5, (1, 2)),
    "keeping some of the first score": (["1---", "2--2", "----", "----"], 5, (3, 0)),
}
INGREDIENTS = CANDIDATES | WORTH | COIN_TOSSES | SECOND_LOOK


@pytest.mark.parametrize("ingredient", INGREDIENTS)
def test_the_look_ahead_finds_the_guess_of_perfect_play(ingredient):
    rows, mines, best = INGREDIENTS[ingredient]
    assert guess_of_perfect_play(rows, mines) == best
    assert guess_by_looking_ahead(rows, mines) == best


def test_there_is_no_guess_when_no_square_can_teach_anything():
    # No clue says so, but the total does: a safe square of these four can only show a 2.
    assert guess_by_looking_ahead(["--", "--"], 2) is None


def test_out_of_work_it_keeps_the_best_guess_so_far():
    rows, mines, best = SECOND_LOOK["a second look at all"]
    guesses = [guess_by_looking_ahead(rows, mines, work=2**power) for power in range(20)]
    best_at_first_look = (0, 3)
    assert guesses[0] is None
    assert guesses.index(best_at_first_look) < guesses.index(best)
    assert None not in guesses[guesses.index(best_at_first_look) :]
    assert guesses[-1] == best
