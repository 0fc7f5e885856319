"""Play by letters."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.console.assignment import game_from
from minesweeper.dealer.deal import deal
from minesweeper.rules.game import Game
from minesweeper.rules.record import Origin, record_of
from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.board import SMALL, Geometry
from minesweeper.tui.letters import ALPHABET, Letters
from minesweeper.tui.question import Go, Place

WALLED = ["--x--", "--x--", "--x--"]
EXPERT = Setup(16, 30, 99, bonus=False)


def worn(player):
    """By letter, as the screen shows them."""
    geometry, found = player.cursor.geometry, {}
    for square in ((row, column) for row in geometry.rows for column in geometry.columns):
        y, x = player.cell_of(*square)
        if player.lines[y][x] in ALPHABET:
            found[player.lines[y][x]] = square
    return found


@pytest.fixture
def expert(launch):
    def start(**options):
        record = record_of(deal(EXPERT._replace(seed=3), 255))._replace(origin=Origin.RANDOM)
        return launch(**options).start(record).press("Space", "/").wait(1)

    return start


def letter_on(player, mine):
    layout = player.game.layout
    return next(
        each
        for each, at in worn(player).items()
        if (layout.grid.index(*at) in layout.mines) == mine
    )


def test_they_are_off_at_first_and_the_choice_is_remembered(play):
    game = play(WALLED).reveal((0, 0))
    assert not worn(game)
    assert worn(game.press("/")) == {"j": (0, 2), "k": (1, 2), "d": (2, 2)}
    assert "a-z reveal  Shift flag  Arrows move  / letters off  Q quit  ? menu" in game.screen
    assert worn(play(WALLED).press("Home", "Space"))
    assert not worn(game.press("/"))


@pytest.mark.parametrize("tiles", ["small", "large"])
def test_a_letter_reveals_its_capital_flags_and_the_cursor_goes_there(expert, tiles):
    game = expert(tiles=tiles)
    for mine, mark in ((False, "012345678"), (True, "F")):
        square = worn(game)[letter := letter_on(game, mine)]
        game.press(letter.upper() if mine else letter).wait(1)
        assert game.game.square(*square) in mark
        assert game.game.grid.square(game.cursor.square) == square
    assert game.press(letter.upper()).game.square(*square) == "-"
    assert "Assisted" not in game.screen


def test_a_game_won_by_letters_sets_a_record(expert):
    game = expert()
    while not game.game.over:
        layout, letters = game.game.layout, worn(game)
        safe = [each for each, at in letters.items() if layout.grid.index(*at) not in layout.mines]
        if letters:
            game.press(safe[0] if safe else min(letters).upper()).wait(1)
        else:
            game.press("Tab", "Tab").wait(1)
            if not worn(game):
                game.clear_board()
    assert "New best time" in game.screen


def test_a_letter_that_no_square_wears_does_nothing_and_is_no_click(play):
    game = play(WALLED).reveal((0, 0)).press("/").wait(1)
    before = game.controller.current.record(), game.cursor.square
    game.press(*"tuyoilxhpZ")
    assert (game.controller.current.record(), game.cursor.square) == before
    assert "gives up your running game" in game.press("s").text


def test_until_there_are_letters_the_key_bar_says_how_to_reveal(play):
    assert "Space reveal  F flag  Arrows move  / letters off" in play(WALLED).press("/").screen


def test_a_new_letter_works_only_once_it_could_be_read(play):
    game = play(WALLED).at(0, 0).press("/", "Space")
    assert game.wait(0.19).press("J").game.square(0, 2) == "-"
    assert game.wait(0.02).press("J").game.square(0, 2) == "F"


def test_the_rest_of_a_burst_is_not_taken_for_keys_after_the_ending(play):
    game = play(WALLED).reveal((0, 0)).press("/").wait(1).press("j", "a", "u")
    assert "You lose" in game.screen
    assert game.wait(0.5).press("a").wait(0.5).press("a").game.state == "lost"
    assert game.wait(1).press("a").game.state == "ready"


def test_keys_that_are_chosen_for_the_essentials_are_no_letters(play, home):
    home.mkdir()
    (home / "settings.ini").write_text("letters = yes\nflag = j\nreveal = k Space\nup = d\n")
    game = play(WALLED).press("Home", "PageUp", "k")
    assert list(worn(game)) == list("hga")
    assert game.press("Right", "Right", "j").game.square(0, 2) == "F"


def test_on_another_layout_a_capital_still_flags(play):
    game = play(WALLED).reveal((0, 0)).press("/").wait(1).press("\u041e")  # on the key of J
    assert (game.game.state, game.game.square(0, 2)) == ("running", "F")


def test_they_follow_the_cursor_and_give_way_to_odds_and_hints(expert):
    game = expert()
    before = set(worn(game).values())
    assert set(worn(game.press(*["Right"] * 12).wait(1)).values()) - before
    for action in ("odds", "hint"):
        assert not game.press("?").type(action).press("Enter").with_role("letter")
        assert game.press("o" if action == "odds" else "Esc").with_role("letter")


def test_a_burst_that_opens_much_leaves_enough_letters_to_go_on_with(launch):
    setup = Setup(16, 16, 40, seed=30, no_guess=True, difficulty="easy")
    game = launch().start(record_of(deal(setup, 136))).press("Space", "/").wait(1)
    letters = worn(game.press("J", "d").wait(1))
    assert len(letters) == 8
    assert {(5, 4), (6, 4), (7, 4)} <= set(letters.values())  # the spare ones were kept for these


def test_a_square_that_has_scrolled_away_gives_up_its_letter():
    game = game_from(["x-" * 15, "12" * 14 + "11"])
    letters = Letters()
    for now, columns in enumerate([range(15), range(15, 30)]):
        view = Geometry(game.grid, SMALL, 0, 0, range(2), columns)
        letters.update(bytes(game.marks), columns.start, view, now)
        assert letters.worn
        assert all(square in columns for square in letters.worn)


def test_the_capital_of_a_letter_that_revealed_its_square_does_nothing(expert):
    game = expert()
    letter = letter_on(game, mine=False)
    before = game.press(letter).wait(1).controller.current.record()
    assert game.press(letter.upper()).controller.current.record() == before


def test_text_that_comes_at_once_is_keys_only_if_squares_wear_it(expert):
    game = expert()
    assert game.app.could_be_typed(list(worn(game))[:5])
    assert not game.app.could_be_typed(list("hello"))


@pytest.mark.parametrize(
    ("lesson", "has_letters"), [("1-1", True), ("sprint", True), ("guessing", False)]
)
def test_they_work_in_a_puzzle_that_has_no_letters_of_its_own(launch, home, lesson, has_letters):
    home.mkdir()
    (home / "settings.ini").write_text("letters = yes\n")
    player = launch()
    player.app.go(Go(Place.LESSON, lesson=lesson))
    while not player.look().app.screen.lesson.is_asking:
        player.press("Space")
    assert ("a-z reveal" in player.wait(1).screen) == has_letters
    puzzle = player.app.screen.view.puzzle
    safe = [
        each
        for each, at in worn(player).items()
        if puzzle.layout.grid.index(*at) in puzzle.solution.safe
    ]
    assert bool(worn(player)) == has_letters
    assert not safe or "Right" in player.press(safe[0]).screen


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6))
def test_a_letter_never_surprises(seed):
    """Three letters are read at a glance, and typed in a burst, all through a game."""
    random, letters, now, cursor = Random(seed), Letters(), 0.0, 255
    game = Game.of(layout := deal(EXPERT._replace(seed=seed), cursor))
    game.apply("reveal", cursor)
    view, moves, freed_at = Geometry(game.grid, SMALL, 0, 0, range(16), range(30)), 0, {}

    def show():
        before = dict(letters.worn)
        letters.update(bytes(game.marks), cursor, view, now)
        for square, letter in before.items():
            assert letters.worn.get(square, letter) == letter
            if square not in letters.worn:
                freed_at[letter] = moves
        for square in letters.worn.keys() - before.keys():
            assert moves - freed_at.get(letters.worn[square], -2) >= 2

    show()
    for _ in range(25):
        now += random.choice([0.5, 5])
        show()
        now += 0.21  # the glance
        for square, letter in random.sample(
            sorted(letters.worn.items()), min(3, len(letters.worn))
        ):
            is_a_mine, is_hidden = square in layout.mines, game.look(square) == "-"
            assert letters.square_of(letter.upper() if is_a_mine else letter, now) == (
                square if is_hidden else None
            )
            if is_hidden:
                game.apply("flag" if is_a_mine else "reveal", cursor := square)
                moves += 1
                show()
            now += random.choice([0, 0.1, 0.45])
