import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from minesweeper.course.progress import CourseProgress
from minesweeper.play import grading
from minesweeper.play.grading import grade_game
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.learning import Progress
from minesweeper.rules.playback import Playback
from minesweeper.storage.files import HistoryError
from minesweeper.storage.history import History
from support.studying import (
    DAY,
    blunder,
    controller_of,
    execute,
    game,
    grades_of,
    progress_of,
    stats_of,
    store,
    wall_clock,
)
from support.tmux import until

ROW = ["--x-x"]
WALLED = ["--x--", "--x--", "--x--"]
# After the first reveal the next square is provably safe, and it is never taken.
RECKLESS = ["-x--x--x--x--x--x--x-"], (0, 0), (0, 5), (0, 8), (0, 11), (0, 14)


@pytest.fixture
def clock():
    return wall_clock()


@pytest.fixture
def history(home, clock):
    with closing(History(str(home), clock)) as history:
        yield history


@pytest.fixture
def controller(history):
    return controller_of(history)


@pytest.fixture
def progress(controller):
    return CourseProgress(controller)


def grade_some(controller):
    """As the app does after each frame."""
    controller.jobs.begin_frame()
    return controller.grader.grade_some()


def grade_in_the_background(controller):
    while grade_some(controller):
        controller.jobs.wait(1)


def counts_of(controller):
    """The games that are graded, ungraded, and graded by an older grader."""
    return stats_of(controller)["work_on"]["graded"], *controller.grader.count_left()


def busy(history):
    db = sqlite3.connect(history.path, isolation_level=None)
    db.execute("BEGIN IMMEDIATE")
    return closing(db)


# Grading one game


@pytest.mark.parametrize(
    ("record", "cause", "mistakes"),
    [
        (blunder(), "blunder", 1),
        (game(["--x--x--"], (0, 0), (0, 5)), "bad luck", 0),
        (game(ROW, (0, 2)), "bad luck", 0),
        (game(["x-------x--"], (0, 1), (0, 0), pace=2), "poor guess", 1),
        (game(["x-------x--"], (0, 1), (0, 0), pace=1.99), "bad luck", 0),
        (game(["-x--x--x"], (0, 0), (0, 2), (0, 7), pace=0.9), "bad luck", 0),
        (game(["x-------x--"], (0, 0), revealed=[[0, 1]]), "poor guess", 1),
        (game(["-x--x--x"], (0, 0), (0, 2), (0, 7)), "needless guess", 1),
        (game(ROW, (0, 0), (0, 3)), None, 0),
        (game(["--x--x--"], (0, 0), (0, 3), (0, 2), bonus=[0, 3]), None, 1),
    ],
)
def test_a_loss_has_the_cause_of_its_last_move(record, cause, mistakes):
    grading = grade_game(record)
    assert (grading.cause, len(grading.mistakes)) == (cause, mistakes)


def test_a_game_gives_three_mistakes_and_the_fatal_one_first():
    rows, first, *guesses = RECKLESS
    record = game(rows, first, (0, 2), *guesses, (0, 19))
    grading = grade_game(record)
    assert grading.mistakes == [2, 3, 4, 5, 6]
    assert [mistake.fatal for mistake in grading.to_practise] == [True, False, False]
    assert grading.to_practise[0].move == 6
    odds = sorted((grade.odds for grade in grades_of(record)[2:6]), reverse=True)
    assert [mistake.odds for mistake in grading.to_practise[1:]] == odds[:2] != odds[2:]


def test_a_safe_reveal_with_the_mines_in_view_is_no_mistake():
    rows, first, *guesses = RECKLESS
    grading = grade_game(game(rows, first, (0, 2), *guesses, (0, 19), assists={"mines": 3}))
    assert [mistake.move for mistake in grading.to_practise] == [6, 2]


# Grading the history


