from itertools import product
from random import Random

from minesweeper.course.patterns import Disguise, sprint_puzzle_kind
from minesweeper.course.progress import way_to_learning
from minesweeper.solver.proving.patterns import PATTERNS


def test_the_way_is_five_less_the_puzzles_still_to_be_solved():
    for length in range(8):
        for latest in product((True, False), repeat=length):
            needed = next(n for n in range(6) if sum(((True,) * n + latest)[:6]) >= 5)
            assert way_to_learning(latest) == 5 - needed, latest


def test_a_sprint_is_mixed_and_grows_harder():
    def kinds(asked):
        return {sprint_puzzle_kind(asked, Random(seed)) for seed in range(40)}

    assert kinds(0) == {("one-clue", Disguise.NONE), ("1-1", Disguise.NONE)}
    assert kinds(20) == {(pattern, Disguise.UNFLAGGED) for pattern in PATTERNS[-4:]}
