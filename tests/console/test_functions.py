import errno
import os
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import BoardError, game_from, mineCount, printBoard, readBoard, saveBoard

SQUARES = st.sampled_from(["x", "-", *range(9)])
TABLES = st.integers(1, 12).flatmap(
    lambda n: st.lists(st.lists(SQUARES, min_size=n, max_size=n), min_size=1, max_size=12)
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_read_and_print(capsys):
    Path("b.txt").write_text("x-x--\n-x---\n---x-\n---1x\n")
    board = readBoard("b.txt")
    assert board[3] == ["-", "-", "-", 1, "x"]
    printBoard(board)
    assert capsys.readouterr().out == (
        "0|x| |x| | |\n1| |x| | | |\n2| | | |x| |\n3| | | |1|x|\n_|0|1|2|3|4|\n"
    )


@given(TABLES)
def test_what_is_saved_reads_back(board):
    saveBoard("b.txt", board)
    assert readBoard("b.txt") == board


def test_mine_count_leaves_its_argument_alone():
    board = [["x", "-", 7], ["-", "-", "-"]]
    assert mineCount(board) == [["x", 1, 0], [1, 1, 0]]
    assert board == [["x", "-", 7], ["-", "-", "-"]]


@pytest.mark.parametrize("board", [[], [[]], [["x"], ["x", "-"]], [[9]], [[True]], "x-", None, [1]])
def test_what_is_no_board_is_not_saved(board):
    with pytest.raises(BoardError, match=r"^the board: "):
        saveBoard("b.txt", board)
    assert not Path("b.txt").exists()


@pytest.mark.parametrize("typed", [" b.txt ", '"b.txt"', " 'b.txt'", "~/b.txt", Path("b.txt")])
def test_a_path_is_taken_as_people_type_it(typed, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    saveBoard(typed, [["x"]])
    assert readBoard(typed) == readBoard("b.txt") == [["x"]]


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "a folder"), ("", "no file name"), ("a\0b", "not a possible")]
)
def test_a_name_that_is_no_file_is_refused(name, cause):
    with pytest.raises(BoardError, match=f"cannot be read: .*{cause}"):
        readBoard(name)
    with pytest.raises(BoardError, match=f"cannot be written: .*{cause}"):
        saveBoard(name, [["x"]])


def test_a_failed_save_leaves_the_old_file_whole(monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    saveBoard("b.txt", [["x"]])
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BoardError, match="no space left"):
        saveBoard("b.txt", [["-"]])
    assert (os.listdir(), readBoard("b.txt")) == (["b.txt"], [["x"]])


@posix_only
def test_a_save_keeps_links_and_permissions():
    saveBoard("b.txt", [["x"]])
    os.chmod("b.txt", 0o600)
    os.symlink("b.txt", "link")
    saveBoard("link", [["-"]])
    assert (readBoard("b.txt"), os.stat("b.txt").st_mode & 0o777) == ([["-"]], 0o600)


@posix_only
def test_an_endless_file_is_not_read_to_its_end():
    with pytest.raises(BoardError, match="larger than 1 MB"):
        readBoard("/dev/zero")


def test_a_digit_that_disagrees_with_the_mines_names_its_square():
    with pytest.raises(BoardError, match="the 2 at row 1, column 0 touches 1 mine"):
        game_from(["x-", "2-"])
