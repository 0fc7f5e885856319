"""A layout under a position's clues, drawn fairly from all that fit."""

from functools import partial
from random import Random

from minesweeper.dealer.randomness import pick_by_weight, sample
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.counting.census import Census


def fitting_layout(position: Position, census: Census, random: Random) -> Layout:
    """With the position's clues revealed."""
    mines = set(census.frontier.mines)
    for squares, count in census.share_out(partial(pick_by_weight, random)):
        mines.update(sample(random, list(squares), count))
    clues = [index for index, mark in enumerate(position.marks) if mark != "-"]
    return Layout(position.grid, mines, revealed=clues)
