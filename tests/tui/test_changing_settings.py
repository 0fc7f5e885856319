import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.rules.setup import Setup
from minesweeper.tui.app import all_actions
from minesweeper.tui.bindings import ESSENTIAL
from minesweeper.tui.drawing.board import LARGE, SMALL
from minesweeper.tui.settings import SETTINGS, SettingsStore
from support.settings import keymap, labels, preferences_in

MINE = "; r\xe9glages\n[display]\nTheme:classic    # easier\nnonsense\n\n# keys\n[keys]\nflag = X\n"


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.ini"


def saved(home):
    return preferences_in(home / "settings.ini")


def to_keys(player, action):
    return player.press("v", "End", "Up", "Space", *["Down"] * list(all_actions()).index(action))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_change_keeps_all_else_byte_for_byte(run, file, encoding, line_end):
    file.write_bytes(MINE.replace("\n", line_end).encode(encoding))
    for words in ("theme default", "wrap on", "Go-To f3"):
        assert run("settings", "set", *words.split()).code == 0
    expected = MINE.replace("Theme:classic  ", "Theme = default") + "go_to = F3\n"
    expected = expected.replace("nonsense\n", "nonsense\nwrap = yes\n")
    assert file.read_bytes() == expected.replace("\n", line_end).encode(encoding)


def test_the_line_that_counts_is_the_one_changed_and_a_last_line_needs_no_end(run, file, home):
    file.write_text("wrap = yes\nwrap = on")
    assert run("settings", "set", "wrap", "no") == (0, "wrap = no\n", "")
    run("settings", "set", "zeros", "blank")
    assert file.read_text() == "wrap = yes\nwrap = no\n\n[display]\nzeros = blank\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("set colour red", "theme, tiles, zeros"),
        ("set zeros none", "shown or blank"),
        ("set theme", "default, classic"),
        ("set flag Hyper", "F1 to F12"),
        ("set flag q", "Q is the key for quit"),
        ("get theme", "set NAME VALUE"),
    ],
)
def test_a_bad_name_or_value_exits_with_2_and_changes_nothing(run, file, words, cause):
    code, out, err = run("settings", *words.split())
    assert (code, out, file.exists()) == (2, "", False)
    assert cause in err


@pytest.mark.parametrize("keys", ["#", "x,#", "; x", "x,;,d", ",", "=", "\xdf", '"', "F12 ["])
def test_any_key_that_is_set_is_read_back(run, file, home, keys):
    file.write_text("flag = f  # mine\n")
    assert run("settings", "set", "flag", keys).code == 0
    expected = keys.replace(",", " ").split() or [","]
    assert saved(home).keys["flag"] == tuple(expected)
    assert file.read_text("utf-8").endswith("# mine\n")


def test_a_write_that_fails_leaves_the_file_and_the_change_lasts(launch, run, file, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    file.write_text("wrap = yes\n")
    player = launch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full)
        text = player.press("v", "Right").text
        assert "cannot be written: no space left on device. The change lasts" in text
        assert run("settings", "set", "wrap", "no").code == 1
    assert player.app.context.preferences.theme == "classic"
    assert (file.read_text(), list(file.parent.glob(".*"))) == ("wrap = yes\n", [])
    assert "not saved" in player.press("Down").screen
    player.press("Down", "Right")
    assert saved(file.parent)[2:5] == ("classic", "auto", "blank")


def test_two_copies_keep_each_others_changes(launch, home):
    first, second = launch(), launch()
    first.press("v", "Right")
    second.press("v", "Down", "Down", "Right")
    assert saved(home)[2:5] == ("classic", "auto", "blank")


@pytest.mark.parametrize("window", [(24, 80), (10, 30)])
def test_every_setting_is_on_the_screen_with_its_meaning_and_is_saved_at_once(launch, home, window):
    player = launch(tiles=None).resize(*window).press("v")
    for name, setting in SETTINGS.items():
        assert setting.title in player.text
        assert setting.meaning in player.text
        value = setting.choices[setting.choices.index(setting.default) - 1]
        assert f"< {value} " in player.press("Left").screen
        assert saved(home).text_of(name) == value
        player.press("Down")


def test_the_sample_board_shows_a_change_at_once(launch):
    player = launch(tiles=None).press("v")
    assert player.screen.count("| 0 | 0 | 1 |") == 2
    assert "0|0|0|1|F| |" in player.press("Down", "Right").screen
    assert "0| | |1|F| |" in player.press("Down", "Right").screen
    assert player.with_role("wrong clue") == "1"
    assert player.click("yes").with_role("wrong clue") == ""


