"""What the history says about each game, and the records that are made of that."""

import json

from minesweeper.rules.record import Origin, record_of
from minesweeper.rules.setup import Setup
from support.boards import layout_of
from support.studying import DAY, NOON, blunder, game, store

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]


def win_at(launch, difficulty, seconds, no_guess=True):
    setup = Setup(3, 3, 2, bonus=False, no_guess=no_guess, difficulty=difficulty)
    record = record_of(layout_of(CORNERS))._replace(origin=Origin.RANDOM, setup=setup)
    return launch().start(record).reveal((0, 2)).wait(seconds).reveal((2, 0))


def test_each_difficulty_has_records_of_its_own(launch, run):
    for difficulty, seconds in (("normal", 2), ("hard", 9), ("easy", 5)):
        assert win_at(launch, difficulty, seconds).controller.ending.time_note == ""
    assert "The old one was 9.000 s" in win_at(launch, "hard", 7).text
    win_at(launch, "hard", 3, no_guess=False)
    assert "Your best is 3.000 s" in win_at(launch, "easy", 4, no_guess=False).text
    assert "Your best is 3.000 s" in win_at(launch, "easy", 3, no_guess=False).text  # a tie
    records = json.loads(run("stats", "--json").out)["records"]
    assert [(kind["no_guess"], kind["difficulty"], kind["best_times"]) for kind in records] == [
        (False, "normal", [3, 3, 4]),
        (True, "easy", [5]),
        (True, "normal", [2]),
        (True, "hard", [7, 9]),
    ]
    assert "\n3x3, 2 mines, no-guess hard\n" in run("stats").out


def test_the_difficulty_is_remembered_only_if_the_player_chose_it(launch):
    controller, hard = launch().controller, Setup(no_guess=True, difficulty="hard")
    controller.start_chosen(hard, hard._replace(bonus=False))
    assert controller.history.choices() == Setup(bonus=False)
    controller.start_chosen(Setup(), hard)
    controller.tick()
    assert launch().history.choices() == hard._replace(bonus=False)


def test_a_game_keeps_the_day_of_its_first_reveal(play, launch):
    play(WALLED, wall_clock=lambda: NOON).at(0, 2).press("f").close()
    launch(wall_clock=lambda: NOON + DAY).press("c").reveal((0, 0)).close()
    last = launch(wall_clock=lambda: NOON + 2 * DAY).press("c").clear_board()
    assert [game.played_day for game in last.history.ended()] == ["2026-03-10"]


def test_a_listing_tells_the_origin_and_any_assist(play):
    play(CORNERS, from_file=True).clear_board()
    games = play(CORNERS).press("m").clear_board().history.ended()
    assert [(game.origin, game.assisted, game.day) for game in games] == [
        (Origin.FILE, False, None),
        (Origin.RANDOM, True, None),
    ]


def test_daily_games_are_listed_apart(launch):
    history, day = launch().history, "2026-03-09"
    store(history, blunder(day=day), blunder(), game(CORNERS, (0, 2), day=day))
    store(history, blunder(day=day))
    assert [game.id for game in history.daily_games() if game.day == day] == [1, 3, 4]


def test_bonus_wins_are_counted_apart_within_the_wins(play, run):
    play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    play(WALLED).clear_board()
    (record,) = json.loads(run("stats", "--json").out)["records"]
    assert (record["won"], record["bonus_wins"]) == (2, 1)
    assert "Won 2 (100%, 1 by the bonus)" in run("stats").out
