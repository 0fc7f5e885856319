"""Fair grades, the pages that explain them, and the pauses."""

from pathlib import Path

import pytest
from hypothesis import given, settings

from minesweeper.coach.explaining.letters import with_steady_letters
from minesweeper.coach.explaining.reasons import explain
from minesweeper.coach.grading.grades import grade_squares, judge_loss
from minesweeper.coach.grading.review import count_labels
from minesweeper.coach.grading.verdicts import Verdicts, counterexample_page
from minesweeper.rules.game import Game
from minesweeper.rules.playback import make_moves
from minesweeper.rules.position import position_of
from minesweeper.rules.record import Move, record_of
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.guessing.unsettled import _are_twins, is_a_free_toss
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.solver.proving.proofs import find_proof
from support.boards import fitting_layouts, game_on, layout_of, scattered, small_positions, touching
from support.brute_force import BruteForce, wins_by_square
from support.careful_reader import Reader, check_form
from support.studying import game as game_of_reveals
from support.studying import grades_of

MISTAKES = ["11-----", "x--x---", "------x"]
ENDGAME = ["--x1", "x3-1", "x-21", "-xx-"]
POOR_GUESS = (Path(__file__).parent / "poor_guess.txt").read_text().split()


def grade_of(rows, row, column):
    game = game_on(rows)
    return grade_squares(game, solve(game.as_position()), [game.grid.index(row, column)])


def recorded(rows, *moves):
    record = record_of(layout_of(rows))._replace(moves=tuple(Move(*move) for move in moves))
    return record.with_outcome_of(make_moves(Game.of(record.layout), record.moves, play_on=False))


@pytest.mark.parametrize("rows", [["x10001x-", "-100011-"], ["x1---x", "-1----"]])
def test_a_coin_toss_is_forced_whatever_else_is_on_offer(rows):
    grade = grade_of(rows, 0, 0)
    assert (grade.label, grade.is_mistake) == ("forced guess", False)


def test_even_odds_that_a_clue_could_settle_are_no_coin_toss():
    grade = grade_of(["11-x", "x---"], 1, 0)
    assert (grade.odds, grade.label, grade.pattern) == (0.5, "needless guess", "1-1")


def test_what_is_a_free_toss_has_a_twin_for_every_layout():
    found = set()
    for seed in range(400):
        position = scattered(2 + seed % 2, 4, 3 + seed % 3, 2, seed)[0]
        solution, layouts = solve(position), fitting_layouts(position)
        around = [touching(position.grid, square) for square in range(position.grid.size)]

        def twins(one, other, square, around=around):
            shown = [near for place, near in enumerate(around) if place not in one | other]
            return square in one ^ other and all(len(one & n) == len(other & n) for n in shown)

        for square, odds in solution.odds.items():
            never = all(any(twins(one, other, square) for other in layouts) for one in layouts)
            if is_a_free_toss(GuessEvaluator(solution), square):
                assert never
                found.add(odds == 0.5)
            elif never and len(layouts) <= 40:
                wins, _ = wins_by_square(position)
                assert wins[square] < max(wins.values())
    assert found == {True, False}


@pytest.mark.parametrize("is_searched", [True, False])
def test_a_guess_is_excused_only_where_brute_force_says_that_it_costs_nothing(
    monkeypatch, is_searched
):
    """On a large board the endgame is not searched, and the two sides must tell alike."""
    if not is_searched:
        monkeypatch.setattr("minesweeper.solver.guessing.best_move._ENDGAME_LAYOUTS", 0)
    excused = 0
    for seed in range(500):
        position = scattered(2 + seed % 2, 5, 3 + seed % 3, 3 + seed % 3, seed)[0]
        evaluator = GuessEvaluator(solve(position))
        if free := [
            square for square in evaluator.solution.odds if is_a_free_toss(evaluator, square)
        ]:
            wins, _ = wins_by_square(position)
            assert {wins[square] for square in free} == {max(wins.values())}, position
            excused += len(free)
    assert excused > 30


def test_of_a_toss_whose_sides_tell_different_things_only_the_better_side_is_free():
    position = position_of(["---1", "3-4-", "23--", "----"], 7)
    wins, _ = wins_by_square(position)
    assert (solve(position).odds[10], wins[10], max(wins.values())) == (0.5, 3, 4)
    assert not is_a_free_toss(GuessEvaluator(solve(position)), 10)


