from itertools import combinations
from math import dist

import pytest

from minesweeper.tui.drawing.board import ROLES
from minesweeper.tui.drawing.themes import CLUE_POINTERS, DARK, ODDS_SHADES, THEMES, Style, palette

ODDS_ROLES = ["safe", *ODDS_SHADES, *[DARK + role for role in ODDS_SHADES], "proven mine"]
MINES = ["shown mine", "known mine", "supposed mine"]
POINTERS = [*CLUE_POINTERS, "shared", "spoken of", *MINES]
ON_SQUARES = [*ROLES.values(), *ODDS_ROLES, *POINTERS, "wrong clue", "cleared", "start"]
ON_SQUARES += ["letter", DARK + "letter"]


def rgb(colour):
    """Of a colour from 16 to 255."""
    if colour >= 232:
        return [8 + 10 * (colour - 232)] * 3
    return [(0, 95, 135, 175, 215, 255)[(colour - 16) // step % 6] for step in (36, 6, 1)]


def luminance(colour):
    """As WCAG defines it."""
    parts = rgb(colour)
    linear = [((each / 255 + 0.055) / 1.055) ** 2.4 if each > 10 else each / 3295 for each in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear))


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES[:-1])
def test_every_mark_can_be_read_whatever_the_terminals_background(theme):
    styles = palette(theme, 256)
    for role in {*ON_SQUARES, "cursor", "win", "best", "loss"} - {"0", "hidden"}:
        least = 4.5 if theme == "high-contrast" else 3.5
        assert contrast(styles[role].ink, styles[role].paper) >= least, role
    assert len({styles[clue].ink for clue in "12345678"}) == 8
    assert contrast(styles["cursor"].paper, styles["hidden"].paper) >= 3
    for role in ("faint", "good", "bad", "note", "warning", "counter"):
        if ink := styles[role].ink:
            assert min(contrast(ink, 16), contrast(ink, 231)) >= 2.8, role


@pytest.mark.parametrize("colours", [0, 8, 256])
@pytest.mark.parametrize("theme", THEMES)
def test_the_cursor_looks_like_no_square(theme, colours):
    styles = palette(theme, colours)
    cursor = styles["cursor"]
    assert cursor.paper or "reverse" in cursor.effects
    for style in (styles.get(role, Style()) for role in ON_SQUARES):
        assert "reverse" not in style.effects
        assert style.paper is None or style.paper != cursor.paper


@pytest.mark.parametrize("colours", [0, 8, 256])
@pytest.mark.parametrize("theme", THEMES)
def test_a_proven_safe_square_looks_like_no_other_odds(theme, colours):
    styles = palette(theme, colours)
    for role in ODDS_ROLES[1:]:
        assert styles.get(role, Style())[1:] != styles["safe"][1:]


@pytest.mark.parametrize("theme", THEMES[:-1])
def test_no_two_kinds_of_pointer_are_nearly_one_colour(theme):
    styles = palette(theme, 256)
    for pair in combinations([*POINTERS, "safe"], 2):
        assert dist(*[rgb(styles[role].paper) for role in pair]) >= 50, pair


@pytest.mark.parametrize("colours", [0, 8, 256])
@pytest.mark.parametrize("theme", THEMES)
def test_a_supposed_mine_looks_like_no_flag_and_no_proven_mine(theme, colours):
    styles = palette(theme, colours)
    for role in ("flag", "shown mine", "known mine", "proven mine", "mine"):
        assert styles["supposed mine"][1:] != styles.get(role, Style())[1:]
