"""Choosing puzzles in which other squares look like the answer, so that only the idea finds it.

A trick takes the square that looks most, or least, so in some way. Each pattern has a shape, so
some trick solves most of its random puzzles. The next puzzle is the one that best foils the tricks
which have lately worked.
"""

import math
from collections.abc import Iterable, Sequence

from minesweeper.course.puzzle import Puzzle
from minesweeper.rules.grid import Grid

_KEENNESS = 1.5  # how much more a trick weighs for each puzzle that it solves
_COST_OF_A_CLUE = 1.4  # to a listener, who has to hear it


def hardest_to_trick(candidates: Iterable[Puzzle], met: Sequence[Puzzle], be_brief: bool) -> Puzzle:
    solved_lately = list(map(_solved_by_tricks, met))

    def cost(puzzle: Puzzle) -> float:
        tricks = zip(_solved_by_tricks(puzzle), *solved_lately)
        weight = sum(math.exp(_KEENNESS * (2 * now + sum(lately))) for now, *lately in tricks)
        return weight * (_COST_OF_A_CLUE ** len(puzzle.unfinished_clues()) if be_brief else 1)

    return min(candidates, key=cost)


def _solved_by_tricks(puzzle: Puzzle) -> list[float]:
    """For each trick, its chance of a safe square: among all, and among those beside a clue."""
    marks = puzzle.game().marks.decode()
    hidden = [square for square, mark in enumerate(marks) if mark == "-"]
    grid = puzzle.layout.grid
    looks = {square: _looks(grid, marks, hidden, puzzle.flags, square) for square in hidden}
    chances = []
    for squares in (hidden, [square for square in hidden if looks[square][0]]):
        for values in zip(*[looks[square] for square in squares]):
            for end in (max(values), min(values)):
                taken = [square for square, value in zip(squares, values) if value == end]
                chances.append(len(puzzle.solution.safe.intersection(taken)) / len(taken))
    return chances


def _looks(
    grid: Grid, marks: str, hidden: list[int], flags: frozenset[int], square: int
) -> list[float]:
    """The first is the number of clues that it touches."""
    around, (row, column) = grid.around[square], grid.square(square)
    clues = [other for other in around if marks[other].isdigit()]
    numbers, beside = [int(marks[clue]) for clue in clues], [marks[other] for other in around]
    return [
        len(clues),
        beside.count("-"),
        beside.count("F"),
        len(around),
        sum(numbers),
        max(numbers, default=0),
        min(numbers, default=0),
        sum(numbers) / max(len(numbers), 1),
        min((grid.distance(square, flag) for flag in flags), default=0),
        sum(math.sqrt(grid.distance(square, other)) for other in hidden),
        abs(2 * row + 1 - grid.rows) + abs(2 * column + 1 - grid.columns),
        square,
        min(clues, default=grid.size) * grid.size + square,  # as a listener hears them
    ]
