import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import BoardError
from minesweeper.formats.board import Purpose
from minesweeper.formats.board_files import read_board
from minesweeper.formats.drawing import draw, odds_text, percent
from support.needs import reference

ROWS = ["x-x-", "-3--", "---x"]
CLEAN = "x-x-\n-3--\n---x\n"
BOARDS = st.integers(1, 12).flatmap(
    lambda width: st.lists(
        st.text("x-018", min_size=width, max_size=width), min_size=1, max_size=12
    )
)


def separated(separator, before="", after=""):
    return "".join(f"{before}{separator.join(row)}{after}\n" for row in ROWS)


AS_PEOPLE_SAVE_IT = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "no final newline": CLEAN.strip(),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "indented": separated("", "\t  ", "  "),
    "capitals": CLEAN.upper(),
    "stars and dots": CLEAN.replace("x", "*").replace("-", "."),
    "spaces": separated(" "),
    "aligned": separated("  ", " "),
    "commas": separated(", "),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "quoted": separated('","', '"', '"'),
    "padded by a spreadsheet": "My board,,,,,\n,,,,,\n" + separated(",", ",", ","),
    "title": "Level 3: tricky\n" + CLEAN,
    "title in windows-1252": ("Démineur\n" + CLEAN).encode("cp1252"),
    "short title in windows-1252": ("Été\n" + CLEAN).encode("cp1252"),
    "accents alone in windows-1252": ("ÅÄÖ\n" + CLEAN).encode("cp1252"),
    "title as wide as a row": "Easy\n" + CLEAN,
    "utf-16 big-endian unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": ("Démineur\n" + CLEAN).encode("utf-32"),
    "two marks": ("\ufeff" + CLEAN).encode("utf-8-sig"),
    "drawing": "Pasted from the screen\n" + draw(ROWS),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_board_reads_the_same_however_it_was_saved(form):
    data = AS_PEOPLE_SAVE_IT[form]
    assert read_board(data if isinstance(data, bytes) else data.encode(), "b").rows == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x--\n--\n", "line 2, column 3: this row has 2 squares, but the first has 3"),
        ("x-\n\n - - -\n", "line 3, column 6: this row has 3 squares"),
        ("x-o\n---\n", "line 1, column 3: 'o' is not a square"),
        ("xxxo-\n-----\n", "line 1, column 4: 'o' is not a square"),
        ("xoo-\n----\n", "line 1, column 2: 'o' is not a square"),
        ("Level 1\nxop-\n----\n", "line 2, column 2: 'o' is not a square"),
        ("oooo\nxooo\n----\n", "line 1, column 1: 'o' is not a square"),
        ("ooxo\nxooo\n", "line 1, column 1: 'o' is not a square"),
        ("x-asd-x-\n--------\n", "line 1, column 3: 'a' is not a square"),
        ("x-x- # top row\n-x--\n", "line 1, column 1: 'x-x-' is not one square"),
        ("Board: x-x-\n-x--\n", "line 1, column 1: words are allowed only in a title"),
        ("x-x-\n-x--  row 1\n---x\n", "line 2, column 1: '-x--' is not one square"),
        ("xxx9\n----\n", "line 1, column 4: '9' is not a square"),
        ("FFF1\n----\n", "line 1, column 1: 'F' is not a square"),
        ("x\u2014\n-x\n", "line 1, column 2: a long dash"),
        ("x,,-\n-,-,-\n", "line 1, column 3: an empty square"),
        ("x- -x\n", "line 1, column 1: 'x-' is not one square"),
        ("x-\nThe end\n", "line 2, column 1: words are allowed only in a title"),
        ("x\x1b[2J\n", r"line 1, column 2: '\x1b' is not a square"),
        ("", "the file is empty"),
        ("Only a title\n", "no board"),
        ("PK\x03\x04\0\0\0", "binary"),
        ("0|x| |\n2| | |\n", "line 2, column 1: row 2 is where row 1 should be"),
        ("0|x| |\n_|0|1|2|\n", "3 labels for 2 columns"),
        pytest.param("-\n" * 256, "line 256, column 1: more than 255 rows", id="tall"),
        pytest.param("-" * 256, "line 1, column 256: more than 255 columns", id="wide"),
        pytest.param("-," * 9999, "more than 255 columns", id="wide with commas"),
        pytest.param("\n" * 1_000_001, "larger than 1 MB", id="large"),
        ("9x9#12345", "holds no layout"),
        ("9x9:r10,u,abc", "holds no layout"),
        ("5x5:3,4,u100108", "6 hex digits, and its size needs 7"),
        ("5x5:3,0,u1001080", "on a mine"),
        ("5x5:3,9,u1001080", "off the board"),
        ("999x9:u1", "1 to 255"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(BoardError, match=f"^b.*{re.escape(message)}"):
        read_board(text.encode(), "b")


@pytest.mark.parametrize(
    "text", ["x\u2014x\nx\u2014x\n", "x \u2013 x -\n- x \u2013 x\n", "x-x\u2014"]
)
def test_a_long_dash_in_windows_1252_is_never_taken_for_a_space(text):
    with pytest.raises(BoardError, match="not UTF-8, such as a long dash"):
        read_board(text.encode("cp1252"), "b")


def test_a_typed_in_position_may_have_flags_even_in_its_first_row():
    assert read_board(b"FFF\n2?f\n", "b", Purpose.POSITION).rows == ["---", "2--"]


NEARLY_BOARDS = st.lists(
    st.sampled_from([*'x-0 ,;\t"|_\n\r:#mu\x1b\u2014', "5x5:", "1,1,", "0|", "Title", "\u00b2"])
).map(lambda pieces: "".join(pieces).encode())


@settings(max_examples=600)
@given(st.binary() | NEARLY_BOARDS)
def test_any_bytes_give_a_board_or_a_board_error(data):
    try:
        board = read_board(data, "b\x07")
    except BoardError as error:
        assert str(error).isprintable()
    else:
        assert board.rows[0]
        assert all(re.fullmatch(f"[-x0-8]{{{len(board.rows[0])}}}", row) for row in board.rows)
        with suppress(BoardError):
            board.layout()


@given(BOARDS, st.sampled_from([1, 3]))
def test_a_drawing_is_aligned_and_reads_back(rows, width):
    drawing = draw(rows, width)
    assert len(set(map(len, drawing.splitlines()))) == 1
    assert read_board(drawing.encode(), "b", Purpose.AS_SAVED).rows == rows


def test_past_ten_columns_the_tens_stand_above_the_units():
    assert draw(["-" * 11 + "x"] * 11).splitlines()[-4:] == [
        " 9| | | | | | | | | | | |x|",
        "10| | | | | | | | | | | |x|",
        "  | | | | | | | | | | |1|1|",
        " _|0|1|2|3|4|5|6|7|8|9|0|1|",
    ]


def test_only_a_proof_is_shown_as_none_or_all():
    odds = (0, 1e-9, 0.009, 0.05, 0.234, 0.99999, 1)
    assert [odds_text(o, False) for o in odds] == [" 0%", "<1%", "<1%", " 5%", "23%", "99%", "100"]
    assert [odds_text(o, True) for o in (0.001, 0.234, 0.999)] == [" ~1", "~23", "~99"]
    assert [percent(o) for o in odds[:2] + odds[4:]] == [
        "0%",
        "under 0.1%",
        "23.4%",
        "over 99.9%",
        "100%",
    ]


@pytest.mark.parametrize("game_id", ["5x5:3,4,mfa2f220", "5x5:3,4,u1001080", "5n3a:3,4,u1001080"])
def test_a_game_id_is_a_board_with_a_first_click(game_id):
    board = read_board(f"A puzzle\n{game_id}\n".encode(), "b")
    assert board.rows == ["---x-", "-----", "-----", "x----", "x----"]
    assert board.position().marks[-10:] == "-2000-2000"


def test_a_game_id_gives_columns_before_rows():
    board = read_board(b"4x2:3,0,u88", "b")
    assert (board.rows, board.first_click) == (["x---", "x---"], (0, 3))


def test_the_reference_game_ids_decode():
    for game in reference("tatham_ids.json"):
        board = read_board(game["id"].encode(), "b")
        assert (board.rows, list(board.first_click)) == (game["rows"], game["first_click"])
