"""Rating a layout by playing it, with rules that share nothing with the dealer's.

Two clues are judged by trying every number of mines in the squares that they share. Whatever is
harder is left to the exact odds of the position, as a player would be shown them.
"""

from itertools import permutations
from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.solver.counting.solution import solve
from support.boards import touching


class Rating(NamedTuple):
    cleared: bool
    one_clue_only: bool
    chains: list  # the positions in which nothing easier gave a safe square


def rate(layout, first):
    game, mines, one_clue_only, chains = Game.of(layout), set(), True, []
    game.apply("reveal", first)
    around = [touching(layout.grid, index) for index in range(layout.grid.size)]
    while not game.over:
        position = game.as_position()
        unknown = {index for index, mark in enumerate(position.marks) if mark == "-"} - mines
        needs = [
            (int(mark) - len(around[index] & mines), around[index] & unknown)
            for index, mark in enumerate(position.marks)
            if mark != "-" and around[index] & unknown
        ]
        safe, found = by_one_clue(needs)
        if not (safe or found):
            one_clue_only = False
            safe, found = by_two_clues(needs)
        if not (safe or found):
            solution = solve(position)
            if not solution.safe:
                return Rating(False, False, chains)
            if count_is_no_help(position, solution):
                chains.append(position)
            safe, found = solution.safe, solution.mines
        mines |= found
        for square in safe:
            if not game.is_revealed(square):
                game.apply("reveal", square)
    return Rating(game.cleared, one_clue_only, chains)


def by_one_clue(needs):
    safe = {square for need, squares in needs if need == 0 for square in squares}
    return safe, {square for need, squares in needs if need == len(squares) for square in squares}


def by_two_clues(needs):
    safe, mines = set(), set()
    for (need, squares), (other_need, others) in permutations(needs, 2):
        if shared := squares & others:
            own = squares - shared
            in_own = {
                need - in_shared
                for in_shared in range(len(shared) + 1)
                if 0 <= need - in_shared <= len(own)
                and 0 <= other_need - in_shared <= len(others - shared)
            }
            if in_own == {0}:
                safe |= own
            elif in_own == {len(own)}:
                mines |= own
    return safe, mines


def count_is_no_help(position, solution):
    """Whether a mine more or fewer on the counter would leave the same squares safe."""
    try:
        others = [solve(position._replace(mines=position.mines + step)) for step in (-1, 1)]
    except ValueError:
        return False
    return all(other.safe >= solution.safe for other in others)
