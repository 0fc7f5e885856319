import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from minesweeper.coach.grading.review import grade_moves
from minesweeper.play.keeper import Keeper
from minesweeper.play.study import game_summary, grading_queue
from minesweeper.play.study.game_summary import grade_game
from minesweeper.play.study.study import Study
from minesweeper.play.tasks import Worker
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.learning import Progress
from minesweeper.rules.playback import Playback
from minesweeper.storage.files import HistoryError
from minesweeper.storage.history import History
from support.studying import DAY, blunder, execute, game, store, wall_clock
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
def worker():
    return Worker()


@pytest.fixture
def study(history, worker):
    return Study(history, worker)


def grade_in_the_background(study):
    while study.grader.grade_some():
        time.sleep(0.002)


def lose(keeper):
    keeper.start(blunder()._replace(moves=(), seconds=0.0))
    for index in (0, 2):
        keeper.in_hand.move("reveal", index)
        keeper.after_move()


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
    odds = sorted((grade.odds for grade in list(grade_moves(record))[2:6]), reverse=True)
    assert [mistake.odds for mistake in grading.to_practise[1:]] == odds[:2] != odds[2:]


def test_a_safe_reveal_with_the_mines_in_view_is_no_mistake():
    rows, first, *guesses = RECKLESS
    grading = grade_game(game(rows, first, (0, 2), *guesses, (0, 19), assists={"mines": 3}))
    assert [mistake.move for mistake in grading.to_practise] == [6, 2]


# Grading the history


def test_games_are_graded_once_newest_first_and_off_the_main_thread(history, study, monkeypatch):
    graded = []

    def spy(record):
        graded.append((record.setup.columns, threading.current_thread()))
        return grade_game(record)

    monkeypatch.setattr(game_summary, "grade_game", spy)
    store(history, *map(blunder, range(5, 50)), game(ROW, (0, 0)))
    assert (study.grader.count_left()[0], study.due_count()) == (45, 0)
    grade_in_the_background(study)
    list(Study(history, Worker()).grader.grade_now())
    assert [width for width, _ in graded] == list(range(49, 4, -1))
    assert threading.main_thread() not in {thread for _, thread in graded}
    assert (study.grader.count_left()[0], study.due_count()) == (0, 45)


def test_grading_can_stop_after_so_many_games(history, study):
    store(history, *map(blunder, range(5, 35)))
    list(study.grader.grade_now(23))
    assert [mistake.game for mistake in study.due_mistakes()] == list(range(30, 7, -1))


def test_a_cancelled_grading_is_made_later(history, study, worker, monkeypatch):
    def endless(_):
        while True:
            stop_if_cancelled()

    store(history, blunder())
    with monkeypatch.context() as patch:
        patch.setattr(game_summary, "grade_game", endless)
        assert study.grader.grade_some()
        worker.cancel()
        worker.wait(5)
    while study.grader.grade_some():
        worker.wait(5)
    assert study.due_count() == 1


def test_a_game_that_cannot_be_read_or_graded_costs_only_itself(history, study, monkeypatch):
    def faulty(record):
        return 1 / 0 if record.setup.columns == 5 else grade_game(record)

    monkeypatch.setattr(game_summary, "grade_game", faulty)
    store(history, *map(blunder, range(5, 40)))
    execute(history.path, "UPDATE moves SET col = 99 WHERE game = 2")
    execute(history.path, "UPDATE games SET rows = 'one' WHERE id > 3")
    grade_in_the_background(study)
    assert [mistake.game for mistake in study.due_mistakes()] == [*range(35, 2, -1)]
    assert study.grader.count_left()[0] == 0
    assert "For 1 game, only the result is left" in history.take_notices()[0]


def test_grading_waits_quietly_while_the_history_is_busy(history, study, clock):
    store(history, blunder())
    with busy(history):
        grade_in_the_background(study)
    assert (study.grader.count_left()[0], history.take_notices()) == (1, [])
    clock.now += 10
    grade_in_the_background(study)
    assert study.due_count() == 1


def test_a_grading_never_lands_on_another_game_with_the_same_id(
    history, study, worker, monkeypatch
):
    store(history, blunder())
    replaced = threading.Event()
    monkeypatch.setattr(game_summary, "grade_game", lambda r: replaced.wait(9) and grade_game(r))
    study.grader.grade_some()
    # As when a damaged history is replaced while a batch is being graded.
    execute(history.path, "UPDATE games SET state = 'won'")
    replaced.set()
    while study.grader.grade_some():
        worker.wait(5)
    assert study.due_count() == 0


