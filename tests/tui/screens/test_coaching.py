from threading import Event

from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier

PAIR = ["11-x", "x---"]


def test_odds_follow_every_move_and_stay_on_for_the_next_game(play):
    game = play(PAIR, tiles="large").at(0, 3).press("o")
    assert game.row(0) == "0| 1 | 1 | 0%|   |"
    assert "Elsewhere 50%" in game.screen
    assert "Odds of a mine: 50.0%" in game.screen
    assert "Assisted" in game.screen
    assert game.reveal((1, 1)).row(1) == "1| x | 1 | 0%|   |"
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
    assert "If you start elsewhere, you may have to guess." in game.text
    assert "The mines were dealt for a first reveal at" in game.step_on_a_mine().text
    assert game.role_of(4, 4) == "safe"


def test_an_estimate_is_marked_on_the_board_and_the_status_line(play, monkeypatch):
    monkeypatch.setattr("minesweeper.play.ending._solve", lambda p, _: Solution(Frontier.of(p), 0))
    game = play(PAIR).at(1, 1).press("o")
    assert "(an estimate)" in game.text
    assert "Estimates (~) in %" in game.screen
    assert "Elsewhere ~" in game.screen
    assert game.role_of(1, 0).startswith("underlined")
    assert game.press("z").row(1).count("~") == 3


def test_slow_odds_hold_up_no_key_and_are_never_stale(play, monkeypatch):
    allowed = Event()
    monkeypatch.setattr("minesweeper.play.ending._solve", lambda p, _: allowed.wait() and solve(p))
    game = play(PAIR)
    game.patient = False
    assert "Working..." in game.press("o").screen
    assert "Row 1, column 1" in game.press("Left").screen
    game.press("Space")
    allowed.set()
    while "Working..." in game.screen:
        assert "%" not in game.screen
        game.look()
    assert game.row(1) == "1|x|1|o| |"


def test_each_press_of_t_gives_away_more(play):
    game = play(PAIR).at(0, 3).press("t")
    assert "There is a safe square" in game.screen
    assert "Assisted" in game.screen
    assert "Row 0, column 2" in game.press("t", "t", "t").screen
    assert game.press("Space").controller.pager is None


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


def test_the_protected_square_survives_a_restart_and_the_review(launch):
    launch(Setup(no_guess=True, seed=3)).press("m", "Up", "f").close()
    game = launch().press("c", "t")
    assert "only row 4, column 4 is protected" in game.text
    game.press("Space").step_on_a_mine().press("r", "Home", "c", "t")
    assert "only row 4, column 4 is protected" in game.text


def test_a_hint_before_the_first_reveal_names_the_best_square(launch):
    assert "Row 2, column 2" in launch(Setup()).press("t").screen
    assert "Row 0, column 0" in launch(Setup(first_click="safe")).press("t").screen


def test_a_hint_points_on_the_board_and_its_words_use_no_coordinates(play):
    game = play(PAIR, tiles="large").at(0, 3).press(*"ttt")
    assert "Hint: the 1-1 pattern" in game.text
    assert (game.row(0), game.row(1)) == ("0| 1 | 1 |[C]|   |", "1| A | B | o |   |")
    assert [game.role_of(0, column) for column in range(3)] == ["first clue", "second clue", "safe"]
    assert game.with_role("safe").count("C") == 2, "on the board, and among the words"
    assert "row 0" not in game.text


def test_a_loss_draws_its_verdict_and_t_goes_on_to_the_proof(play):
    game = play(["11--x", "x----"]).reveal((0, 4))
    assert (game.role_of(0, 4), game.with_role("safe").count("B")) == ("exploded", 2)
    assert "T why" in game.screen
    for _ in game.controller.ending.loss.pages[1:]:
        game.press("t")
    assert "1-1 pattern" in game.text
    assert "T why" in game.press("Esc").screen
