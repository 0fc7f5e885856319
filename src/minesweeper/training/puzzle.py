"""A puzzle: a position to find one provable move in, or the best guess where there is none."""

from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import Weight
from minesweeper.solver.proving.proofs import Proof


class Puzzle(NamedTuple):
    layout: Layout  # its revealed squares are the clues
    flags: frozenset[int]  # given at the start, and all on proven mines
    solution: Solution
    answer: int  # the square that the proof settles, or else the best guess
    proof: Proof | None  # None where the task is a guess
    # In a lesson on guessing:
    idea: str = ""
    choices: tuple[Weight, ...] = ()  # in reading order; the answer is one of them
    # In a puzzle from a mistake:
    played: int | None = None
    area: frozenset[int] = frozenset()  # the part that it asks about; empty for the whole board

    @property
    def position(self) -> Position:
        return Game.of(self.layout).as_position()

    @property
    def asks_for_a_mine(self) -> bool:
        return self.proof is not None and self.proof.steps[-1].mine

    @property
    def needs_the_total(self) -> bool:
        return self.proof is None or any(step.mines_left is not None for step in self.proof.steps)

    def unfinished_clues(self) -> list[int]:
        """Those that touch a hidden square. With an area, those in it and those of the proof."""
        game = self.game()
        around = game.grid.around
        clues = {clue for clue in self.layout.revealed if "-" in map(game.look, around[clue])}
        if self.area:
            steps = self.proof.steps if self.proof else []
            clues &= self.area.union(*[step.clues for step in steps])
        return sorted(clues)

    def game(self) -> Game:
        game = Game.of(self.layout)
        for square in self.flags:
            game.apply("flag", square)
        return game

    def rows(self) -> list[str]:
        """As a board file holds it."""
        return self.layout.rows(self.layout.revealed)
