import json

from minesweeper.rules.setup import Setup
from minesweeper.tui.question import Go, Place
from support.studying import game

MISTAKES = ["11-----", "x--x---", "------x"]


def lost_game(play):
    game = play(MISTAKES).reveal((0, 2)).wait(2).reveal((1, 5)).wait(3)
    return game.reveal((2, 6))


def test_it_opens_on_the_fatal_move_and_otherwise_on_the_summary(play):
    game = lost_game(play).press("r")
    assert "Move 3 of 3" in game.screen
    assert "Needless guess" in game.screen
    assert "You lose" in game.press("Esc").screen
    won = play(["x--", "---", "--x"]).reveal((0, 2)).wait(4).reveal((2, 0)).press("r")
    for text in ("Summary", "Won after 4.000 s", "3BV 2", "Efficiency 100%"):
        assert text in won.screen


def test_it_steps_and_jumps_to_mistakes_both_ways(play):
    game = lost_game(play).press("r", "Home")
    assert "Proven" in game.screen
    steps = [
        game.press(key).app.screen.stepper.step for key in ["n", "n", "n", "p", "p", "Left", "End"]
    ]
    assert steps == [1, 2, 1, 2, 1, 0, 3]
    assert "2 needless guesses" in game.screen


def test_the_timeline_shows_the_mistakes_and_can_be_clicked(play):
    game = lost_game(play).press("r", "End")
    assert game.screen.count("-!-") == 2
    assert "Move 2 of 3" in game.click("-!-").screen
    assert game.with_role("here") == "!"
    assert "Move 1 of 3" in game.click("---").screen


def test_o_shows_the_odds_and_t_explains_any_move(play):
    game = lost_game(play).press("r", "Home")
    assert "1-1 pattern" not in game.text
    assert game.press("o").row(0).startswith("0|1|1|o|")
    assert "1-1 pattern" in game.press("t", "t").text
    assert game.role_of(0, 0) == "first clue"
    assert game.press("Right").row(0).startswith("0|1|1|\xb912|")


def test_it_runs_at_the_games_own_pace(play):
    game = lost_game(play).press("r", "Space")
    assert "Move 2 of 3" in game.wait(1.9).screen
    assert "Move 3 of 3" in game.wait(0.2).screen
    assert "Lost after" in game.wait(3).screen


def test_playing_on_from_it_starts_an_assisted_game(play, run):
    game = lost_game(play).press("r", "End", "c")
    assert (game.game.state, len(game.controller.current.moves)) == ("running", 2)
    assert "Assisted" in game.screen
    assert "Row 2, column 6" in game.screen
    assert len(json.loads(run("export").out)["moves"]) == 3


def test_reviewing_another_game_is_no_assist_and_costs_no_game_unasked(launch):
    game = launch(Setup(16, 16, 40)).press("Space", "s", "s", "Space", "Esc", "r", "Enter")
    running = game.game
    assert "gives up your running game. Press C again" in game.press("c").text
    assert "Assisted" not in game.press("Esc", "Esc", "c").screen
    assert game.game is running
    assert game.press("Esc", "r", "Enter", "c", "c").game is not running


def test_any_past_game_can_be_reviewed(play, launch):
    lost_game(play).close()
    play(["--x"]).reveal((0, 0)).close()
    player = launch().press("r")
    assert player.text.index("won") < player.text.index("lost")
    assert "Move 3 of 3" in player.press("Down", "Enter").screen
    assert "Played 1 Won 1 (100%)" in player.press("Esc", "Esc", "t", "n").text


def test_the_longest_line_of_the_past_games_fits_80_columns(launch):
    game = launch(Setup(16, 30, 99, no_guess=True, seed=1)).press("Space", "s", "s", "Esc", "r")
    assert "no-guess (not counted)" in game.screen


def test_moves_that_share_a_cell_of_the_timeline_show_their_worst(launch):
    player = launch()
    player.app.go(Go(Place.REVIEW, game(["-" * 30 + "x"], *[(0, 0)] * 30)))
    screen = player.look().app.screen
    screen._ranks[:] = bytes(30)
    screen._ranks[4], screen._ranks[5], screen._ranks[20] = 3, 7, 3  # two guesses and a blunder
    cells = [cell for cell in screen.timeline(5) if cell.text]
    assert "".join(cell.text for cell in cells) == "X--?-"
    assert [cells[place].button.pick.args for place in (0, 3)] == [(5,), (20,)]
