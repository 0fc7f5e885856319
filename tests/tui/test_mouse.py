import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.themes import BAR_OF, BOLD, THEMES, UNDER, palette, style_of
from minesweeper.tui.question import Go, Place
from minesweeper.tui.terminal.events import Mouse

CORNERS = ["x--", "---", "--x"]


def mouse(game, square, button="left", phase="press", modified=False):
    return game.press(Mouse(*game.cell_of(*square), button, phase, modified))


def test_the_bar_left_of_a_clue_is_that_clue(launch):
    game = launch(Setup(16, 16, 40, bonus=False, seed=5))
    game.click_cell(*game.cell_of(8, 8))
    y, x = game.cell_of(7, 5)
    assert game.lines[y][x - 3 : x + 1] == "| |1"
    assert game.click_cell(y, x - 1).game.state == "running"
    assert "Row 7, column 5" in game.screen


@pytest.mark.parametrize(("tiles", "odds"), [("small", False), ("small", True), ("large", False)])
def test_every_cell_is_painted_as_the_tile_that_a_click_on_it_hits(play, tiles, odds):
    game = play(["x--x", "----", "---x"], tiles=tiles, odds=odds).reveal((2, 0))
    game.at(0, 0).press("f").at(2, 0)
    geometry, roles, hit = game.cursor.geometry, game.frame.roles, []
    palettes = [palette(theme, colours) for theme in THEMES for colours in (8, 256)]
    for y in range(24):
        for x in range(80):
            square = geometry.square_at(y, x)
            if square is None:
                assert not roles[y][x].startswith((BAR_OF, UNDER, BOLD, "hidden", "dark", "light"))
                continue
            hit.append(square)
            face = game.role_of(*game.game.grid.square(square))
            for styles in palettes:
                cell, paper = style_of(styles, roles[y][x]), style_of(styles, face).paper
                painted = cell.ink if roles[y][x].startswith(UNDER) and paper else cell.paper
                # A large tile's face stands on the ground; a small one is all face.
                assert painted == paper or (tiles == "large" and roles[y][x] == "ground")
    assert sorted(hit) == sorted([*range(12)] * (geometry.size.height * geometry.size.width))


def test_the_left_button_shows_the_tile_pressed_and_reveals_where_it_is_released(play):
    game = mouse(play(CORNERS), (0, 0))
    assert (game.role_of(0, 0), game.game.state) == ("pressed", "ready")
    mouse(game, (1, 0), phase="drag")
    assert [game.role_of(row, 0) == "pressed" for row in (0, 1)] == [False, True]
    assert mouse(game, (0, 1), phase="release").row(0) == "0| |1| |"


def test_a_release_off_the_board_or_without_a_press_does_nothing(play):
    game = mouse(play(CORNERS), (0, 0)).press(Mouse(0, 0, "left", "release"))
    assert mouse(game, (0, 0), phase="release").game.state == "ready"


def test_the_release_of_a_click_on_start_does_not_reach_the_board(launch):
    player = launch(tiles=None).click("Start")
    assert player.game.state == "ready"


@pytest.mark.parametrize("pressed", [("left", "right"), ("right", "left")])
@pytest.mark.parametrize("released", [("left", "right"), ("right", "left"), ("any", "any")])
def test_both_buttons_chord_and_never_reveal_a_hidden_square(play, pressed, released):
    game = play(["x---", "----", "---x"]).reveal((1, 1)).at(0, 0).press("f")

    def both(square):
        for phase, buttons in (("press", pressed), ("release", released)):
            for button in buttons:
                mouse(game, square, button, phase)

    both((2, 3))
    assert game.game.state == "running"
    both((1, 1))
    assert game.row(0).startswith("0|F|1|0|")


def test_the_right_button_flags_and_the_middle_chords(play):
    game = play(CORNERS).reveal((1, 0))
    game.click_cell(*game.cell_of(0, 0), "right").click_cell(*game.cell_of(1, 0), "middle")
    assert (game.row(0), game.row(2)) == ("0|F|1| |", "2|0|1| |")


def test_ctrl_click_flags_and_leaves_the_next_click_a_reveal(play):
    game = mouse(mouse(play(CORNERS), (0, 0), modified=True), (0, 0), phase="release")
    assert game.click_cell(*game.cell_of(0, 1)).row(0) == "0|F|1| |"


def test_a_setting_swaps_the_buttons(play, home):
    home.mkdir()
    (home / "settings.ini").write_text("swap_buttons = yes")
    game = play(CORNERS)
    game.click_cell(*game.cell_of(0, 0)).click_cell(*game.cell_of(0, 1), "right")
    assert game.row(0) == "0|F|1| |"


