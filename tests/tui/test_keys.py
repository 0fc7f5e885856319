import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.terminal.events import Paste, key_of, keys_like_a_paste, paste_of

CORNERS = ["x--", "---", "--x"]


def test_a_paste_is_text_for_a_prompt_and_nothing_elsewhere(play):
    game = play(CORNERS).reveal((0, 2))
    running = game.game
    assert game.press(Paste("class q")).game is running
    assert (game.app.running, running.state) == (True, "running")
    assert "2 0_" in game.press("g", Paste("2\n0\n")).screen
    assert "Row 2, column 0" in game.press("Enter").screen
    assert "\x1b" not in game.press("w", Paste("\x1b[2J")).screen


@pytest.mark.parametrize("keys", ["\u043e\u0440\u0410\u0439", "\u03be\u03b7\u03a6;"])
def test_russian_and_greek_letters_work_by_their_place(play, keys):
    game = play(CORNERS).press(*keys[:3])  # J, H and F
    assert game.row(2) == "2|F| | |"
    assert not game.press(keys[3]).app.running


def test_a_semicolon_quits_only_on_a_greek_layout(play):
    assert play(CORNERS).press(";", "\u03be", "j", ";").app.running


def test_a_prompt_takes_other_alphabets_as_text(play):
    assert "\u0444_" in play(CORNERS).press("w", "\u0444").screen


def test_an_unknown_letter_says_once_where_the_keys_are(play):
    game = play(CORNERS)
    assert ["? lists what you can do" in game.press(key).text for key in "xd"] == [True, False]


def test_shift_with_an_arrow_jumps_to_the_next_change(play):
    game = play(["--x-0000-x-"]).at(0, 0)
    stops = [game.press("ShiftRight").cursor.square for _ in range(3)]
    stops += [game.press("ShiftLeft").cursor.square for _ in range(2)]
    assert stops == [4, 8, 10, 7, 3]


def test_shift_tab_goes_back(play):
    game = play(["x1-x-1x"]).at(0, 3)
    assert [game.press("BackTab").cursor.square for _ in range(4)] == [2, 0, 6, 4]


def test_only_a_second_press_of_s_counts_as_confirming(launch):
    game = launch(Setup(seed=1)).press("Space")
    assert not game.app.would_confirm("s")
    assert [game.press("s").app.would_confirm("S"), game.app.would_confirm("f")] == [True, False]


def test_full_width_digits_show_in_a_prompt_as_plain_ones(launch):
    assert "3 4_" in launch().press("s", "g", chr(0xFF13), "Space", chr(0xFF14)).text


def test_full_width_letters_and_digits_are_plain_ones(launch, run):
    def wide(text):
        return "".join(chr(ord(char) + 0xFEE0) if char != " " else "\u3000" for char in text)

    game = launch().type(wide("12s")).type(wide("g3 4")).press("Enter").type(wide("f"))
    assert (game.game.grid.rows, game.game.square(3, 4)) == (12, "F")
    assert "3| | | | |F|" in run("--plain", stdin=wide("5") + "\n\n" + wide("f 3 4\n")[:-1]).out


@pytest.mark.parametrize(("letter", "told"), [("\u0436", True), ("\u3042", True), ("\xe9", False)])
def test_a_letter_of_another_script_says_to_switch_the_keyboard(launch, run, letter, told):
    assert ("switch your keyboard" in launch(Setup()).press("x", letter).text) is told
    assert ("switch your keyboard" in run("--plain", "--size", 9, stdin=letter).out) is told


@pytest.mark.parametrize(
    ("on_the_board", "text", "typed"),
    [
        (True, "hjkl f", True),
        (True, "llg3 4\n f", True),
        (True, "9x9:4,2,m871eab80179c3544327b0", False),
        (True, "hello world", False),
        (False, "16x30\n99\njjl f", True),
        (False, "05 05 00 03 03 00 00 03 00 04", False),
        (False, "5x5:3,4,mfa2f220", False),
    ],
)
def test_what_comes_at_once_is_a_paste_unless_it_makes_sense_as_keys(
    launch, on_the_board, text, typed
):
    keys = keys_like_a_paste(list(map(key_of, text)))
    assert paste_of(keys).text == text
    assert launch(Setup() if on_the_board else None).app.could_be_typed(keys) is typed
