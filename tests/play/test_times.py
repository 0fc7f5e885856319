"""A time counts if the clock stopped only while the board was out of sight."""

import json
import shutil

import pytest

from support.boards import layout_of
from support.histories import CORNERS

NO_TIME = "The time does not count: the clock was stopped while the board was in view."
WARNING = "This game sets no best time"


def best_times(run):
    return json.loads(run("stats", "--json").out)["records"][0]["best_times"]


@pytest.fixture
def plain(run, monkeypatch):
    """Play lines on a random board that is CORNERS."""
    monkeypatch.setattr("minesweeper.play.controller.deal", lambda *_: layout_of(CORNERS))

    def type_in(lines, *options):
        options = options or ("--size", 3, "--mines", 2, "--no-bonus")
        return run("--plain", *options, stdin=lines).out

    return type_in


def test_a_full_screen_game_that_is_quit_and_continued_sets_a_time(play, launch, run):
    play(CORNERS).reveal((0, 2)).wait(3).press("p").wait(50).press("p").wait(1).close()
    assert "New best time!" in launch().press("c").wait(2).reveal((2, 0)).text
    assert best_times(run) == [6]


@pytest.mark.parametrize(("keys", "counts"), [([], False), (["p"], True)])
def test_a_game_that_is_killed_sets_a_time_only_if_it_was_paused(play, launch, home, keys, counts):
    player = play(CORNERS).reveal((0, 2)).wait(3).press(*keys)
    shutil.copyfile(home / "history.sqlite3", "as a kill leaves it")
    player.close()
    shutil.copyfile("as a kill leaves it", home / "history.sqlite3")
    ending = launch().press("c").reveal((2, 0)).text
    assert ("New best time!" in ending, NO_TIME in ending) == (counts, not counts)


def test_plain_play_without_a_stop_sets_a_time(plain, run):
    out = plain("p\n0 2\n2 0\n")
    assert ("New best time!" in out, WARNING in out, len(best_times(run))) == (True, False, 1)


@pytest.mark.parametrize("stop", ["p", "pause\np", "stats", "daily\nn"])
def test_line_by_line_any_stop_of_the_clock_sets_no_time_and_says_so(plain, run, stop):
    out = plain(f"0 2\n{stop}\n2 0\n")
    assert (out.count(WARNING), NO_TIME in out, best_times(run)) == (1, True, [])
    assert out.index(WARNING) < out.index("You win")


def test_so_does_a_resume_line_by_line(plain, play, run):
    play(CORNERS).reveal((0, 2)).close()
    out = plain("2 0\n", "--resume")
    assert (WARNING in out, NO_TIME in out, best_times(run)) == (True, True, [])


def test_a_plain_game_that_is_continued_on_the_full_screen_sets_none(plain, launch):
    plain("0 2\nq\n")
    assert NO_TIME in launch().press("c").reveal((2, 0)).text
