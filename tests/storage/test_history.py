import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.formats.game_json import parse_game
from minesweeper.rules.record import Outcome, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import user_folders

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]
FROZEN = Path(__file__).parents[1] / "released" / "history-v1.sqlite3"


def records(run):
    return json.loads(run("stats", "--json").out)["records"]


def win(play, seconds):
    return play(CORNERS).reveal((0, 2)).wait(seconds).reveal((2, 0))


def test_a_game_continues_with_everything_it_had(play, launch):
    first = play(WALLED, bonus=(1, 3)).reveal((0, 0)).at(0, 2).press("f", "t").wait(65)
    first.close()
    second = launch()
    assert "3x5, 3 mines, at 1:05" in second.screen
    assert "Mines 2 3x5 Time 1:05 Assisted" in second.press("c").text
    assert second.row(0) == "0|0|2|F| | |"
    assert "bonus square" in second.reveal((1, 3)).screen


def test_flags_before_the_deal_are_kept_and_the_first_reveal_is_still_safe(launch):
    launch(Setup(9, 9, 70)).at(0, 0).press("f").close()
    game = launch().press("c")
    assert game.row(0).startswith("0|F| |")
    assert game.reveal((4, 4)).game.square(4, 4) == "0"


def test_a_game_with_no_move_leaves_nothing(launch, home):
    launch(Setup()).press("Left", "m", "p").close()
    assert not home.exists()


def test_statistics_and_best_times(play, run):
    assert "New best time!" in win(play, 5).screen
    assert "Your best is 5.000 s." in win(play, 7).screen
    play(CORNERS).reveal((0, 2)).press("s", "s")
    assert "The old one was 5.000 s." in win(play, 3).screen
    (record,) = records(run)
    assert [best["value"] for best in record.pop("bests")["seconds"]] == [3, 5, 7]
    assert record == (
        {"rows": 3, "columns": 3, "mines": 2, "no_guess": False, "played": 4, "won": 3}
        | {"streak": 1, "best_streak": 2, "best_times": [3, 5, 7], "recent_times": [5, 7, 3]}
        | {"difficulty": "normal", "bonus_wins": 0, "last_100": {"played": 4, "won": 3}}
    )
    assert "Best 3.000 s  3-win mean 5.0 s  Next goal 2 s" in run("stats").out


def test_no_guess_games_have_their_own_records(launch, run):
    for no_guess in (False, True):
        game = launch(Setup(16, 16, 40, bonus=False, no_guess=no_guess)).press("Space")
        assert "New best time!" in game.wait(5 + no_guess).clear_board().screen
    assert [(kind["no_guess"], kind["won"]) for kind in records(run)] == [(False, 1), (True, 1)]


def test_assisted_games_and_chosen_boards_stay_out(play, launch, run):
    assert "assisted" in play(CORNERS).press("m").clear_board().text
    assert "from a file" in play(CORNERS, from_file=True).clear_board().text
    assert "from a seed" in launch(Setup(bonus=False, seed=1)).press("Space").clear_board().text
    assert records(run) == []


@pytest.mark.parametrize("then", ["stop", "lose", "give up", "peek", "review", "undo"])
def test_a_bonus_win_stays_one_win_without_a_time(play, run, then):
    game = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    assert "Play on and clear the board to set a time" in game.text
    if then == "lose":
        game.press("c").step_on_a_mine()
    elif then == "give up":
        game.press("c", "s", "s")
    elif then != "stop":
        game.press(*{"peek": "mc", "review": ["r", "Esc", "c"], "undo": "cu"}[then]).clear_board()
    assert [(k["played"], k["won"], k["best_times"]) for k in records(run)] == [(1, 1, [])]


def test_a_waiting_game_is_given_up_only_knowingly_or_by_a_move(play, launch):
    play(CORNERS).reveal((0, 2)).close()
    launch(Setup()).close()
    assert "Continue" in launch().screen
    assert [game.result for game in play(CORNERS).press("f").history.ended()] == ["abandoned"]
    play(CORNERS).reveal((0, 2)).close()
    assert [game.result for game in launch().press("s", "s").history.ended()] == ["abandoned"] * 2


def test_c_returns_to_the_board_just_left_even_if_another_game_waits(play, launch):
    play(CORNERS).reveal((0, 2)).close()
    assert "12x12" in launch(Setup(12, 12, 9)).press("Esc", "c").screen
    assert "3x3" in launch().press("c").screen


def test_undo_never_takes_a_bonus_win_off_the_record(play):
    game = play(WALLED, bonus=(1, 3)).press("f", "u").reveal((0, 0), (1, 3))
    game.press("c").at(0, 2).press("f", "u", "u", "u")
    assert [entry.result for entry in game.history.ended()] == ["won"]


