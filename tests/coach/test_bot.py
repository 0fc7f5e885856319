import pytest

from minesweeper.coach.bot import bot_wins
from minesweeper.dealer.deal import game_of
from minesweeper.rules.setup import FIRST_CLICKS, Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.guessing.first_reveal import best_first_reveal


def advice_wins(setup):
    """Ask for the best move afresh in every position, with none of the bot's short cuts."""
    game = game_of(setup)
    game.apply("reveal", best_first_reveal(setup))
    while not game.over:
        game.apply("reveal", best_move(solve(game.as_position())).square)
    return game.state == "won"


@pytest.mark.parametrize("first_click", FIRST_CLICKS)
def test_the_bot_wins_just_the_games_that_the_advice_wins(first_click):
    setup = Setup(7, 7, 11, bonus=False, first_click=first_click, seed=1)
    games = [setup._replace(deal=deal) for deal in range(40)]
    results = [bot_wins(game) for game in games]
    assert results == [advice_wins(game) for game in games]
    assert set(results) == {True, False}