def test_a_bonus_win_is_graded_only_when_it_can_no_longer_be_played_on(play):
    player = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    study = player.keeper.study
    list(study.grader.grade_now())
    assert study.work_on()[:2] == (0, 1)
    player.keeper.close()
    list(study.grader.grade_now())
    assert study.work_on()[:2] == (1, 0)


# Mistakes


def test_a_mistake_leads_to_its_position(history, study):
    store(history, blunder())
    list(study.grader.grade_now())
    (mistake,) = study.due_mistakes()
    assert (mistake.game, mistake.label, mistake.pattern) == (1, "blunder", "one-clue")
    playback = Playback(study.record_of(mistake))
    playback.go_to(mistake.move)
    assert playback.game.as_position().marks == "01---"


def test_a_mistake_comes_back_on_its_days(history, study, clock):
    store(history, blunder())
    list(study.grader.grade_now())
    (mistake,), practised = study.due_mistakes(), []
    for day in range(60):
        while study.due_count():
            practised.append(day)
            study.record_answer(mistake, solved=len(practised) != 3)
        clock.now += DAY
    assert practised == [0, 1, 4, 4, 5, 8, 15, 36]


@pytest.mark.parametrize("most", [1, 3, 200])
def test_repeats_come_before_new_ones_and_failed_ones_last(
    history, study, clock, monkeypatch, most
):
    store(history, *map(blunder, range(5, 9)))
    list(study.grader.grade_now())
    newest, _, _, oldest = study.due_mistakes()
    study.record_answer(oldest, True)
    clock.now += DAY
    study.record_answer(newest, False)
    monkeypatch.setattr("minesweeper.play.study.study.MOST_LISTED", most)
    assert [mistake.game for mistake in study.due_mistakes()] == [1, 3, 2, 4][:most]
    assert study.due_count() == 4


def test_solving_it_early_gains_nothing(history, study, clock):
    store(history, blunder())
    list(study.grader.grade_now())
    (mistake,) = study.due_mistakes()
    study.record_answer(mistake, True)
    study.record_answer(mistake, True)
    clock.now += DAY
    assert [mistake.solved for mistake in study.due_mistakes()] == [1]


@pytest.mark.parametrize(("solved", "days_ahead"), [(False, 365), (False, 3), (True, 365)])
def test_an_answer_under_a_wrong_clock_still_comes_back(history, study, clock, solved, days_ahead):
    store(history, blunder())
    list(study.grader.grade_now())
    clock.now += days_ahead * DAY
    study.record_answer(study.due_mistakes()[0], solved)
    clock.now -= days_ahead * DAY
    assert study.due_count() == 1
    study.record_answer(study.due_mistakes()[0], True)
    assert study.due_count() == 0


def test_a_slow_game_is_put_off_and_holds_up_no_other(history, study, monkeypatch):
    allowed, finished = threading.Event(), []

    def grade(record):
        while record.setup.columns == 9 and not allowed.is_set():
            stop_if_cancelled()
        finished.append(record.setup.columns)
        return grade_game(record)

    monkeypatch.setattr(game_summary, "grade_game", grade)
    monkeypatch.setattr(grading_queue, "_QUICK", 0.1)
    store(history, blunder(5), blunder(9), blunder(6))
    while study.grader.has_quick_work():
        study.grader.grade_some()
    assert (finished, study.grader.grade_some()) == ([6, 5], True)
    store(history, blunder(7))  # while the slow one has its turn
    until(lambda: study.grader.grade_some() and study.due_count() == 3)
    allowed.set()
    grade_in_the_background(study)
    assert finished == [6, 5, 7, 9]


def test_running_out_of_memory_leaves_a_game_to_be_graded_later(history, study, monkeypatch):
    store(history, blunder())
    with monkeypatch.context() as patch:
        patch.setattr(game_summary, "grade_game", Mock(side_effect=MemoryError))
        list(study.grader.grade_now())
    assert list(Study(history, Worker()).grader.grade_now()) == [1]
    assert study.due_count() == 1


def test_a_position_is_one_puzzle_and_losing_there_again_restarts_it(history, study):
    store(history, blunder(), blunder())
    list(study.grader.grade_now())
    (mistake,) = study.due_mistakes()
    study.record_answer(mistake, True)
    assert study.due_count() == 0
    store(history, blunder())
    list(study.grader.grade_now())
    assert [mistake.game for mistake in study.due_mistakes()] == [3]


