from datetime import date, timedelta

import pytest

from minesweeper.console.speech import aloud
from minesweeper.play.daily import daily_record
from minesweeper.rules.game import Game
from minesweeper.solver.counting.solution import solve


def winning_lines(day):
    """Only proven moves, so that there is no mistake."""
    record = daily_record(day)
    game, lines, safe = Game.of(record.layout), [], [record.dealt_for]
    while not game.over:
        for index in safe:
            if not game.is_revealed(index):
                game.apply("reveal", index)
                lines.append("{} {}\n".format(*game.grid.square(index)))
        safe = sorted(solve(game.as_position()).safe)
    return lines


def test_the_first_try_counts_even_if_resumed_and_the_second_is_practice(run):
    today = date.today()
    lines = winning_lines(today)
    out = run("--spoken", "--daily", stdin="".join(lines[:3])).out
    assert "first try" in out
    assert "Start at row {}, column {}:".format(*lines[0].split()) in out
    out = run("--spoken", "--daily", stdin="".join(lines[3:])).out
    assert f"Minesweeper daily {aloud(str(today))} (" in out
    assert "seconds, no mistakes\nYour daily streak is 1 day.\n" in out
    out = run("--spoken", "--daily", stdin="".join(lines)).out
    assert "This is practice." in out
    assert "no mistakes, practice\nThat was practice.\nType new" in out


def test_a_past_day_is_practice_and_its_start_is_drawn(run):
    day = date(2024, 1, 1)
    lines = winning_lines(day)
    row, column = map(int, lines[0].split())
    out = run("--plain", "--daily", day, stdin="".join(lines)).out
    assert f"{row:2}|{' |' * column}S|" in out
    assert "The daily board of 2024-01-01: no-guess, easy. This is practice." in out
    assert "no mistakes, practice" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([date.today() + timedelta(2)], "is still to come"),
        (["2024-02-30"], "must be a date like"),
        (["soon\x1b"], "not 'soon\\x1b'"),
        (["--level", "expert"], "--daily brings its own board, so it cannot go with --level"),
        (["--seed", 0], "cannot go with --seed"),
        (["--resume"], "cannot go with --daily"),
    ],
)
def test_a_bad_request_is_named(run, arguments, words):
    code, _, err = run("--daily", *arguments)
    assert code == 2
    assert words in err


@pytest.mark.parametrize("flag", ["-V", "--version"])
def test_the_version(run, flag):
    assert run(flag).out.startswith("minesweeper ")


def test_the_examples_in_the_help_are_accepted(run):
    examples = run("--help").out.partition("\nexamples:\n")[2].splitlines()
    assert len(examples) > 3
    for example in examples:
        _, *arguments = example.strip().split("  ")[0].split()
        assert run(*arguments).code != 2, example
