import re

import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.board import LARGE, SMALL, WIDE, cells_of
from minesweeper.tui.drawing.themes import THEMES, palette, style_of

EXPERT = Setup(16, 30, 99, seed=5, bonus=False)
WINDOWS = [(24, 80), (30, 120), (46, 170), (16, 60), (10, 30)]


def tile_text(game, index):
    geometry = game.cursor.geometry
    row, column = geometry.grid.square(index)
    x = geometry.x_of(column)
    return game.lines[geometry.y_of(row)][x : x + geometry.size.width]


@pytest.mark.parametrize("window", WINDOWS)
def test_the_odds_never_move_the_board_and_each_figure_is_its_squares(launch, window):
    game = launch(EXPERT, tiles=None).resize(*window).press("Space", "Tab")
    before = game.cursor.geometry
    assert game.press("o").cursor.geometry == before
    solution, grid, figures = game.controller.solution, game.game.grid, 0
    for index in filter(before.shows, solution.odds.keys() - {game.cursor.square}):
        shown, odds = tile_text(game, index).strip("| %"), solution.odds[index]
        if odds in (0, 1):
            assert shown == ("x" if odds else "0" if before.size == LARGE else "o")
        elif any(map(game.game.is_revealed, grid.around[index])):
            assert abs(int(shown) - 100 * odds) <= 0.5
            assert len(shown) == 2 or before.size == LARGE
            figures += 1
        else:
            assert shown == ""
    assert figures
    assert re.findall(r"Elsewhere (\d+)%", game.screen) == [str(round(100 * solution.odds[0]))]
    assert f"{solution.odds[0]:.1%}" in game.at(0, 0).screen


@pytest.mark.parametrize("colours", [8, 256])
@pytest.mark.parametrize("theme", THEMES[:-1])
def test_no_two_neighbours_with_digits_share_a_shade(theme, colours):
    styles, roles = palette(theme, colours), ("low odds", "middle odds", "high odds")
    light, dark = (
        {
            style_of(styles, cells_of(("23%", role), SMALL, shade, False)[0].roles[0]).paper
            for role in roles
        }
        for shade in (False, True)
    )
    assert light.isdisjoint(dark)


@pytest.mark.parametrize(
    ("mark", "small", "wide"),
    [(" 7%", "07", "|07"), ("<1%", "<1", "|<1"), (" ~7", "07", "~07"), ("3", "|3", "| 3")],
)
def test_odds_are_always_two_characters_and_a_clue_is_one(mark, small, wide):
    drawn = [cells_of((mark, "low odds"), size, False, False)[0].chars for size in (SMALL, WIDE)]
    assert list(map("".join, drawn)) == [small, wide]


@pytest.mark.parametrize("cause", ["theme", "terminal"])
def test_only_without_colour_do_bars_part_the_figures(play, cause):
    game = play(["11---x", "x-----"]).at(0, 0)
    if cause == "theme":
        game.app.context.change_settings({"theme": "monochrome"})
    game.app.context.terminal_has_colour = cause == "theme"
    assert game.press("o").row(1) == "1|50|50| o|  |  |  |"
    assert "_| 0| 1| 2| 3| 4| 5|" in game.screen


def test_wide_tiles_label_a_hundred_columns_downward(launch):
    game = launch(Setup(9, 120, 100, seed=1, bonus=False)).press("Space")
    game.app.context.terminal_has_colour = False
    y, x = game.press("o").at(8, 107).cell_of(8, 107)
    assert [line[x + 1] for line in game.lines[y + 1 : y + 4]] == list("107")


def test_a_flag_on_a_proven_mine_is_quiet_and_any_other_is_not(play):
    game = play(["1x--", "11-x"]).at(0, 1).press("f").at(0, 3).press("f", "o")
    assert [game.role_of(0, 1), game.role_of(0, 3)] == ["proven mine", "flag"]


def test_zeros_are_blank_only_in_colour_and_away_from_the_cursor(play):
    game = play(["x1000", "-1000"]).at(0, 4)
    game.app.context.change_settings({"zeros": "blank"})
    assert game.look().row(0) == "0| |1| | |0|"
    assert game.role_of(0, 2) == "0"
    game.app.context.change_settings({"theme": "monochrome"})
    assert game.look().row(0) == "0| |1|0|0|0|"


@pytest.mark.parametrize("width", [40, 80, 123, 124])
def test_the_odds_command_fits_its_terminal_and_loses_no_column(run, monkeypatch, width):
    run("new", "--level", "expert", "--no-guess", "--seed", 1, "-o", "board")

    def squares(text):
        rows = {}
        for label, line in re.findall(r"^ ?(\d+|_)(\|.*)\|$", text, re.MULTILINE):
            rows[label] = rows.get(label, "") + line
        return rows

    whole = run("odds", "board").out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(width))
    fitted = run("odds", "board").out
    assert max(len(line) for line in fitted.splitlines() if "|" in line) <= width
    assert squares(fitted) == squares(whole)
    assert (fitted == whole) == (width >= 123)
