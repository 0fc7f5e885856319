import json
from contextlib import closing

import pytest

from minesweeper.rules.record import Outcome
from minesweeper.storage.history import History
from support.studying import DAY, blunder, game, progress_of, store, wall_clock

ROW = ["--x-x"]
CORNERS = ["x--", "---", "--x"]


@pytest.fixture
def history(home):
    with closing(History(str(home), wall_clock())) as history:
        yield history


def work_on(run, *options):
    return json.loads(run("stats", "--json", *options).out)["work_on"]


def poor_guess(width):
    return game(["x" + "-" * width + "x--"], (0, 1), (0, 0), pace=2)


def test_with_too_few_games_it_says_so(history, run):
    store(history, *map(blunder, range(5, 14)))
    assert (work_on(run)["too_few_games"], work_on(run)["costliest"]) == (True, None)
    store(history, blunder(14))
    assert (work_on(run)["too_few_games"], work_on(run)["costliest"]) == (False, "one-clue")


def test_losses_are_counted_by_cause_and_lessons_by_cost(history, run):
    survived = [game(["-x--x--x" + "-" * n], (0, 0), (0, 2), (0, 5), (0, 3)) for n in range(4)]
    abandoned = [record._replace(outcome=Outcome.ABANDONED) for record in survived]
    store(history, *abandoned, *map(poor_guess, range(7, 10)), blunder(), *[game(ROW, (0, 2))] * 4)
    work = work_on(run)
    assert list(work["losses"].values()) == [1, 0, 3, 4, 0]
    assert work["costliest"] == "guessing"
    assert [(cost["lesson"], cost["mistakes"], cost["losses"]) for cost in work["costs"]] == [
        ("guessing", 3, 3),
        ("one-clue", 5, 1),
    ]
    text = run("stats").out
    assert all(line.isascii() and len(line) <= 78 for line in text.splitlines())


def test_an_old_habit_is_forgotten(history, run):
    store(history, *map(blunder, range(5, 9)), poor_guess(7), *[game(ROW, (0, 2))] * 199)
    assert work_on(run, "--grade")["costliest"] == "guessing"


def test_speed_and_mistakes_are_shown_over_time_for_each_size(history, run):
    history.now.now += DAY  # the better games are later by date, though stored first
    store(history, *[game(ROW, (0, 0), (0, 3), pace=0.5)] * 5, blunder(6))
    history.now.now -= DAY
    store(history, *[blunder(pace=4)] * 5, blunder(assists={"hint": 0}))
    usual, other = work_on(run)["trends"]
    assert (usual["columns"], other["columns"]) == (5, 6)
    names = "first_day", "last_day", "games", "three_bv_per_second", "mistakes_per_game"
    assert [tuple(map(period.pop, names)) for period in usual["periods"]] == [
        ("2026-03-09", "2026-03-09", 5, 0.25, 1),
        ("2026-03-10", "2026-03-10", 5, 4, 0),
    ]


def test_each_lesson_has_its_share_solved_and_usual_time(history, run):
    study = progress_of(history)
    for solved, seconds in ((True, 3), (True, 5), (True, 40), (False, 1)):
        study.record_attempt("1-2", solved, seconds)
    history.catch_up()
    assert work_on(run)["lessons"] == {
        "1-2": {"tried": 4, "solved": 3, "usual_seconds": 5, "share_solved": 0.75, "learned": False}
    }
    assert "1-2 3 of 4 75% usually 5.0 s" in " ".join(run("stats").out.split())


def test_the_best_sprints_are_given_each_on_its_own(history, run):
    study = progress_of(history)
    for score, timed in ((14, True), (9, True), (30, False)):
        study.record_sprint(score, timed)
    history.catch_up()
    assert json.loads(run("stats", "--json").out)["sprint"] == {
        "best": 14,
        "best_without_clock": 30,
    }
    assert "Your best sprint solved 14." in run("stats").out


def test_a_long_history_is_graded_in_parts_or_on_request(history, run):
    store(history, *[game(ROW, (0, 2))] * 160)
    text = run("stats").out
    assert "110 games still to grade" in text
    assert "--grade" in text
    assert work_on(run, "--grade")["ungraded"] == 0


@pytest.mark.parametrize("answer", ["", "\n", "n\n", "yesterday\n"])
def test_a_reset_needs_a_yes(play, run, answer):
    play(CORNERS).clear_board()
    before = run("stats").out
    assert run("stats", "--reset", stdin=answer).code == 1
    assert run("stats").out == before


def test_a_reset_starts_the_records_afresh_and_keeps_the_games(play, launch, run):
    play(CORNERS).reveal((0, 2)).wait(1).reveal((2, 0))
    play(ROW).reveal((0, 0), (0, 2))
    play(CORNERS).reveal((0, 2)).close()
    exported, work = run("export", 1).out, work_on(run)
    assert "of 2 games" in run("stats", "--reset", stdin="Y\n").out
    fields = json.loads(run("stats", "--json").out)
    assert {size["source"] for size in fields.pop("progress")} == {"not counted"}
    assert fields == {
        "records": [],
        "daily_streak": 0,
        "work_on": work,
        "sprint": {"best": 0, "best_without_clock": 0},
    }
    assert run("export", 1).out == exported
    ending = launch().press("c").wait(7).clear_board().controller.ending
    assert (ending.new_best, ending.time_note) == (True, "")
    play(CORNERS).reveal((0, 2)).wait(9).reveal((2, 0))
    (record,) = json.loads(run("stats", "--json").out)["records"]
    assert (record["played"], record["best_times"]) == (2, [7, 9])


def test_a_reset_of_nothing_makes_no_history(run, home):
    assert run("stats", "--reset") == (0, "There are no records to reset.\n", "")
    assert run("stats", "--reset", "--json").code == 2
    assert not home.exists()
