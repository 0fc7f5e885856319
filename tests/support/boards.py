"""Layouts from text, random positions, and a brute-force solver to check the real one against."""

from itertools import combinations
from random import Random

from hypothesis import strategies as st

from minesweeper.dealer.deal import game_of
from minesweeper.formats.board import Board
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.frontier import Frontier


def layout_of(rows, bonus=None):
    layout = Board("test", rows).layout()
    layout.bonus = bonus and layout.grid.index(*bonus)
    return layout


def game_on(rows, bonus=None):
    return Game.of(layout_of(rows, bonus))


def seen(game):
    return game.grid.split("".join(map(game.look, range(game.grid.size))))


def touching(grid, index):
    """Worked out apart from the product's own neighbours."""
    row, column = divmod(index, grid.columns)
    return {
        r * grid.columns + c
        for r in range(max(row - 1, 0), min(row + 2, grid.rows))
        for c in range(max(column - 1, 0), min(column + 2, grid.columns))
    } - {index}


def fitting_layouts(position):
    hidden = [index for index, mark in enumerate(position.marks) if mark == "-"]
    clues = [
        (touching(position.grid, index), int(mark))
        for index, mark in enumerate(position.marks)
        if mark != "-"
    ]
    return [
        mines
        for mines in map(set, combinations(hidden, position.mines))
        if all(len(around & mines) == clue for around, clue in clues)
    ]


def scattered(rows, columns, mines, clues, seed):
    """A position with clues strewn at random, and the layout that it came from."""
    random, grid = Random(seed), grid_of(rows, columns)
    chosen = random.sample(range(grid.size), mines + clues)
    layout = Layout(grid, chosen[:mines])
    marks = "".join(layout.rows(chosen[mines:])).replace("x", "-")
    return Position(grid, marks, mines), layout


@st.composite
def small_positions(draw):
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    size = rows * columns
    mines = draw(st.integers(0, min(size - 1, 6)))
    clues = draw(st.integers(min(size // 4, size - mines), size - mines))
    return scattered(rows, columns, mines, clues, draw(st.integers(0, 10**6)))[0]


def stuck_positions(setup):
    """Play one game, never dying, and yield each position where one clue alone proves nothing."""
    game, random = game_of(setup._replace(bonus=False)), Random(setup.deal)
    frontier = Frontier.of(game.as_position())
    squares = [setup.grid.centre]
    while True:
        for square in squares:
            if not game.is_revealed(square):
                for index in game.apply("reveal", square):
                    frontier.add_clue(index, int(chr(game.marks[index])))
        if game.over:
            return
        frontier.apply_one_clue()
        if not frontier.safe:
            yield game.as_position()
        frontier.find_safe()
        squares = sorted(frontier.safe) or [
            random.choice(sorted(frontier.unknown - game.layout.mines))
        ]


def letters_in(pages):
    """Each square with each letter that it has on these pages."""
    pointers = [pair for page in pages for pair in page.pointers.items()]
    return {(square, pointer.label) for square, pointer in pointers if pointer.label.isupper()}