def test_a_toss_is_not_excused_where_a_safe_square_would_have_shown_which_side_to_take():
    reveals = (0, 6), (0, 3), (0, 0), (1, 2), (0, 2)
    *_, last = grades_of(game_of_reveals(["----x--", "-x-xx--"], *reveals, pace=3))
    assert (last.name, last.is_mistake) == ("needless guess", True)


def test_what_single_clues_prove_step_by_step_is_one_clue_and_is_told_so():
    rows = ["x-----xx-", "-------x-", "-x-------", "x----x---", "x--------", "-" * 9]
    rows += ["---x-----", "-" * 9, "-------x-"]
    _, grade = grades_of(game_of_reveals(rows, (0, 4), (0, 6), pace=30))
    assert (grade.name, grade.pattern) == ("blunder", "one-clue")
    assert "by one clue at a time" in grade.text
    assert grade.why.endswith(
        "so row 1, column 6 is safe. With row 1, column 6 safe, the 1 at row 0, column 5 has no "
        "square to spare, so row 0, column 6 is a mine."
    )


def test_a_proof_is_one_clue_just_where_single_clues_reach_its_square():
    stepwise = 0
    for seed in range(60):
        position = scattered(6, 7, 8, 16, seed)[0]
        solution, frontier = solve(position), Frontier.of(position)
        frontier.apply_one_clue()
        for square in solution.safe | solution.mines:
            proof = find_proof(position, {square}, square in solution.mines, square, set())
            assert (proof.hardest == "one-clue") == (square in frontier.safe | frontier.mines)
            known = set()
            for step in proof.steps:
                assert step.leans_on | step.known_safe <= known
                assert step.squares <= (solution.mines if step.mine else solution.safe)
                known |= step.squares
            stepwise += any(step.known_safe for step in proof.steps)
            assert explain(position, proof)
    assert stepwise > 30


def test_layouts_that_the_mine_count_could_tell_apart_are_no_twins():
    assert _are_twins(solve(position_of(["-1-"], 1)), frozenset({0}), frozenset({2}))
    assert not _are_twins(solve(position_of(["-1-1-"], 1)), frozenset({2}), frozenset({0, 4}))


def test_a_guess_far_riskier_than_the_advice_is_poor():
    grade = grade_of(POOR_GUESS, 10, 26)
    assert (grade.name, grade.label, grade.is_mistake) == ("forced guess", "poor guess", True)
    assert count_labels([grade, None])["poor guess"] == 1
    assert count_labels([grade, None])["forced guess"] == 0


def test_short_of_the_endgame_poor_is_under_nine_tenths_of_the_advised_chance_to_survive():
    position, layout = scattered(6, 6, 9, 3, seed=0)
    game = game_on(layout.rows(i for i, mark in enumerate(position.marks) if mark != "-"))
    solution = solve(game.as_position())
    assert not solution.safe
    assert GuessEvaluator(solution).win_chance is None
    bar = 0.9 * (1 - solution.odds[best_move(solution).square])
    poor = {square: grade_squares(game, solution, [square]).poor for square in solution.odds}
    assert poor == {square: 1 - odds < bar for square, odds in solution.odds.items()}
    assert set(poor.values()) == {True, False}


def test_in_the_endgame_poor_is_under_nine_tenths_of_the_best_win_chance_and_only_then():
    kinds = set()
    for seed in range(120):
        position, layout = scattered(3, 4, 3, 2, seed)
        game = game_on(layout.rows(i for i, mark in enumerate(position.marks) if mark != "-"))
        if (solution := solve(position)).safe:
            continue
        wins, _ = wins_by_square(position)
        for square in solution.odds.keys() - solution.mines:
            grade = grade_squares(game, solution, [square])
            assert grade.poor == (10 * wins[square] < 9 * max(wins.values())), (position, square)
            kinds.add((grade.poor, solution.odds[square] == min(solution.odds.values())))
    assert len(kinds) == 4, "the safest square can be poor, and a riskier one sound"


