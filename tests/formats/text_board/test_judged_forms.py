"""Boards and positions that were written for other programs."""

import json
import re
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from minesweeper import BoardError, readBoard, saveBoard
from minesweeper.formats.board import Purpose
from minesweeper.formats.board_files import read_board
from minesweeper.formats.drawing import draw
from support.needs import reference, reference_path
from support.replays import WRITERS, mbf, script

ROWS = ["-x--", "----", "x--x"]
GRID = ".*..\n....\n*..*\n"
LISTS = [list(row) for row in ROWS]


def read(text, reading=Purpose.BOARD):
    return read_board(text if isinstance(text, bytes) else text.encode(), "b", reading)


SAME_BOARD = [
    (" x  \n    \nx  x\n", "a space is"),
    ("Mine\r\n\r\n x  \r\n    \r\nx  x\r\n\r\n", "a space is"),
    (" x  \r\r\n    \r\r\nx  x\r\r\n", "a space is"),
    ("3 4\n" + GRID, "line 1 is its size"),
    ("Field\n4 3\n" + GRID + "0 0\n", "line 2 is its size"),
    ("3x4\n" + GRID, "its size"),
    ("4x3x3\n" + GRID, "its size"),
    ("3 4 3\n" + GRID, "its size"),
    ("3,4,,\n-,x,-,-\n-,-,-,-\nx,-,-,x\n", "its size"),
    ("3 4\n *  \n    \n*  *\n0 0\n", "a space is .*; line 1 is its size"),
    ("    0 1 2 3\n\n0   - * - -\n1   - - - -\n2   * - - *\n", "row and column labels"),
    ("1 -x--\n2 ----\n3 x--x\n  1234\n", "row and column labels"),
    ("  A B C D\n1: - x - -\n2: - - - -\n3: x - - x\n  A B C D", "row and column labels"),
    (",0,1,2,3\n0,-,x,-,-\n1,-,-,-,-\n2,x,-,-,x\n", "row and column labels"),
    ("\\ 1 2 3 4\na - x - -\nb - - - -\nc x - - x\n", "row and column labels"),
    ("0 -x--\n1 ----\n2 x--x\n", "its row labels"),
    ("0 - x - -\n1 - - - -\n2 x - - x\n", "its row labels"),
    ("0,1,2,3\n-,x,-,-\n-,-,-,-\nx,-,-,x\n", "its column labels"),
    ("3 - x - -\n2 - - - -\n1 x - - x\n", "its row labels"),
    ("-,x,-,-\n,,,\n-,-,-,-\nx,-,-,x\n", "empty rows"),
    ("_|0|1|2|3|\n" + draw(ROWS), ""),
    ("III\n" + GRID, ""),
    (("\u041f\u043e\u043b\u0435\n" + GRID).encode("cp1251"), ""),
    ("map1\n" + GRID, "line 1 is a title"),
    (("3\u00d74\n" + GRID).encode("cp1252"), "its size"),
    (GRID.replace("\n", "\u00a0\n", 1).encode("cp1252"), "not UTF-8 is a space"),
    ("\n".join("\u00a0" * 3 + "\u00a0".join(row) for row in ROWS).encode("cp1252"), "not UTF-8"),
    (draw(ROWS).replace(" ", "\u00a0").encode("cp1252"), ""),
    ("-,x,-,-,,\n-,-,-,-,,\nx,-,-,x,,\n", "empty columns"),
    (",-,x,-,-\n,-,-,-,-\n,x,-,-,x\n", "empty columns"),
    ("-\tx\t-\t-\t\n-\t-\t-\t-\t\nx\t-\t-\tx\t\n", "empty columns"),
    (str(LISTS), ""),
    (f"board = {LISTS}".replace("], ", "],\n   "), ""),
    (json.dumps(LISTS, indent=2), ""),
    ("\n".join(map(str, LISTS)), ""),
    (str(LISTS).replace(",", ""), ""),
    (f"array({LISTS}, dtype='<U1')", ""),
    (str(LISTS).replace("-", " "), ""),
    (str(ROWS), ""),
    ("Width: 4\nHeight: 3\nBoard:\n" + GRID, ""),
    (f"```text\r\n{GRID}```\r\n", ""),
    ("[Level 1]\n{easy}\n" + GRID, ""),
    ("https://example.org/?b=1\n" + GRID, ""),
    ("[InternetShortcut]\nURL=https://example.org/?b=43&m=828\n", ""),
    (mbf(ROWS), ""),
    (mbf(ROWS).hex(" ").upper(), ""),
    (mbf(ROWS).hex(" ").replace(" 03 01", " 03\n01"), ""),
    (json.dumps({"rows": ROWS, "moves": []}), ""),
    *((write(ROWS, script("lc lr 0 0")), "") for write in WRITERS.values()),
]
ZEROS_AND_ONES = [
    ("0100\n0000\n1001\n", "1 is a mine"),
    ("3 4\n0 1 0 0\n0 0 0 0\n1 0 0 1\n", "line 1 is its size; .* 1 is a mine"),
    ("[[0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 1]]", "1 is a mine"),
]


