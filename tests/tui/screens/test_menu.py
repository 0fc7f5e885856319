"""The menu, which lists what can be done here and now."""

import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import Paste

WALLED = ["--x--", "--x--", "--x--"]
WAYS = [
    "",
    "r",
    "re",
    "y",
    "n",
    "e",
    "v",
    ["Esc"],
    ["Esc", "r"],
    ["Esc", "t"],
    ["Esc", "e", "Space"],
    ["v", "End", "Up", "Space"],
]


def choose(player, words):
    return player.press("?").type(words).press("Enter")


@pytest.mark.parametrize("keys", WAYS)
def test_every_screen_has_it_and_no_key_bar_is_longer_than_the_boards(play, keys):
    player = play(WALLED).resize(24, 200).reveal((0, 0))
    longest = len(player.app.screen.key_bar())
    player.reveal((0, 2)).wait(1)
    list(player.controller.grader.grade_now())  # or its grading could arrive between two looks
    before = player.press(*keys).screen
    assert len(player.app.screen.key_bar()) <= longest == 9
    assert "? menu" in before
    assert player.press("?").text.startswith("Type to find: How to play")
    assert player.press("Esc").screen == before


def test_it_lists_what_applies_now_with_its_key_and_marks_the_assists(play):
    game = play(WALLED).reveal((0, 0)).press("?").resize(60, 80)
    assert "A hint, or its next page assist T Show the odds assist O" in game.text
    assert "Pause P" in game.text
    assert "Review this game" not in game.text
    game.press("Esc").reveal((0, 2)).press("?")
    assert "Review this game R" in game.text
    assert "Flag or unflag" not in game.text


def test_it_covers_the_board_and_stops_the_clock(play):
    game = play(WALLED).reveal((0, 0)).wait(3).press("?").wait(60)
    assert "|" not in game.screen
    assert "Time 0:03" in game.press("?").screen


def test_what_is_typed_is_text_and_filters_it(play):
    game = play(WALLED).press("?", "q")
    assert game.app.running
    assert "Quit; the game is kept Q" in game.text
    assert "Nothing here has that word" in game.press("z", "Enter").text
    assert "Type to find: new game New game S" in game.press("ClearLine", Paste("new\ngame")).text


def test_enter_or_a_click_runs_a_line(play):
    game = play(WALLED).reveal((0, 0))
    assert "The clock is stopped" in choose(game, "pause").text
    assert "Time 0:00" in game.press("?").click("Resume").screen
    assert "saved as you go" in choose(game, "sett").text


def test_a_question_from_the_menu_is_answered_by_enter(play):
    game = choose(play(WALLED).reveal((0, 0)), "new game")
    assert "That gives up your running game. Press Enter to go ahead." in game.text
    assert game.press("Enter").game.state == "ready"
    choose(game.reveal((0, 0)), "new game").press("Left", "Enter")
    assert game.game.state == "running"


def test_a_key_that_a_letter_has_taken_is_not_offered(play):
    game = play(WALLED).reveal((0, 0)).press("/", "?").resize(60, 80)
    assert (
        "A hint, or its next page assist Show the odds assist Show the mines assist M" in game.text
    )


def test_a_race_and_the_analysis_board_are_found_by_their_names(play):
    game = play(WALLED).reveal((0, 0), (0, 3), (0, 4))
    assert "time to beat" in choose(game, "race").text
    assert "time to beat" in choose(choose(game.press("Esc"), "race"), "race").text
    assert "Analysis" in choose(game, "analysis").text
    assert "A guess survives" in choose(game, "works").text


@pytest.mark.parametrize("window", [(24, 80), (10, 30)])
def test_how_to_play_is_one_page_with_the_rules_the_marks_and_the_mouse(launch, window):
    player = launch(Setup()).resize(*window).press("?", "Enter")
    assert "Reveal every square" in player.text
    assert ("more below" in player.text) == (window != (24, 80))
    assert all(text in player.resize(24, 80).text for text in ("! wrong flag", "right button"))
    assert "Mines 10" in player.press("Esc").screen


def test_the_key_bar_leaves_out_an_action_that_has_no_key(play, home):
    home.mkdir()
    (home / "settings.ini").write_text("hint = none\n")
    assert "F flag  O odds" in play(WALLED).screen


def test_a_line_that_is_too_long_ends_at_a_word(play):
    game = play(WALLED).reveal((0, 0)).resize(12, 40).press("?").type("analysis")
    assert "Open this position on... assist" in game.text
