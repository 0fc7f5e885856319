from datetime import date

import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import Paste

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]


def win(play, seconds):
    return play(CORNERS).wait(30).reveal((0, 2)).wait(seconds).reveal((2, 0))


def test_a_new_best_a_win_and_a_loss_each_have_their_banner(play):
    assert win(play, 4).with_role("best").strip() == "You win! New best time! 4.000 s"
    banners = [
        win(play, seconds).with_role("win").strip() for seconds in (5, 5, *range(6, 14), 4.5)
    ]
    assert banners[:3] == [
        f"You win! {rank} s"
        for rank in ("2nd best time. 5.000", "3rd best time. 5.000", "4th best time. 6.000")
    ]
    assert banners[8:] == [
        "You win! 10th best time. 12.000 s",
        "You win!   13.000 s",
        "You win! 2nd best time. 4.500 s",
    ]
    assert play(CORNERS).reveal((0, 2), (0, 0)).with_role("loss").strip() == "You lose   0:00"


def test_a_newcomer_has_the_time_and_a_key_for_the_figures_and_the_third_win_shows_them(play):
    for _ in range(2):
        game = win(play, 4).wait(9)
        assert game.screen.count("4.000 s") - game.screen.count("best is") == 1
        assert ("3BV" in game.screen, game.screen.count("N figures")) == (False, 1)
    assert "3BV/s 0.50 Your speed: the 3BV that you solved in each second." in game.press("n").text
    assert "Fewest 2 The fewest clicks" in game.text
    play(CORNERS).reveal((0, 2), (0, 0))
    figures = (
        "3BV 2 3BV/s 0.40 Clicks 2 (fewest 2) Efficiency 100% Today 3 of 4 won Your best is 4.000 s"
    )
    assert figures in win(play, 5).text
    assert "3BV/s" not in play(["--x"]).reveal((0, 0)).screen


@pytest.mark.parametrize("window", [(24, 80), (46, 170)])
def test_a_loss_shows_the_3bv_solved_and_the_time_that_it_was_heading_for(play, launch, window):
    for _ in range(3):
        win(play, 4)
    game = play(["--x--x--"]).resize(*window).reveal((0, 0)).wait(3).reveal((0, 3)).wait(3)
    assert "3BV 2/4 Heading for 12.0 s Today 0 of 1 won" in game.reveal((0, 2)).text
    game = launch(Setup(16, 30, 99, seed=5)).resize(*window).press("Space").wait(2)
    assert "Heading for" in game.step_on_a_mine().text


def test_a_bonus_win_puts_playing_on_first(play):
    screen = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3)).screen
    assert screen.index("C play on") < screen.index("S new game")


def test_a_wave_crosses_the_board_until_it_ends_or_a_key_cuts_it_short(play, home):
    def waving(game):
        return any(game.role_of(*divmod(index, 3)) in ("win", "best") for index in range(9))

    game = win(play, 4).wait(0.3)
    assert waving(game)
    assert game.app.wait < 0.1
    assert not waving(game.wait(1))
    assert game.app.wait >= 1
    assert not waving(win(play, 4).wait(0.3).press("Up"))
    (home / "settings.ini").write_text("animations = no")
    assert not waving(win(play, 4).wait(0.3))


def test_a_plays_the_same_board_again_as_an_assisted_game(launch):
    game = launch(Setup(seed=1, bonus=False)).press("a")
    assert "after the ending" in game.text
    mines = game.press("Space").step_on_a_mine().game.layout.mines
    assert (game.press("a").game.state, game.game.layout.mines) == ("ready", mines)
    assert "Assisted" in game.screen
    assert "Row 4, column 4" in game.screen
    assert "the game was assisted" in game.clear_board().text


def test_the_shared_id_is_played_when_it_is_pasted_on_the_start_screen(launch):
    game = launch(Setup(seed=1, bonus=False)).press("Space")
    opened = game.game.revealed()
    context = game.wait(7).clear_board().press("i").app.context
    assert context.to_print_on_exit[0].startswith("The time to beat is 7.000 seconds")
    assert context.to_print_on_exit[0].endswith(f":\n{context.to_copy}")
    friend = launch().press(Paste(f"{context.to_copy}\n"), "Space").game
    assert (friend.layout.mines, friend.revealed()) == (game.game.layout.mines, opened)


def test_the_daily_board_begins_at_its_marked_square_and_counts_toward_a_streak(launch):
    game = launch().press("d")
    assert f"daily board of {date.today()}" in game.text
    start = game.game.grid.square(game.controller.current.start_square)
    assert game.with_role("start") == "o"
    assert game.at(15 - start[0], 0).press("Space").game.state == "ready"
    begun = game.press("Space").game
    assert game.press("Esc", "d").game is begun, "D goes back to the day's try"
    assert "streak is 1 day" in game.wait(3).clear_board().text
    assert "won in 3.0 seconds" in game.press("i").app.context.to_copy
    assert "1 day running" in game.press("Esc").screen
    assert "This is practice" in game.press("d").text


def test_a_best_time_is_announced_once_it_is_saved(play, home):
    home.write_text("a file is in the way")
    game = play(["x--", "---", "--x"]).reveal((0, 2), (2, 0))
    assert "The time will count once it can be saved." in game.text
    home.unlink()
    assert "New best time!" in game.wait(1).text


@pytest.mark.parametrize("where", [[], ["p"], ["Esc"]])
def test_f2_gives_up_a_running_game_without_asking(play, where):
    game = play(["x--", "---", "--x"]).reveal((0, 1)).press(*where, "F2")
    assert (game.game.state, game.app.screen.shows_game) == ("ready", True)
    assert [each.result for each in game.history.ended()] == ["abandoned"]


def test_f2_asks_before_it_ends_a_daily_try(launch):
    game = launch().press("d", "Space", "F2")
    assert "ends your try at the daily board. Press F2 again" in game.text
    assert game.game.state == "running"
    assert game.press("F2").game.state == "ready"


def test_the_banner_and_f2_in_the_review_start_a_new_game(play):
    game = play(["x--", "---", "--x"]).reveal((0, 1), (0, 0))
    assert game.click("You lose").game.state == "ready"
    game = play(["x--", "---", "--x"]).reveal((0, 1), (0, 0)).press("r", "F2")
    assert (game.game.state, game.app.screen.shows_game) == ("ready", True)


def test_a_bonus_win_reads_as_a_win_and_the_past_games_mark_a_later_loss(play, run):
    game = play(["x--", "---", "--x"], bonus=(0, 1)).reveal((1, 1), (0, 1))
    assert "which wins at once" in game.text
    assert "not count" not in game.text
    assert " won  " in run("stats", "--games").out
    game.press("c").reveal((0, 0))
    assert " won, then lost " in run("stats", "--games").out
