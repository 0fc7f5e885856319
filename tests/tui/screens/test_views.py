import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.frame import Frame

SCROLLING = ("in_view", "_keymap")


def contents(screen):
    cursor = getattr(screen, "cursor", None)
    state = {name: value for name, value in vars(screen).items() if name not in SCROLLING}
    return state, cursor and (cursor.square, cursor.clicked, cursor.follows_page)


@pytest.mark.parametrize("keys", ["", "r", "re", "y", ["Esc"], ["Esc", "r"], ["Esc", "e"], "v"])
def test_drawing_changes_nothing_but_what_is_in_view(launch, keys):
    player = launch(Setup(30, 40, 200, seed=1)).press("Space").step_on_a_mine().press(*keys)
    screen, saved = player.app.screen, player.history.ended()
    before = contents(screen)
    screen.draw(again := Frame(24, 80))
    assert (again.chars, again.roles) == (player.frame.chars, player.frame.roles)
    screen.draw(Frame(10, 30))
    assert (contents(screen), player.history.ended()) == (before, saved)
