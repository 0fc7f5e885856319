"""A puzzle: a position to find one provable move in, or the best guess where there is none."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.proving.proofs import Proof, find_proof


class Puzzle(NamedTuple):
    layout: Layout  # its revealed squares are the clues
    flags: frozenset[int]  # given at the start, and all on proven mines
    solution: Solution
    answer: int  # the safe square with the easiest proof, or else the advised guess
    proof: Proof | None  # None where nothing is safe

    @property
    def position(self) -> Position:
        return Game.of(self.layout).as_position()

    @property
    def deciding(self) -> frozenset[int]:
        """The answer and the clues of its last step; for a guess, the squares around it."""
        if self.proof:
            return frozenset([self.answer, *self.proof.steps[-1].clues])
        return frozenset([self.answer, *self.layout.grid.around[self.answer]])

    def game(self) -> Game:
        game = Game.of(self.layout)
        for square in self.flags:
            game.apply("flag", square)
        return game

    def rows(self) -> list[str]:
        """As a board file holds it."""
        return self.layout.rows(self.layout.revealed)


def puzzle_of(layout: Layout, flags: Iterable[int], near: int) -> Puzzle:
    """A flag that nothing proves is dropped: it would mislead, or give the layout away."""
    position = Game.of(layout).as_position()
    solution = solve(position)
    proven = solution.mines.intersection(flags)
    if solution.safe:
        proof = find_proof(position, solution.safe, False, near, proven)
        return Puzzle(layout, frozenset(proven), solution, proof.square, proof)
    advice = best_move(solution)
    assert advice is not None, "a puzzle comes from a running game, which has a safe square left"
    return Puzzle(layout, frozenset(proven), solution, advice.square, None)
