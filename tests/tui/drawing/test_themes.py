import pytest

from minesweeper.tui.drawing.themes import CLUE_POINTERS, ODDS_ROLES, THEMES, Style, palette
from minesweeper.tui.drawing.tiles import ROLES

POINTERS = [*CLUE_POINTERS, "shared", "spoken of", "shown mine", "known mine"]
ON_SQUARES = [*ROLES.values(), *ODDS_ROLES, *POINTERS, "wrong clue", "cleared", "start"]


def luminance(colour):
    """Of a colour from 16 to 255, as WCAG defines it."""
    if colour >= 232:
        rgb = [8 + 10 * (colour - 232)] * 3
    else:
        rgb = [(0, 95, 135, 175, 215, 255)[(colour - 16) // step % 6] for step in (36, 6, 1)]
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3295 for part in rgb]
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
    for role in (*ODDS_ROLES[1:], "far odds"):
        assert styles.get(role, Style())[1:] != styles["safe"][1:]
