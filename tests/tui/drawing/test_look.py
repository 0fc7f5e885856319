import re

import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.board import LARGE, SMALL
from minesweeper.tui.drawing.frame import HALF_BLOCK, Span, flow, length_of, unbroken

CORNERS = ["x--", "---", "--x"]
EXPERT = Setup(16, 30, 99, seed=5, bonus=False)


def size_of(game):
    return game.cursor.geometry.size


def settle(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_text(text)


@pytest.mark.parametrize(
    ("setup", "window", "size"),
    [
        (Setup(), (24, 80), LARGE),
        (Setup(), (20, 80), SMALL),
        (Setup(16, 16, 40), (24, 80), SMALL),
        (EXPERT, (24, 80), SMALL),
        (EXPERT, (46, 170), LARGE),
        (EXPERT, (40, 124), LARGE),
        (EXPERT, (40, 120), SMALL),
    ],
)
def test_tiles_are_large_wherever_the_whole_board_fits(launch, setup, window, size):
    game = launch(setup, tiles=None).resize(*window)
    assert size_of(game) == size
    assert game.cursor.geometry[4:6] == (range(setup.rows), range(setup.columns))


def test_a_large_tile_is_a_face_over_half_blocks(play):
    game = play(CORNERS, tiles="large").reveal((0, 2)).at(0, 0).press("f", "Down")
    assert game.row(0) == "0| F | 1 | 0 |"
    y, x = game.cell_of(0, 0)
    assert game.lines[y + 1][x - 2 : x + 6] == f" {HALF_BLOCK * 3}    "


def test_z_and_the_setting_choose_the_size_by_hand(launch, home):
    game = launch(Setup(), tiles=None)
    assert [size_of(game.press("z")) for _ in range(2)] == [SMALL, LARGE]
    settle(home, "tiles = large")
    assert size_of(game := launch(EXPERT, tiles=None)) == LARGE
    assert ">" in game.screen


@pytest.mark.parametrize("window", [(24, 80), (46, 170), (24, 100), (40, 124)])
def test_nothing_that_is_said_moves_or_cuts_the_board(launch, window):
    game = launch(EXPERT, tiles=None).resize(*window)
    first = game.cursor.geometry

    def check(*keys):
        for key in keys:
            assert game.press(key).cursor.geometry == first
            bars = [game.row(row).count("|") for row in range(16)]
            assert bars == [31] * 16

    check("Space")
    for _ in range(12):
        check(*"tttttt", "Space")
    check("s", "Esc", "w", "Esc")
    game.step_on_a_mine()
    check(*"ttt", "r", "t", "t", "Left", "t", "End", "Home")


def test_words_go_beside_the_board_where_there_is_room_and_else_below(launch):
    game = launch(Setup(seed=3), tiles=None).press("Space", "t")
    assert any("0|" in line and "Hint" in line for line in game.lines)
    game = launch(EXPERT).press("Space", "t")
    assert game.screen.index("Hint") > game.screen.index("_|0|")


def test_the_key_bar_has_the_hint_and_the_odds_at_80_columns(launch):
    bar = launch(EXPERT).lines[-1].strip()
    assert bar == "Arrows move  Space reveal  F flag  T hint  O odds  M mines  S new  Q quit  ?"
    assert "Q quit" in launch(EXPERT).resize(10, 30).lines[-1]


def test_small_hidden_tiles_alternate_like_a_chessboard(play):
    game = play(CORNERS).at(2, 2)
    shades = [game.role_of(*square) for square in [(0, 0), (0, 1), (1, 0), (1, 1)]]
    assert shades == ["light tile", "dark tile", "dark tile", "light tile"]


def test_clues_dim_when_finished_and_show_too_many_flags(play, home):
    def flagged():
        game = play(["x---", "----", "--x-", "----"]).reveal((0, 3))
        for square in [(0, 0), (1, 0)]:
            yield game.at(*square).press("f").at(3, 3).role_of(0, 1)
        yield game.at(1, 0).press("f", "Space").at(3, 3).role_of(0, 1)
        assert "Assisted" not in game.screen

    assert list(flagged()) == ["1", "wrong clue", "finished"]
    settle(home, "mark_clues = no")
    assert list(flagged()) == ["1", "1", "1"]


def test_odds_set_the_frontier_and_the_proofs_apart(play):
    game = play(["11---x", "x-----"]).at(0, 0).press("o")
    roles = [game.role_of(*square) for square in [(0, 2), (1, 0), (0, 5)]]
    assert roles == ["safe", "dark high odds", "dark tile"]


@pytest.mark.parametrize("tiles", ["small", "large"])
def test_the_cursor_frames_the_mine_that_went_off(play, tiles):
    game = play(CORNERS, tiles=tiles).reveal((0, 2), (0, 0))
    y, x = game.cell_of(0, 0)
    assert (game.lines[y][x], game.frame.roles[y][x]) == ("X", "exploded")
    if tiles == "small":
        assert game.frame.roles[y][x - 1] == "cursor"
    else:
        assert (game.row(0)[2:5], game.frame.roles[y + 1][x]) == ("[X]", "under cursor")


@pytest.mark.parametrize("width", range(5, 30))
def test_words_flow_whole_and_keep_their_roles(width):
    chip = Span(unbroken(" A "), "safe")
    lines = flow([Span("So the left "), chip, Span(", unquestionably, is safe.")], width)
    assert all(length_of(line) <= width for line in lines)
    assert any(chip in line for line in lines)
    text = "".join(span.text for line in lines for span in line)
    assert re.sub(r"\s", "", text) == "SotheleftA,unquestionably,issafe."
