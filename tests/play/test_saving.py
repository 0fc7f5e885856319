import json
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.formats.game_json import game_text, parse_game
from minesweeper.play.running_game import Clock
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.rules.record import MOST_SECONDS, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.storage.history import History
from minesweeper.tui.question import Go, Place
from support.fake_terminal import FakeClock
from support.studying import controller_of

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]
EARLY_FLAG = {
    "rows": CORNERS,
    "moves": [[1.0, "flag", 0, 0], [2.0, "reveal", 0, 2], [3.0, "reveal", 2, 0]],
}


@pytest.fixture
def write_lock(home, monkeypatch):
    for module in ("history", "database"):
        monkeypatch.setattr(f"minesweeper.storage.{module}.A_MOMENT", 0.01)

    @contextmanager
    def held():
        with closing(sqlite3.connect(home / "history.sqlite3", isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    return held


def results(run):
    return [game["result"] for game in json.loads(run("stats", "--games", "--json").out)["games"]]


def test_a_win_that_could_not_be_saved_is_saved_on_leaving(play, launch, run, write_lock):
    game = play(CORNERS).reveal((0, 2))
    with write_lock():
        assert "once it can be saved" in game.reveal((2, 0)).text
    game.close()
    assert "Continue" not in launch().screen
    assert results(run) == ["won"]


def test_all_that_is_unsaved_is_saved_in_order_while_the_player_waits(play, run, write_lock):
    play(WALLED).reveal((0, 0)).close()
    game = play(CORNERS)
    with write_lock():
        game.reveal((0, 2), (0, 0)).press("u").reveal((2, 0)).press("s")
    game.wait(1)
    assert results(run) == ["abandoned", "lost", "won"]


def test_what_is_lost_in_the_end_is_said(play, write_lock):
    game = play(CORNERS).reveal((0, 2))
    with write_lock():
        game.reveal((2, 0)).close()
    assert "could not be saved" in game.history.take_notices()[-1]


def test_games_go_by_the_order_of_their_endings_and_not_by_the_wall_clock(play, launch, run):
    slow = play(WALLED, wall_clock=lambda: 0.0).reveal((0, 0))
    for _ in range(2):
        play(CORNERS, wall_clock=lambda: 3600.0).reveal((0, 2), (2, 0))
    slow.reveal((0, 2))
    assert results(run) == ["won", "won", "lost"]
    assert json.loads(run("export").out)["rows"] == WALLED
    play(CORNERS, wall_clock=lambda: 1.0).reveal((0, 2), (0, 0))
    assert json.loads(run("stats", "--json").out)["records"][0]["streak"] == 0


def test_the_waiting_game_is_the_one_played_last(play, launch):
    first = play(CORNERS, wall_clock=lambda: 3600.0).reveal((0, 2))
    second = play(WALLED, wall_clock=lambda: 0.0).reveal((0, 0))
    first.close()
    second.close()
    assert "3x5" in launch().screen


def test_a_look_after_a_bonus_win_does_not_move_it_in_the_order(play, run):
    bonus = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    play(CORNERS).reveal((0, 0))
    bonus.press("m")
    assert results(run) == ["won", "lost"]


def test_a_bonus_win_that_was_played_on_and_left_can_be_exported(play, run):
    play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3)).press("c").close()
    assert json.loads(run("export").out)["played_on"]
    assert json.loads(run("review", 1, "--json").out)["won"]


@pytest.mark.parametrize("keys", [[], ["c"]])
def test_no_other_copy_sees_the_mines_of_a_game_that_can_go_on(play, launch, run, keys):
    first = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3)).press(*keys)
    assert "in another copy" in launch().press("r", "Enter").text
    assert all("in another copy" in run(command).err for command in ("export", "review"))
    first.press("c").clear_board()
    assert run("export").code == 0


def test_reviewing_the_game_in_hand_from_the_list_is_an_assist(play):
    game = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3)).press("Esc", "r", "Enter")
    assert "so the rest is assisted" in game.press("Esc", "Esc", "c", "c").text


