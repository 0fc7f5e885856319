from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.reasons import explain
from minesweeper.dealer.deal import game_of
from minesweeper.rules.position import position_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.solver.proving.proofs import find_proof
from support.boards import fitting_layouts, game_on, scattered, small_positions, stuck_positions
from support.careful_reader import Reader, check_form

LONG_HINT = (Path(__file__).parent / "long_hint.txt").read_text().split()


def hint_for(rows, mines, cursor=0, flags=()):
    position = position_of(rows, mines)
    return find_hint(position, solve(position), cursor, flags)


def told(position, page):
    """The words as the full screen shows them."""
    return "".join(
        word if isinstance(word, str) else page.pointers[word].label or position.marks[word]
        for word in page.words
    ).replace("\n", " ")


def reasons(rows, mines, cursor=0, flags=()):
    pages = hint_for(rows, mines, cursor, flags).pages[1:]
    return [told(position_of(rows, mines), page) for page in pages]


def read_hint(position, solution, flags=()):
    hint = find_hint(position, solution, 0, flags)
    for page in hint.pages[: 1 if hint.proof else 2]:
        check_form(position, page, [hint.square])
    if hint.proof:
        reader = Reader(position, solution.mines.intersection(flags), flags)
        assert hint.square in reader.read(hint.pages[1:], [hint.square]).safe
        assert hint.pages[-1].cursor == hint.square
    return hint


@settings(max_examples=200)
@given(small_positions(), st.sets(st.integers(0, 19)))
def test_a_hint_is_true_whatever_is_flagged(position, flags):
    flags = {flag for flag in flags if position.marks[flag : flag + 1] == "-"}
    solution, layouts = solve(position), fitting_layouts(position)
    hint = read_hint(position, solution, flags)
    safe = set(solution.odds).difference(*layouts)
    assert (hint.square in safe) == (hint.proof is not None) == bool(safe)
    assert (hint.square is None) == (not safe and len(layouts) == 1)
    assert ("must guess" in hint.text) == (not safe and len(layouts) > 1)
    assert ("Your flag at" in hint.text) == bool(safe & flags)


def test_every_page_of_the_hard_hints_holds():
    positions = [scattered(4, 5, 5, 5, seed)[0] for seed in range(300)]
    positions += [p for n in range(12) for p in stuck_positions(Setup(16, 30, 99, seed=1, deal=n))]
    solved = [(position, solve(position)) for position in positions]
    hints = [read_hint(position, solution) for position, solution in solved if solution.safe]
    assert {hint.proof.pattern for hint in hints} == set(PATTERNS)
    assert any("Case 2:" in hint.text for hint in hints)


def test_every_page_holds_in_the_proof_of_any_one_mine_or_safe_square():
    texts = ""
    for seed in range(120):
        position = scattered(4, 6, 7, 7, seed)[0]
        solution = solve(position)
        for square in solution.safe | solution.mines:
            mine = square in solution.mines
            pages = explain(position, find_proof(position, {square}, mine, square, set()))
            reader = Reader(position).read(pages, solution.safe)
            assert square in (reader.mines if mine else reader.safe)
            texts += " ".join(page.text for page in pages)
    assert all(words in texts for words in ("go elsewhere", "allows only", "too many mines"))


def test_a_proof_too_long_to_walk_says_so(monkeypatch):
    monkeypatch.setattr("minesweeper.solver.proving.proofs._WALKING_WORK", 0)
    positions = [scattered(4, 5, 5, 5, seed)[0] for seed in range(60)]
    hints = [read_hint(position, solve(position)) for position in positions]
    assert any("too many to show" in hint.text for hint in hints)


@pytest.mark.parametrize(
    ("rows", "mines", "pattern"),
    [
        (["1-1---"], 2, "one-clue"),
        (["11--", "----"], 2, "1-1"),
        (["-2---", "1-2-2", "---1-"], 4, "1-2"),
        (["--1-", "2---", "-1--"], 3, "chain"),
        (["---", "121"], 2, "1-2-1"),
        (["----", "1221"], 2, "1-2-2-1"),
        (["-----", "-14--", "-----"], 6, "overlap"),
        (["-1--"], 1, "mine-count"),
    ],
)
def test_a_pattern_has_its_name_in_any_direction(rows, mines, pattern):
    for _ in range(4):
        hint = hint_for(rows, mines)
        assert [step.pattern for step in hint.proof.argued_steps] == [pattern]
        assert hint.pages[0].title == hint.pages[1].title == f"the {pattern} pattern"
        rows = ["".join(column) for column in zip(*rows[::-1])]


@pytest.mark.parametrize("size", [(9, 9, 10), (9, 9, 25), (16, 16, 60)])
def test_hints_alone_finish_a_board_that_needs_no_guess(size):
    for number in range(4):
        game = game_of(Setup(*size, bonus=False, no_guess=True, seed=2, deal=number))
        square = game.grid.centre
        while game.apply("reveal", square) and not game.over:
            hint = find_hint(game.as_position(), solve(game.as_position()), square, ())
            assert hint.proof
            square = hint.square
        assert game.state == "won"


