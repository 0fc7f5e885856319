from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import DealError, new_game
from minesweeper.dealer.deal import deal
from minesweeper.rules.game import Game
from minesweeper.rules.setup import Setup, usual_mines
from minesweeper.solver.counting.solution import solve
from support.boards import touching


@given(st.data(), st.integers(1, 8), st.integers(1, 8), st.sampled_from(["open", "safe"]))
def test_a_deal_protects_the_first_reveal_and_hides_the_bonus(data, rows, columns, rule):
    size = rows * columns
    mines, first = data.draw(st.integers(0, size - 1)), data.draw(st.integers(0, size - 1))
    layout = deal(Setup(rows, columns, mines, True, rule, seed=data.draw(st.integers())), first)
    around = touching(layout.grid, first)
    assert len(layout.mines) == mines
    assert first not in layout.mines
    if rule == "open" and mines < size - len(around):
        assert not around & layout.mines
    left_hidden = set(range(size)) - layout.mines - set(layout.opening(first))
    assert layout.bonus in (left_hidden or {None})


def test_every_layout_is_equally_likely():
    setup = Setup(2, 3, 2, first_click="safe", seed=1)
    counts = Counter(deal(setup._replace(deal=number), 0).mines for number in range(5000))
    assert len(counts) == 10
    # Chi-squared with nine degrees of freedom is below 27.9 all but once in a thousand.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 27.9


def test_a_seed_gives_the_same_layout_on_every_python():
    layout = deal(Setup(4, 6, 4, seed=1), 0)
    assert (layout.rows(), layout.bonus) == (["------", "------", "xxx---", "----x-"], 20)
    assert deal(Setup(4, 6, 4, bonus=False, seed=1), 0).mines == layout.mines
    assert deal(Setup(4, 6, 4, seed=-1), 0).mines != layout.mines
    assert deal(Setup(4, 6, 4, seed=1, deal=1), 0).mines != layout.mines


def test_the_densest_board_is_dealt():
    game = new_game(255, 255, 255 * 255 - 1)
    game.reveal(9, 9)
    assert (game.square(9, 9), game.state) == ("8", "won")


@pytest.mark.parametrize(
    ("size", "mines"), [((1, 1), 0), ((2, 2), 1), ((9, 9), 10), ((30, 16), 99), ((20, 20), 62)]
)
def test_a_size_has_a_usual_number_of_mines(size, mines):
    assert usual_mines(*size) == mines


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rows": 0}, "rows must be a whole number from 1 to 255, not 0"),
        ({"columns": "9"}, "columns must be"),
        ({"mines": 81}, "from 0 to 80, not 81"),
        ({"first_click": "kind"}, "'open' or 'safe'"),
        ({"first_click": "safe", "no_guess": True}, "needs first_click 'open'"),
    ],
)
def test_a_bad_setting_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        new_game(**options)


@pytest.mark.parametrize(
    ("size", "boards"),
    [((9, 9, 10), 40), ((16, 30, 99), 20), ((16, 30, 170), 5), ((5, 5, 12), 25), ((3, 20, 12), 10)],
)
def test_the_exact_odds_alone_clear_every_no_guess_board(size, boards):
    for number in range(boards):
        setup = Setup(*size, bonus=False, no_guess=True, seed=1, deal=number)
        first = number * 37 % setup.grid.size
        game = Game.of(deal(setup, first))
        game.apply("reveal", first)
        assert (game.mines, game.look(first)) == (size[2], "0")
        while not game.over:
            safe = [square for square, odds in solve(game.as_position()).odds.items() if odds == 0]
            assert safe, game.layout.rows()
            for square in safe:
                game.apply("reveal", square)
        assert game.state == "won"


def test_a_no_guess_request_that_cannot_be_met_says_what_to_change():
    with pytest.raises(DealError, match=r"2x2 board with 1 mine .* fewer mines"):
        new_game(2, 2, 1, no_guess=True)
    game = new_game(3, 3, 1, no_guess=True)
    with pytest.raises(DealError):
        game.reveal(1, 1)
    assert (game.state, game.square(1, 1)) == ("ready", "-")
    assert game.reveal(0, 0)
