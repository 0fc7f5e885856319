from datetime import date, timedelta

import pytest

from dealer.rating import rate
from minesweeper import DealError, new_game
from minesweeper.dealer import hard
from minesweeper.dealer.daily import daily_setup, deal_daily
from minesweeper.dealer.deal import check_dealable, deal
from minesweeper.rules.cancelling import Cancelled, is_cancelled
from minesweeper.rules.setup import Setup
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.proving.proofs import find_proof


def boards(size, difficulty, count):
    for number in range(count):
        setup = Setup(*size, False, no_guess=True, seed=1, deal=number, difficulty=difficulty)
        first = number * 37 % setup.grid.size
        layout = deal(setup, first)
        assert (len(layout.mines), chr(layout.solution[first])) == (setup.mines, "0")
        yield layout, first


@pytest.mark.parametrize(
    ("size", "count"), [((9, 9, 10), 30), ((16, 30, 99), 5), ((5, 5, 10), 30), ((1, 20, 2), 3)]
)
def test_one_clue_at_a_time_clears_an_easy_board(size, count):
    for layout, first in boards(size, "easy", count):
        assert rate(layout, first) == (True, True, []), layout.rows()


@pytest.mark.parametrize(
    ("size", "chains", "count"),
    [
        ((9, 9, 10), 1, 6),
        ((16, 16, 40), 2, 3),
        ((16, 30, 99), 3, 3),
        ((20, 30, 130), 4, 1),
        ((6, 6, 9), 1, 40),
    ],
)
def test_a_hard_board_needs_no_guess_and_has_its_chains(size, chains, count):
    for layout, first in boards(size, "hard", count):
        rating = rate(layout, first)
        assert rating.cleared, layout.rows()
        assert len(rating.chains) >= chains, layout.rows()
        for position in rating.chains[:chains]:
            assert "chain" in patterns_of_the_hint(position), layout.rows()


def patterns_of_the_hint(position):
    proof = find_proof(position, solve(position).safe, False, 0, set())
    return [step.pattern for step in proof.steps]


def test_a_normal_board_is_neither():
    ratings = [rate(*board) for board in boards((16, 30, 99), "normal", 3)]
    assert ratings == [(True, False, [])] * 3


def test_what_the_solver_charges_does_not_steer_a_hard_board(monkeypatch):
    [(before, _)] = boards((16, 16, 40), "hard", 1)
    spend = Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda budget, units: spend(budget, units / 7))
    [(after, _)] = boards((16, 16, 40), "hard", 1)
    assert after.mines == before.mines


@pytest.mark.parametrize("size", [(1, 30, 5), (9, 9, 0), (9, 9, 1), (9, 9, 80), (2, 3, 2)])
def test_a_size_that_can_hold_no_chain_is_refused_at_once(size):
    with pytest.raises(DealError, match=r"no hard .* another difficulty"):
        check_dealable(Setup(*size, no_guess=True, difficulty="hard"))
    check_dealable(Setup(*size, difficulty="hard"))  # without no-guess it means nothing


def test_a_search_for_a_hard_board_ends_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(hard, "Budget", lambda _: Budget(20_000))
    game = new_game(3, 3, 2, difficulty="hard")
    with pytest.raises(DealError, match="no hard 3x3 board with 2 mines"):
        game.reveal(0, 0)
    token = is_cancelled.set(lambda: True)
    try:
        with pytest.raises(Cancelled):
            game.reveal(0, 0)
    finally:
        is_cancelled.reset(token)


def test_the_library_names_a_bad_difficulty():
    with pytest.raises(ValueError, match="easy, normal or hard, not 'fiendish'"):
        new_game(difficulty="fiendish")


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_the_option_implies_no_guess(run, difficulty):
    out = run("new", "--seed", 3, "--mines", 16, "--difficulty", difficulty.upper()).out
    layout = deal(Setup(9, 9, 16, no_guess=True, seed=3, difficulty=difficulty), 40)
    assert out.split() == layout.rows(layout.opening(40))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--difficulty fiendish", "must be one of easy, normal, hard"),
        ("--difficulty easy --first-click safe", "--difficulty needs an opening"),
        ("--difficulty easy --resume", "cannot go with --difficulty"),
    ],
)
def test_a_bad_use_of_the_option_is_named(run, arguments, words):
    code, _, err = run(*arguments.split())
    assert code == 2
    assert words in err


def test_monday_is_easy_and_the_weekend_is_hard():
    week = [date(2026, 12, 21) + timedelta(days) for days in range(7)]
    difficulties = [daily_setup(day).difficulty for day in week]
    assert difficulties == ["easy", *["normal"] * 4, "hard", "hard"]
    for day, difficulty in zip(week, difficulties):
        layout, start = deal_daily(day)
        assert (layout.grid.size, len(layout.mines), layout.bonus) == (256, 40, None)
        rating = rate(layout, start)
        assert rating.cleared
        assert rating.one_clue_only or difficulty != "easy"
        assert (len(rating.chains) >= 2) == (difficulty == "hard")