@pytest.mark.parametrize(
    ("text", "note"), SAME_BOARD + ZEROS_AND_ONES, ids=lambda value: repr(value[:16])
)
def test_a_board_is_read_and_any_judgement_is_noted(text, note):
    board = read(text)
    assert board.rows == ROWS
    assert re.search(note, board.note) if note else not board.note
    is_same = read(text, Purpose.AS_SAVED).rows == ROWS
    assert is_same == ((text, note) in SAME_BOARD)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("4 2\n.*\n..\n*.\n..\n", "-x -- x- --"),
        ("2 2\n* .\n. .\n", "x- --"),
        ("2 2\nx x\n2 2\n", "22 xx 22"),
        ("2 2\nx-\n--\n0 0\n", "x- --"),
        ("3 2\nx 1\n1 1\n0 0\n", "x1 11 00"),
        ("1 2\nx -\n- -\n", "12 x- --"),
        ("2x2\n-x-\n", "2x2 -x-"),
        ("3x3\n-x-\n---\n---\n", "3x3 -x- --- ---"),
        ("Level\n3x3\n-x-\n---\n---\n", "-x- --- ---"),
        ("1 1\n0 1\n1 0\n", "xx -x x-"),
        (" x   x \n", "-x---x-"),
        ("x  xx\n", "x--xx"),
        (" 1x1 \n", "-1x1-"),
        ("x\n \n \nx\n \nx\n", "x - - x - x"),
        ("x\n \nx\n", "x - x"),
        (" x \n x \n", "-x- -x-"),
        ("1x2x1\n-----\n-----\n", "1x2x1 ----- -----"),
        ("111\n1x1\n111\n", "111 1x1 111"),
        ("0 1 -\n1 2 x\n", "01- 12x"),
        ("00\n00\n", "00 00"),
        (" 1x\n 11\n   \n", "-1x -11 ---"),
        ("x 1\n1 1\n", "x1 11"),
        ("  1x\n  11\n", "1x 11"),
        ("x x\nx x\n", "xx xx"),
        ("xx\n\nxx\n", "xx xx"),
        ("xx\n  \nxx\n", "xx -- xx"),
        ("x\n1\n \n", "x 1 -"),
    ],
)
def test_clues_are_told_from_sizes_labels_and_spaces(text, rows):
    assert read(text).rows == rows.split()


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("x x\nx x\n", "2 rows of 3 (a space is a square with no mine)"),
        ("3x3\n-x-\n---\n---\n", "3 rows of 3 (line 1 is its size)"),
        ("012\n-x-\n", "1 row of 3 (its column labels were skipped)"),
    ],
)
def test_a_plain_form_comes_first_and_its_rival_is_named(text, other):
    assert read(text).note == f"as it stands, and not as {other}"


LINES = st.lists(st.text("x-012 ,", min_size=1, max_size=5), min_size=1, max_size=4)


