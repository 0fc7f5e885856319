from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.coach.hints import find_hint
from minesweeper.dealer.deal import game_of
from minesweeper.rules.position import position_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.solution import solve
from support.boards import fitting_layouts, scattered, small_positions, stuck_positions, touching


def hint_for(rows, mines, cursor=0, flags=()):
    position = position_of(rows, mines)
    return find_hint(position, solve(position), cursor, flags)


def check_by_brute_force(position, proof, granted):
    """Each step must follow from its own clues and from mines shown before it, and no more."""
    known = set(granted)
    hidden = {index for index, mark in enumerate(position.marks) if mark == "-"}
    for step in proof.steps:
        assert step.leans_on <= known
        around = {clue: touching(position.grid, clue) for clue in step.clues}
        if step.mines_left is None:
            free = sorted(step.squares.union(*around.values()) & hidden - step.leans_on)
            counts = range(len(free) + 1)
        else:
            free, counts = sorted(hidden - step.leans_on), [position.mines - len(step.leans_on)]
        if len(free) > 18:
            return False
        fitting = [
            mines
            for count in counts
            for mines in map(step.leans_on.union, combinations(free, count))
            if all(len(mines & around[clue]) == int(position.marks[clue]) for clue in around)
        ]
        assert fitting
        assert all((square in mines) == step.mine for mines in fitting for square in step.squares)
        known |= step.squares
    assert not proof.steps[-1].mine
    assert proof.square in proof.steps[-1].squares
    return True


@settings(max_examples=300)
@given(small_positions(), st.sets(st.integers(0, 19)))
def test_a_hint_is_true_whatever_is_flagged(position, flags):
    flags = {flag for flag in flags if position.marks[flag : flag + 1] == "-"}
    solution, layouts = solve(position), fitting_layouts(position)
    hint = find_hint(position, solution, 0, flags)
    safe = set(solution.odds).difference(*layouts)
    assert hint.kind == ("safe" if safe else "guess" if len(layouts) > 1 else "finished")
    assert ("must guess" in hint.text) == (hint.kind == "guess")
    assert ("Your flag at" in hint.text) == bool(safe & flags)
    if safe:
        assert check_by_brute_force(position, hint.proof, flags.intersection(*layouts))


def test_the_cited_clues_prove_the_hard_hints_too():
    positions = [scattered(4, 5, 5, 5, seed)[0] for seed in range(500)]
    positions += [p for n in range(25) for p in stuck_positions(Setup(9, 9, 18, seed=1, deal=n))]
    kinds = set()
    for position in positions:
        proof = find_hint(position, solve(position), 0, ()).proof
        hard = proof and any(step.pattern != "one-clue" for step in proof.steps)
        if hard and check_by_brute_force(position, proof, ()):
            kinds |= {step.pattern for step in proof.steps}
    assert kinds >= {"one-clue", "1-1", "1-2", "overlap", "chain", "mine-count"}


@pytest.mark.parametrize("size", [(9, 9, 10), (9, 9, 25), (16, 16, 60)])
def test_hints_alone_finish_a_board_that_needs_no_guess(size):
    for number in range(4):
        game = game_of(Setup(*size, bonus=False, no_guess=True, seed=2, deal=number))
        square = game.grid.centre
        while game.apply("reveal", square) and not game.over:
            hint = find_hint(game.position(), solve(game.position()), square, ())
            assert hint.kind == "safe"
            square = hint.square
        assert game.state == "won"


def test_each_page_gives_away_more():
    pages = hint_for(["11--", "----"], 2).pages
    assert [page.text for page in pages] == [
        "There is a safe square: no need to guess.",
        "Look at the 1 at row 0, column 0 and the 1 at row 0, column 1.",
        "The 1 at row 0, column 0 touches only two hidden squares, so one of them is a mine. "
        "The 1 on its right touches both and needs no more than that, so row 0, column 2 is safe.",
    ]
    assert [(set(page.pointers), page.cursor) for page in pages] == [
        (set(), None),
        ({0, 1}, 0),
        ({0, 1}, 2),
    ]


def test_a_mine_is_explained_first_unless_it_is_flagged():
    rows = ["1-1---"]
    assert "so row 0, column 1 is a mine. The 1 at row 0, column 2" in hint_for(rows, 2).text
    assert "is a mine" not in hint_for(rows, 2, flags={1}).text


def test_the_easiest_proof_wins_and_then_the_nearest():
    assert hint_for(["-0-----0-"], 1, cursor=8).square == 8
    assert hint_for(["-0-----0-"], 1, cursor=1).square == 0
    assert hint_for(["11-----0", "--------"], 2, cursor=0).proof.pattern == "one-clue"


def test_the_mine_count_is_a_reason():
    assert hint_for(["-1--"], 1).pages[-1].text == (
        "One mine is left to find, and the 1 at row 0, column 1 needs it. "
        "That leaves none for any other square, so row 0, column 3 is safe."
    )


def test_a_guess_that_is_not_the_safest_says_why():
    for position in (
        p for n in range(99) for p in stuck_positions(Setup(9, 9, 20, seed=1, deal=n))
    ):
        solution = solve(position)
        hint = find_hint(position, solution, 0, ())
        if hint.kind == "guess" and solution.odds[hint.square] > min(solution.odds.values()):
            assert f"{solution.odds[hint.square]:.1%}. Another square is at" in hint.text
            return
    pytest.fail("the advice was always the safest square")


def test_past_the_budget_a_hint_cannot_tell():
    position = position_of(["11--", "----"], 2)
    hint = find_hint(position, solve(position, work=0), 0, ())
    assert "cannot tell" in hint.text
    assert "an estimate" in hint.text
    assert "must guess" not in hint.text
