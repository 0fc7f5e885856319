import json
import re
import sys
from pathlib import Path

import pytest

from minesweeper.dealer.deal import deal
from minesweeper.rules.setup import Setup


@pytest.fixture
def plain(run):
    def play_lines(*lines, rows=("x--", "---", "--x")):
        Path("board").write_text("\n".join(rows))
        code, out, err = run("--plain", "--board", "board", stdin="\n".join(lines) + "\n")
        assert (code, err) == (0, "")
        return out

    return play_lines


def test_a_win(plain):
    out = plain("0 2", "f 0 0", "2,0", "1 1", "q")
    assert "0|F|1|0|\n1|1|2|1|\n2|0|1|F|\n_|0|1|2|\nYou win!" in out
    assert "The game is over." in out


def test_a_loss_has_a_verdict_a_review_and_an_undo(plain):
    out = plain("1 0", "F 0 1", "1 0", "r", "u")
    assert "0|X|!| |" in out
    assert "You lose" in out
    assert "The flag at row 0, column 1 was wrong" in out
    assert "chord row 1, column 0: " in out.partition("Lost after")[2]
    assert "Assisted\n0| |F| |" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("3 0", "A reveal needs a row from 0 to 2 and a column from 0 to 2"),
        ("-1 0", "A reveal needs"),
        ("1", "A reveal needs"),
        ("f x", "A flag needs"),
        ("fly\x1b", "'fly\\x1b' is not a command"),
        ("c", "after a bonus win"),
        ("u", "no move to take back"),
        ("w .", "a folder"),
    ],
)
def test_a_wrong_input_gets_a_clear_message(plain, line, message):
    assert message in plain(line)


def test_mines_odds_and_hints(plain):
    out = plain("m", "m", "o", "t", "t", "t", "s", rows=["11-x", "x---"])
    assert "Assisted\n0|1|1| |x|" in out
    assert "0| 1 | 1 | 0%|50%|" in out
    assert out.index("safe square") < out.index("Look at") < out.index("column 2 is safe")
    assert "The same board again" in out


def test_writing_asks_before_it_replaces(plain):
    plain("0 2", "w out", "2 0", "w out", "n")
    assert Path("out").read_text() == "x10\n-21\n--x\n"


def test_it_asks_for_the_size_and_the_mines(run):
    out = run("--plain", stdin="0\n4x12\n48\n\nq\n").out
    assert "Size must be 1 to 255, like 12 or 16x30, not '0'." in out
    assert "Mines must be 0 to 47 on 4x12, not '48'." in out
    assert "Minesweeper 4x12   Mines 6" in out


def test_the_bonus_wins_and_play_goes_on(run):
    row, column = divmod(deal(Setup(seed=4), 0).bonus, 9)
    out = run("--plain", "--size", 9, "--seed", 4, stdin=f"0 0\n{row} {column}\nc\n").out
    assert "You win! You found the bonus square, which wins at once." in out
    assert out.count("$") == 1


def test_a_review_tells_of_a_loss_after_the_bonus(run):
    layout = deal(Setup(seed=4), 0)
    bonus, mine = ("{} {}".format(*divmod(index, 9)) for index in (layout.bonus, min(layout.mines)))
    out = run("--plain", "--size", 9, "--seed", 4, stdin=f"0 0\n{bonus}\nc\n{mine}\nr\n").out
    assert "Won by the bonus, then lost after" in out


def test_a_game_left_at_the_end_of_the_input_resumes(run, plain):
    plain("0 2", "f 0 0")
    assert "0|F|1|0|" in run("--plain", "--resume").out


def test_it_is_chosen_without_a_terminal(run):
    out = run("--size", 3).out
    assert out.startswith("Playing line by line, because this is not a terminal")
    assert "_|0|1|2|" in out


def test_it_is_chosen_without_curses(run, monkeypatch):
    monkeypatch.setattr("minesweeper.cli.startup._on_a_terminal", lambda: True)
    monkeypatch.delitem(sys.modules, "minesweeper.tui.terminal.display", raising=False)
    monkeypatch.setitem(sys.modules, "curses", None)
    assert "curses" in run("--size", 3).out.splitlines()[0]


@pytest.mark.parametrize(("line", "assist"), [("t", "hint"), ("o", "odds")])
def test_advice_is_an_assist(plain, run, line, assist):
    plain("0 2", line, "2 0")
    assert json.loads(run("export").out)["assists"] == {assist: 1}


def test_pages_are_numbered_and_turn_both_ways_in_a_hint_and_a_verdict(run, tmp_path):
    (tmp_path / "board").write_text("11--x\nx----\n")
    out = run("--plain", "--board", "board", stdin="b\nt\nt\nb\n0 4\nt\nt\nb\n").out
    assert "Nothing is being explained." in out
    assert re.findall(r"Page (\d) of", out) == list("1211232")
