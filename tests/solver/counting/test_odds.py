from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import ImpossiblePosition, analyze
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from support.boards import fitting_layouts, scattered, small_positions
from support.needs import reference


def test_the_reference_positions_match():
    for position in reference("positions.jsonl"):
        result = analyze(position["rows"], position["mines"])
        assert result.exact, position["name"]
        for found, expected in zip(result.odds, position["odds"], strict=True):
            assert found == pytest.approx(expected, abs=1e-9), position["name"]


@settings(max_examples=400)
@given(small_positions(), st.data())
def test_the_odds_match_brute_force(position, data):
    if data.draw(st.booleans()):  # spoil it, so that it may be impossible
        index = data.draw(st.integers(0, position.grid.size - 1))
        marks = (
            position.marks[:index]
            + data.draw(st.sampled_from("0123-"))
            + position.marks[index + 1 :]
        )
        position = position._replace(marks=marks, mines=data.draw(st.integers(0, 6)))
    layouts = fitting_layouts(position)
    if not layouts:
        with pytest.raises(ImpossiblePosition):
            solve(position)
        return
    solution = solve(position)
    hidden = [index for index, mark in enumerate(position.marks) if mark == "-"]
    counts = {index: sum(index in layout for layout in layouts) for index in hidden}
    assert solution.odds == {index: count / len(layouts) for index, count in counts.items()}
    assert solution.safe == {index for index in hidden if counts[index] == 0}
    assert solution.mines == {index for index in hidden if counts[index] == len(layouts)}
    listed = [{*mines, *solution.frontier.mines} for mines in solution.census.list_layouts()]
    assert sorted(map(sorted, listed)) == sorted(map(sorted, layouts))


@pytest.mark.parametrize("work", [0, 300, 1500, 4000])
def test_past_the_budget_proofs_stay_proofs_and_the_rest_are_marked(work):
    position, _ = scattered(16, 30, 130, 150, seed=1)
    exact, rough = solve(position), Solution(Frontier.of(position), work)
    assert exact.exact
    assert not rough.exact
    assert rough.safe and rough.safe <= exact.safe
    assert rough.mines <= exact.mines
    for square, odds in rough.odds.items():
        assert rough.is_estimate(square) == (0 < odds < 1)
    errors = [abs(rough.odds[square] - odds) for square, odds in exact.odds.items()]
    assert sum(errors) / len(errors) < 0.1


@pytest.mark.parametrize("mines", [0, 127, 128, 129, 700, 1499, 1500])
def test_a_large_interior_is_counted_exactly(mines):
    position, _ = scattered(30, 50, mines, 0, seed=1)
    assert solve(position).census.layouts == comb(1500, mines)


def test_a_hopeless_position_still_gets_an_answer():
    position, layout = scattered(100, 100, 2500, 3000, seed=1)
    result = analyze(position.grid.split(position.marks), position.mines)
    assert not result.exact
    assert result.best in result.safe
    assert not {layout.grid.index(*square) for square in result.safe} & layout.mines
    assert {layout.grid.index(*square) for square in result.mines} <= layout.mines


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        (["-3-"], 2, "clue at row 0, column 1"),
        (["11"], 0, "clue at row 0, column"),
        (["-1---"], 4, "total of 4"),
        (["-1-"], 0, "total of 0"),
        (["--"], -1, "total of -1"),
    ],
)
def test_an_impossible_position_names_its_fault(rows, mines, words):
    with pytest.raises(ImpossiblePosition, match=words):
        analyze(rows, mines)


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        ("1-", 1, "list of strings"),
        ([], 0, "1 to 255"),
        (["1-", "-"], 1, "row 1 has 1"),
        (["1x"], 1, "row 0, column 1 is 'x'"),
        (["1-"], "1", "whole number"),
    ],
)
def test_malformed_arguments_are_named(rows, mines, words):
    with pytest.raises(ValueError, match=words):
        analyze(rows, mines)
