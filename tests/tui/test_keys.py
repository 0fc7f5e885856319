import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import Paste

CORNERS = ["x--", "---", "--x"]


def test_a_paste_is_text_for_a_prompt_and_nothing_elsewhere(play):
    game = play(CORNERS).reveal((0, 2))
    running = game.game
    assert game.press(Paste("class q")).game is running
    assert (game.app.running, running.state) == (True, "running")
    assert "2 0_" in game.press("g", Paste("2\n0\n")).screen
    assert "Row 2, column 0" in game.press("Enter").screen
    assert "\x1b" not in game.press("w", Paste("\x1b[2J")).screen


@pytest.mark.parametrize("keys", ["\u043e\u0440\u0410\u0439", "\u03be\u03b7\u03a6;"])
def test_russian_and_greek_letters_work_by_their_place(play, keys):
    game = play(CORNERS).press(*keys[:3])  # J, H and F
    assert game.row(2) == "2|F| | |"
    assert not game.press(keys[3]).app.running


def test_a_semicolon_quits_only_on_a_greek_layout(play):
    assert play(CORNERS).press(";", "\u03be", "j", ";").app.running


def test_a_prompt_takes_other_alphabets_as_text(play):
    assert "\u0444_" in play(CORNERS).press("w", "\u0444").screen


def test_an_unknown_letter_says_once_where_the_keys_are(play):
    game = play(CORNERS)
    assert ["? lists the keys" in game.press(key).text for key in "vy"] == [True, False]


def test_shift_with_an_arrow_jumps_to_the_next_change(play):
    game = play(["--x-0000-x-"]).at(0, 0)
    stops = [game.press("ShiftRight").cursor.square for _ in range(3)]
    stops += [game.press("ShiftLeft").cursor.square for _ in range(2)]
    assert stops == [4, 8, 10, 7, 3]


def test_shift_tab_goes_back(play):
    game = play(["x1-x-1x"]).at(0, 3)
    assert [game.press("BackTab").cursor.square for _ in range(4)] == [2, 0, 6, 4]


def test_only_a_second_press_of_s_counts_as_confirming(launch):
    game = launch(Setup(seed=1)).press("Space")
    assert not game.app.would_confirm("s")
    assert [game.press("s").app.would_confirm("S"), game.app.would_confirm("f")] == [True, False]