def test_a_game_that_is_being_played_on_is_not_reviewed(play):
    game = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3)).press("c", "Esc", "r", "Enter")
    assert "you are still playing that board" in game.text
    assert "Assisted" not in game.press("Esc", "c").screen


def test_playing_on_from_a_flag_that_was_timed_early_can_be_resumed(launch, run):
    player = launch()
    player.app.go(Go(Place.REVIEW, parse_game(json.dumps(EARLY_FLAG).encode(), "game")))
    player.look().press("Home", "Right", "c", "Space").close()
    assert "0|F|1|0|" in run("--plain", "--resume").out


def test_the_clock_never_runs_backwards_or_past_what_a_file_can_hold():
    now = FakeClock()
    clock = Clock(now, 0.0004)
    clock.start()
    readings = []
    for now.now in (100, 105, 90, 91, 1e12):
        readings.append(clock.read())
    assert readings == [0.0004, 5, 5, 6, MOST_SECONDS]


COMMANDS = (
    st.tuples(st.just("move"), st.sampled_from(MOVE_KINDS), st.integers(0, 8))
    | st.tuples(st.just("move"), st.just("reveal"), st.integers(0, 8))
    | st.tuples(st.sampled_from(["switch_mines", "hint"]), st.integers(0, 8))
    | st.tuples(st.sampled_from(["undo", "switch_odds", "play_on", "new_game", "restart"]))
    | st.tuples(st.just("review"), st.just(str))
    | st.tuples(st.just("wait"), st.sampled_from([-3, 0.0004, 2.5, 1e9]))
    | st.tuples(st.just("play_from"), st.integers(0, 3), st.sampled_from([0.0004, 1, 3e8]))
)


@settings(max_examples=120)
@given(steps=st.lists(COMMANDS, min_size=10, max_size=30), seed=st.integers(0, 50))
def test_whatever_is_stored_can_be_read(tmp_path_factory, steps, seed):
    history, now = History(str(tmp_path_factory.mktemp("history")), time.time), FakeClock()
    controller, setup = controller_of(history, now), Setup(3, 3, 2, first_click="safe", seed=seed)
    controller.start(undealt_record(setup))
    for name, *arguments in steps:
        reply = None
        if name == "wait":
            now.now += arguments[0]
        elif name == "play_from":
            moves = [[seconds * arguments[1], *move] for seconds, *move in EARLY_FLAG["moves"]]
            text = json.dumps(EARLY_FLAG | {"moves": moves})
            reply = controller.play_from(parse_game(text.encode(), "game"), arguments[0])
        elif name == "restart":
            controller.close()
            controller.load()
            reply = (
                controller.resume()
                if controller.saved_game
                else controller.start(undealt_record(setup))
            )
        else:
            reply = getattr(controller, name)(*arguments)
        if question := getattr(reply, "question", None):
            question.go_ahead()
        while controller.dealing:
            controller.update()
        controller.tick()
    in_hand = controller.current.record()
    controller.close()
    listings = [game for number in range(1, 40) if (game := history.listing(number))]
    for record in map(history.record, listings):
        if record.layout:
            assert game_text(parse_game(game_text(record).encode(), "game")) == game_text(record)
    if in_hand.moves:
        latest = history.record(max(listings, key=lambda game: game.updated))
        assert latest._replace(layout=None) == in_hand._replace(layout=None)
    history.close()
    assert history.take_notices() == []


def test_playing_on_from_a_review_keeps_only_the_wasted_clicks_before_it(play):
    game = play(WALLED).reveal((0, 0), (0, 0)).at(0, 2).press("f").reveal((1, 0), (2, 0), (1, 2))
    assert [click.square for click in game.controller.current.wasted] == [(0, 0), (1, 0), (2, 0)]
    game.press("r", "c")
    assert len(game.controller.current.moves) == 2
    assert [click.square for click in game.controller.current.wasted] == [(0, 0)]
