"""What the releases promised. They wrote the files beside this one: never regenerate them.

Those with -v6 in their names are from ca673df, those with -v3 from bb72a93, and the others from
2259963.
"""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from minesweeper.cli.startup import open_controller
from minesweeper.dealer.deal import deal
from minesweeper.play.past_games import PastGames
from minesweeper.rules.setup import Setup
from support.settings import keymap, preferences_in
from support.studying import stats_of

HERE = Path(__file__).parent
WORDING = ("hint", "reason")  # these fields stay, but their sentences may change


def lines_of(name):
    return [json.loads(line) for line in (HERE / name).read_text().splitlines()]


def outputs_of(name):
    """By command, with the results that have been corrected since."""
    outputs = {case["command"]: case["output"] for case in lines_of(name)}
    if name == "outputs-v3.jsonl":
        work = outputs["stats --json"]["work_on"]
        # Game 9 solved 4 in 6 seconds, and was credited with an opening that it was given.
        work["trends"][-1]["periods"][0]["three_bv_per_second"] = 4 / 6
        # Game 6 was lost to a guess in its first two seconds, which is no mistake.
        outputs["review 6 --json"]["moves"][1]["mistake"] = False
        work["due"] -= 1
        work["costs"] = [cost for cost in work["costs"] if cost["lesson"] != "guessing"]
        work["losses"] |= {"poor guess": 0, "bad luck": 1}
        work["trends"][8]["periods"][0]["mistakes_per_game"] = 0
        # Single clues prove these squares, one after another.
        for move in (5, 9, 10, 11, 21, 22, 23, 29, 30, 31):
            outputs["review 11 --json"]["moves"][move]["pattern"] = "one-clue"
        # Imported games are listed by their dates.
        outputs["stats --games --json"]["games"].sort(key=lambda game: game["id"] not in (16, 17))
    return outputs


def assert_kept(now, released, where):
    """New fields are no break."""
    if isinstance(released, dict):
        for name, value in released.items():
            if name in WORDING:
                assert type(now[name]) is type(value), f"{where}.{name}"
            else:
                assert_kept(now[name], value, f"{where}.{name}")
    elif isinstance(released, list):
        assert len(now) == len(released), where
        for place, pair in enumerate(zip(now, released)):
            assert_kept(*pair, f"{where}[{place}]")
    else:
        assert now == pytest.approx(released), where
        assert isinstance(now, bool) == isinstance(released, bool), where


@pytest.fixture
def history(home):
    home.mkdir()
    shutil.copyfile(HERE / "history-v1.sqlite3", home / "history.sqlite3")


@pytest.fixture
def history_3(home, monkeypatch):
    """On the day when its outputs were printed."""
    home.mkdir()
    shutil.copyfile(HERE / "history-v3.sqlite3", home / "history.sqlite3")
    monkeypatch.setattr(time, "time", lambda: time.mktime((2026, 12, 25, 13, 0, 0, 0, 0, -1)))


@pytest.fixture
def history_6(home, monkeypatch):
    """With its position, on the day when its outputs were printed."""
    home.mkdir()
    shutil.copyfile(HERE / "history-v6.sqlite3", home / "history.sqlite3")
    for folder in (home, Path()):
        shutil.copyfile(HERE / "analysis-v6.mine", folder / "analysis.mine")
    monkeypatch.setattr(time, "time", lambda: time.mktime((2026, 12, 27, 13, 0, 0, 0, 0, -1)))


def assert_outputs_kept(run, name):
    for command, output in outputs_of(name).items():
        code, out, err = run(*command.split())
        assert (code, err) == (0, ""), command
        assert_kept(json.loads(out), output, command)


def test_every_command_gives_the_fields_that_it_gave(history, run):
    assert_outputs_kept(run, "outputs.jsonl")


def test_a_history_with_dailies_imports_mistakes_and_lessons_gives_what_it_gave(history_3, run):
    assert_outputs_kept(run, "outputs-v3.jsonl")


def test_a_history_with_clicks_a_race_learned_lessons_and_a_sprint_gives_what_it_gave(
    history_6, run
):
    assert_outputs_kept(run, "outputs-v6.jsonl")


def test_a_waiting_game_keeps_its_wasted_clicks(history_6, launch, run):
    player = launch(wall_clock=time.time)
    assert "2 days running" in player.screen
    assert "Time 0:12" in player.press("c").screen
    player.clear_board()
    assert json.loads(run("export", 10).out)["wasted"] == [[1, 0.0, "chord", [0, 0]]]


def test_the_last_position_opens_with_its_flag_and_its_total(history_6, launch):
    player = launch().press("y")
    assert "Mines 2 3x4" in player.text
    assert player.row(0) == "0|0|1|F| |"