def test_games_are_graded_once_newest_first_and_off_the_main_thread(
    history, progress, monkeypatch, controller
):
    graded = []

    def spy(record):
        graded.append((record.setup.columns, threading.current_thread()))
        return grade_game(record)

    monkeypatch.setattr(grading, "grade_game", spy)
    store(history, *map(blunder, range(5, 50)), game(ROW, (0, 0)))
    assert (controller.grader.count_left()[0], progress.due_count()) == (45, 0)
    grade_in_the_background(controller)
    list(controller_of(history).grader.grade_now())
    assert [width for width, _ in graded] == list(range(49, 4, -1))
    assert threading.main_thread() not in {thread for _, thread in graded}
    assert (controller.grader.count_left()[0], progress.due_count()) == (0, 45)


def test_grading_can_stop_after_so_many_games(history, progress, controller):
    store(history, *map(blunder, range(5, 35)))
    list(controller.grader.grade_now(23))
    assert [mistake.game for mistake in progress.due_mistakes()] == list(range(30, 7, -1))


def test_a_cancelled_grading_is_made_later(history, progress, monkeypatch, controller):
    def endless(_):
        while True:
            stop_if_cancelled()

    store(history, blunder())
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grade_game", endless)
        assert grade_some(controller)
        controller.jobs.cancel()
        controller.jobs.wait(5)
    while grade_some(controller):
        controller.jobs.wait(5)
    assert progress.due_count() == 1


def test_a_game_that_cannot_be_read_or_graded_costs_only_itself(
    history, progress, monkeypatch, controller
):
    def faulty(record):
        return 1 / 0 if record.setup.columns == 5 else grade_game(record)

    monkeypatch.setattr(grading, "grade_game", faulty)
    store(history, *map(blunder, range(5, 40)))
    execute(history.path, "UPDATE moves SET col = 99 WHERE game = 2")
    execute(history.path, "UPDATE games SET rows = 'one' WHERE id > 3")
    grade_in_the_background(controller)
    assert [mistake.game for mistake in progress.due_mistakes()] == [*range(35, 2, -1)]
    assert controller.grader.count_left()[0] == 0
    assert "For 1 game, only the result is left" in history.take_notices()[0]


def test_grading_waits_quietly_while_the_history_is_busy(history, progress, clock, controller):
    store(history, blunder())
    with busy(history):
        grade_in_the_background(controller)
    assert (controller.grader.count_left()[0], history.take_notices()) == (1, [])
    clock.now += 10
    grade_in_the_background(controller)
    assert progress.due_count() == 1


def test_a_grading_never_lands_on_another_game_with_the_same_id(
    history, progress, monkeypatch, controller
):
    store(history, blunder())
    replaced = threading.Event()
    monkeypatch.setattr(grading, "grade_game", lambda r: replaced.wait(9) and grade_game(r))
    grade_some(controller)
    # As when a damaged history is replaced while a batch is being graded.
    execute(history.path, "UPDATE games SET state = 'won'")
    replaced.set()
    while grade_some(controller):
        controller.jobs.wait(5)
    assert progress.due_count() == 0


def test_a_bonus_win_is_graded_only_when_it_can_no_longer_be_played_on(play):
    player = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    controller = player.controller
    list(controller.grader.grade_now())
    assert counts_of(controller)[:2] == (0, 1)
    player.controller.close()
    list(controller.grader.grade_now())
    assert counts_of(controller)[:2] == (1, 0)


# Mistakes


def test_a_mistake_leads_to_its_position(history, progress, controller):
    store(history, blunder())
    list(controller.grader.grade_now())
    (mistake,) = progress.due_mistakes()
    assert (mistake.game, mistake.label, mistake.pattern) == (1, "blunder", "one-clue")
    playback = Playback(progress.record_of(mistake))
    playback.go_to(mistake.move)
    assert playback.game.as_position().marks == "01---"


def test_a_mistake_comes_back_on_its_days(history, progress, clock, controller):
    store(history, blunder())
    list(controller.grader.grade_now())
    (mistake,), practised = progress.due_mistakes(), []
    for day in range(60):
        while progress.due_count():
            practised.append(day)
            progress.record_answer(mistake, solved=len(practised) != 3)
        clock.now += DAY
    assert practised == [0, 1, 4, 4, 5, 8, 15, 36]


