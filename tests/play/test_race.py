import json
from pathlib import Path

import pytest

from minesweeper.formats.exchange.one_line import game_id
from minesweeper.play.race import race_against, solved_by
from minesweeper.tui.terminal.events import Paste
from support.studying import game, game_fields

ROWS = ["--x--x--"]
SQUARES = (0, 7), (0, 0), (0, 3), (0, 4)
RIVAL = game(ROWS, *SQUARES, pace=2)


def bars(player):
    return [player.with_role(role).count("\u25a0") for role in ("note", "good")]


def test_a_race_starts_evenly_and_the_bars_follow_both_players(launch):
    player = launch().start(race_against(RIVAL))
    assert ("beat 6.00 s" in player.screen, player.row(0), bars(player)) == (
        True,
        "0| | | | | | | |o|",
        [0, 0],
    )
    assert "Reveal that square first" in player.reveal((0, 0)).text
    assert "x" not in player.press("m").row(0)
    cells = player.with_role("note").count(".")
    player.wait(50).reveal((0, 7)).wait(4.1)
    assert bars(player) == [3 * cells // 4, cells // 4]
    assert player.row(0) == "0| | | | | | |1|0|", "the ghost's squares stay hidden"
    assert bars(player.reveal((0, 0)))[1] == cells // 2
    theirs, own = bars(player.press("u"))
    assert own == theirs // 3


@pytest.mark.parametrize(
    ("seconds", "last", "said"),
    [
        (4.5, (0, 4), "You beat the ghost by 1.500 s."),
        (6.25, (0, 4), "The ghost beat you by 0.250 s."),
        (6, (0, 4), "A dead heat"),
        (1, (0, 2), "The ghost won, in 6.000 s."),
    ],
)
def test_the_ending_says_by_how_much_and_sets_no_record(launch, run, seconds, last, said):
    player = launch().start(race_against(RIVAL)).reveal(*SQUARES[:3]).wait(seconds).reveal(last)
    assert said in player.text
    assert json.loads(run("stats", "--json").out)["records"] == []
    assert "The time to beat is 6.000 s" in player.press("s").text


def test_a_race_is_resumed_with_its_ghost(launch):
    launch().start(race_against(RIVAL)).reveal((0, 7)).wait(2.5).close()
    player = launch().press("c")
    assert ("beat 6.00 s" in player.screen, bars(player)[0] > bars(player)[1] > 0) == (True, True)


@pytest.mark.parametrize("window", [(10, 30), (16, 50)])
def test_a_narrow_header_keeps_both_bars_and_the_time(launch, window):
    player = launch().start(race_against(RIVAL)).resize(*window).reveal((0, 7)).wait(9)
    assert ("0:09/6.0" in player.screen, min(bars(player)) > 0) == (True, True)


def test_a_ghost_that_lost_can_be_outlasted_and_a_long_one_keeps_its_end(launch):
    player = launch().start(race_against(game(ROWS, (0, 7), (0, 0), (0, 2))))
    assert (
        "You beat the ghost, which stopped after 2.000 s, with 2 3BV solved."
        in player.reveal(*SQUARES).text
    )
    ghost = race_against(
        game(["x-" * 125] * 4, *[(r, c) for r in range(4) for c in range(1, 250, 2)])
    ).ghost
    assert (len(ghost.progress) <= 200, solved_by(ghost, 499), ghost.cleared) == (True, 500, True)


def test_the_command_takes_a_file_or_a_past_game_and_the_review_has_a_key(run, play):
    Path("rival").write_text(json.dumps(game_fields(ROWS, *SQUARES, pace=200)))
    out = run("--race", "rival", "--plain", stdin="0 0\n0 7\n0 0\n0 3\n0 4\n").out
    assert "Start at row 0, column 7" in out
    assert "You beat the ghost by 599." in out or "You beat the ghost by 600." in out
    assert "The time to beat is" in run("--race", 1, "--spoken").out
    assert run("--race", "rival", "--level", "expert").code == 2
    Path("rival").write_text(json.dumps(game_fields(ROWS, (0, 2))))
    assert run("--race", "rival") == (
        1,
        "",
        "minesweeper: rival: it revealed no safe square, so there is nothing to race\n",
    )
    assert (
        "The time to beat is 3.000 s"
        in play(ROWS).reveal((0, 7)).wait(3).reveal(*SQUARES[1:]).press("r", "g").text
    )


def test_sharing_offers_the_file_and_a_shared_id_starts_evenly(play, launch, run):
    player = play(ROWS).reveal((0, 7)).wait(3).reveal(*SQUARES[1:])
    assert "I again to save a file for a race" in player.press("i").text
    assert "--race me.json" in player.press("i").type("me.json").press("Enter").text
    assert "The time to beat is 3.000 s" in run("--race", "me.json", "--plain").out
    friend = launch().press(Paste(game_id(RIVAL)))
    assert friend.wait(20).row(0) == "0| | | | | | | |o|"
    assert "Time 0:02" in friend.press("Space").wait(2).screen


def test_a_ghosts_times_run_from_its_first_reveal():
    late = RIVAL._replace(
        moves=tuple(move._replace(seconds=move.seconds + 9) for move in RIVAL.moves)
    )
    assert race_against(late).ghost == (6, True, ((0, 1), (2, 2), (4, 3), (6, 4)))


def test_a_small_window_has_the_result_and_another_race_begins_on_the_start_square(launch, run):
    player = launch().start(race_against(RIVAL)).resize(10, 30).reveal(*SQUARES[:3]).wait(1)
    assert "You beat the ghost by 5.000 s." in player.reveal(SQUARES[3]).text
    assert player.press("s", "Space").game.state == "running"
    assert json.loads(run("stats", "--json").out)["work_on"]["trends"] == []
    assert "solved 70% of the board, and you 20%." in run("--race", 1, "--plain", stdin="0 7\n").out


@pytest.mark.parametrize("to_the_tab", ["e", "ee"])
def test_every_tab_of_a_review_starts_the_race(play, to_the_tab):
    player = play(ROWS).reveal((0, 7)).wait(3).reveal(*SQUARES[1:])
    assert "The time to beat is 3.000 s" in player.press("r", *to_the_tab, "g").text
