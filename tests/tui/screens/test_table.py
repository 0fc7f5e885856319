import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.studying import game, game_fields, store

CORNERS = ["x--", "---", "--x"]


def win(play, seconds, wasted=0, flag=False):
    player = play(CORNERS).reveal((0, 2)).press(*["Space"] * wasted)
    player.at(0, 0).press(*["f"] if flag else []).wait(seconds).reveal((2, 0)).close()


@pytest.fixture
def games(play, run):
    win(play, 5, flag=True)
    win(play, 3.456, wasted=2)
    win(play, 8)
    play(["--x-x--x"]).reveal((0, 0)).wait(1).reveal((0, 2)).close()
    Path("g").write_text(json.dumps(game_fields(CORNERS, (0, 2), (2, 0), pace=2)))
    run("import", "g")
    run("stats")


def times(player):
    return re.findall(r"^ \d{4}-.*? (\d+\.\d\d) ", player.screen, re.MULTILINE)


def listed(run):
    return [each["id"] for each in json.loads(run("stats", "--games", "--json").out)["games"]]


def test_the_table_has_each_figure_and_sorts_with_the_cleared_boards_first(games, launch):
    player = launch().press("r")
    assert "3x3/2 won 3.46 2 0.58 50% 0 own" in player.text
    assert "3x3/2 won 2.00 2 1.00 - 0 imported" in player.text
    assert "1x8/3 lost 1.00 1/4 1.00 50% 1 own" in player.text
    assert times(player.click("Time")) == ["2.00", "3.46", "5.00", "8.00", "1.00"]
    assert times(player.press("v")) == ["1.00", "8.00", "5.00", "3.46", "2.00"]
    assert times(player.press("Right", "Right", "Right")) == [
        "8.00",
        "5.00",
        "3.46",
        "1.00",
        "2.00",
    ]
    assert "Won after 8.000 s" in player.press("r").text


def test_filters_go_together_and_round_again(games, launch):
    player = launch().press("r").click("Time")
    assert times(player.press("s")) == ["2.00", "3.46", "5.00", "8.00"]
    assert times(player.press("o", "o")) == ["2.00"]
    assert "No game fits" in player.press("w", "w").text
    assert len(times(player.press("w", "o", "s", "s"))) == 5


@pytest.mark.parametrize("window", [(10, 30), (16, 50)])
def test_a_narrow_table_keeps_the_column_that_it_is_sorted_by(games, launch, window):
    player = launch().resize(*window).press("r", "Left", "Left")
    assert player.with_role("chosen").strip() == "Past games Mistakes v"
    assert "Y remove" in player.press("Right", "Right", "x").screen


def test_a_game_goes_with_its_mistakes_after_asking(games, launch, run, home):
    player = launch().press("r", "Down", "x")
    assert "This removes game 4, with its mistakes" in player.text
    assert (listed(run), len(times(player.press("a")))) == ([1, 2, 3, 4, 5], 5)
    assert (len(times(player.press("x", "y"))), listed(run)) == (4, [1, 2, 3, 5])
    Path("g").write_text(json.dumps(game_fields(CORNERS, (0, 2), (2, 0), pace=9)))
    run("import", "g")
    assert "This removes 2 games" in player.press("Esc", "r", "x", "a").text
    assert (len(times(player.press("y"))), listed(run)) == (3, [1, 2, 3])
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        for table in ("moves", "layouts", "gradings", "mistakes", "wasted_clicks"):
            assert db.execute(f"SELECT * FROM {table} WHERE game > 3").fetchall() == []


def test_stats_forget(games, run):
    assert (run("stats", "--forget", 2, stdin="\n").code, listed(run)) == (1, [1, 2, 3, 4, 5])
    assert run("stats", "--forget", "imports", stdin="y\n").out.endswith("Removed 1 game.\n")
    run("stats", "--forget", 2, stdin="y\n")
    assert json.loads(run("stats", "--json").out)["records"][1]["best_times"] == [5, 8]
    assert [run("stats", "--forget", *words).code for words in ([9], ["all"], [1, "--json"])] == [
        1,
        2,
        2,
    ]


def test_the_game_in_hand_can_be_removed_but_not_one_that_goes_on_and_a_daily_try_stays_spent(
    play, launch, run
):
    player = play(CORNERS).reveal((0, 2), (0, 0)).press("Esc", "r", "x", "y", "Esc", "c")
    assert (listed(run), "no game to continue" in player.text) == ([], True)
    player = play(CORNERS, bonus=(0, 1)).reveal((1, 1), (0, 1)).press("Esc", "r", "x", "y")
    assert "can still be played on" in player.text
    player = launch().press("d", "Space").step_on_a_mine().press("Esc", "r", "x", "y")
    assert "Removed 1 game" in player.text
    assert "This is practice" in player.press("Esc", "d").text


def test_the_records_name_their_games_and_each_opens_its_review(games, launch, run):
    record = json.loads(run("stats", "--json").out)["records"][1]
    assert [(best["id"], best["no_flags"]) for best in record["bests"]["seconds"]] == [
        (2, True),
        (1, False),
        (3, True),
    ]
    assert [(best["id"], best["value"]) for best in record["bests"]["efficiency"]] == [
        (3, 1),
        (1, 2 / 3),
        (2, 0.5),
    ]
    assert record["bests"]["three_bv_per_second"][0]["value"] == 2 / 3.456
    assert record["last_100"] == {"played": 3, "won": 3}
    assert (
        "Best times  3.456 s (no flags) #2  5.000 s #1  8.000 s (no flags) #3" in run("stats").out
    )
    assert "Won after 5.000 s" in launch().press("t", "s", "s", "n").click("67%").text
    assert (
        "Won after 8.000 s"
        in launch().resize(12, 80).press("t", "s", "s", "n", *["Right"] * 3, "Space").text
    )


def test_the_wins_among_the_last_hundred(launch, run):
    player = launch()
    won, lost = game(["x-"], (0, 1)), game(["x-"], (0, 0))
    store(player.history, *[won] * 10, *[lost] * 93, *[won] * 4)
    assert "How the last 100 games ended\n  won          7 " in run("stats").out
