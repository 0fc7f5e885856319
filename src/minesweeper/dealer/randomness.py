"""Random choices drawn from `Random.random()` alone: the one stream that Python keeps stable."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from minesweeper.rules.grid import Grid

Item = TypeVar("Item")


def stream(seed: int | None, number: int = 0) -> Random:
    """The randomness of a seed's nth game, whatever happened in the games before it."""
    return Random(None if seed is None else f"{seed}/{number}")


def pick(random: Random, items: Sequence[Item]) -> Item:
    return items[int(random.random() * len(items))]


def pick_by_weight(random: Random, weights: list[int]) -> int:
    """The place of one of them. In integers, since counts of layouts are too large for floats."""
    point = sum(weights) * int(random.random() * 2**53) >> 53
    return bisect(list(accumulate(weights)), point)


def sample(random: Random, items: list[Item], count: int) -> list[Item]:
    """So many of the items, each choice equally likely. The list is reordered."""
    for place in range(count):
        other = place + int(random.random() * (len(items) - place))
        items[place], items[other] = items[other], items[place]
    return items[:count]


def scatter(random: Random, grid: Grid, mines: int, keep_clear: set[int]) -> list[int]:
    return sample(random, [index for index in range(grid.size) if index not in keep_clear], mines)
