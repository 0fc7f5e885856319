import re

import pytest

from minesweeper.coach.bot import bot_wins, win_interval
from minesweeper.coach.grading.grades import grade_squares, judge_loss
from minesweeper.coach.grading.review import result_of, summary, survival
from minesweeper.dealer.deal import game_of
from minesweeper.rules.game import Game
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import game_after, make_moves, replay
from minesweeper.rules.record import Move, record_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.best_move import best_move
from support.boards import game_on, layout_of
from support.needs import reference
from support.studying import grades_of


def recorded(rows, *moves):
    timed = tuple(Move(float(number), *move) for number, move in enumerate(moves))
    record = record_of(layout_of(rows))._replace(moves=timed)
    return record.with_outcome_of(make_moves(Game.of(record.layout), timed, play_on=False))


@pytest.mark.parametrize(
    ("rows", "moves", "expected"),
    [
        (
            ["1x---x"],
            [("reveal", 0, 1)],
            "Row 0, column 1 was a proven mine: "
            "the 1 at row 0, column 0 touched only one hidden square.",
        ),
        (
            ["11-x", "x---"],
            [("reveal", 0, 3)],
            "Row 0, column 3 was a forced guess at 50.0%: no clue could ever settle it.",
        ),
        (
            ["11-x", "x---"],
            [("reveal", 1, 0)],
            "Row 1, column 0 was a guess at 50.0% while row 1, column 2 was safe, by a 1-1.",
        ),
        (
            ["x1---x"],
            [("reveal", 0, 0)],
            "Row 0, column 0 was a forced guess at 50.0%, but a poor guess: "
            "it wins 33%; row 0, column 3 wins 50%.",
        ),
        (
            ["--x---", "-x211x", "--2011", "-x1000"],
            [("reveal", 0, 3), ("reveal", 0, 2)],
            "Row 0, column 2 was a proven mine, by one clue at a time: "
            "see the 1 at row 1, column 4.",
        ),
        (
            ["x1-"],
            [("flag", 0, 2), ("chord", 0, 1)],
            "The flag at row 0, column 2 was wrong, so the chord hit a mine. "
            "Row 0, column 0 was a forced guess at 50.0%, the best odds on offer. "
            "It wins 50%, as often as any guess.",
        ),
    ],
)
def test_every_loss_gets_a_verdict(rows, moves, expected):
    assert judge_loss(recorded(rows, *moves)).pages[0].text == expected


def test_moves_are_graded_by_what_could_be_known():
    moves = [("reveal", 0, 1), ("flag", 0, 0), ("reveal", 0, 0), ("reveal", 0, 2)]
    moves += [("reveal", 0, 4), ("reveal", 0, 7), ("reveal", 0, 5), ("reveal", 0, 6)]
    moves += [("reveal", 0, 8)]
    grades = grades_of(recorded(["x--x--x--"], *moves))
    assert [grade and grade.name for grade in grades] == [
        *(None, None, None, "forced guess", "forced guess"),
        *("needless guess", "proven", "blunder", None),
    ]
    assert (grades[5].safe, grades[5].odds) == (5, 1 / 3)
    assert summary(grades) == (
        "1 proven, 2 forced guesses, 1 needless guess, 1 blunder. "
        "Chance of surviving the guesses taken: 26.7%."
    )


def test_the_time_runs_from_the_first_reveal_to_the_ending():
    moves = [("flag", 0, 3), ("reveal", 0, 1), ("reveal", 0, 0), ("reveal", 0, 2)]
    record = recorded(["x--x"], *moves)
    assert (result_of(record), measure(record, game_after(record)).seconds) == ("lost", 1.0)


def test_a_chord_takes_its_worst_grade_and_risks_all_its_squares():
    grades = grades_of(recorded(["1x--", "---x"], ("flag", 0, 1), ("chord", 0, 0)))
    assert (grades[1].name, grades[1].odds) == ("forced guess", pytest.approx(1 / 3))
    assert survival(grades) == pytest.approx(1 / 3)


def test_a_chord_with_one_safe_square_is_graded_by_its_risky_ones():
    record = recorded(["11-x", "x---"], ("flag", 1, 0), ("chord", 0, 1))
    grade = grades_of(record)[1]
    assert (grade.name, grade.odds) == ("needless guess", 0.5)


def test_a_position_past_the_budget_is_undecided():
    game = game_on(["11-x", "x---"])
    grade = grade_squares(game, Solution(Frontier.of(game.as_position()), 0), [3])
    assert grade.name == "undecided"
    assert "an estimate" in grade.text


def test_the_running_review_agrees_with_a_fresh_solve_of_every_move():
    for real in reference("real_games.jsonl")[:18]:
        record = recorded(real["rows"], *[move[1:] for move in real["moves"]])
        game = Game.of(record.layout)
        for grade, (move, index) in zip(grades_of(record), replay(game, record.moves)):
            if move.kind == "flag" or game.state == "ready":
                assert grade is None
            else:
                odds = solve(game.as_position()).odds
                worst = max(odds[square] for square in game.targets(move.kind, index))
                forced = min(odds.values()) or "no clue could ever" in grade.text
                guess = "forced guess" if forced else "needless guess"
                assert (grade.name, grade.odds) == (
                    {0: "proven", 1: "blunder"}.get(worst, guess),
                    worst,
                )


def test_the_bot_plays_the_advice_that_a_position_alone_gives():
    results = []
    for number in range(40):
        setup = Setup(9, 9, 16, False, "safe", seed=3, deal=number)
        game = game_of(setup)
        game.reveal(0, 0)
        while not game.over:
            game.apply("reveal", best_move(solve(game.as_position())).square)
        results.append(bot_wins(setup))
        assert results[-1] == (game.state == "won"), number
    assert set(results) == {True, False}


def test_the_interval_is_wilsons():
    assert win_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_one_clue_blunder_gives_its_reason_once(run, play):
    play(["1x--", "11-x"]).reveal((0, 1))
    assert run("review", "--plain").out.count("only one hidden square") == 1


def test_a_spoken_summary_adds_up(run, play):
    player = play(["--x--x--"]).reveal((0, 0)).wait(1.9).at(0, 2).press("f").wait(2).reveal((0, 3))
    player.reveal((0, 5))
    summary, *_ = run("review", "--spoken").out.splitlines()
    total, *counts = map(int, re.findall(r"\d+", summary.split(". ")[1]))
    assert (total, sum(counts)) == (4, 4)
