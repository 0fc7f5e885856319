import re
from pathlib import Path

import pytest

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.play.replies import Pager
from minesweeper.rules.setup import Setup
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.tui.pages import lit_squares
from minesweeper.tui.question import Go, Place

WINDOWS = [(24, 80), (18, 70), (14, 30), (16, 60), (10, 30), (10, 100)]
LONG_HINT = (Path(__file__).parents[1] / "coach/explaining/long_hint.txt").read_text().split()
NEEDLESS = ["11--x", "x----"]


def letters(words):
    return re.sub(r"\s", "", "".join("." if isinstance(word, int) else word for word in words))


def read_through(player, pager):
    """Each page is whole, numbered, and has its squares in view; together they lose nothing."""
    written, shown, seen = pager._written, [], set()
    while True:
        page, geometry = pager.page, player.cursor.geometry
        box = player.placement.for_pages().words
        text = "".join(line[box.left : box.right] for line in player.lines[box.top : box.bottom])
        pieces = ["." if isinstance(w, int) else re.escape(letters([w])) for w in page.words]
        assert re.search("".join(pieces), letters([text])), player.screen
        assert (f"{pager.number} of {pager.count}" in text) == (pager.count > 1), player.screen
        assert all(geometry.shows(word) for word in page.words if isinstance(word, int))
        assert ("T more" in player.screen or "T why" in player.screen) == pager.has_more
        assert ("B back" in player.screen) == (pager.number > 1)
        seen |= set(filter(geometry.shows, lit_squares(page)))
        shown += [word for word in page.words if word != "Some of the lit squares are here."]
        if not pager.has_more:
            break
        player.press("t")
    assert letters(shown) == letters([word for page in written for word in page.words])
    assert seen == {square for page in written for square in lit_squares(page)}


@pytest.mark.parametrize("window", WINDOWS)
def test_no_page_of_a_hint_is_cut_and_following_them_is_safe(launch, play, window):
    game = launch(Setup(16, 30, 99, seed=5, bonus=False, no_guess=True)).press("Space")
    game.resize(*window)
    for _ in range(8):
        read_through(game, game.press("t").controller.pager)
        assert game.press("Space").game.state == "running"
        assert game.controller.pager is None
    game = play(LONG_HINT).resize(*window).press("t")
    read_through(game, game.controller.pager)


@pytest.mark.parametrize("window", WINDOWS)
def test_no_page_of_a_verdict_or_a_review_is_cut(launch, window):
    game = launch(Setup(16, 30, 99, seed=5, bonus=False)).press("Space").step_on_a_mine()
    read_through(game.resize(*window), game.controller.pager)
    read_through(game.press("r"), game.app.screen.stepper.pager)


@pytest.mark.parametrize("window", [(24, 80), (10, 30)])
@pytest.mark.parametrize("name", [*PATTERNS, "guessing"])
def test_no_page_of_an_example_is_cut(launch, name, window):
    player = launch(tiles=None).resize(*window)
    player.app.go(Go(Place.LESSON, lesson=name))
    read_through(player.look(), player.app.screen.lesson.pager)
    assert "Space try a puzzle" in player.screen


@pytest.mark.parametrize("where", ["hint", "verdict", "review", "lesson"])
@pytest.mark.parametrize("back", ["b", "Backspace"])
def test_the_same_keys_turn_every_page(play, where, back):
    player = play(NEEDLESS)
    if where == "hint":
        player.press("t")
    elif where == "lesson":
        player.app.go(Go(Place.LESSON, lesson="chain"))
    else:
        player.reveal((0, 4)).press(*["r"] if where == "review" else [])
    count = int(re.search(r"page 1 of (\d)", player.look().screen)[1])
    assert f"page 2 of {count}" in player.press("t").screen
    assert f"page 1 of {count}" in player.press(back).screen
    assert f"page {count} of {count}" in player.press(*"t" * 9).screen


def test_a_new_window_keeps_the_reader_on_the_same_page(play):
    game = play(LONG_HINT).press(*"ttt")
    text, count = game.controller.pager.page.text, game.controller.pager.count
    assert game.resize(10, 30).controller.pager.count > count
    assert game.controller.pager.page.text == text
    assert f"page 3 of {count}" in game.resize(24, 80).screen


def test_a_cursor_that_a_page_has_scrolled_away_makes_no_move(launch):
    game = launch(Setup(16, 30, 99, seed=5, bonus=False)).press("Space", "Tab", "Home", "t", "t")
    game.resize(10, 30).cursor.square = 0
    assert not game.look().cursor.geometry.shows(0)
    moves = game.controller.current.moves
    assert game.press("Space").controller.current.moves == moves
    assert game.cursor.geometry.shows(0)


def test_all_that_a_page_does_not_speak_of_fades(play):
    game = play(["11----x", "x------"]).at(0, 6).press("f").at(0, 0)
    game.press("t")
    assert [game.role_of(0, 6), game.role_of(1, 4)] == ["faded flag", "faded dark"]
    assert game.role_of(1, 0) == "dark tile", "a lit clue's neighbours are there to be counted"
    assert game.press("Esc").role_of(0, 6) == "flag"


def test_a_page_hides_the_odds_and_asking_for_them_closes_it(play):
    game = play(["11----x", "x------"]).at(0, 0).press("o", "t")
    assert game.row(1) == "1| | | | | | | |"
    assert "15050|o| | | | |" in game.press("o", "o").screen


def test_a_supposed_mine_is_marked_as_no_real_one_is(launch):
    player = launch()
    player.app.go(Go(Place.LESSON, lesson="chain"))
    assert "Suppose" in player.look().press("t").text
    assert "A" in player.with_role("supposed mine")
    assert player.with_role("shown mine") == ""


def test_the_mines_of_one_possible_layout_are_only_supposed(play):
    game = play(NEEDLESS).reveal((0, 4)).press("t")
    assert "*" in game.with_role("supposed mine")


def test_lit_clues_too_far_apart_for_one_view_get_a_page_each(play):
    game = play(["1-", "x-", *["--"] * 8, "x-", "1-"]).resize(10, 30).press("t")
    read_through(game, game.controller.pager)


@pytest.mark.parametrize(("rows", "columns", "count"), [(3, 10, 1), (4, 0, 2), (0, 11, 2)])
def test_a_sentence_is_cut_just_where_its_squares_no_longer_fit_one_view(
    launch, rows, columns, count
):
    game = launch(Setup(16, 30, 99, seed=5)).press("Space", "t").resize(10, 30)
    page = HintPage("", "far", (95, " and ", 95 + 30 * rows + columns, "."))
    pager = game.controller._advice.hint = Pager([page])
    read_through(game.look(), pager)
    assert pager.count == count
