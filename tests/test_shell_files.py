"""The man page and the completions that are installed with the game."""

import os
import re
import shutil
import subprocess

import pytest

from make.shell_files import SHARE, shell_files
from minesweeper.cli.main import COMMANDS
from minesweeper.tui.app import all_actions


def test_they_are_current():
    stored = {path.name: path.read_text("utf-8") for path in SHARE.iterdir()}
    assert stored == shell_files(), "run python -m make.shell_files from tests/"


def test_the_man_page_has_every_command_option_and_key(run):
    page = (SHARE / "minesweeper.1").read_text("utf-8").replace("\\-", "-")
    for command in ["", *COMMANDS]:
        options = set(re.findall(r"--[a-z-]+", run(*command.split(), "--help").out)) - {"--help"}
        assert [each for each in (f"minesweeper {command}", *options) if each not in page] == []
    assert [name for name in all_actions() if f"({name})" not in page] == []


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rev", ["review"]),
        ("--level e", ["expert"]),
        ("learn co", ["coin-toss", "count-layouts"]),
        ("bot --wa", ["--watch"]),
        ("export --as l", ["link"]),
    ],
)
def test_bash_completes(typed, offered):
    script = (
        f'source "$0"; COMP_WORDS=(minesweeper {typed}); COMP_CWORD={len(typed.split())}; '
        '_shtab_minesweeper; echo "${COMPREPLY[@]}"'
    )
    out = subprocess.check_output(["bash", "-c", script, SHARE / "minesweeper"], text=True)
    assert sorted(out.split()) == offered
