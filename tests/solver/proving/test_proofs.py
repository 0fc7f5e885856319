import pytest

from minesweeper.rules.position import position_of
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.proofs import find_proof_nearby
from support.boards import scattered


@pytest.mark.parametrize("seed", range(4))
def test_a_proof_on_a_large_board_is_near_and_holds_on_the_whole_of_it(seed, monkeypatch):
    position = scattered(60, 60, 700, 500, seed=seed)[0]
    solution, grid = solve(position), position.grid
    monkeypatch.setattr(Frontier, "of", None)  # that would read the whole board
    for mine, goals in ((False, solution.safe), (True, solution.mines)):
        proof = find_proof_nearby(position, goals, mine, grid.centre, set())
        assert proof.square in goals
        for step in proof.steps:
            assert step.squares <= (solution.mines if step.mine else solution.safe)
            assert step.leans_on <= solution.mines


def test_a_proof_that_needs_the_total_takes_the_whole_board():
    position = position_of(["1" + "-" * 39, *["-" * 40] * 39], 1)
    proof = find_proof_nearby(position, solve(position).safe, False, 800, set())
    assert (proof.pattern, proof.steps[-1].mines_left) == ("mine-count", 1)
