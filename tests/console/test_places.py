"""Going between a game, the course, the daily board and the statistics."""

import signal
from contextlib import nullcontext

import pytest

from minesweeper.cli.startup import play_plain
from minesweeper.play.signals import Signals
from minesweeper.rules.record import record_of
from minesweeper.rules.setup import Setup
from support.boards import layout_of
from support.puzzles import Learner

FORMS = ["--plain", "--spoken"]


@pytest.fixture
def seconds_after(home, monkeypatch):
    """A running game's time, when each of these lines takes ten seconds to type."""

    def type_lines(*lines, signals=None):
        learner, lines = Learner(home), iter([*lines, "q"])

        def slowly(_):
            if (line := next(lines)) == "Ctrl-Z":
                signals._note(signal.SIGTSTP, None)
                line = next(lines)
            learner.clock.now += 10
            return line

        monkeypatch.setattr("builtins.input", slowly)
        learner.controller.start(record_of(layout_of(["--x--", "--x--", "--x--"])))
        learner.controller.move("reveal", 0)
        noting = nullcontext(signals or Signals())
        monkeypatch.setattr("minesweeper.console.game.noting_signals", lambda: noting)
        play_plain(learner.controller, Setup(), spoken=True)
        seconds = learner.controller.current.seconds
        learner.close()
        return seconds

    return type_lines


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        (["clues", "clues"], 30),
        (["pause", "clues"], 20),
        (["stats", "clues"], 20),
        (["learn", "1-1", "t", "l", "play"], 20),
        (["daily", "n"], 20),
    ],
)
def test_the_clock_stops_while_the_player_is_away(seconds_after, lines, seconds):
    assert seconds_after(*lines) == seconds


@pytest.mark.skipif(not hasattr(signal, "SIGTSTP"), reason="there is no Ctrl-Z here")
def test_coming_back_from_ctrl_z_does_not_end_a_pause(seconds_after):
    signals = Signals()
    signals.suspend = lambda: None
    assert seconds_after("pause", "Ctrl-Z", "clues", signals=signals) == 20


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("way", ["", "\n", "\n\n", "learn\n", "learn\n1\n"])
def test_help_names_the_other_places_and_each_can_be_reached_from_anywhere(run, form, way):
    def after(line):
        code, out, err = run(form, stdin=f"{way}{line}\n")
        assert (code, err) == (0, "")
        return out.removeprefix(before)

    before = run(form, stdin=way).out.removesuffix("\n")
    assert {"daily", "stats"} <= set(after("help").lower().split())
    assert "The course: 0 of 15" in after("learn")
    assert "Your progress will appear" in after("stats")


@pytest.mark.parametrize("way", ["", "\n\n", "learn\n", "learn\n1\n"])
def test_daily_can_be_typed_anywhere(run, monkeypatch, way):
    def small_daily(day):
        return record_of(layout_of(["--x"]))._replace(dealt_for=0, day=day.isoformat())

    monkeypatch.setattr("minesweeper.play.controller.daily_record", small_daily)
    assert "The daily board of" in run("--spoken", stdin=f"{way}daily\n").out


@pytest.mark.parametrize("form", FORMS)
def test_a_games_help_names_pause_and_learn(run, form):
    assert {"pause", "learn"} <= set(run(form, "--size", 5, stdin="?\n").out.lower().split())


def test_a_game_of_the_course_asks_before_it_gives_up_a_saved_one(run):
    run("--plain", "--level", "expert", "--seed", 1, stdin="5 5\n")
    out = run("learn", "easy-game", "--spoken", stdin="n\n3\ny\n").out
    assert out.count("That gives up your saved game.") == 2
    assert out.count("For the course, win") == 1


@pytest.mark.parametrize("way", ["resume", "learn\nnormal-game"])
def test_a_saved_game_of_the_course_goes_on_after_a_restart(run, way):
    said = run("learn", "normal-game", "--spoken", stdin="8 8\nstatus\n").out
    left = said.split("40 mines. ")[-1].split(".")[0]
    out = run("--spoken", stdin=f"{way}\n").out
    assert "Type resume" in out
    assert left.strip() in out
    assert "gives up" not in out
