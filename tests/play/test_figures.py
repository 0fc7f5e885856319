import json

from minesweeper.play.report import FIGURES, Figure, figure_texts
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import game_after
from support.studying import game


def win_slowly(play):
    """The file gives one of the five 3BV away, and the other four take six seconds."""
    for _ in range(2):  # or it would be spared the figures
        play(["x-"]).reveal((0, 1))
    player = play(["01x--x-x--"], from_file=True).reveal((0, 3))
    for column in (4, 6, 8, 9):
        player.wait(1.5).reveal((0, column))
    return player


def periods(run):
    return json.loads(run("stats", "--json").out)["work_on"]["trends"][1]["periods"]


def test_the_ending_the_review_and_the_statistics_give_one_speed(play, run):
    player = win_slowly(play)
    assert "3BV 5 3BV/s 0.67 Clicks 5 (fewest 4) Efficiency 80%" in player.text
    assert "3BV 5 3BV/s 0.67 Clicks 5 Efficiency 80%" in player.press("r").text
    assert periods(run)[0]["three_bv_per_second"] == 4 / 6
    assert "Best 3BV/s  0.67" in run("stats").out


def test_a_game_that_was_left_lying_is_not_a_slow_one():
    record = game(["--x--x--"], (0, 0), (0, 3), pace=2, seconds=600, outcome="abandoned")
    measures = measure(record, game_after(record))
    assert (measures.seconds, measures.three_bv_per_second) == (600, 1.0)
    assert figure_texts(measures)[0] == "3BV 2/4"


def test_one_row_of_the_table_puts_a_figure_everywhere(play, run):
    FIGURES.append(Figure("Moves", "clicks", "d", "", review_field="made"))
    try:
        player = win_slowly(play)
        assert "Moves 5" in player.text
        assert "Moves 5" in player.press("r").text
        assert json.loads(run("review", "--json").out)["made"] == 5
    finally:
        FIGURES.pop()
