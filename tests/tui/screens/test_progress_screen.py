import re

import pytest

from minesweeper.tui.question import Go, Place
from support.improving import improving_games, made_up_game, store_over_days
from support.studying import blunder, store
from support.tmux import until

CORNERS = ["x--", "---", "--x"]
NEEDLESS = ["11-----", "x--x---", "------x"]


@pytest.fixture
def practised(home):
    store_over_days(home, improving_games(3, "intermediate"), days=1)
    store_over_days(home, improving_games(40, "beginner"), days=20)


def test_with_no_games_it_says_what_will_appear(launch):
    player = launch().press("t")
    assert "Your progress will appear here" in player.text
    for key in ("Left", "c", "s", "Space", "End", "Down"):
        assert "Your progress will appear here" in player.press(key).text
    assert "will appear here" in player.press("n").text


def test_with_one_loss_it_says_what_is_to_come(launch):
    player = launch()
    store(player.history, blunder())
    until(lambda: "blunder 1" in player.press("t").wait(1).text)
    assert "with a dot for each win" in player.text
    assert "After 10 games" in player.text


@pytest.mark.parametrize("window", [(24, 80), (46, 170)])
def test_it_fits_without_scrolling_and_the_chart_grows(practised, launch, window):
    player = launch().resize(*window).press("t")
    for words in (
        "Beginner 1 of 2",
        "Best",
        "12-win mean",
        "Where the time goes",
        "last 40 games",
    ):
        assert words in player.text
    assert "more below" not in player.text
    assert player.lines[-2].strip()
    assert player.screen.count("\u2502") == {24: 9, 46: 27}[window[0]]
    assert player.screen.count("*") == 2  # the legend's, and the best
    assert "Intermediate 2 of 2" in player.press("s").text


@pytest.mark.parametrize("window", [(10, 30), (12, 40), (20, 60)])
def test_a_small_window_scrolls_to_the_advice(practised, launch, window):
    player = launch().resize(*window).press("t")
    assert "more below" in player.text
    assert re.search("Work on|Nothing stands", player.press(*["Down"] * 40).text)


def test_one_key_changes_the_chart_and_each_has_an_ascii_form(practised, launch):
    player = launch()
    player.app.context.terminal_has_unicode = False
    player.press("t")
    for caption in ("Time o a win", "3BV/s o a win", "Efficiency o", "Win rate o", "Time o"):
        assert caption in player.text
        assert "".join(player.lines[:14]).isascii()
        player.press("c")


def test_a_dot_opens_its_review_by_keys_or_by_clicks(practised, launch):
    player = launch().press("t")
    best = re.search(r"Best (\S+ s)", player.text)[1]
    y = next(y for y, line in enumerate(player.lines) if "*" in line and "\u2502" in line)
    player.click_cell(y, player.lines[y].index("*"))
    assert f"Time {best} in game" in player.text
    assert f"Won after {best}" in player.press("Space").text
    first = re.search(r"Time (\S+ s) in game", player.press("Esc", "Home").text)[1]
    assert f"Time {first} in" not in player.press("Right").text
    assert f"Won after {first}" in player.press("Left", "r").text


def test_t_and_r_open_its_two_tabs_and_each_is_found_as_it_was_left(practised, launch):
    player = launch().press("r", "Right")
    assert player.press("Tab", "s").with_role("chosen") == " Progress "
    assert "Board v" in player.press("r").text
    assert "Intermediate 2 of 2" in player.click("Progress").text
    assert "Start" in player.press("Esc").text


def test_a_long_history_is_read_a_part_at_a_time(practised, launch, monkeypatch):
    monkeypatch.setattr("minesweeper.play.past_games._AT_A_TIME", 10)
    player = launch()
    player.app.handle("r")
    assert "Reading your games: 10" in "".join(map("".join, player.app.draw(24, 80).chars))
    assert "1 of 43" in player.look().text