def test_an_older_grading_is_redone_and_the_progress_is_kept(history, study, clock, monkeypatch):
    store(history, blunder(5), blunder(6), blunder(7))
    list(study.grader.grade_now())
    for mistake in study.due_mistakes()[1:]:
        study.record_answer(mistake, True)
    order = []

    def stricter(record):
        order.append(width := record.setup.columns)
        new = grade_game(record)
        if width == 6:
            return new._replace(cause="bad luck", mistakes=[], to_practise=())
        return new._replace(to_practise=(new.to_practise[0]._replace(label="needless guess"),))

    monkeypatch.setattr(game_summary, "grade_game", stricter)
    monkeypatch.setattr(grading_queue, "GRADER_VERSION", grading_queue.GRADER_VERSION + 1)
    store(history, blunder(8))
    store(history, blunder(9))
    execute(history.path, "UPDATE games SET sequence = -id WHERE id > 3")
    assert study.work_on()[:3] == (3, 2, 3)
    grade_in_the_background(study)
    assert order == [8, 9, 7, 6, 5]  # those that were never graded come first, however old
    assert study.work_on()[:3] == (5, 0, 0)
    assert study.work_on().losses["bad luck"] == 1
    assert [mistake.game for mistake in study.due_mistakes()] == [5, 4, 3]
    clock.now += DAY
    back = study.due_mistakes()[0]
    assert (back.game, back.solved, back.label) == (1, 1, "needless guess")
    assert study.due_count() == 4


@pytest.mark.parametrize(
    "damage", ["DELETE FROM games", "DELETE FROM layouts", "UPDATE mistakes SET move = 2"]
)
def test_a_mistake_whose_game_is_damaged_is_not_due_again(history, study, damage):
    store(history, blunder())
    list(study.grader.grade_now())
    execute(history.path, damage)
    with pytest.raises(HistoryError):
        study.record_of(study.due_mistakes()[0])
    assert study.due_count() == 0


def test_a_damaged_mistake_is_made_again(history, study):
    store(history, blunder(5), blunder(6))
    list(study.grader.grade_now())
    execute(history.path, "UPDATE mistakes SET label = 'x' WHERE game = 1")
    assert len(study.due_mistakes()) == study.due_count() == 1
    list(study.grader.grade_now())
    assert study.due_count() == 2


# Progress


def test_the_usual_time_is_the_median_of_the_latest_solved(study):
    for seconds in [500] * 30 + [*range(1, 21)]:
        study.record_attempt("1-2-1", True, seconds)
    study.record_attempt("1-2-1", False, 900)
    study.record_attempt("guessing", False, float("nan"))
    assert study.progress() == {
        "1-2-1": Progress(51, 50, 10.5, (False, *[True] * 5), learned=True),
        "guessing": Progress(1, 0, None, (False,)),
    }


def test_what_cannot_be_saved_counts_once_it_is(history, clock, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.history.A_MOMENT", 0.01)
    keeper = Keeper(history, time.monotonic)
    study = keeper.study
    study.record_attempt("chain", True, 2)
    keeper.tick()
    with busy(history):
        lose(keeper)
        keeper.tick()
        study.record_attempt("chain", True, 4)
        lost = grade_game(keeper.in_hand.record())
        study.keep_grading(keeper.saver, lost)
        study.record_answer(lost.to_practise[0], True)
        assert study.progress() == {"chain": (1, 1, 2, (True,), False)}
    keeper.tick()
    later = Study(history, Worker())
    assert study.progress() == later.progress() == {"chain": (2, 2, 3, (True, True), False)}
    assert later.due_count() == 0
    clock.now += DAY
    assert [(mistake.game, mistake.solved) for mistake in later.due_mistakes()] == [(1, 1)]


def test_progress_survives_a_kill_and_leaves_the_records_alone(history, study, home):
    store(history, blunder())
    games = history.ended()
    script = """
import os
from minesweeper.cli.startup import open_keeper
with open_keeper() as keeper:
    list(keeper.study.grader.grade_now())
    keeper.study.record_answer(keeper.study.due_mistakes()[0], True)
    keeper.study.record_attempt("first steps", True, 90)
    keeper.tick()
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    history.now = time.time
    assert Study(history, Worker()).work_on()[:4] == (1, 0, 0, 0)
    assert study.progress() == {"first steps": (1, 1, 90, (True,), True)}
    assert history.ended() == games


def test_counting_what_is_due_in_no_history_loads_no_solver_and_makes_nothing(home):
    script = """
import sys
from minesweeper.cli.startup import open_keeper
with open_keeper() as keeper:
    study = keeper.study
    assert (study.due_count(), study.progress(), study.grader.grade_some()) == (0, {}, False)
assert not {"minesweeper.solver.counting", "minesweeper.coach"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert not home.exists()
