import signal
import threading

import pytest

from minesweeper.dealer.deal import deal
from minesweeper.play.advisor import Advisor
from minesweeper.play.signals import Stopped, noting_signals
from minesweeper.play.study.grading_queue import grade_or_none
from minesweeper.play.tasks import Task, Worker
from minesweeper.rules.cancelling import Cancelled, is_cancelled
from minesweeper.rules.playback import game_after
from minesweeper.rules.position import position_of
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
    monkeypatch.setattr("minesweeper.play.commands._QUICK_DEAL", 0.005)
    monkeypatch.setattr("minesweeper.play.commands.deal", work := Endless(deal))
    yield work
    work.allowed.set()


def test_a_new_job_cancels_the_one_before():
    worker, work = Worker(), Endless(lambda: "old")
    old, new = Task(worker), Task(worker)
    assert (old.ask("key", work), old.pending) == (False, True)
    until(lambda: new.ask("key", lambda: "new"))
    assert (new.value, new.pending, work.running) == ("new", False, 0)
    work.allowed.set()
    until(old.collect)
    assert old.value == "old"


def test_a_task_keeps_its_answer_while_the_key_is_the_same_and_none_is_an_answer():
    task, calls = Task(Worker(), wait=5), []
    for key in "aab":
        assert task.ask(key, lambda key=key: calls.append(key))
        assert (task.value, task.collect()) == (None, False)
    assert calls == ["a", "b"]


def test_the_advisor_serves_a_position_with_no_game_under_it():
    advisor, position = Advisor(Worker()), position_of(["11--", "----"], 2)
    advisor.ask_hint(0, frozenset())
    until(lambda: advisor.update(position))
    assert (advisor.solution.safe, advisor.pager.page.text) == ({2, 6}, "There is a safe square.")


@pytest.mark.parametrize("keys", [["o"], ["Esc"], ["p"], ["Up", "Space"]])
def test_odds_that_are_no_longer_wanted_are_stopped(play, monkeypatch, keys):
    monkeypatch.setattr("minesweeper.play.advisor._solve", work := Endless(None))
    game = play(["1x-", "---"])
    game.patient = False
    game.press("o")
    until(lambda: work.running)
    game.press(*keys)
    until(lambda: not work.running)


def test_the_same_position_is_solved_once(play, monkeypatch):
    monkeypatch.setattr("minesweeper.play.advisor._solve", work := Endless(lambda p, _: solve(p)))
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
    assert (slow_deal.begun, [move.square for move in game.keeper.in_hand.moves]) == (1, [(8, 8)])


def test_a_slow_deal_can_be_cancelled(launch, slow_deal):
    game = launch(Setup())
    game.patient = False
    assert "cancelled" in game.press("Space", "Esc").screen
    until(lambda: not slow_deal.running)
    assert game.look().keeper.in_hand.protected


def test_plain_play_announces_a_slow_deal(run, slow_deal, monkeypatch):
    monkeypatch.setattr(
        "minesweeper.console.plain.dialogue.Dialogue.wait", lambda _: slow_deal.allowed.set()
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
    record = player.keeper.in_hand.record()
    with noting_signals(), pytest.raises(Stopped):
        signal.raise_signal(signal.SIGINT)
        player.keeper.start(record)
    player.close()
    history = launch().history
    assert (history.ended(), history.waiting().id) == ([], 1)
