"""Every kind of puzzle, against brute force that shares nothing with the solver."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random

import pytest

from minesweeper.course.judge import judge
from minesweeper.course.patterns import Disguise, disguises_taught, pattern_example, pattern_puzzle
from minesweeper.rules.cancelling import Cancelled, is_cancelled
from minesweeper.solver.proving.patterns import PATTERNS
from support.boards import fitting_layouts, scattered, touching
from support.puzzles import demands_of, fillings, hidden_of, safe_by, true_odds, truly_safe

LINES = {"1-2-1": [1, 2, 1], "1-2-2-1": [1, 2, 2, 1]}


def given_away(position):
    demands = demands_of(position).values()
    return frozenset().union(*[around for need, around in demands if need == len(around)])


def lines_of(grid, demands):
    """The 1-2-1s and 1-2-2-1s that settle every square they touch, and prove one safe."""
    for (name, needs), first, step in product(LINES.items(), demands, (1, grid.columns)):
        line = [first + place * step for place in range(len(needs))]
        straight = all(grid.distance(*pair) == 1 for pair in pairwise(line))
        if straight and [demands.get(clue, [0])[0] for clue in line] == needs:
            own = [demands[clue] for clue in line]
            if len(fillings(own)) == 1 and safe_by(own):
                yield name, set(line)


def name_of_pair(demands, pair):
    needs = sorted(demands[clue][0] for clue in pair)
    return "1-1" if needs == [1, 1] else "1-2" if needs == [1, 2] else "overlap"


def easiest_pattern(position):
    demands = demands_of(position, given_away(position))
    if any(need == 0 for need, _ in demands.values()):
        return "one-clue"
    lines = list(lines_of(position.grid, demands))
    names = [name for name, _ in lines] + [
        name_of_pair(demands, pair)
        for pair in combinations(demands, 2)
        if safe_by(demands[clue] for clue in pair)
        and not any(line.issuperset(pair) for _, line in lines)
    ]
    if names:
        return min(names, key=PATTERNS.index)
    if safe_by(demands.values()):
        return "chain"
    return "mine-count" if truly_safe(position) else None


def assert_a_real_position(puzzle):
    position, mines = puzzle.position, puzzle.layout.mines
    assert max(position.grid.rows, position.grid.columns) <= 9
    assert position.mines == len(mines)
    for index, mark in enumerate(position.marks):
        if mark != "-":
            around = touching(position.grid, index)
            assert int(mark) == len(around & mines)
            assert mark != "0" or not around & hidden_of(position)  # an opening is whole
    odds = true_odds(position)
    assert all(odds[flag] == 1 for flag in puzzle.flags)


def test_the_brute_force_agrees_with_trying_every_layout():
    for seed in range(20):
        position, _ = scattered(4, 4, 4, 5, seed)
        layouts = fitting_layouts(position)
        for square, odds in true_odds(position).items():
            assert odds == Fraction(sum(square in mines for mines in layouts), len(layouts))


@pytest.mark.parametrize("disguise", Disguise)
@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_pattern_is_needed_and_nothing_easier_will_do(pattern, disguise):
    puzzles = [pattern_puzzle(pattern, disguise, Random(seed)) for seed in range(4)]
    assert len({puzzle.position.marks for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        assert_a_real_position(puzzle)
        position, known = puzzle.position, given_away(puzzle.position)
        assert easiest_pattern(position) == pattern
        assert puzzle.answer in (safe := truly_safe(position))
        assert 2 * len(safe) <= len(hidden_of(position) - known)
        clues = [step for step in puzzle.proof.steps if step.pattern == pattern][-1].clues
        behind = known & set().union(*[touching(position.grid, clue) for clue in clues])
        assert puzzle.flags == (known - behind if disguise is Disguise.UNFLAGGED else known)
        if disguise is not Disguise.NONE:
            assert behind
        elif pattern not in ("one-clue", "chain", "mine-count"):
            assert not behind


@pytest.mark.parametrize("seed", [56, 91, 108, 128])
def test_a_count_is_not_asked_for_where_a_chain_would_do(seed):
    """These seeds first come to a position in which both prove a square safe."""
    puzzle = pattern_puzzle("mine-count", Disguise.FLAGGED, Random(seed))
    assert easiest_pattern(puzzle.position) == "mine-count"


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_worked_example_shows_its_pattern_and_ends_on_a_safe_square(pattern):
    for disguise in disguises_taught(pattern):
        puzzle, pages = pattern_example(pattern, disguise)
        assert easiest_pattern(puzzle.position) == pattern
        assert pages[-1].cursor in truly_safe(puzzle.position)
        assert any(pattern in page.title for page in pages[-2:])
        if disguise is Disguise.FLAGGED and pattern != "mine-count":
            assert "hide behind flags" in pages[0].text
            assert pages[1].text.startswith("With the mine")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_an_answer_is_judged_by_proof_and_never_by_luck(pattern):
    puzzle = pattern_puzzle(pattern, Disguise.FLAGGED, Random(9))
    position, safe = puzzle.position, truly_safe(puzzle.position)
    odds = true_odds(position)
    for square in hidden_of(position):
        right, pages = judge(puzzle, [square])
        assert right == (square in safe)
        assert pages[0].text.startswith("Right" if right else "Wrong")
        assert pages[-1].cursor in safe
        assert right or position.grid.name(square) in pages[0].text.lower()
        if odds[square] == 1:
            assert "proven mine" in pages[0].text
            assert not any("one layout" in page.text for page in pages)
        elif not right:
            mines = {s for s, pointer in pages[0].pointers.items() if pointer.role.endswith("mine")}
            assert square in mines
            assert mines.isdisjoint(puzzle.flags)
            mines |= puzzle.flags
            assert len(mines) == position.mines
            assert all(len(around & mines) == n for n, around in demands_of(position).values())


def test_a_chord_is_right_only_if_all_its_squares_are_safe():
    puzzle = pattern_puzzle("1-1", Disguise.NONE, Random(1))
    safe = truly_safe(puzzle.position)
    lucky = min(hidden_of(puzzle.position) - safe - puzzle.layout.mines)
    assert judge(puzzle, sorted(safe)).right
    assert not judge(puzzle, [*safe, lucky]).right


def test_a_puzzle_for_the_ear_is_as_true():
    for seed, pattern in enumerate(("one-clue", "1-1", "1-2-1", "mine-count")):
        puzzle = pattern_puzzle(pattern, Disguise.FLAGGED, Random(seed), by_ear=True)
        assert easiest_pattern(puzzle.position) == pattern
        assert puzzle.unfinished_clues() == sorted(demands_of(puzzle.position, puzzle.flags))


def test_the_search_can_be_cancelled():
    token = is_cancelled.set(lambda: True)
    try:
        with pytest.raises(Cancelled):
            pattern_puzzle("chain", Disguise.NONE, Random(1))
    finally:
        is_cancelled.reset(token)


def test_a_puzzle_that_has_just_been_met_is_passed_over():
    met = pattern_puzzle("1-1", Disguise.NONE, Random(1))
    fresh = pattern_puzzle("1-1", Disguise.NONE, Random(1), unlike=[met])
    assert fresh.unfinished_clues() != met.unfinished_clues()
