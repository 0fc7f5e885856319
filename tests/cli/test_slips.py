"""Input that is nearly right is read, or is answered with what was meant."""

import json

import pytest


@pytest.mark.parametrize("text", ["001##\n001##\n001##\n", "1##\n###\n###\n", "12#\n###\n"])
def test_clues_and_then_a_hash_are_a_position_and_no_game_id(run, text):
    with_hashes = run("odds", "--mines", 2, "--json", "-", stdin=text)
    assert with_hashes == run("odds", "--mines", 2, "--json", "-", stdin=text.replace("#", "?"))
    assert json.loads(with_hashes.out)["exact"]


@pytest.mark.parametrize("line", ["  1??\n", "??1  \n"])
def test_dropping_spaces_that_could_be_zeros_is_said(run, line):
    assert (
        "not as 3 rows of 5 (a space is a square)"
        in run("odds", "--mines", 2, "-", stdin=line * 3).err
    )
    assert run("odds", "--mines", 2, "-", stdin=f"{line.strip()}\n" * 3).err == ""


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        (["daily"], "", "minesweeper --daily"),
        (["--dialy"], "", "did you mean --daily?"),
        (["stats", "--jsno"], "", "did you mean --json?"),
        (["review", "b=55&m=200gg"], "", "has no moves"),
        (["show", "-"], "-1 1 0\n1 1 0\n", "write x for a mine"),
        (["show", "-"], "|x| |\n| | |\n", "must look like 0| |x|"),
    ],
)
def test_a_slip_is_told_what_was_meant(run, arguments, stdin, said):
    result = run(*arguments, stdin=stdin)
    assert result.code
    assert said in result.err


def test_spoken_play_takes_its_own_words(run):
    out = run(
        "--spoken", "--seed", 1, stdin="expert\n\nreveal row 4, column 4\nrow 4 column 4\n"
    ).out
    assert "16 rows by 30 columns, 99 mines" in out
    assert out.count("Row 4, column 4 is a 0") == 2


@pytest.mark.parametrize("option", ["--spoken", "--plain", "--theme monochrome", "--theme=classic"])
@pytest.mark.parametrize("command", ["learn 1-1", "review"])
def test_a_display_option_means_the_same_before_and_after_a_command(run, play, option, command):
    play(["11--x", "x----"]).reveal((0, 4))
    before = run(*option.split(), *command.split())
    assert (before.code, before.err) == (0, "")
    assert before == run(*command.split(), *option.split())


def test_a_display_option_is_refused_where_it_means_nothing(run):
    code, _, err = run("--theme", "classic", "export")
    assert (code, "--theme" in err) == (2, True)