def test_from_the_board_the_clock_stops_and_the_change_holds_on_return(play):
    game = play(["x--", "---", "--x"]).reveal((0, 1))
    to_keys(game, "flag").press("Space", "F3").wait(30).press("Esc", "Esc")
    assert "F3 flag" in game.screen
    assert "Time 0:00" in game.screen
    assert game.press("Left", "F3").row(0) == "0|F|1| |"


def test_a_clash_is_shown_and_nothing_is_saved_until_it_is_settled(launch, file, home):
    player = to_keys(launch(), "flag").press("Space", "m")
    assert 'M is the key for "show the mines". Take it?' in player.text
    assert 'leaves "show the mines" with no key' in player.press("Enter").text
    assert not file.exists()
    player.press("Esc", "Space", "M", "Enter", "f")
    assert [keymap(saved(home)).action(key) for key in "mf"] == ["flag", "mines"]
    player.press("+", "j", "Enter")
    assert [labels(saved(home), name) for name in ("flag", "down")] == ["M J", "Down"]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from([*all_actions()]), st.sampled_from([*"fstnpzbcd#", "Tab"])))
)
def test_whatever_is_rebound_no_clash_is_saved(launch, file, choices):
    file.unlink(missing_ok=True)
    player, spare = to_keys(launch(), "reveal"), map(chr, range(0x430, 0x450))
    for action, key in choices[:6]:
        player.app.screen.choose(list(all_actions()).index(action))
        player.look().click(" set ", offset=1).press(key)
        while "Take it?" in player.text or "with no key" in player.text:
            player.press("Enter" if "Take it?" in player.text else next(spare))
        preferences = saved(file.parent)
        assert (preferences.keys[action], preferences.errors) == ((key,), ())
        assert all(map(keymap(preferences).keys, ESSENTIAL))


def test_an_action_can_be_left_without_a_key_but_the_menu_cannot(launch, run, home):
    player = to_keys(launch(), "zoom").press("Delete")
    assert (saved(home).keys, "no key large or small tiles" in player.text) == ({"zoom": ()}, True)
    to_keys(launch(), "hint").press("Space", "u", "Enter")
    assert saved(home).keys == {"zoom": (), "hint": ("u",), "undo": ()}
    assert run("settings", "set", "odds", "None").out == "odds = none\n"
    assert "the menu needs a key" in run("settings", "set", "help", "none").err
    assert "Odds on" in launch(Setup()).press("o", "?").type("odds").press("Enter").screen


def test_the_defaults_are_restored_after_asking_and_the_old_lines_become_comments(launch, file):
    file.write_text(MINE, "utf-8")
    player = launch().press("v", "End", "Space")
    assert "again to go ahead" in player.text
    assert file.read_text("utf-8") == MINE
    player.press("Space")
    assert file.read_text("utf-8") == MINE.replace("Theme", "# Theme").replace("flag", "# flag")
    assert player.app.context.preferences.keys == {}


def test_the_arrows_work_in_the_settings_whatever_moves_the_cursor(launch, home):
    to_keys(launch(), "down").press("Space", "F6", "Down", "Space", "F7")
    assert [labels(saved(home), name) for name in ("down", "left")] == ["F6", "F7"]


def test_z_says_so_if_it_cannot_be_remembered(launch, file):
    game = launch(Setup(), tiles=None)
    file.mkdir()
    assert "cannot be written: this is a folder" in game.press("z").text
    assert game.cursor.geometry.size == SMALL


def test_z_is_remembered_and_leaves_auto_where_that_will_do(launch, home):
    launch(Setup(), tiles=None).press("z")
    game = launch(Setup(), tiles=None)
    assert (game.cursor.geometry.size, saved(home).tiles) == (SMALL, "small")
    assert (game.press("z").cursor.geometry.size, saved(home).tiles) == (LARGE, "auto")


def test_a_theme_for_one_run_is_not_saved_with_another_change(file):
    store = SettingsStore(str(file), all_actions, {"theme": "classic"})
    store.change({"wrap": "yes"})
    assert (store.preferences.theme, saved(file.parent).theme) == ("classic", "default")


def test_a_theme_for_one_run_gives_way_to_the_one_that_the_player_then_chooses(file):
    store = SettingsStore(str(file), all_actions, {"theme": "classic"})
    store.change({"theme": "monochrome"})
    store.change({"wrap": "yes"})
    assert (store.preferences.theme, saved(file.parent).theme) == ("monochrome", "monochrome")
