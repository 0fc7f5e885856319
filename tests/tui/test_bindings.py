"""An action is one binding, and the app keeps the one open question."""

import traceback
from itertools import chain

import pytest

from minesweeper.play.replies import Reply, after_warning
from minesweeper.storage import database
from minesweeper.tui.app import all_actions, screen_class
from minesweeper.tui.bindings import Bind
from minesweeper.tui.question import Place
from minesweeper.tui.screens.board import BoardScreen
from support.fake_terminal import Player
from support.settings import keymap, preferences_in

WALLED = ["--x--", "--x--", "--x--"]


@pytest.fixture
def a_new_key(monkeypatch):
    def wave(screen):
        return after_warning("That waves.", lambda: Reply("You have waved."))

    bind = Bind("wave", "x", "wave to the mines", wave, "wave")
    monkeypatch.setattr(BoardScreen, "bindings", [bind, *BoardScreen.bindings])
    all_actions.cache_clear()
    yield
    all_actions.cache_clear()


def test_one_binding_gives_a_key_a_caption_a_question_help_and_a_setting(a_new_key, play, run):
    game = play(WALLED)
    assert "X wave" in game.screen
    assert "That waves. Press X again to go ahead." in game.press("x").text
    assert "You have waved." in game.press("x").text
    assert "Wave to the mines X" in game.press("?").text
    assert run("settings", "set", "wave", "F3").code == 0
    assert "Press F3 again" in play(WALLED).click("wave").text


@pytest.mark.parametrize("between", ["Left", "Esc", "z", "Suspend"])
def test_any_other_input_closes_a_question(play, between):
    game = play(WALLED).reveal((0, 0)).press("s", between)
    assert "again to go ahead" not in game.text
    assert "again to go ahead" in game.press("s").text
    assert game.game.state == "running"


def test_a_question_about_one_line_of_a_list_is_not_answered_on_another(play):
    player = play(WALLED).reveal((0, 0)).press("e").click("An easy game")
    assert "gives up your running game" in player.click("An Expert game").text
    assert player.game.grid.columns == 5
    assert player.wait(1).click("An Expert game").game.grid.columns == 30


def test_an_answer_can_be_clicked(play, tmp_path):
    (tmp_path / "out").write_text("old")
    play(WALLED).press("w").type("out").click("accept").wait(1).click("Y yes")
    assert (tmp_path / "out").read_text() != "old"


def test_an_action_has_the_same_default_keys_everywhere_and_none_is_taken(home):
    defaults = preferences_in(home / "settings.ini")
    for place in filter(lambda place: place.value, Place):
        for bind in screen_class(place).bindings:
            if bind.is_settable and bind.action in all_actions():
                assert (
                    keymap(defaults, place.name).keys(bind.action)
                    == all_actions()[bind.action].keys
                )
    assert all(action.help for action in all_actions().values())


def test_a_key_that_the_review_only_borrows_leaves_it_its_own(home):
    home.mkdir()
    (home / "settings.ini").write_text("hint = n h\nodds = o\nfewest = o\n")
    preferences = preferences_in(home / "settings.ini")
    assert [keymap(preferences, "review").action(key) for key in "noh"] == [
        "next_mistake",
        "fewest",
        "hint",
    ]
    assert (keymap(preferences).action("n"), preferences.errors) == ("hint", ())


@pytest.mark.parametrize("window", [(10, 30), (16, 60), (20, 80), (21, 80), (24, 80), (46, 170)])
@pytest.mark.parametrize("saved_game", [False, True])
def test_nothing_in_the_first_frame_changes_when_the_history_is_loaded(
    launch, home, window, saved_game
):
    first = launch().type("12").press("Down", "Down", "Right", "s", "Space")
    (first if saved_game else first.step_on_a_mine()).close()
    player = Player(home, look=False)
    before = player.app.draw(*window)
    assert not player.controller.is_loaded
    after = player.resize(*window).frame
    for old, new in zip(chain(*before.chars), chain(*after.chars), strict=True):
        assert old in (" ", new)
    assert "12x12" in player.screen
    player.close()


def test_a_move_reaches_the_sql_in_few_calls(play, monkeypatch):
    game, depths, connect = play(WALLED).reveal((0, 0)).at(0, 2), [], database.connect

    def note_the_depth(_):
        files = [frame.filename for frame in traceback.extract_stack()]
        depths.append(sum("/src/minesweeper/" in file.replace("\\", "/") for file in files))

    def traced(*arguments):
        (db := connect(*arguments)).set_trace_callback(note_the_depth)
        return db

    monkeypatch.setattr(database, "connect", traced)
    game.press("f", "Right", "Space")
    assert 0 < max(depths) <= 14
