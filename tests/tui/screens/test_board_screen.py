from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import NAMED_KEYS, Mouse, Paste

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]


def test_a_chord_with_a_wrong_flag_loses(play):
    game = play(CORNERS)
    game.at(1, 0).press("Space")
    game.at(0, 1).press("f")
    game.at(1, 0).press("Space")
    assert game.row(0) == "0|X|!| |"
    assert "You lose" in game.screen


def test_the_cursor_moves_jumps_and_stops_at_the_edges(launch):
    game = launch(Setup())
    for keys, where in [
        (["k", "H"], "Row 3, column 3"),
        (["PageUp", "Up", "Home", "Left"], "Row 0, column 0"),
        (["PageDown", "End", "j", "l"], "Row 8, column 8"),
    ]:
        assert where in game.press(*keys).screen
    assert game.with_role("lit label") == "88"


def test_tab_visits_the_hidden_squares_beside_clues(play):
    game = play(["x1---x"])
    assert ["column 0" in game.press("Tab").screen for _ in range(3)] == [True, False, True]


def test_a_prompt_takes_q_as_text_and_names_the_range(play):
    game = play(CORNERS).press("g", "q", "Enter")
    assert game.app.running
    assert "a row from 0 to 2 and a column from 0 to 2" in game.text
    assert "Row 1, column 1" in game.press("Esc").screen


def test_the_bonus_wins_and_playing_on_counts_the_wait(play):
    game = play(WALLED, bonus=(1, 3)).reveal((0, 0)).wait(2).reveal((1, 3))
    assert game.row(1) == "1|0|3| |$| |"
    assert "You win by the bonus! 0:02" in game.text
    assert "You found the bonus square" in game.text
    assert "C play on" in game.screen
    assert "Time 0:12" in game.wait(10).press("c").screen
    assert "New best" in game.reveal((0, 4)).text


def test_m_before_the_first_reveal_deals_a_layout_that_stays(launch):
    game = launch(Setup(seed=1)).press("m")
    assert "only row 4, column 4 is protected" in game.text
    assert (game.with_role("mine"), game.with_role("bonus")) == ("x" * 10, "$")
    assert "Assisted" in game.screen
    assert "You lose" in game.step_on_a_mine().screen
    game.press("s")
    assert game.with_role("mine") == ""
    assert "Assisted" not in game.screen


def test_s_needs_a_second_press_in_a_running_game(launch):
    game = launch(Setup(seed=1)).press("Space")
    first = game.game.layout.mines
    assert "again" in game.press("s").screen
    assert game.press("Up", "s").game.state == "running"
    assert game.press("s").game.state == "ready"
    assert game.press("Down", "Space").game.layout.mines != first


@pytest.mark.parametrize(("away", "back"), [("p", "P"), ("?", "Esc"), ("Esc", "c")])
def test_leaving_the_board_covers_it_and_stops_the_clock(play, away, back):
    game = play(CORNERS).reveal((0, 2)).wait(3).press(away)
    assert "|1|0|" not in game.screen
    assert "Time 0:04" in game.wait(60).press(back).wait(1).screen
    assert game.row(0) == "0| |1|0|"


def test_no_move_is_made_while_paused_or_too_small(play):
    game = play(CORNERS).press("p", "Space", "p").resize(5, 20).press("Space")
    assert "Too small" in game.screen
    assert game.resize(24, 80).game.state == "ready"


def test_expert_fits_80x24(launch):
    expert = launch(Setup(16, 30, 99, seed=1)).press("Space")
    assert [expert.row(number).count("|") for number in range(16)] == [31] * 16
    assert ">" not in expert.press("o").screen


def test_a_large_board_scrolls_with_its_labels(launch):
    game = launch(Setup(255, 255, 9000))
    assert all(arrow in game.screen for arrow in ("<", ">", "^", "v   v"))
    game.at(254, 254)
    assert game.with_role("lit label") == "2544"
    assert ">" not in game.screen
    game.click("253|", "right", offset=3)
    assert "Row 253" in game.screen
    assert "253|F|" in game.screen
    assert ">" in game.click("<").screen


def test_w_writes_the_position_and_asks_before_replacing(play):
    game = play(CORNERS).reveal((0, 2)).press("w").type("my q.txt").press("Enter")
    assert Path("my q.txt").read_text() == "x10\n-21\n--x\n"
    assert "Assisted" in game.screen
    game.reveal((1, 0)).press("w").type("my q.txt").press("Enter", "n")
    assert Path("my q.txt").read_text() == "x10\n-21\n--x\n"
    game.press("w").type("my q.txt").press("Enter", "y")
    assert Path("my q.txt").read_text() == "x10\n121\n--x\n"


def test_a_failed_write_says_why_and_costs_nothing(launch):
    game = launch(Setup()).press("w").type("no/such").press("Enter")
    assert "cannot be written: no such file" in game.text
    assert game.controller.current.protected
    assert "Assisted" not in game.screen


def test_a_no_guess_board_that_cannot_be_dealt_says_so(launch):
    game = launch(Setup(3, 3, 1, no_guess=True)).press("Space", "Left")
    assert "turn no-guess off" in game.text
    assert game.game.state == "ready"


EVENTS = (
    st.sampled_from([*NAMED_KEYS, *"fmotupcrsgnzaiebvy?2x\u754c\u044b", "Space", "Space", "Tab"])
    | st.builds(
        Mouse,
        st.integers(0, 24),
        st.integers(0, 80),
        st.sampled_from(["left", "right", "any", "wheel up"]),
        st.sampled_from(["press", "drag", "release"]),
    )
    | st.builds(Paste, st.text(max_size=5))
    | st.tuples(st.integers(1, 30), st.integers(1, 90))
)


@settings(max_examples=150)
@given(events=st.lists(EVENTS, min_size=20, max_size=60), seed=st.integers(0, 99))
def test_nothing_that_a_player_does_breaks_the_screen(launch, events, seed):
    game = launch(Setup(5, 12, 9, seed=seed), tiles=None)
    for event in events:
        game.resize(*event) if type(event) is tuple else game.press(event)
        assert [len(line) for line in game.lines] == [game.size[1]] * game.size[0]
        assert "".join(game.lines).isprintable()
    game.close()