def test_each_page_gives_away_more():
    rows = ["11--", "----"]
    pages = hint_for(rows, 2).pages
    assert [told(position_of(rows, 2), page) for page in pages] == [
        "There is a safe square. Look here: it takes a 1-1.",
        "The left 1's mine is A or B. That fills the right 1, so C is safe.",
    ]
    assert [page.text for page in pages] == [
        "There is a safe square. "
        "Look at the 1 at row 0, column 0 and the 1 at row 0, column 1: it takes a 1-1.",
        "The 1 at row 0, column 0 has a mine in the two squares it shares with the 1 at row 0, "
        "column 1. That fills the right 1, so row 0, column 2 is safe.",
    ]
    assert [(set(page.pointers), page.cursor) for page in pages] == [
        ({0, 1}, 0),
        ({0, 1, 2, 4, 5, 6}, 2),
    ]


def test_a_mine_that_one_clue_gives_away_is_marked_unless_it_is_flagged():
    reason = "The 1 already has its mine, so A is safe."
    assert reasons(["1-1---"], 2) == [f"Each x is a mine that one clue gives away. {reason}"]
    assert reasons(["1-1---"], 2, flags={1}) == [reason]
    assert [page.pointers.get(1) for page in hint_for(["1-1---"], 2).pages] == [
        None,
        ("known mine", "x"),
    ]


def test_known_mines_are_taken_off_the_clues_in_words():
    game = game_on(LONG_HINT)
    position, solution = game.as_position(), solve(game.as_position())
    for flags, known in (((), "marked mines"), (solution.mines & {253, 313}, "flags")):
        pages = read_hint(position, solution, flags).pages
        assert told(position, pages[1]).startswith(f"With the {known}, the 4 is a 2 and the 2 a 1.")


def test_revealing_at_the_cursor_is_safe_on_every_page(play):
    game = play(LONG_HINT).press("t")
    while game.controller.pager.has_more:
        cursor = game.press("t").controller.pager.page.cursor
        assert cursor is not None
        assert cursor not in game.game.layout.mines
    assert game.press("Space").game.is_revealed(cursor)


def test_a_chain_is_walked():
    assert reasons(["--1-", "2---", "-1--"], 3) == [
        "Suppose A is a mine. Then the 1 is full, so B, C, D and E are safe.",
        "Then the 1 is full, so G and H are safe. Then the 2 cannot get its mines.",
        "That cannot be, so A is safe.",
    ]


def test_the_easiest_proof_wins_and_then_the_nearest():
    assert hint_for(["-0-----0-"], 1, cursor=8).square == 8
    assert hint_for(["-0-----0-"], 1, cursor=1).square == 0
    assert hint_for(["11-----0", "--------"], 2, cursor=0).proof.pattern == "one-clue"


def test_a_mine_count_shows_its_sum():
    assert reasons(["-1--1--"], 2) == [
        "The board has 2 mines. The lit clues share no square and need 1+1 = 2. "
        "None is left over, so A is safe."
    ]


def test_a_sum_says_what_each_clue_still_needs_where_that_is_not_its_number():
    rows = ["------", "------", "-3212-", "--1022", "-3201-", "--1011"]
    assert reasons(rows, 7)[-1].startswith(
        "The 3 still needs 2 mines and the 2 needs 1. They share no square, so that is 2+1 = 3."
    )


def test_a_1_2_calls_its_mine_a_mine():
    assert reasons(["-2---", "1-2-2", "---1-"], 4) == [
        "The 1 allows only one mine in A and B. The 2 needs two, so C is a mine. "
        "Its other mine fills the 1, so D is safe."
    ]


def test_a_flagged_square_is_never_called_hidden():
    position = position_of(["2-", "-2"], 2)
    [page] = explain(position, find_proof(position, {1}, True, 1, set()), {2})
    assert (
        told(position, page) == "The 2 touches only one flag and one hidden square, so A is a mine."
    )


def test_a_guess_that_is_not_the_safest_says_why():
    for position in (
        p for n in range(99) for p in stuck_positions(Setup(9, 9, 20, seed=1, deal=n))
    ):
        solution = solve(position)
        hint = find_hint(position, solution, 0, ())
        if "must guess" in hint.text and solution.odds[hint.square] > min(solution.odds.values()):
            assert f"{solution.odds[hint.square]:.1%}. Row" in hint.text
            assert f"is safer, but {position.grid.name(hint.square)} " in hint.text
            return
    pytest.fail("the advice was always the safest square")


def test_past_the_budget_a_hint_cannot_tell():
    position = position_of(["11--", "----"], 2)
    hint = find_hint(position, Solution(Frontier.of(position), 0), 0, ())
    assert "cannot tell" in hint.text
    assert "an estimate" in hint.text
    assert "must guess" not in hint.text


@pytest.mark.parametrize(("rows", "mines"), [(["11--", "----"], 2), (["1-", "--"], 1)])
def test_a_hint_says_to_take_a_flag_off_the_square_that_it_advises(rows, mines):
    position = position_of(rows, mines)
    plain = find_hint(position, solve(position), 0, ())
    flagged = find_hint(position, solve(position), 0, {plain.square})
    assert "flag off" not in plain.text
    assert "Take your flag off" in flagged.pages[-1].text


def test_no_square_is_preferred_to_one_that_shows_the_same_odds(run):
    hint = run("odds", "--mines", 99, Path(__file__).with_name("same_percent.txt")).out
    assert "8.0%" in hint
    assert "is safer, but" not in hint