def test_two_copies_never_share_a_game(play, launch):
    first = play(CORNERS).reveal((0, 2))
    assert "Continue" not in launch().screen
    assert play(WALLED).reveal((0, 0)).history.ended() == []
    first.close()
    second, third = launch(), launch()
    assert second.press("c").row(0) == "0| |1|0|"
    assert "another copy" in third.press("c").text


def test_a_game_that_another_copy_has_played_since_it_was_offered_is_not_given_up(play, launch):
    play(CORNERS).reveal((0, 2)).close()
    offered = launch()
    launch().press("c").at(0, 0).press("f").close()
    assert offered.press("s", "Space").history.listing(1).result == "running"


def test_copies_that_start_together_lose_nothing(run):
    command = [sys.executable, "-m", "minesweeper", "--plain", "--size", "2", "--mines", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    copies = [subprocess.Popen(command, **pipes) for _ in range(4)]
    for copy in copies:
        copy.stdin.write("0 0\ns\n" * 20)
        copy.stdin.flush()
    for copy in copies:
        assert "not being saved" not in copy.communicate()[0]
    assert records(run)[0]["won"] == 80


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_history_is_set_aside_whole(home, launch, play, run, damage):
    home.mkdir()
    (home / "history.sqlite3").write_bytes(damaged := damage(FROZEN.read_bytes()))
    assert "The history was damaged" in launch().text
    assert (home / "history.sqlite3.damaged-1").read_bytes() == damaged
    win(play, 1)
    assert records(run)[0]["won"] == 1


@pytest.mark.parametrize("command", ["--resume", "stats", "export"])
def test_every_command_says_where_a_damaged_history_went(home, run, command):
    home.mkdir()
    (home / "history.sqlite3").write_bytes(b"not a database" * 99)
    assert "history.sqlite3.damaged-1" in run(command).err


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be renamed there")
def test_two_copies_set_one_damaged_history_aside_once_and_keep_both_games(home, play, run):
    first, second = play(CORNERS).reveal((0, 2)), play(CORNERS).reveal((0, 2))
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.execute("DROP TABLE moves")
    assert "The history was damaged" in first.reveal((2, 0)).text
    assert "You win" in second.reveal((2, 0)).text
    assert [path.name[-1] for path in home.glob("*.damaged-?")] == ["1"]
    assert records(run)[0]["won"] == 2


def test_a_newer_history_is_left_untouched(home, launch, run):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "history.sqlite3").read_bytes()
    player = launch()
    assert "newer version" in player.text
    player.press("s", "Space").close()
    assert [path.read_bytes() for path in home.iterdir()] == [before]
    assert run("stats")[::2] == (1, run("export").err)


@pytest.mark.parametrize("trouble", ["no folder", "full disk"])
def test_trouble_costs_the_saving_and_says_so_once(home, play, monkeypatch, trouble):
    if trouble == "no folder":
        home.write_text("a file is in the way")
    else:

        def full(*_, **__):
            raise sqlite3.OperationalError("database or disk is full")

        monkeypatch.setattr("minesweeper.storage.tables.write_game", full)
    game = play(CORNERS)
    assert "not being saved" in game.reveal((0, 2)).text
    assert "not being saved" not in game.reveal((2, 0)).text
    assert "You win" in game.text
    assert "New best" not in game.text


def test_saving_catches_up_after_a_failure(play, launch, monkeypatch):
    def locked(*_, **__):
        raise sqlite3.OperationalError("database is locked")

    game = play(CORNERS).reveal((0, 1))
    with monkeypatch.context() as patch:
        patch.setattr("minesweeper.storage.tables.write_game", locked)
        assert "not being saved" in game.reveal((0, 2)).text
    assert "not being saved" not in game.wait(1).text
    assert game.history.take_notices(again=True) == []
    game.at(0, 0).press("f").close()
    assert launch().press("c").row(0) == "0|F|1|0|"


def test_a_stored_game_survives_the_round_trip(launch, run):
    game = launch(Setup(first_click="safe", seed=0)).press("f", "Left", "m", "Space").wait(3)
    record = game.controller.current.record()
    game.start(undealt_record(Setup()))
    Path("game.json").write_text(run("export").out)

    again = parse_game(Path("game.json").read_bytes(), "game.json")
    assert again._replace(layout=None) == record._replace(layout=None, outcome=Outcome.ABANDONED)
    assert vars(again.layout) == vars(record.layout)


def test_each_platform_has_its_usual_folders(tmp_path):
    environ = {"XDG_DATA_HOME": str(tmp_path / "d"), "LOCALAPPDATA": str(tmp_path / "w")}
    linux = user_folders(environ, "linux")
    assert Path(linux.data) == tmp_path / "d" / "minesweeper-curses"
    assert Path(linux.settings).parent.name == ".config"
    assert Path(user_folders(environ, "win32").data).parent == tmp_path / "w"
    assert Path(user_folders(environ, "darwin").data).parent.name == "Application Support"
    assert set(user_folders({"MINESWEEPER_HOME": str(tmp_path)}, "linux")) == {str(tmp_path)}
