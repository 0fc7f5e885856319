import io
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import BoardError
from minesweeper.formats.board import Board
from minesweeper.formats.exchange.mbf import mbf_bytes
from minesweeper.formats.exchange.one_line import board_from_text, game_id
from minesweeper.formats.exchange.ptt import ptt_link
from minesweeper.rules.record import Move, record_of
from support.needs import ROOT, reference

ROWS = ["---x-", "-----", "-----", "x----", "x----"]
HEX = "05 05 00 03 03 00 00 03 00 04"
MINES = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#"
SIDES = st.integers(1, 12) | st.just(100)


def game(rows, *moves):
    layout = Board("b", rows).mines_only()
    return record_of(layout)._replace(moves=tuple(Move(0, *move) for move in moves))


def test_each_form_is_written_as_its_own_program_writes_it():
    record = game(ROWS, ("reveal", 4, 3))
    assert game_id(record) == "5x5:3,4,mfa2f220"
    assert ptt_link(record.layout).endswith("Calculator/?b=55&m=200gg")
    assert mbf_bytes(record.layout).hex(" ") == HEX
    assert ptt_link(game(["-" * 30] * 16).layout).endswith("?b=3")
    assert ptt_link(game(["-" * 30] * 8).layout).endswith("?b=3008")


def test_the_id_has_the_first_reveal_that_did_something_and_was_safe():
    blocked = ("flag", 0, 0), ("reveal", 0, 0), ("chord", 2, 2), ("reveal", 4, 3), ("reveal", 0, 4)
    assert board_from_text(game_id(game(ROWS, *blocked))).first_click == (4, 3)
    assert board_from_text(game_id(game(ROWS, ("reveal", 0, 3)))).first_click is None
    assert board_from_text(game_id(game(ROWS)._replace(dealt_for=7))).first_click == (1, 2)


def test_a_game_from_an_id_is_passed_on_with_the_same_start():
    layout = board_from_text("5x5:3,4,mfa2f220").layout()
    record = record_of(layout)._replace(moves=(Move(0, "reveal", 0, 4),))
    assert board_from_text(game_id(record)).layout().revealed == layout.revealed


@given(SIDES, SIDES, st.randoms(use_true_random=True))
def test_every_form_reads_back(height, width, random):
    rows = ["".join(random.choices("x--", k=width)) for _ in range(height)]
    record = game(rows)
    for text in (game_id(record), ptt_link(record.layout), mbf_bytes(record.layout).hex(" ")):
        assert board_from_text(text).rows == rows


@pytest.mark.parametrize(
    ("text", "first_click"),
    [
        (" 5x5:3,4,mfa2f220\n", (4, 3)),
        ("Beat my 0:12 on 5x5:3,4,mfa2f220!", (4, 3)),
        ("5x5n3X3Y4:3,4,mfa2f220", (4, 3)),
        ("5x5X3Y4:mfa2f220", (4, 3)),
        (f"<{MINES}5x5%3A3%2C4%2Cmfa2f220>", (4, 3)),
        ("b=55&m=200gg", None),
        ("https://llamasweeper.com/#/game/board-editor?b=55&m=200gg&c=AEu", None),
        ("https://example.org/?m=200GG&amp;b=55#top", None),
        (HEX, None),
        (HEX.replace(" ", ""), None),
    ],
)
def test_what_is_pasted_is_a_board(text, first_click):
    board = board_from_text(text)
    assert (board.rows, board.first_click) == (ROWS, first_click)


def test_a_link_of_5_by_100_is_read_as_it_was_meant():
    assert board_from_text("b=5100&m=" + "g" * 100).rows == ["x----"] * 100


def test_an_analysis_link_is_a_position_with_its_own_total():
    board = board_from_text("index.html?board=9x9x9&analysis=afafaaaddObb2eOe")
    assert board.rows == ["001-1", "00111", "11000", "-2000", "-2000"]
    assert (board.position().mines, board.position(4).mines) == (3, 4)
    assert board_from_text("analysis=acabaaab9l").rows == ["-1"]
    with pytest.raises(BoardError, match="this is a position"):
        board.layout()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a game ID"),
        ("hello \x1b[2J", "not a game ID"),
        ("https://example.org/board.txt", "nothing is fetched"),
        (MINES + "9x9%23123", "holds no layout"),
        (MINES, "holds no game ID"),
        ("5x5X3Y0:mfa2f220", "on a mine"),
        ("b=55&m=200g", "PTT link: it has 4 digits of mines, and its size needs 5"),
        ("b=55&m=200gz", "'z' does not belong"),
        ("b=50&m=0", "'50' is not a size"),
        ("?board=5x5x3&seed=1", "only sets up a new game"),
        ("analysis=afafaaaddObb2eO", "JSMinesweeper link: it has 21 squares"),
        ("analysis=afafaaad" + "j" * 999, "more than the 25 squares"),
        ("analysis=acabaaab2M", "the clue at row 0, column 1 is 9"),
        ("analysis=acabaaadT", "3 mines on 2 squares"),
        (HEX[:-3], "MBF as hex: it has 9 bytes, and its count of mines needs 10"),
        (HEX[:-1] + "5", "row 5, column 0 is off the 5x5 board"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_no_board_is_refused_with_its_cause(text, message):
    with pytest.raises(BoardError, match=message) as refusal:
        board_from_text(text)
    assert str(refusal.value).isprintable()


@pytest.fixture
def history(home):
    home.mkdir()
    shutil.copyfile(ROOT / "tests/released/history-v1.sqlite3", home / "history.sqlite3")


@pytest.mark.parametrize("form", ["json", "id", "link", "board", "mbf"])
def test_every_export_is_a_board_again(form, history, run, monkeypatch):
    expected = run("show", "-", stdin=run("export", 1).out)
    with monkeypatch.context() as patch, open("shared", "w") as file:
        patch.setattr(sys, "stdout", file)
        assert run("export", 1, "--as", form).code == 0
    assert run("show", "shared") == (0, expected.out, "")
    assert (b"\0" in Path("shared").read_bytes()) == (form == "mbf")


def test_a_terminal_gets_mbf_as_hex(history, run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal := io.StringIO())
        terminal.isatty = lambda: True
        run("export", 1, "--as", "mbf")
    assert (
        board_from_text(terminal.getvalue()).rows == run("export", 1, "--as", "board").out.split()
    )


def test_a_board_too_large_for_a_link_is_refused(run):
    run("--plain", "--size", "1x101", "--mines", 0, stdin="0 0\n")
    code, _, err = run("export", "--as", "link")
    assert (code, "at most 100 rows and columns; use --as id" in err) == (1, True)


def test_the_reference_ids_and_links_are_read_and_written():
    for case in reference("tatham_ids.json"):
        assert game_id(game(case["rows"], ("reveal", *case["first_click"]))) == case["id"]
    for case in reference("replays/links.json"):
        board = board_from_text(case["text"])
        hidden = [row.replace("F", "-").replace("H", "-") for row in case.get("position", [])]
        assert (board.rows, board.total) == (case["rows"] or hidden, case.get("mines"))
        if case["text"].startswith("https://pttacgfans"):
            assert ptt_link(board.layout()) == case["text"]