def test_a_slow_pattern_is_drilled_against_the_clock(home, launch):
    store_over_days(home, [made_up_game(seed, slips=0, thinking=12) for seed in range(14)], days=1)
    player = launch().press("t", "e")
    for seconds in (9, 7, 4, 2):
        assert f"Time 0:0{seconds}" in player.press("Space").wait(seconds).text
        puzzle = player.app.screen.view.puzzle
        player.cursor.go_to(puzzle.answer)
        assert f"That took {seconds}.0 s." in player.press("Space").text
    assert "Now 3.0 s, at first 8.0 s" in player.text
    assert "9.0, 7.0, 4.0, 2.0 s" in player.text
    assert "1-1-drill 4 of 4 100% usually 5.5 s" in player.press("Esc", "n").text


def test_the_drill_can_be_played_line_by_line(run):
    assert "Find the 1-2 pattern." in run("learn", "1-2-drill", "--plain", stdin="\nq\n").out


# The review's time


def test_the_time_view_seeks_the_slow_moves_and_shows_the_easiest_proof(launch):
    player = launch()
    player.app.go(Go(Place.REVIEW, made_up_game(3, "expert", pace=0.1, slips=0, thinking=9)))
    assert "times your usual 0.1" in player.look().press("Tab").text
    stepper = player.app.screen.stepper
    slow = sorted(stepper.timing.slow)
    assert [
        stepper.step,
        *[player.press(key).app.screen.stepper.step for key in ("n", "Tab", "p")],
    ] == [slow[0], slow[1], slow[2], slow[1]]
    assert "Easiest: " in player.press("t").text
    assert re.search(r"Where \S+ s went .*one-clue", player.press("End").text)
    assert player.click("Clicks").with_role("chosen") == " Clicks "
    assert player.press("Esc").with_role("chosen") == " Risks "


def test_with_no_slow_move_tab_says_so(play):
    player = play(NEEDLESS).reveal((0, 2)).wait(2).reveal((1, 5)).wait(3).reveal((2, 6))
    assert "No move took 3 times your usual time." in player.press("r", "Tab").text


def test_the_bars_of_the_time_and_of_the_clicks(play):
    player = play(NEEDLESS).reveal((0, 2))
    for seconds, square in ((1, (2, 0)), (1, (2, 0)), (5, (2, 0))):
        player.wait(seconds).at(*square).press("f")
    player.wait(1).reveal((2, 6)).press("r", "e")
    assert "\u2584\u2584\u2584" in player.screen
    assert player.press("e").with_role("warning").strip("\u2585") == ""
    assert "5.00 s for a flag: 5 times your usual 1.00 s." in player.click("\u2585").text


# One story


@pytest.mark.parametrize(
    ("seconds", "verdict", "mistakes", "cause"),
    [(1, "An opening guess", 0, "bad luck"), (2, "A needless guess", 1, "needless guess")],
)
def test_the_screens_agree_about_a_quick_guess(play, seconds, verdict, mistakes, cause):
    player = play(NEEDLESS).reveal((0, 2)).wait(seconds).reveal((2, 6))
    assert verdict in player.text
    assert ("a guess is no mistake, and a loss is bad luck" in player.text) == (not mistakes)
    assert ("No mistakes" in player.press("r", "End").text) == (not mistakes)
    player.press("Esc", "Esc", "r")
    until(lambda: f"Cause of the loss: {cause}." in player.wait(1).text)
    assert f" {mistakes} own" in player.text
    assert f"{cause} 1" in player.press("Tab").text


def test_a_chord_has_one_grade_though_its_mine_alone_would_have_another(play):
    player = play(["---", "x-x", "---"]).reveal((0, 0)).wait(3).at(0, 1).press("f").reveal((0, 0))
    assert "A poor guess" in player.text
    assert "Poor guess" in player.press("r").text


def test_today_counts_the_games_that_the_records_count(play):
    for _ in range(3):
        play(CORNERS).clear_board().close()
    play(CORNERS).reveal((0, 2)).press("m").clear_board().close()
    play(CORNERS, from_file=True).clear_board().close()
    player = play(CORNERS).reveal((0, 2), (0, 0))
    assert "Today 3 of 4 won" in player.text
    assert "Played 4 Won 3" in player.press("Esc", "t", "n").text
