import pytest

from minesweeper.tui.drawing.board_view import ROLES
from minesweeper.tui.drawing.themes import ODDS_ROLES, THEMES, Style, palette

ON_SQUARES = [*ROLES.values(), *ODDS_ROLES, "cited", "marked"]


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


@pytest.mark.parametrize("theme", THEMES[:3])
def test_every_mark_can_be_read_whatever_the_terminals_background(theme):
    styles = palette(theme, 256)
    for role in {*ON_SQUARES, "cursor"} - {"0", "hidden"}:
        least = 4.5 if theme == "high-contrast" else 3.5
        assert contrast(styles[role].ink, styles[role].paper) >= least, role
    assert len({styles[clue].ink for clue in "12345678"}) == 8
    assert contrast(styles["cursor"].ink, styles["hidden"].paper) >= 3


@pytest.mark.parametrize("colours", [0, 8, 256])
@pytest.mark.parametrize("theme", THEMES)
def test_the_cursor_looks_like_no_square(theme, colours):
    styles = palette(theme, colours)
    assert "reverse" in styles["cursor"].effects
    for style in (styles.get(role, Style()) for role in ON_SQUARES):
        assert "reverse" not in style.effects
        assert style.paper is None or style.paper != styles["cursor"].ink
