"""Few keys and few figures at a time, and no assist by a slip of the finger."""

import json
import re

import pytest

from minesweeper.rules.record import Origin, record_of
from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import Mouse
from support.boards import layout_of

WALLED = ["--x--", "--x--", "--x--"]
CORNERS = ["x--", "---", "--x"]


def keys_on(player):
    return re.findall(
        r"\S+",
        " ".join(
            "".join(c if r == "key" else " " for c, r in zip(*line))
            for line in zip(player.frame.chars, player.frame.roles)
        ),
    )


def win_three(play):
    for _ in range(3):
        play(["x-"]).reveal((0, 1))


def bonus_win(launch, **more):
    record = record_of(layout_of(WALLED, (1, 3)), Origin.RANDOM)._replace(
        setup=Setup(3, 5, 3, **more)
    )
    return launch().start(record).reveal((0, 0), (1, 3))


@pytest.mark.parametrize("window", [(24, 80), (46, 170), (14, 60)])
@pytest.mark.parametrize("last", [(0, 2), (1, 3), (0, 4)])
def test_an_ending_has_one_list_of_at_most_five_keys(play, window, last):
    game = play(WALLED, bonus=(1, 3)).resize(*window).reveal((0, 0), last)
    for _ in range(3):
        assert 3 <= len(keys_on(game)) == len(set(keys_on(game))) <= 5
        assert all(key in game.lines[game.placement.key_bar] for key in keys_on(game))
        assert "1 of 1" not in game.text
        game.press("t")


def test_the_days_best_is_given_only_if_it_is_no_other_figure(play):
    win_three(play)
    assert "best 3.00" not in play(CORNERS).reveal((0, 2)).wait(3).reveal((2, 0)).text
    assert "won, best 3.00 s" in play(CORNERS).reveal((0, 2), (0, 0)).text


@pytest.mark.parametrize("key", "yuomt")
def test_a_practised_player_is_asked_before_the_first_assist_of_a_game_under_way(play, key):
    def is_asked(seconds, **options):
        game = play(WALLED, **options).reveal((0, 0)).wait(seconds).press(key)
        return (
            "will not count for your records" in game.text and not game.controller.current.assists
        )

    assert not is_asked(60)
    win_three(play)
    assert [is_asked(9.9), is_asked(10), is_asked(60, from_file=True)] == [False, True, False]
    game = play(WALLED).reveal((0, 0)).wait(10).press(key, key)
    assert game.controller.current.assists


def test_the_bonus_has_its_own_banner_and_can_be_turned_off_for_good(launch, run):
    game = bonus_win(launch)
    assert "You win by the bonus! 0:00" in " ".join(game.with_role("bonus").split())
    assert "$ no more bonus" in game.screen
    assert "no bonus square" in game.press("$").text
    assert not game.press("s").controller.current.setup.bonus
    assert "Bonus off" in game.press("Esc").text
    game.close()

    def has_a_bonus(*options, first=""):
        run("--plain", *options, stdin=f"{first}4 4\nm\ns\ny\n")
        return json.loads(run("export").out).get("bonus") is not None

    assert not any(
        [has_a_bonus("--level", "expert"), has_a_bonus("--size", 20), has_a_bonus(first="20\n\n")]
    )
    assert has_a_bonus("--size", 20, "--seed", 1)
    assert has_a_bonus("--size", 20, "--bonus")
    assert not has_a_bonus("--size", 20)
    assert run("--bonus", "--no-bonus").code == 2


def test_plain_play_can_turn_the_bonus_off_too(run, launch):
    assert "no bonus square" in run("--plain", "--size", 9, stdin="bonus off\n").out
    assert "Bonus off" in launch().text


def test_the_bonus_mark_of_an_ordinary_ending_is_explained(play):
    assert "$ was the bonus" in play(WALLED, bonus=(1, 3)).reveal((0, 2)).text
    assert "$ is where" not in play(WALLED).reveal((0, 2)).text


def test_a_loss_first_shows_every_mine_at_full_strength(play):
    game = play(["11--x--x", "x------x"]).reveal((0, 4)).wait(1)
    assert [game.role_of(*square) for square in ((1, 0), (0, 7), (1, 7))] == ["mine"] * 3
    assert "x" not in game.press("t").with_role("mine")


def test_a_hint_draws_no_mine_of_the_odds_before_it_explains_one(play):
    game = play(["1x1-----x1"]).press("o")
    assert game.row(0).count("x") == 2
    assert "x" not in game.press("t").row(0)


def test_a_clue_before_odds_cannot_be_read_as_one_number_with_them(play, home):
    assert play(["1x", "--"]).press("o").row(0) == "0|\xb933|"
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_text("ascii = yes\n")
    assert play(["1x", "--"]).press("o").row(0).replace(" ", "") == "0|1|33|"


@pytest.mark.parametrize("width", [30, 33, 50])
def test_assisted_is_never_dropped_from_the_header(launch, width):
    game = launch(Setup(40, 40, 1000, seed=1)).resize(12, width).press("Space", "m").wait(36_000)
    assert "Assisted" in game.lines[0]
    assert "Assisted" in game.step_on_a_mine().lines[0]
    assert "Assisted" in game.press("r", "g", "Space", "m").lines[0]


def test_the_left_button_flags_when_it_is_held_still(play):
    game = play(WALLED).reveal((0, 0))
    (y, x), below = game.cell_of(0, 2), game.cell_of(1, 2)
    game.press(Mouse(y, x, "left")).wait(0.45)
    assert (game.game.square(0, 2), game.app.wait) == ("-", pytest.approx(0.051))
    assert game.wait(0.06).press(Mouse(y, x, "left", "release")).game.square(0, 2) == "F"
    assert (
        game.press(Mouse(y, x, "left"))
        .wait(0.5)
        .press(Mouse(y, x, "left", "release"))
        .game.square(0, 2)
        == "-"
    )
    game.press(Mouse(y, x, "left"), Mouse(*below, "left", "drag")).wait(1)
    assert not game.game.flags()
    assert game.press(Mouse(*below, "left", "release")).game.state == "lost"


def test_a_new_player_is_told_once_that_the_mouse_works(launch):
    def is_told(has_a_mouse=True):
        player = launch()
        player.app.context.terminal_has_mouse = has_a_mouse
        return ["mouse works" in player.press("s").text for _ in range(2)]

    assert [is_told(False), is_told(), is_told()] == [[False, False], [True, False], [False, False]]


def test_a_hidden_clock_is_shown_at_the_ending(play, home):
    home.mkdir()
    (home / "settings.ini").write_text("clock = hidden\n")
    game = play(CORNERS).reveal((0, 2)).wait(7)
    assert "0:07" not in game.screen + game.press("Esc").screen
    assert "7.000 s" in game.press("c").reveal((2, 0)).screen
