"""The named shapes of proofs, and finding those that two to four clues make.

A clue counts as what it still needs, so a 3 beside two known mines is a 1.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from minesweeper.solver.frontier import Demand, Frontier, pair_proof

Pattern = Literal["one-clue", "1-1", "1-2", "1-2-1", "1-2-2-1", "overlap", "chain", "mine-count"]

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)  # easiest first


class Shape(NamedTuple):
    """Clues that make a pattern, and all that they prove."""

    pattern: Pattern
    clues: tuple[int, ...]  # a line in its order; of a pair, first the one that fills the other
    mines: frozenset[int]
    safe: frozenset[int]


def pattern_of(demands: Sequence[Demand], with_total: bool) -> Pattern:
    """The name of a proof by these clues, unless they make a line."""
    if with_total:
        return "mine-count"
    if len(demands) != 2:
        return "one-clue" if len(demands) == 1 else "chain"
    needs = sorted(need for need, _ in demands)
    return "1-1" if needs == [1, 1] else "1-2" if needs == [1, 2] else "overlap"


def shapes_from(frontier: Frontier, clue: int) -> Iterator[Shape]:
    """The patterns in which this clue puts so many mines beside another that it is full."""
    demands = frontier.demands
    for other in sorted(frontier.partners(clue)):
        if pair := _pair(frontier, clue, other):
            pattern = pattern_of([demands[clue], demands[other]], with_total=False)
            line = _line(frontier, other, clue) if pattern == "1-2" else None
            yield line or Shape(pattern, (clue, other), *pair)


def _pair(
    frontier: Frontier, clue: int, other: int
) -> tuple[frozenset[int], frozenset[int]] | None:
    first, second = frontier.demands[clue], frontier.demands[other]
    proof = pair_proof(first, second)
    return proof if proof and proof[0] <= first[1] and proof[1] <= second[1] else None


def _line(frontier: Frontier, one: int, two: int) -> Shape | None:
    """The 1-2-1 or 1-2-2-1 that begins with this 1-2, if there is one."""
    grid, demands = frontier.grid, frontier.demands
    (row, column), (next_row, next_column) = grid.square(one), grid.square(two)
    down, right = next_row - row, next_column - column
    if abs(down) + abs(right) != 1:
        return None
    lines: tuple[tuple[Pattern, list[int]], ...] = (("1-2-1", [1, 2, 1]), ("1-2-2-1", [1, 2, 2, 1]))
    for pattern, needs in lines:
        reach = len(needs) - 1
        if not (0 <= row + reach * down < grid.rows and 0 <= column + reach * right < grid.columns):
            continue
        clues = [one + place * (two - one) for place in range(len(needs))]
        if [demands[clue][0] if clue in demands else 0 for clue in clues] != needs:
            continue
        # Each end is a 1-2, and the two mines that they give must fill every clue of the line.
        ends = _pair(frontier, two, one), _pair(frontier, clues[-2], clues[-1])
        mines = frozenset().union(*[end[0] for end in ends if end])
        if all(len(mines & demands[clue][1]) == demands[clue][0] for clue in clues):
            beside = frozenset().union(*[demands[clue][1] for clue in clues])
            return Shape(pattern, tuple(sorted(clues)), mines, beside - mines)
    return None
