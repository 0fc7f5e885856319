import pickle

import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.screens.board.view import draw_game
from minesweeper.tui.screens.review.view import draw_review
from minesweeper.tui.screens.start.view import draw_start


def contents(state):
    cursor = getattr(state, "cursor", None)
    return dict(vars(state)), cursor and pickle.dumps((cursor.square, cursor.geometry[1:]))


@pytest.mark.parametrize(
    ("keys", "view"), [("", draw_game), ("r", draw_review), (["Esc"], draw_start)]
)
def test_a_view_changes_nothing_even_where_it_has_to_scroll(launch, keys, view):
    player = launch(Setup(30, 40, 200, seed=1)).press("Space").step_on_a_mine().press(*keys)
    screen = player.app.screen
    before = contents(screen.state)
    view(Frame(10, 30), screen.state, screen.context, screen.keys)
    assert contents(screen.state) == before
    view(again := Frame(24, 80), screen.state, screen.context, screen.keys)
    assert (again.chars, again.roles) == (player.frame.chars, player.frame.roles)
