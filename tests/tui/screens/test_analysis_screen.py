import json
from pathlib import Path
from threading import Event

import pytest

from minesweeper.coach.explaining.guesses import guess_table
from minesweeper.rules.setup import Setup
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.tui.terminal.events import Mouse, Paste

ENDGAME = "4x4x5\nHHH1\nH3H1\nHH21\nHHHH\n"
EXPERT = Setup(16, 30, 99, seed=5, bonus=False)


def draft(player):
    return player.app.screen.board.draft


def go_to(player, row, column):
    player.cursor.square = draft(player).grid.index(row, column)
    return player.look()


@pytest.fixture
def endgame(launch):
    return launch().press(Paste(ENDGAME))


def test_a_position_is_typed_row_by_row_and_the_odds_follow(launch):
    player = launch().press("y", "s", "4", "Enter", "m", "5", "Enter").type("   1 3f1")
    player.press("Enter").type("  27").press("Backspace", "1")
    assert draft(player)[1:] == ("---1-3F1--21----", 5, False)
    assert "Nothing is safe. 26 layouts fit." in player.text
    assert "A 69% 46% 65% B 77% 31% 50%" in player.text
    assert "B is safer, but A wins more often." in player.text


def test_enter_leaves_the_rest_of_a_row_and_digits_that_come_at_once_are_no_paste(launch):
    player = launch().press("y", "1", "Enter", "2")
    assert draft(player).marks[:10] == "1--------2"
    assert player.app.could_be_typed([*"1234", "Space", "f"])
    assert not player.app.could_be_typed(list("4x4x5"))


def test_the_cursors_square_is_weighed_and_a_what_if_is_typed_and_undone(endgame):
    assert "58% 19% 42%" in go_to(endgame, 0, 0).text
    assert "0 13% ■■ 4 safe squares" in endgame.text
    assert "can teach nothing: it can only show 2" in go_to(endgame, 1, 0).text
    before = go_to(endgame, 0, 0).screen
    assert "4 squares are safe" in endgame.press("0").text
    assert endgame.row(1).startswith("1|?|3|"), "a 0's hidden neighbours are pointed out"
    assert endgame.press("Tab").cursor.square == 4
    assert endgame.press("u").screen == before


def test_undo_goes_back_through_every_kind_of_change_and_asks_before_another_position(endgame):
    states = []
    for keys in (["3"], ["f"], ["m", "7", "Enter"], ["s", "2", "Enter"], ["n"]):
        states.append(draft(endgame).text)
        endgame.press(*keys)
    assert [draft(endgame.press("u")).text for _ in states] == states[::-1]
    assert "no change to take back" in endgame.press("u").text
    endgame.press(Paste("1-\nx-\n"), "u")
    assert (draft(endgame).marks, "U again" in endgame.text) == ("1---", True)
    assert draft(endgame.press("u")).text == ENDGAME


def test_a_position_that_nothing_fits_is_lit_named_kept_and_can_be_mended(endgame, launch):
    go_to(endgame, 3, 3).press("2")
    assert "The 2 at row 3, column 3 touches only 1 hidden square." in endgame.text
    assert endgame.role_of(3, 3) == "wrong clue"
    assert "cannot be played" in endgame.press("c").text
    again = launch().press("y")
    assert draft(again).text == draft(endgame).text
    assert "26 layouts fit" in go_to(again, 3, 3).press("Space").text
    assert "at least 3 mines, but the total is 1" in again.press("m", "1", "Enter").text


def test_a_paste_that_cannot_be_read_loses_nothing(endgame):
    assert "Cannot read the paste" in endgame.press(Paste("12\n9\n---")).text
    assert draft(endgame).text == ENDGAME


def test_the_mouse_and_the_wheel_do_what_the_keys_do(endgame):
    cell = endgame.cell_of(3, 0)
    marks = [draft(endgame.click_cell(*cell)).marks[12] for _ in range(3)]
    marks += [
        draft(endgame.press(Mouse(*cell, f"wheel {way}"))).marks[12] for way in ("up", "up", "down")
    ]
    marks += [draft(endgame.click_cell(*cell, button)).marks[12] for button in ("right", "middle")]
    assert "".join(marks) == "-0-010F-"
    assert draft(endgame.click("Mines", "wheel up")).mines == 6
    assert draft(endgame.click("4x4", "wheel down")).marks == "----3---2"
    assert "The total of mines" in endgame.click("Mines").text


def test_it_is_written_for_odds_and_copied(endgame, run):
    assert "Wrote p.mine." in endgame.press("w").type("p.mine").press("Enter").text
    assert json.loads(run("odds", "p.mine", "--json").out)["win_chance"] == 17 / 26
    assert "Replace it?" in endgame.press("w").type("p.mine").press("Enter").text
    assert endgame.press("n", "i").app.context.to_copy == ENDGAME


