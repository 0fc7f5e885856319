"""No command writes over a file of another kind without being told to."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper import readBoard, saveBoard
from support.histories import RELEASED

EXPORT = b'{"rows": ["x-"], "moves": []}'
FILES = {
    "notes": b"Dear diary,\nI won.\n",
    "history": (RELEASED / "history-v6.sqlite3").read_bytes(),
    "a heading": b"Notes\n-----\n",
    "a table": b"1,2,3\n4,5,6\n",
    "position": b"3x1x1\n1HH\n",
    "board": b"x-\n--\n",
    "game": EXPORT,
    "empty": b"",
}
PLAYER = "def choose(rows, mines):\n    return divmod(''.join(rows).index('-'), 9)\n"
BOT = ["bot", "--player", "mine.py", "--games", 2, "--seed", 3, "--jobs", 1, "--json"]


@pytest.mark.parametrize("holds", FILES)
@pytest.mark.parametrize(
    ("command", "kind"), [(["new", "-o"], "board"), ([*BOT, "--save-loss"], "game")]
)
def test_a_command_replaces_only_its_own_kind_unless_it_is_forced(run, command, kind, holds):
    Path("mine.py").write_text(PLAYER)
    Path("out").write_bytes(FILES[holds])
    code, out, err = run(*command, "out")
    if holds not in (kind, "empty"):
        assert (code, out, "add --force" in err) == (1, "", True)
        assert Path("out").read_bytes() == FILES[holds]
        code = run(*command, "out", "--force").code
    assert (code, Path("out").read_bytes() != FILES[holds]) == (0, True)


@pytest.mark.parametrize(("answer", "is_saved"), [("y", True), ("n", False), ("", False)])
def test_the_menu_asks_first(run, answer, is_saved):
    Path("out").write_bytes(FILES["notes"])
    out = run("menu", stdin=f"2\nout\n{answer}\n6\n").out
    assert "out is not a board. Replace it? (y/n) " in out
    assert ("successfully saved" in out) == (Path("out").read_bytes() != FILES["notes"]) == is_saved


def test_the_classic_function_does_not_ask():
    shutil.copyfile(RELEASED / "settings.ini", "out")
    saveBoard("out", [["x", "-"]])
    assert readBoard("out") == [["x", "-"]]


def test_settings_that_are_changed_at_once_are_all_kept(home):
    script = """
import sys
from minesweeper.cli.main import main
for value in ["yes", "no"] * 12:
    main(["settings", "set", sys.argv[1], value])
    assert f"{sys.argv[1]} = {value}" in open(sys.argv[2]).read()
"""
    names, file = ["wrap", "mouse", "ascii"], home / "settings.ini"
    command = [sys.executable, "-c", script]
    copies = [subprocess.Popen([*command, name, file], stdout=subprocess.DEVNULL) for name in names]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert all(f"{name} = no" in file.read_text() for name in names)