@settings(max_examples=500)
@given(LINES.map("\n".join))
def test_read_board_and_the_commands_agree_and_only_a_plain_form_has_no_note(text):
    answers = []
    for purpose in (Purpose.AS_SAVED, Purpose.BOARD):
        try:
            answers.append(read(text, purpose))
        except BoardError as error:
            answers.append(str(error))
    classic, shown = answers
    if isinstance(shown, str) or "1 is a mine" not in shown.note:
        assert classic == shown
    if not isinstance(shown, str) and not shown.note and shown.total is None:
        assert shown.rows == [row for row in re.sub("[ ,]", "", text).split("\n") if row]


def test_parts_of_one_width_are_one_board_and_noted():
    board = read("x-\n--\n\n-x\n--\n")
    assert (len(board.rows), board.note) == (4, "its 2 parts between blank lines are one board")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("..1xx\n..2xx\n..2xx\n..1xx\n", "001xx 002xx 002xx 001xx"),
        (".2xx\n.2xx\n", "02xx 02xx"),
        (".1#\n.1F\n", "01- 01-"),
        (" 1-\n11-\n---\n", "01- 11- ---"),
        (".1?\n..?\n", "-1- ---"),
        ("F1.\n11.\n...\n", "-1- 11- ---"),
        ("x1.\n11.\n...\n", "x1- 11- ---"),
        ("01?\n.1?\n", "01- -1-"),
        ("1HHH\n1HHH\n", "1--- 1---"),
        ("--1?\n--2?\n111?\n????\n", "001- 002- 111- ----"),
        ("_ _ 1 #\n_ _ 2 #\n1 1 1 #\n# # # #\n", "001- 002- 111- ----"),
        ("--1xx\n--2xx\n111xx\nxxxxx\n", "001xx 002xx 111xx xxxxx"),
        ("*-1?\n--1?\n", "x01- 001-"),
        ("\u25a1\u25a11\u25a0\n1111\n\u25a0\u25a0\u25a0\u25a0\n", "001- 1111 ----"),
        ("?1-\n11-\n---\n", "-10 110 000"),
        ("M1-\n11-\n---\n", "-1- 11- ---"),
        ("P1-\n11-\n---\n", "-1- 11- ---"),
        ("--1xx\n--111\n", "001xx 00111"),
        ("-1x\n-11\n", "-1x -11"),
        ("001M##\n002###\n", "001--- 002---"),
        ("UUFU\n1221\n0000\n", "---- 1221 0000"),
        ("U U F U\n1 2 2 1\n0 0 0 0\n", "---- 1221 0000"),
        ("....\n1221\n    \n", "---- 1221 0000"),
        ("MMM#\n2#32\n", "---- 2-32"),
    ],
)
def test_a_mark_is_a_zero_only_where_it_can_be_nothing_else(text, rows):
    board = read(text, Purpose.POSITION)
    assert board.rows == rows.split()
    assert ("revealed 0" in board.note) == ("0" in rows and "0" not in text)


@pytest.mark.parametrize(
    ("text", "purpose", "note"),
    [
        ("Easy\n----\nx-x-\n", Purpose.BOARD, "no underline"),
        ("abc?\n1111\n", Purpose.POSITION, "title"),
    ],
)
def test_a_title_that_could_be_read_otherwise_is_noted(text, purpose, note):
    assert note in read(text, purpose).note


