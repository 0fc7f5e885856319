import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.app import all_actions
from minesweeper.tui.bindings import Keymap
from minesweeper.tui.settings import SETTINGS, Preferences
from support.settings import keymap, labels, preferences_in


def changed(preferences):
    values = {name: preferences.text_of(name) for name in SETTINGS}
    return {name: value for name, value in values.items() if value != SETTINGS[name].default}


@pytest.fixture
def write(home):
    def write_settings(text, encoding="utf-8"):
        home.mkdir(exist_ok=True)
        (home / "settings.ini").write_bytes(text.encode(encoding))
        return preferences_in(home / "settings.ini")

    return write_settings


def test_the_printed_example_is_the_defaults(run, write, home):
    example = run("settings").out
    assert str(home / "settings.ini") in example
    preferences = write(example)
    assert preferences.keys == {name: action.keys for name, action in all_actions().items()}
    assert (changed(preferences), preferences.errors) == ({}, ())
    assert Preferences._fields[2:] == tuple(SETTINGS)
    assert all(f"\n{name} = " in example for name in SETTINGS)


def test_windows_1252_costs_only_a_key_that_has_an_accent(write):
    preferences = write("# Réglages\nwrap = yes\nflag = é\n", "cp1252")
    assert (preferences.wrap, labels(preferences, "flag")) == (True, "F")
    assert list(map(str, preferences.errors)) == [
        "settings.ini, line 3: this key is not in UTF-8; save the file as UTF-8"
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_case_and_the_way_of_saving_are_no_mistake(write, encoding):
    preferences = write("[Display]\r\nTHEME = Color-Blind Safe\r\nMouse=OFF ; why\r\n", encoding)
    assert (changed(preferences), preferences.errors) == (
        {"theme": "colour-blind", "mouse": "no"},
        (),
    )


def test_remapped_keys_work_and_the_key_bar_and_menu_follow(write, play):
    write("flag = X, j\nmines = s\nnew = m\nwrap = yes\n")
    game = play(["x--", "---", "--x"]).press("f", "Left", "Left", "j")
    assert game.row(1) == "1| | |F|"
    assert "X flag  T hint  O odds  S mines  M new" in game.screen
    assert "Flag or unflag X" in game.press("?").text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("theme = pink", "theme must be default, classic,"),
        ("tiles = huge", "tiles must be auto, small or large"),
        ("again = F", "F is the key for flag"),
        ("mouse = maybe", "must be yes or no"),
        ("flag = Hyper", "'hyper' is not a key"),
        ("flag =", "at least one key"),
        ("flag = q", "Q is the key for quit"),
        ("colour\x1b = 1", "no setting called 'colour\\x1b'"),
        ("just words", "expected a line like"),
    ],
)
def test_a_mistake_names_its_line_and_costs_that_setting_alone(write, launch, run, line, cause):
    preferences = write(f"wrap = yes\n{line}\n")
    assert preferences.keys == {}
    assert changed(preferences) == {"wrap": "yes"}
    for report in (launch().text, run("settings").err):
        assert "settings.ini, line 2: " in report
        assert cause in report


@given(
    lines=st.dictionaries(
        st.sampled_from([*all_actions()]), st.sampled_from([*"fqstkzc", "Space f"])
    )
)
def test_a_chosen_key_works_and_the_game_can_still_be_played(write, lines):
    preferences = write("".join(f"{name} = {keys}\n" for name, keys in lines.items()))
    board = keymap(preferences)
    assert len(preferences.keys) + len(preferences.errors) == len(lines)
    for name, keys in preferences.keys.items():
        assert set(Keymap(all_actions()[name].home, preferences.keys).keys(name)) >= set(keys) - {
            "Space"
        }
    assert all(map(board.keys, ("up", "reveal", "flag", "mines", "new", "back", "help", "quit")))


def test_a_new_default_key_yields_to_the_settings_and_is_no_mistake(write, play):
    preferences = write("flag = a\nnext_mistake = o\nhint = z\n")
    assert preferences.errors == ()
    assert [keymap(preferences).action(key) for key in "azo"] == ["flag", "hint", "odds"]
    assert keymap(preferences, "review").action("o") == "next_mistake"
    game = play(["x--", "---", "--x"]).reveal((0, 0))
    assert "same board" not in game.screen
    assert game.press("?").click("The same board again").game.state == "ready"


@pytest.mark.parametrize(
    ("name", "wide"), [("ja_JP.UTF-8", True), ("zh_TW", True), ("ko", True), ("kok_IN", False)]
)
def test_ascii_is_the_default_where_half_blocks_may_be_wide(write, monkeypatch, run, name, wide):
    monkeypatch.setenv("LC_ALL", name)
    assert (write("").ascii, write("ascii = no").ascii) == (wide, False)
    assert write(run("settings").out).ascii is wide


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_the_folders_are_printed_by_their_real_paths(run, home):
    home.symlink_to(real := home.parent / "real")
    assert (
        f"# {real / 'settings.ini'}\n# Your games are kept in:\n# {real}\n" in run("settings").out
    )
