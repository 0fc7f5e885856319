import signal
import threading
from functools import partial

import pytest

from minesweeper.dealer.deal import deal
from minesweeper.play.grading import grade_or_none
from minesweeper.play.jobs import Jobs
from minesweeper.play.replies import Reply
from minesweeper.play.signals import Stopped, noting_signals
from minesweeper.rules.cancelling import Cancelled, is_cancelled
from minesweeper.rules.playback import game_after
from minesweeper.rules.setup import Setup
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.solution import solve
from support.boards import scattered
from support.studying import blunder
from support.tmux import until


class Endless:
    """Work that goes on until it is allowed to end, or cancelled."""

    def __init__(self, then):
        self.then, self.allowed, self.begun, self.running = then, threading.Event(), 0, 0

    def __call__(self, *arguments):
        self.begun += 1
        self.running += 1
        assert self.running == 1
        try:
            budget = Budget(1e18)
            while not self.allowed.wait(0.001):
                budget.spend(5000)
        finally:
            self.running -= 1
        return self.then(*arguments)


@pytest.fixture
def slow_deal(monkeypatch):
    monkeypatch.setattr("minesweeper.play.controller._QUICK_DEAL", 0.005)
    monkeypatch.setattr("minesweeper.play.controller.deal", work := Endless(deal))
    yield work
    work.allowed.set()


def frame(jobs, *works, wait=0.001):
    """The results that one frame gets."""
    jobs.begin_frame()
    results = [jobs.result(work, wait) for work in works]
    jobs.end_frame()
    return results


def test_a_job_that_is_asked_for_first_cancels_the_one_that_runs():
    jobs, work = Jobs(), Endless(lambda: "old")
    old, new = partial(work), partial(str, "new")
    assert (frame(jobs, old, new), jobs.pending) == ([None, None], True)
    until(lambda: frame(jobs, new, old) == ["new", None] and work.begun == 2)
    work.allowed.set()
    until(lambda: frame(jobs, new, old) == ["new", "old"])
    assert (jobs.pending, work.begun) == (False, 2)


def test_a_result_is_kept_while_the_arguments_are_the_same():
    jobs, calls = Jobs(), []
    for argument in "aab":
        frame(jobs, partial(calls.append, argument), wait=5)
        assert not jobs.pending
    assert calls == ["a", "b"]


def test_a_command_gets_a_fresh_result_and_a_failure_is_not_kept():
    jobs, numbers = Jobs(), iter([0, 1, 2])

    def half_of_next():
        return 1 / next(numbers)

    with pytest.raises(ZeroDivisionError):
        frame(jobs, partial(half_of_next), wait=5)
    assert frame(jobs, partial(half_of_next), wait=5) == [1]
    assert jobs.later(partial(half_of_next), lambda share: Reply(str(share)), wait=5).text == "0.5"


@pytest.mark.parametrize("keys", [["o"], ["Esc"], ["p"], ["Up", "Space"]])
def test_odds_that_are_no_longer_wanted_are_stopped(play, monkeypatch, keys):
    monkeypatch.setattr("minesweeper.play.ending._solve", work := Endless(None))
    game = play(["1x-", "---"])
    game.patient = False
    game.press("o")
    until(lambda: work.running)
    game.press(*keys)
    until(lambda: not work.running)


def test_the_same_position_is_solved_once(play, monkeypatch):
    monkeypatch.setattr("minesweeper.play.ending._solve", work := Endless(lambda p, _: solve(p)))
    work.allowed.set()
    play(["1x-", "---"], from_file=True).press("o", *"s" * 10)
    assert work.begun == 1


@pytest.mark.parametrize(
    "work",
    [
        lambda: solve(scattered(9, 9, 20, 20, seed=1)[0]),
        lambda: deal(Setup(no_guess=True, seed=1), 0),
    ],
)
def test_the_solver_and_the_dealer_heed_a_cancellation(work):
    token = is_cancelled.set(lambda: True)
    try:
        with pytest.raises(Cancelled):
            work()
    finally:
        is_cancelled.reset(token)


def test_a_slow_deal_says_so_is_made_once_and_starts_the_clock_when_it_shows(launch, slow_deal):
    game = launch(Setup(16, 16, 40, seed=1))
    game.patient = False
    assert "Dealing" in game.press("Space", "Left", "Space", "f", "m").wait(30).screen
    slow_deal.allowed.set()
    game.patient = True
    assert "Time 0:00" in game.look().screen
    assert (slow_deal.begun, [move.square for move in game.controller.current.moves]) == (
        1,
        [(8, 8)],
    )


def test_a_slow_deal_can_be_cancelled(launch, slow_deal):
    game = launch(Setup())
    game.patient = False
    assert "cancelled" in game.press("Space", "Esc").screen
    until(lambda: not slow_deal.running)
    assert game.look().controller.current.protected


def test_plain_play_announces_a_slow_deal(run, slow_deal, monkeypatch):
    monkeypatch.setattr(
        "minesweeper.console.dialogue.Dialogue.wait", lambda _: slow_deal.allowed.set()
    )
    out = run("--plain", "--size", 9, stdin="4 4\n").out
    assert out.index("Dealing a board... Ctrl-C cancels.") < out.rindex("Time 0:00")


def test_a_signal_stops_the_solver_on_the_main_thread_too():
    position = scattered(9, 9, 20, 20, seed=1)[0]
    with noting_signals() as signals:
        if hasattr(signal, "SIGTSTP"):
            signals.noted.append(signal.SIGTSTP)
        assert solve(position).exact
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(Stopped):
            solve(position)


@pytest.mark.parametrize(
    "work", [lambda _: blunder(), game_after, lambda record: grade_or_none(lambda: record)]
)
def test_a_signal_stops_reading_replaying_and_grading_a_game(work):
    record = blunder()
    with noting_signals(), pytest.raises(Stopped):
        signal.raise_signal(signal.SIGINT)
        work(record)


def test_a_signal_while_a_game_is_taken_in_hand_leaves_the_last_one_as_it_was(play, launch):
    player = play(["--x--", "--x--", "--x--"]).reveal((0, 0))
    record = player.controller.current.record()
    with noting_signals(), pytest.raises(Stopped):
        signal.raise_signal(signal.SIGINT)
        player.controller.start(record)
    player.close()
    history = launch().history
    assert (history.ended(), history.waiting().id) == ([], 1)


def test_a_daily_result_is_graded_off_the_main_thread(launch, monkeypatch):
    threads = []
    game = launch().press("d", "Space").step_on_a_mine()
    monkeypatch.setattr(
        "minesweeper.play.review.grade_moves",
        lambda _: threads.append(threading.current_thread()) or [(None, "flags")] * 2,
    )
    assert "no mistakes" in game.press("i").text
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_a_deal_outlasts_the_help_and_no_other_screen(launch, slow_deal):
    game = launch(Setup(seed=1))
    game.patient = False
    assert "Dealing" in game.press("Space", "?", "Esc").screen
    assert "Dealing" not in game.press("v", "Esc").screen
    assert game.controller.current.protected