def test_its_gradings_stand_until_they_are_made_again(history_3, home):
    with closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
        db.execute("UPDATE games SET graded = 2 WHERE id = 17")  # then: it could not be graded
    with open_controller() as controller:
        work, left = stats_of(controller)["work_on"], controller.grader.count_left()
    assert (work["graded"], *left) == (15, 1, 16)
    released = lines_of("outputs-v3.jsonl")[0]["output"]["work_on"]["trends"][0]["periods"][0]
    speed = work["trends"][0]["periods"][0]["three_bv_per_second"]
    assert speed == pytest.approx(released["three_bv_per_second"])


def test_an_older_grading_learns_whether_it_used_flags_and_has_no_efficiency(history_3, home):
    with closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
        db.execute("INSERT INTO moves VALUES (2, 9, 9.0, 'flag', 0, 2)")
    with open_controller() as controller:
        marks = {game.id: game for game in PastGames(controller).read_all().games if game.measures}
    assert [game for game, each in marks.items() if each.measures.flagged] == [2]
    assert {each.measures.efficiency for each in marks.values()} == {None}


def test_each_mistake_keeps_its_place_in_the_schedule(history_3, run, home):
    run("stats", "--grade")
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        stages = db.execute("SELECT game, solved, due FROM mistakes WHERE game < 5 ORDER BY game")
        day = date(2026, 12, 20).toordinal()
        assert stages.fetchall() == [(1, 3, day + 11), (2, 1, day + 1), (3, 0, day), (4, 0, None)]


def test_the_difficulty_and_a_waiting_daily_try_are_kept(history_3, launch):
    player = launch(wall_clock=time.time)
    assert player.history.choices() == Setup(16, 30, 99, False, no_guess=True, difficulty="hard")
    assert "2 days running" in player.screen
    assert "Time 0:42" in player.press("d").screen
    assert "Your daily streak is 3 days." in player.clear_board().text


@pytest.mark.parametrize("name", ["outputs.jsonl", "outputs-v3.jsonl"])
def test_an_export_is_reviewed_as_its_game_was(run, name):
    outputs = outputs_of(name)
    for number in range(1, 17):
        code, out, _ = run("review", "-", "--json", stdin=json.dumps(outputs[f"export {number}"]))
        assert code == 0
        assert_kept(json.loads(out), outputs.get(f"review {number} --json", {}), number)


def test_the_choices_and_the_waiting_game_are_kept(history, launch):
    player = launch()
    assert player.history.choices() == Setup(12, 12, 22, bonus=False)
    assert "Time 0:07" in player.press("c").screen
    assert player.row(0) == "0|F|1|0|"


def action_of(preferences, screen, key):
    return keymap(preferences, screen).action(key)


def test_the_settings_mean_what_they_meant():
    preferences = preferences_in(HERE / "settings.ini")
    assert (preferences.theme, preferences.wrap, preferences.mouse) == ("colour-blind", True, False)
    assert preferences.errors == ()
    action = partial(action_of, preferences)
    on_the_board = {"a": "left", "d": "right", "z": "flag", "f": "flag", "i": "mines", "b": "undo"}
    assert {key: action("board", key) for key in on_the_board} == on_the_board
    assert [action("start", key) for key in "ed"] == ["statistics", "right"]


def test_the_later_settings_mean_what_they_meant():
    preferences = preferences_in(HERE / "settings-v3.ini")
    assert (preferences.theme, preferences.tiles, preferences.errors) == ("classic", "large", ())
    assert (preferences.swap_buttons, preferences.ascii) == (True, True)
    assert (preferences.mark_clues, preferences.animations) == (False, False)
    action = partial(action_of, preferences)
    on_the_board = {"v": "zoom", "b": "again", "y": "share", "1": "learn", "Insert": "jump_up"}
    assert {key: action("board", key) for key in on_the_board} == on_the_board
    assert (action("start", "+"), action("review", "b")) == ("daily", "previous_mistake")


def test_the_settings_of_the_analysis_board_and_of_racing_mean_what_they_meant():
    preferences = preferences_in(HERE / "settings-v6.ini")
    assert (preferences.theme, preferences.zeros) == ("high-contrast", "blank")
    assert (preferences.flag_from_clue, preferences.errors) == (False, ())
    meant = {
        "board": {"F3": "restart", "F4": "analyse", "F6": "figures", "F10": "settings"},
        "analysis": {"F7": "clear", ".": "hide", "x": "flag", "F9": "page_before"},
        "past_games": {"F8": "forget", "x": None},
        "review": {"9": "race"},
    }
    for screen, keys in meant.items():
        assert {key: action_of(preferences, screen, key) for key in keys} == keys


@pytest.mark.parametrize(
    "case",
    lines_of("layouts.jsonl") + lines_of("layouts-v3.jsonl"),
    ids=lambda case: case["setup"]["seed"],
)
def test_a_seed_deals_what_it_dealt(case):
    setup = Setup(**case["setup"])
    layout = deal(setup, setup.grid.index(*case["first"]))
    assert (layout.rows(), layout.bonus) == (case["rows"], case["bonus"])