def test_playing_on_is_an_assisted_game_with_its_clues_and_flags(endgame, launch):
    game = go_to(endgame, 0, 2).press("f", "c")
    assert (game.row(0), game.game.mines, "Assisted" in game.screen) == ("0| | |F|1|", 5, True)
    game.at(0, 2).press("f").clear_board()
    assert [(each.result, each.counts) for each in game.history.ended()] == [("won", False)]


def test_playing_on_asks_before_it_gives_up_a_running_game(launch):
    game = launch(EXPERT).press("Space", "y", "c")
    assert "gives up your running game" in game.text
    assert game.history.ended() == []


def test_from_a_running_game_it_is_an_assist_and_the_game_is_untouched(launch):
    game = launch(EXPERT).press("y", "Esc")
    assert "Assisted" not in game.screen
    marks = bytes(game.press("Space").game.marks)
    assert draft(game.press("y")).marks == marks.decode()
    game.press("3", "f", "n").wait(20).press("Esc")
    assert (game.game.marks, "Assisted" in game.screen, "Time 0:00" in game.screen) == (
        marks,
        True,
        True,
    )


def test_a_look_at_a_game_leaves_the_typed_position_on_file(endgame, launch):
    launch(EXPERT).press("Space", "y", "Esc")
    assert draft(launch().press("y")).text == ENDGAME


def test_a_guess_is_weighed_and_a_square_that_is_proven_safe_is_not(launch):
    player = launch().press(Paste("11-x\nx---"))
    assert "survives leads on wins 50% 50% 50% can teach" in go_to(player, 0, 3).text
    assert "survives" not in go_to(player, 0, 2).text + go_to(player, 0, 0).text


def test_a_daily_try_is_warned_first(launch):
    game = launch().press("d", "Space", "y")
    assert "will not count for your daily streak" in game.text
    assert game.controller.current.assists == {}


def test_a_loss_and_a_review_open_the_position_before_the_move(play):
    game = play(["x1--", "-1--", "---x"]).reveal((2, 0)).at(0, 0).press("f")
    before = game.game.marks.decode()
    assert draft(game.reveal((2, 3)).press("y")).marks == before
    assert draft(game.press("Esc", "r", "Home", "y")).marks == "-1---1------"
    assert "Move 1 of 3" in game.press("Esc").screen


def test_t_explains_and_an_edit_closes_it(endgame):
    assert "Best is A , with 30.8% odds of a mine." in endgame.press("t", "t").text
    assert "page 1 of 2" in endgame.press("Backspace").text
    assert "Hint" not in endgame.press("3").text


def test_no_key_waits_for_the_table_and_none_of_it_is_stale(endgame, monkeypatch):
    allowed, weigh = Event(), GuessEvaluator.weigh
    monkeypatch.setattr(
        GuessEvaluator, "weigh", lambda *arguments: allowed.wait() and weigh(*arguments)
    )
    endgame.patient = False
    endgame.press("m", "4", "Enter", "Right")
    assert (endgame.cursor.square, "survives" in endgame.screen) == (1, False)
    allowed.set()
    endgame.patient = True
    assert "65%" not in endgame.look().text
    assert "survives" in endgame.text


def test_a_folder_that_cannot_be_written_is_told_once_and_editing_goes_on(launch, home):
    home.write_text("in the way")
    player = launch().press("y", "1")
    assert "cannot be kept for next time" in player.text
    assert "cannot be kept" not in player.press("1").text
    assert draft(player).marks[:3] == "11-"


def test_a_damaged_last_position_is_told(launch, home):
    home.mkdir()
    (home / "analysis.mine").write_text("4x4x5\nHH")
    assert "last position cannot be read" in launch().press("y").text


@pytest.mark.parametrize("window", [(24, 80), (30, 120), (16, 60), (10, 30)])
def test_on_expert_the_table_fits_and_no_key_moves_the_board(launch, window):
    rows = (Path(__file__).parents[2] / "coach/explaining/same_percent.txt").read_text()
    player = launch().resize(*window).press(Paste(f"99 mines\n{rows}"))
    geometry = go_to(player, 3, 3).cursor.geometry
    for key in ("Right", "Down", "Left", "Up"):
        assert player.press(key).cursor.geometry[:4] == geometry[:4]
        assert "survives" in player.screen
        assert "..." not in player.screen
    shown, pager = "", player.press("t").app.screen.board.pager
    while pager.has_more:
        shown += player.press("t").text
        assert all(player.cursor.geometry.shows(square) for square in pager.page.in_view)
    assert pager.count <= 3 or window[0] < 24
    for letter, (_, figures) in zip("ABCD", guess_table(player.app.screen.board.guesses).rows):
        assert f"{letter} {' '.join(figures)}" in shown