def test_two_marks_for_hidden_are_noted():
    assert read("-1?\n--?\n", Purpose.POSITION).note == "'-' and '?' all stand for hidden squares"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-1_\n-1_\n", "either '-' or '_' could be a revealed 0"),
        ("1|#\n1|#\n", "must look like|is not a square"),
        ("#1|\n#1|\n", "'\\|' is not a square"),
        ("1##\nend\n", "words are allowed only in a title"),
        ("1\ufe0f\u20e3#\n", "emoji"),
        ("6\n0 0 1 x\n0 0 2 x\n", "line 1, column 1: .* a count of mines"),
    ],
)
def test_a_position_is_not_read_as_hidden_squares_at_any_price(text, message):
    with pytest.raises(BoardError, match=message):
        read(text, Purpose.POSITION)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("   x\n\nx\n\n\n  x\n", "blanks seem to be its safe squares, but its lines are not"),
        ("\tx\t\nx\t\t\n", "blanks seem to be"),
        ("x\n\n\nx\n\nx\n", "blanks seem to be"),
        ("x   x\nx   x  \n", "blanks seem to be"),
        (" 1 \n0 *\n", r"1 row of 1 \(its row and column labels.*, or 2 rows of 3 \(a space"),
        ("3\n" + GRID, "line 1, column 1: .* a count of mines"),
        ("3 4 5\n" + GRID, "with 5 mines, but the grid under it has 3"),
        ("||:one:||||:bomb:||\n||:one:||||:one:||\n", "line 1, column 1: emoji"),
        ("Try it\n||1||||x||\n", "line 2, column 1: emoji and ..spoilers"),
        (":one::bomb:\n:one::one:\n", "emoji"),
        ("-\U0001f4a3\n--\n", "line 1, column 2: emoji"),
        ("[[True, False]]", "True and False are not squares"),
        (" x\n\t \nxx\n", "blanks seem to be"),
        (" x\n,,\nxx\n", "blanks seem to be"),
        ("3 4\n" + GRID + "1 2\n.*\n0 0\n", "line 5, column 1: more than one board"),
        ("3 4\n" + GRID + "0 0\n" + GRID, "more than one board"),
        (("3 4\n" + GRID) * 200, "line 5, column 1: more than one board"),
        (f"One\n{GRID}Two\n{GRID}", "line 5, column 1: more than one board"),
        (f"{GRID}\nx-\n--\n", "line 5, column 1: more than one board"),
        (f"{draw(ROWS)}\n{draw(ROWS)}", "line 5, column 1: more than one board"),
        (f"{LISTS}\n{LISTS}", "line 2, column 1: more than one board"),
        ("2:u8\n2:u4\n", "more than one board"),
        ("2x1x1\n1H\n2x1x1\nH1\n", "more than one board"),
        ("3 5\n" + GRID, "line 1 gives a size of 3 by 5, but the grid under it has 3 rows of 4"),
        ("3 4\n3\n0 1\n2 0\n2 3\n", "size of 3 by 4, but no such grid follows"),
        ("3 4\n0 1\n2 0\n2 3\n", "size of 3 by 4, but the grid under it has 3 rows of 2"),
        ("3 4\n4 3\n0 1 0 0 \n0 0 0 0 \n1 0 0 1 \n", "size of 3 by 4"),
        ("3 4\n.*..\n..o.\n*..*\n", "line 3, column 3: line 1 gives a size .* 'o' is not"),
        ("  0 1 2\n0 - x -\n1 - -\n", "line 3, column 6: this row has 2 squares"),
        ("[['x', '-'],\n ['-', 'o']]", "line 2, column 9: 'o' is not a square"),
        ("[['x', '-'], ['-', '-']", "never closed"),
        ("[['x'], []]", "no squares"),
        ("[['x'], '-']", "outside the list's rows"),
        ("5x3x3\n01HHH\n", r"\.mine position: its size line says 3 rows, but it has 1"),
        ("4x1x3\n01HHH\n", "says 4 columns, but row 0 has 5"),
        (mbf(["x" * 8, "xx------", *["-" * 8] * 6])[:-1], "MBF board: it has 23 bytes"),
        (b"\x09\x09\x00\x01\x09\x00", "MBF board: the mine at row 0, column 9 is off"),
        (b"\x11Minesweeper Clone", "an MVF replay"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_what_is_not_one_board_is_refused_as_that(text, message):
    with pytest.raises(BoardError, match=f"^b.*{message}"):
        read(text)


@given(
    st.integers(1, 7).flatmap(
        lambda width: st.lists(
            st.text("x-0123", min_size=width, max_size=width), min_size=1, max_size=5
        )
    )
)
@example(["01", "10"])
@example(["01", "01", "00", "00"])
@example(["01010000"])
@example(["3x3", "---", "-x-", "---"])
@example(["5x1x1", "-----"])
@example(["012", "-x-"])
@example(["2", "x", "-"])
def test_read_board_gives_back_whatever_was_saved(rows):
    saveBoard("b.txt", rows)
    assert ["".join(map(str, row)) for row in readBoard("b.txt")] == rows


def test_read_board_keeps_mines_that_spaces_only_separate():
    Path("b.txt").write_text(" x *\n x x \n \n")
    assert readBoard("b.txt") == [["x", "x"], ["x", "x"]]


def test_text_that_is_as_long_as_an_mbf_is_text():
    rows = ["x" + "-" * 9] * 11
    assert read(("\ufeff" + "\n".join(rows) + "\n").encode("utf-16-be")).rows == rows


def test_a_command_says_on_stderr_how_it_read_a_file(run):
    Path("b.txt").write_text("0100\n0000\n1001\n")
    note = "minesweeper: b.txt: read as 3 rows of 4: it has only 0 and 1, so 1 is a mine\n"
    assert run("show", "b.txt") == (0, draw(ROWS) + "\n", note)


def test_the_menu_says_so_too_and_the_library_is_silent(run, capsys):
    Path("b.txt").write_text(" x  \n    \nx  x\n")
    assert (readBoard("b.txt"), capsys.readouterr()) == (LISTS, ("", ""))
    _, out, err = run("menu", stdin="1\nb.txt\n3\n6\n")
    assert draw(ROWS) in out
    assert err == "b.txt: read as 3 rows of 4: a space is a square with no mine\n"


@pytest.mark.parametrize("source", ["p.txt", "?analysis=aeabaaacblT"])
def test_odds_takes_the_total_from_a_position_unless_it_is_given(source, run):
    Path("p.txt").write_text("4x1x2\n01FH\nGame created by a solver\n")
    assert json.loads(run("odds", source, "--json").out)["odds"] == [[None, None, 1, 1]]
    assert json.loads(run("odds", source, "--json", "--mines", 1).out)["odds"][0][2:] == [1, 0]
    assert run("show", source).out == draw(["01--"]) + "\n"
    for command in (["show", source, "--counts"], ["--plain", "--board", source]):
        assert "this is a position" in run(*command).err
    with pytest.raises(BoardError, match="this is a position"):
        readBoard(source)


@pytest.mark.skipif(sys.platform == "win32", reason="there a backslash parts folders")
def test_a_path_may_have_a_shells_escapes():
    saveBoard(r"my\ board\ \(1\).txt ", LISTS)
    assert readBoard("my board (1).txt") == readBoard(r"my\ board\ \(1\).txt") == LISTS
    Path(r"a\ b").write_text("x-")
    assert readBoard(r" a\ b") == [["x", "-"]]


def test_the_reference_boards_are_read_rightly():
    for name, right in reference("boards/expected.json").items():
        data = reference_path(f"boards/{name}").read_bytes()
        if "refused" in right:
            with pytest.raises(BoardError, match=right["refused"]):
                read(data)
        elif right["command"] == "odds":
            position = read(data, Purpose.POSITION).position()
            assert position.grid.split(position.marks) == right["rows"], name
        else:
            assert read(data).rows == right["rows"], name


def test_the_reference_forms_are_read_rightly_or_refused_for_their_cause(run):
    for name, right in reference("forms/expected.json").items():
        path = reference_path(f"forms/{name}")
        if right["command"] in ("review", "import"):
            code, out, err = run("review", path, "--json")
            assert right["or_refused"] in err if code else json.loads(out)["won"], name
            continue
        try:
            board = read(path.read_bytes(), Purpose.POSITION if "mines" in right else Purpose.BOARD)
        except BoardError as error:
            assert (right.get("refused") or right["or_refused"]) in str(error), name
        else:
            assert board.rows == right["rows"], name


def test_the_reference_files_give_their_layouts_and_positions():
    for name, right in reference("replays/expected.json").items():
        if not right.get("refuse"):
            board = read(reference_path(f"replays/{name}").read_bytes())
            hidden = [re.sub("[FH]", "-", row) for row in right.get("position", [])]
            assert (board.rows, board.total) == (hidden or right["rows"], right.get("mines")), name