@pytest.mark.parametrize("most", [1, 3, 200])
def test_repeats_come_before_new_ones_and_failed_ones_last(
    history, progress, clock, monkeypatch, most, controller
):
    store(history, *map(blunder, range(5, 9)))
    list(controller.grader.grade_now())
    newest, _, _, oldest = progress.due_mistakes()
    progress.record_answer(oldest, True)
    clock.now += DAY
    progress.record_answer(newest, False)
    monkeypatch.setattr("minesweeper.course.progress.MOST_LISTED", most)
    assert [mistake.game for mistake in progress.due_mistakes()] == [1, 3, 2, 4][:most]
    assert progress.due_count() == 4


def test_solving_it_early_gains_nothing(history, progress, clock, controller):
    store(history, blunder())
    list(controller.grader.grade_now())
    (mistake,) = progress.due_mistakes()
    progress.record_answer(mistake, True)
    progress.record_answer(mistake, True)
    clock.now += DAY
    assert [mistake.solved for mistake in progress.due_mistakes()] == [1]


@pytest.mark.parametrize(("solved", "days_ahead"), [(False, 365), (False, 3), (True, 365)])
def test_an_answer_under_a_wrong_clock_still_comes_back(
    history, progress, clock, solved, days_ahead, controller
):
    store(history, blunder())
    list(controller.grader.grade_now())
    clock.now += days_ahead * DAY
    progress.record_answer(progress.due_mistakes()[0], solved)
    clock.now -= days_ahead * DAY
    assert progress.due_count() == 1
    progress.record_answer(progress.due_mistakes()[0], True)
    assert progress.due_count() == 0


def test_a_slow_game_is_put_off_and_holds_up_no_other(history, progress, monkeypatch, controller):
    allowed, finished = threading.Event(), []

    def grade(record):
        while record.setup.columns == 9 and not allowed.is_set():
            stop_if_cancelled()
        finished.append(record.setup.columns)
        return grade_game(record)

    monkeypatch.setattr(grading, "grade_game", grade)
    monkeypatch.setattr(grading, "_QUICK", 0.1)
    store(history, blunder(5), blunder(9), blunder(6))
    while controller.grader.has_quick_work():
        grade_some(controller)
    assert (finished, grade_some(controller)) == ([6, 5], True)
    store(history, blunder(7))  # while the slow one has its turn
    until(lambda: grade_some(controller) and progress.due_count() == 3)
    allowed.set()
    grade_in_the_background(controller)
    assert finished == [6, 5, 7, 9]


def test_running_out_of_memory_leaves_a_game_to_be_graded_later(
    history, progress, monkeypatch, controller
):
    store(history, blunder())
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grade_game", Mock(side_effect=MemoryError))
        list(controller.grader.grade_now())
    assert list(controller_of(history).grader.grade_now()) == [1]
    assert progress.due_count() == 1


def test_a_position_is_one_puzzle_and_losing_there_again_restarts_it(history, progress, controller):
    store(history, blunder(), blunder())
    list(controller.grader.grade_now())
    (mistake,) = progress.due_mistakes()
    progress.record_answer(mistake, True)
    assert progress.due_count() == 0
    store(history, blunder())
    list(controller.grader.grade_now())
    assert [mistake.game for mistake in progress.due_mistakes()] == [3]


def test_an_older_grading_is_redone_and_the_progress_is_kept(
    history, progress, clock, monkeypatch, controller
):
    store(history, blunder(5), blunder(6), blunder(7))
    list(controller.grader.grade_now())
    for mistake in progress.due_mistakes()[1:]:
        progress.record_answer(mistake, True)
    order = []

    def stricter(record):
        order.append(width := record.setup.columns)
        new = grade_game(record)
        if width == 6:
            return new._replace(cause="bad luck", mistakes=[], to_practise=())
        return new._replace(to_practise=(new.to_practise[0]._replace(label="needless guess"),))

    monkeypatch.setattr(grading, "grade_game", stricter)
    monkeypatch.setattr(grading, "GRADER_VERSION", grading.GRADER_VERSION + 1)
    store(history, blunder(8))
    store(history, blunder(9))
    execute(history.path, "UPDATE games SET sequence = -id WHERE id > 3")
    assert counts_of(controller) == (3, 2, 3)
    grade_in_the_background(controller)
    assert order == [8, 9, 7, 6, 5]  # those that were never graded come first, however old
    assert counts_of(controller) == (5, 0, 0)
    assert stats_of(controller)["work_on"]["losses"]["bad luck"] == 1
    assert [mistake.game for mistake in progress.due_mistakes()] == [5, 4, 3]
    clock.now += DAY
    back = progress.due_mistakes()[0]
    assert (back.game, back.solved, back.label) == (1, 1, "needless guess")
    assert progress.due_count() == 4


