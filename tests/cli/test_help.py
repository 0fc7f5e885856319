import pytest

from minesweeper.cli.main import COMMANDS


@pytest.mark.parametrize("topic", [[], ["help"], ["--help"]])
def test_help_lists_the_commands(run, topic):
    assert run("help", *topic) == run("--help")
    assert all(command in run("help", *topic).out for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_on_a_command_is_its_own_help(run, command):
    code, out, _ = run("help", command)
    assert (code, out) == (0, run(command, "--help").out)
    assert out.startswith(f"usage: minesweeper {command}")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("stat", "did you mean 'minesweeper stats'?"),
        ("statistics", "did you mean 'minesweeper stats'?"),
        ("REVIEW", "did you mean 'minesweeper review'?"),
        ("help reveiw", "did you mean 'minesweeper review'?"),
        ("hlep", "did you mean 'minesweeper help'?"),
        ("expert", "did you mean 'minesweeper --level expert'?"),
        ("play", "'minesweeper' alone starts a game"),
        ("news", "to play that file, put --board before it"),
        ("zzz\x1b", "see 'minesweeper help'"),
    ],
)
def test_a_mistyped_command_gets_a_suggestion(run, tmp_path, typed, advice):
    (tmp_path / "news").write_text("x-\n")
    code, out, err = run(*typed.split())
    assert (code, out) == (2, "")
    assert advice in err
    assert "\x1b" not in err
