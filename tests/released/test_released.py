"""What the first release promised. It wrote the files beside this one: never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from minesweeper.dealer.deal import deal
from minesweeper.rules.setup import Setup
from minesweeper.tui.preferences import load_preferences

HERE = Path(__file__).parent
WORDING = ("hint", "reason")  # these fields stay, but their sentences may change


def lines_of(name):
    return [json.loads(line) for line in (HERE / name).read_text().splitlines()]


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


def test_every_command_gives_the_fields_that_it_gave(history, run):
    for case in lines_of("outputs.jsonl"):
        code, out, err = run(*case["command"].split())
        assert (code, err) == (0, ""), case["command"]
        assert_kept(json.loads(out), case["output"], case["command"])


def test_an_export_is_reviewed_as_its_game_was(run):
    outputs = {case["command"]: case["output"] for case in lines_of("outputs.jsonl")}
    for number in range(1, 17):
        code, out, _ = run("review", "-", "--json", stdin=json.dumps(outputs[f"export {number}"]))
        assert code == 0
        assert_kept(json.loads(out), outputs.get(f"review {number} --json", {}), number)


def test_the_choices_and_the_waiting_game_are_kept(history, launch):
    player = launch()
    assert player.history.choices() == Setup(12, 12, 22, bonus=False)
    assert "Time 0:07" in player.press("c").screen
    assert player.row(0) == "0|F|1|0|"


def test_the_settings_mean_what_they_meant():
    preferences = load_preferences(str(HERE / "settings.ini"))
    assert (preferences.theme, preferences.wrap, preferences.mouse) == ("colour-blind", True, False)
    assert preferences.mistakes == ()
    action = preferences.bindings.action
    on_the_board = {"a": "left", "d": "right", "z": "flag", "f": "flag", "i": "mines", "b": "undo"}
    assert {key: action("board", key) for key in on_the_board} == on_the_board
    assert [action("start", key) for key in "ed"] == ["statistics", "right"]


@pytest.mark.parametrize("case", lines_of("layouts.jsonl"), ids=lambda case: case["setup"]["seed"])
def test_a_seed_deals_what_it_dealt(case):
    setup = Setup(**case["setup"])
    layout = deal(setup, setup.grid.index(*case["first"]))
    assert (layout.rows(), layout.bonus) == (case["rows"], case["bonus"])
