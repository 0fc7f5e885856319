import json
import re

import pytest

from minesweeper.coach.grading.times import easiest_proof
from minesweeper.formats.game_json import parse_game
from minesweeper.play.review import Review
from support.improving import made_up_game
from support.needs import reference_path

ONE_ONE = ["11-----", "x--x---", "------x"]


def timed(rows, *moves, **more):
    given = [[y, x] for y, row in enumerate(rows) for x, mark in enumerate(row) if mark.isdigit()]
    rows = [re.sub(r"\d", "-", row) for row in rows]
    fields = {"rows": rows, "moves": list(moves), "revealed": given, **more}
    return Review(parse_game(json.dumps(fields).encode(), "game")).grade()


def charges(review):
    return list(review.timing.charges.values())


def test_each_move_is_charged_the_time_since_the_one_before():
    review = timed(
        ONE_ONE, [0, "flag", 2, 0], [50, "reveal", 0, 2], [51, "flag", 2, 0],
        [55, "reveal", 1, 2], [55.5, "flag", 1, 3], [64.5, "reveal", 2, 6], [200, "reveal", 0, 6],
    )  # fmt: skip
    assert charges(review) == [("flags", 1), ("1-1", 4), ("flags", 0.5), ("guesses", 9)]
    assert review.timing.spent == [("guesses", 1, 9), ("1-1", 1, 4), ("flags", 2, 1.5)]
    assert review.timing.longest == [5, 3, 2, 4]
    assert (review.timing.usual, review.timing.slow) == (2.5, [5])
    proof = easiest_proof(review.record, 3)
    assert (proof.pattern, proof.pages[-1].cursor) == ("1-1", 9)


def test_a_flag_that_took_more_than_one_clue_goes_to_its_pattern():
    rows, first = ["-121-", "-x-x-", "x---x"], [0, "reveal", 0, 0]
    assert charges(timed(rows, first, [2, "flag", 1, 3]))[0].kind in ("1-2", "1-2-1")
    assert charges(timed(rows, first, [2, "flag", 2, 0])) == [("flags", 2)]  # nothing proves it
    assert charges(timed(rows, first, [2, "flag", 1, 2])) == [("flags", 2)]  # it is wrong


@pytest.mark.parametrize(("far", "kinds"), [(3, ["flags", "one-clue"]), (4, ["travel", "travel"])])
def test_a_move_by_one_clue_is_travel_from_four_squares_away(far, kinds):
    flag = timed(["-" * far + "x-x"], [0, "reveal", 0, 0], [1, "flag", 0, far])
    # The opening gives the first mine away, and then the given 1 is full.
    reveal = timed(["---x1-x"], [0, "reveal", 0, 0], [0, "flag", 0, 5 - far], [1, "reveal", 0, 5])
    assert [charges(flag)[0].kind, charges(reveal)[1].kind] == kinds


def test_the_wait_before_giving_up_is_no_moves_time():
    review = timed(
        ONE_ONE, [0, "reveal", 0, 2], [2, "reveal", 1, 2], seconds=60, outcome="abandoned"
    )
    assert review.timing.spent == [("after the last move", 0, 58), ("1-1", 1, 2)]


def test_a_slow_move_is_judged_by_the_players_own_pace():
    quick, slow = (Review(made_up_game(3, pace=pace)).grade().timing for pace in (0.1, 10))
    assert quick.slow == slow.slow != []
    assert max(quick.took) < 2


@pytest.mark.parametrize("seed", range(8))
def test_the_kinds_add_up_to_the_games_time(seed):
    review = Review(record := made_up_game(seed, slips=0.2)).grade()
    assert sum(each.seconds for each in review.timing.spent) == pytest.approx(
        record.seconds, abs=1e-9
    )
    assert sum(each.moves for each in review.timing.spent) == len(record.moves) - 1


def test_a_wait_before_a_forced_guess_has_no_proof():
    proof = easiest_proof(timed(["x--x-"], [1, "reveal", 0, 1], [3, "reveal", 0, 0]).record, 1)
    assert (proof.pattern, proof.pages[0].text) == (None, "No square was provably safe.")


@pytest.mark.parametrize("name", ["expert_1.rmv", "expert_2.avf", "expert_2.rmv", "expert_5.avf"])
def test_a_real_game_adds_up_and_has_slow_moves(run, name):
    path = reference_path("replays") / name
    fields = json.loads(run("review", path, "--json").out)
    assert {tuple(each) for each in fields["time"]} == {("kind", "moves", "seconds")}
    assert sum(each["seconds"] for each in fields["time"]) == pytest.approx(
        fields["seconds"], abs=1e-9
    )
    assert "times your usual" in run("review", path, "--plain").out