def test_the_verdict_on_the_safest_square_gives_both_chances_and_the_table():
    grade = grade_of(ENDGAME, 1, 2)
    assert grade.text.endswith("a poor guess: it wins 50%; row 2, column 1 wins 65%.")
    verdict, table, layout = with_steady_letters(grade.pages)
    assert table.table.rows[0] == (9, ("69%", "46%", "65%"))
    assert table.table.rows[1] == (6, ("77%", "31%", "50%"))
    assert [page.pointers[6].label for page in (verdict, table, layout)] == ["B"] * 3
    assert "Row 2, column 1 survives 69%, leads on 46%, wins 65%." in grade.why


def test_a_chord_is_graded_by_the_chance_of_all_its_squares_at_once():
    game = game_on(ENDGAME)
    truth, solution = BruteForce(game.as_position()), solve(game.as_position())
    assert truth.won_by([0, 1]) < min(truth.won_by([0]), truth.won_by([1]))
    chance = truth.won_by([0, 1]) / len(truth.layouts)
    assert f"it wins {chance:.0%};" in grade_squares(game, solution, [0, 1]).text


def test_the_table_of_an_early_guess_is_still_its_own_once_the_whole_game_is_graded():
    moves = [(5, "reveal", 1, 2), (6, "reveal", 2, 1), (7, "reveal", 0, 2)]
    first, *_ = grades_of(recorded(ENDGAME, *moves))
    assert first.pages == grade_of(ENDGAME, 1, 2).pages


@settings(max_examples=60)
@given(small_positions())
def test_a_counterexample_fits_every_clue_and_the_total(position):
    layouts = fitting_layouts(position)
    for square in (index for index, mark in enumerate(position.marks) if mark == "-"):
        page = counterexample_page(position, square)
        assert (page is not None) == any(square in mines for mines in layouts)
        if page:
            check_form(position, page)
            assert square in page.pointers
            assert set(page.pointers) in layouts


def test_every_move_has_a_verdict_then_a_layout_for_a_guess_then_its_proof():
    labels = set()
    for seed in range(25):
        position, layout = scattered(4, 5, 5, 5, seed)
        rows = layout.rows([index for index, mark in enumerate(position.marks) if mark != "-"])
        position = game_on(rows).as_position()
        solution = solve(position)
        for square in solution.odds:
            record = recorded(rows, (0, "reveal", *position.grid.square(square)))
            (grade,) = grades_of(record)
            verdict, *pages = grade.pages
            check_form(position, verdict, solution.safe)
            assert verdict.pointers[square].label == ("B" if grade.poor else "A")
            if grade.name == "forced guess" and not solution.safe:
                check_form(position, table := pages.pop(0), solution.odds)
                assert square in dict(table.table.rows)
                assert len(table.table.rows) <= 4
            if "guess" in grade.name:
                assert pages.pop(0).title == "one possible layout"
            reader = Reader(position).read(pages, solution.safe)
            assert bool(grade.pattern) == (grade.name != "forced guess")
            said_at_once = grade.name == "blunder" and " touched only " in grade.text
            assert bool(pages) == (bool(grade.pattern) and not said_at_once)
            assert grade.name != "blunder" or square in reader.mines
            assert grade.name != "proven" or square in reader.safe
            assert grade.name != "needless guess" or grade.safe in reader.safe
            if square in layout.mines:
                assert judge_loss(record) == (grade.pages, grade.is_mistake)
            labels.add(grade.label)
    assert labels == {"proven", "forced guess", "poor guess", "needless guess", "blunder"}


def test_the_controller_has_the_pages_of_a_hint_and_of_a_loss(play):
    game = play(MISTAKES).press("t")
    controller = game.controller
    assert (controller.pager.page.text[:5], controller.pager.has_more) == ("There", True)
    assert game.press("t").controller.pager.has_more is False
    game.reveal((2, 6))
    assert controller.ending.loss == (judge_loss(controller.current.record()).pages, True)
    game.press("u")
    assert controller.ending is None


def test_a_verdict_names_no_better_odds_that_read_the_same():
    verdicts = Verdicts(game_on(["1-", "x-"]).as_position(), (), 1, 0.0803, ())
    assert verdicts.forced(0.08).text.endswith("at 8.0%, about the best odds on offer.")
    assert verdicts.forced(0.079).text.endswith("the best odds on offer were 7.9%.")