def test_a_click_never_scrolls_the_board_from_under_the_pointer(launch):
    game = launch(Setup(60, 60, 900, seed=1)).press("Space", "t", "t")
    before = game.cursor.geometry
    game.click_cell(before.top, before.left, "right")
    assert game.cursor.geometry == before


def test_the_scroll_arrows_scroll_in_the_review_too(launch):
    game = launch(Setup(60, 60, 900, seed=1, bonus=False)).press("Space")
    game.step_on_a_mine().press("r", "Home")
    before = game.cursor.geometry
    after = game.click("v   v").click(">").cursor.geometry
    assert after.rows.start > before.rows.start
    assert after.columns.start > before.columns.start
    assert "Move 1 of 2" in game.screen


@pytest.mark.parametrize("swapped", ["yes", "no"])
def test_ctrl_click_flags_whichever_way_round_the_buttons_are(play, home, swapped):
    home.mkdir()
    (home / "settings.ini").write_text(f"swap_buttons = {swapped}")
    game = play(["x--", "---", "--x"])
    for button, square in (("left", (0, 0)), ("right", (2, 2))):
        y, x = game.cell_of(*square)
        game.press(Mouse(y, x, button, modified=True), Mouse(y, x, button, "release", True))
        if button == "left":
            assert (game.row(0), game.game.state) == ("0|F| | |", "ready")
    # Ctrl changes only the left button.
    assert game.game.state == ("lost" if swapped == "yes" else "ready")


@pytest.mark.parametrize("key", ["g", "w"])
def test_a_click_does_not_play_through_an_open_prompt(play, key):
    game = play(["x--", "---", "--x"]).press(key)
    game.click_cell(*game.cell_of(0, 0)).click_cell(*game.cell_of(0, 1), "right")
    assert (game.controller.current.moves, game.cursor.square) == ((), 4)
    assert "Enter accept" in game.screen


def double_click(player, text):
    y = next(y for y, line in enumerate(player.lines) if text in line)
    x = player.lines[y].index(text)
    return player.click_cell(y, x).wait(0.2).click_cell(y, x), (y, x)


def test_a_double_click_does_not_fall_through_to_the_next_screen(play, launch):
    play(["x-" * 15] * 16).reveal((0, 1)).close()
    player, cell = double_click(launch(), "Continue")
    assert player.cursor.geometry.square_at(*cell) is not None
    assert len(player.controller.current.moves) == 1
    assert len(player.wait(0.4).click_cell(*cell).controller.current.moves) == 2


def test_a_double_click_does_not_answer_its_own_question(play, launch):
    play(["x-x-"]).reveal((0, 1)).close()
    player, _ = double_click(launch(), "Start")
    assert (player.controller.has_game, "gives up your saved" in player.text) == (False, True)


def test_a_double_click_does_not_answer_a_puzzle(launch):
    player = launch().resize(12, 40)
    player.app.go(Go(Place.LESSON, lesson="1-1"))
    while "try a puzzle" not in player.look().screen:
        player.press("Space")
    # As if the button had stood where a hidden square of the puzzle now is.
    player.click("try a puzzle")
    view, geometry = player.app.screen.view, player.cursor.geometry
    rows, columns = geometry.rows, geometry.columns
    hidden = next((r, c) for r in rows for c in columns if view.game.square(r, c) == "-")
    player.app._shown_by = Mouse(*player.cell_of(*hidden), "left")
    assert "reveal" in player.click_cell(*player.cell_of(*hidden)).app.screen.view.actions


@pytest.mark.parametrize("released", [("left", "right"), ("right", "left")])
def test_a_chord_that_begins_with_the_right_button_never_flags(play, released):
    game = play(["x2x", "121", "---"], from_file=True)
    y, x = game.cell_of(0, 1)
    game.press(Mouse(y, x, "right"), Mouse(y, x, "left"))
    game.press(*[Mouse(y, x, button, "release") for button in released])
    assert game.row(0) == "0| |2| |"
    assert game.click_cell(y, x, "right").row(0) == "0|F|2|F|"


def test_flagging_from_a_clue_can_be_turned_off(play, home):
    home.mkdir()
    (home / "settings.ini").write_text("flag_from_clue = no")
    game = play(["x2x", "121", "---"], from_file=True)
    assert game.click_cell(*game.cell_of(0, 1), "right").press("f").row(0) == "0| |2| |"
    assert "turned off" in game.text
    assert game.press("Left", "f").row(0) == "0|F|2| |"
