import pytest

from minesweeper import analyze
from minesweeper.rules.position import position_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.guessing.weighing import GuessEvaluator
from support.boards import scattered, stuck_positions
from support.brute_force import wins_by_square


def test_the_endgame_is_played_perfectly():
    searched = 0
    for seed in range(150):
        position, _ = scattered(3, 4, 3, 2 + seed % 2, seed)
        solution = solve(position)
        if not solution.safe:
            advice, (wins, layouts) = best_move(solution), wins_by_square(position)
            assert wins[advice.square] == max(wins.values()), position
            if advice.method == "endgame":
                searched += 1
                assert GuessEvaluator(solution).win_chance == wins[advice.square] / layouts
    assert searched > 20


def test_a_proven_square_comes_first_and_a_finished_board_has_no_best():
    assert analyze(["1--", "---"], 1).best == (0, 2)
    assert analyze(["1-"], 1).best is None


def test_a_coin_toss_is_taken_before_safer_squares():
    # The two squares in the corner are walled in by mines, so no clue can ever tell them apart.
    rows = ["-11-------", "-33-------", "--3-------", *["-" * 10] * 7]
    solution = solve(position_of(rows, 14))
    advice = best_move(solution)
    assert min(solution.odds.values()) < 0.2
    assert (advice.method, solution.odds[advice.square]) == ("coin toss", 0.5)


def test_an_untouched_board_is_opened_in_a_corner():
    assert analyze(["-" * 30] * 16, 99).best == (0, 0)


def test_the_look_ahead_prefers_a_square_that_tells_more_to_the_safest():
    positions = (p for n in range(20) for p in stuck_positions(Setup(16, 16, 50, seed=1, deal=n)))
    for solution in map(solve, positions):
        advice = best_move(solution)
        if advice.method == "look-ahead" and solution.odds[advice.square] > min(
            solution.odds.values()
        ):
            return
    pytest.fail("the look-ahead never left the safest square")


def test_a_guess_spends_no_more_than_the_work_that_the_odds_left(monkeypatch):
    paid = []
    spend = Budget.spend

    def spend_and_note(budget, units):
        spend(budget, units)
        paid.append(units)

    monkeypatch.setattr(Budget, "spend", spend_and_note)
    methods = set()
    for position in stuck_positions(Setup(16, 30, 99, seed=1)):
        paid.clear()
        advice = best_move(Solution(Frontier.of(position), 8000))
        assert sum(paid) <= 8000
        methods.add(advice.method)
    assert "look-ahead" in methods
