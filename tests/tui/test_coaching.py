import json
from threading import Event

from minesweeper.rules.setup import Setup
from minesweeper.solver.solution import solve

PAIR = ["11-x", "x---"]
MISTAKES = ["11-----", "x--x---", "------x"]


def test_odds_follow_every_move_and_stay_on_for_the_next_game(play):
    game = play(PAIR).at(0, 3).press("o")
    assert game.row(0) == "0| 1 | 1 | 0%|50%|"
    assert "Odds of a mine: 50.0%" in game.screen
    assert "Assisted" in game.screen
    assert game.reveal((1, 1)).row(1) == "1|100| 1 | 0%|50%|"
    assert "Odds are on" in game.press("s", "s").screen


def test_before_a_protected_first_reveal_they_only_say_that_it_is_safe(launch):
    game = launch(Setup(seed=1))
    for key in "oot":
        assert "Assisted" not in game.press(key).screen
    assert "always safe" in game.screen
    assert "Assisted" not in game.press("Space").screen


def test_after_an_early_deal_all_advice_knows_the_protected_square(launch):
    game = launch(Setup(no_guess=True, seed=3)).press("m", "m", "o", "Up", "t")
    assert "Row 4, column 4 Odds of a mine: 0%" in game.text
    assert "No-guess holds only from there." in game.text
    assert "first reveal at row 4, column 4, which was safe" in game.step_on_a_mine().text


def test_an_estimate_is_marked_on_the_board_and_the_status_line(play, monkeypatch):
    monkeypatch.setattr("minesweeper.play.advisor._solve", lambda p, _: solve(p, 0))
    game = play(PAIR).press("o")
    assert game.row(1).count("~") == 4
    assert "(an estimate)" in game.screen


def test_slow_odds_hold_up_no_key_and_are_never_stale(play, monkeypatch):
    allowed = Event()
    monkeypatch.setattr("minesweeper.play.advisor._solve", lambda p, _: allowed.wait() and solve(p))
    game = play(PAIR)
    game.patient = False
    assert "Working..." in game.press("o").screen
    assert "Row 1, column 1" in game.press("Left").screen
    game.press("Space")
    allowed.set()
    while "Working..." in game.screen:
        assert "%" not in game.screen
        game.look()
    assert game.row(1) == "1|100| 1 | 0%|50%|"


def test_each_press_of_t_gives_away_more(play):
    game = play(PAIR).at(0, 3).press("t")
    assert "There is a safe square" in game.screen
    assert "Assisted" in game.screen
    assert "Row 0, column 2" in game.press("t", "t", "t").screen
    assert game.press("Space").commands.advisor.page is None


def test_undo_takes_back_a_move_and_keeps_the_layout(launch):
    game = launch(Setup(seed=1)).press("Space")
    opened = game.row(4)
    assert game.press("u").row(4) == "4| | | | | | | | | |"
    assert "Assisted" in game.screen
    assert "only row 4, column 4 is protected" in game.text
    assert "no move to take back" in game.press("u").screen
    assert game.press("Space").row(4) == opened


def test_undo_after_an_ending_leaves_the_finished_game_on_the_record(play):
    game = play(PAIR).reveal((1, 1), (0, 3)).press("u")
    assert game.game.state == "running"
    game.clear_board()
    assert [(g.result, g.counts) for g in game.history.ended()] == [("lost", 1), ("won", 0)]


def lost_game(play):
    game = play(MISTAKES).reveal((0, 2)).wait(2).reveal((1, 5)).wait(3)
    return game.reveal((2, 6))


def test_the_review_steps_and_jumps_to_mistakes(play):
    game = lost_game(play).press("r")
    assert "Move 1 of 3, reveal row 0, column 2: proven" in game.screen
    assert "2 needless guesses" in game.text
    assert "Move 2 of 3" in game.press("n").screen
    assert game.with_role("safe") == "o"
    assert "Move 2 of 3" in game.press("n", "n").screen
    assert "The game was lost." in game.press("Right", "Right", "Right").screen
    assert "You lose" in game.press("Esc").screen


def test_the_review_plays_at_the_games_own_pace(play):
    game = lost_game(play).press("r", "Space")
    assert "Move 2 of 3" in game.wait(1.9).screen
    assert "Move 3 of 3" in game.wait(0.2).screen
    assert "The game was lost." in game.wait(3).screen


def test_playing_on_from_the_review_starts_an_assisted_game(play, run):
    game = lost_game(play).press("r", "End", "c")
    assert (game.game.state, len(game.keeper.play.moves)) == ("running", 2)
    assert "Assisted" in game.screen
    assert "Row 2, column 6" in game.screen
    assert len(json.loads(run("export").out)["moves"]) == 3


def test_reviewing_another_game_is_no_assist_and_costs_no_game_unasked(launch):
    game = launch(Setup(16, 16, 40)).press("Space", "s", "s", "Space", "Esc", "r", "Enter")
    running = game.game
    assert "again to give up" in game.press("c").text
    assert "Assisted" not in game.press("Esc", "Esc", "c").screen
    assert game.game is running
    assert game.press("Esc", "r", "Enter", "c", "c").game is not running


def test_the_protected_square_survives_a_restart_and_the_review(launch):
    launch(Setup(no_guess=True, seed=3)).press("m", "Up", "f").close()
    game = launch().press("c", "t")
    assert "only row 4, column 4 is protected" in game.text
    game.press("Space").step_on_a_mine().press("r", "c", "t")
    assert "only row 4, column 4 is protected" in game.text


def test_any_past_game_can_be_reviewed(play, launch):
    lost_game(play).close()
    play(["--x"]).reveal((0, 0)).close()
    player = launch().press("r")
    assert player.text.index("won") < player.text.index("lost")
    assert "Move 1 of 3" in player.press("Down", "Enter").screen
    assert "Played 1 Won 1 (100%)" in player.press("Esc", "Esc", "t").text