@pytest.mark.parametrize(
    "damage", ["DELETE FROM games", "DELETE FROM layouts", "UPDATE mistakes SET move = 2"]
)
def test_a_mistake_whose_game_is_damaged_is_not_due_again(history, progress, damage, controller):
    store(history, blunder())
    list(controller.grader.grade_now())
    execute(history.path, damage)
    with pytest.raises(HistoryError):
        progress.record_of(progress.due_mistakes()[0])
    assert progress.due_count() == 0


def test_a_damaged_mistake_is_made_again(history, progress, controller):
    store(history, blunder(5), blunder(6))
    list(controller.grader.grade_now())
    execute(history.path, "UPDATE mistakes SET label = 'x' WHERE game = 1")
    assert len(progress.due_mistakes()) == progress.due_count() == 1
    list(controller.grader.grade_now())
    assert progress.due_count() == 2


# Progress


def test_the_usual_time_is_the_median_of_the_latest_solved(progress):
    for seconds in [500] * 30 + [*range(1, 21)]:
        progress.record_attempt("1-2-1", True, seconds)
    progress.record_attempt("1-2-1", False, 900)
    progress.record_attempt("guessing", False, float("nan"))
    assert progress.by_lesson() == {
        "1-2-1": Progress(51, 50, 10.5, (False, *[True] * 5), learned=True),
        "guessing": Progress(1, 0, None, (False,)),
    }


def test_what_cannot_be_saved_counts_once_it_is(history, clock, monkeypatch, controller):
    monkeypatch.setattr("minesweeper.storage.history.A_MOMENT", 0.01)
    progress = CourseProgress(controller)
    progress.record_attempt("chain", True, 2)
    controller.tick()
    with busy(history):
        controller.start(blunder()._replace(moves=(), seconds=0.0))
        for index in (0, 2):
            controller.move("reveal", index)
        controller.tick()
        progress.record_attempt("chain", True, 4)
        lost = grade_game(controller.current.record())
        controller.keep_grading(lost, grading.GRADER_VERSION)
        progress.record_answer(lost.to_practise[0], True)
        assert progress.by_lesson() == {"chain": (1, 1, 2, (True,), False)}
    controller.tick()
    later = progress_of(history)
    assert progress.by_lesson() == later.by_lesson() == {"chain": (2, 2, 3, (True, True), False)}
    assert later.due_count() == 0
    clock.now += DAY
    assert [(mistake.game, mistake.solved) for mistake in later.due_mistakes()] == [(1, 1)]


def test_progress_survives_a_kill_and_leaves_the_records_alone(history, progress, home):
    store(history, blunder())
    games = history.ended()
    script = """
import os
from minesweeper.cli.startup import open_controller
from minesweeper.course.progress import CourseProgress
with open_controller() as controller:
    list(controller.grader.grade_now())
    progress = CourseProgress(controller)
    progress.record_answer(progress.due_mistakes()[0], True)
    progress.record_attempt("first steps", True, 90)
    controller.tick()
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    history.now = time.time
    assert (*counts_of(controller_of(history)), progress.due_count()) == (1, 0, 0, 0)
    assert progress.by_lesson() == {"first steps": (1, 1, 90, (True,), True)}
    assert history.ended() == games


def test_counting_what_is_due_in_no_history_loads_no_solver_and_makes_nothing(home):
    script = """
import sys
from minesweeper.cli.startup import open_controller
from minesweeper.course.progress import CourseProgress
with open_controller() as controller:
    progress = CourseProgress(controller)
    assert (progress.due_count(), progress.by_lesson()) == (0, {})
assert not {"minesweeper.solver.counting", "minesweeper.coach.grading"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert not home.exists()
