"""A made-up player who improves: the same kind of board, played faster and with fewer slips."""

import time
from random import Random

from minesweeper.dealer.deal import deal
from minesweeper.play.grading import GRADER_VERSION, grade_game
from minesweeper.play.running_game import eligibility_of
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.record import Move, Origin, Record
from minesweeper.rules.setup import LEVELS, Setup
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.frontier import Frontier
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.history import History

DAY = 86_400


def made_up_game(seed, level="intermediate", pace=0.5, slips=0.05, thinking=4):
    """`pace` is the seconds for a move by one clue, and a pattern takes `thinking` times that.

    In a share `slips` of the positions where one clue is not enough, the player just guesses.
    """
    setup, random = Setup(*LEVELS[level], bonus=False, first_click="open", seed=seed), Random(seed)
    grid, at = setup.grid, setup.grid.centre
    layout = deal(setup, at)
    game, moves, seconds = Game.of(layout), [], 0.0
    frontier = Frontier.of(game.as_position())

    def make(kind, square, effort):
        nonlocal seconds, at
        effort += grid.distance(at, square) ** 0.5 / 5
        seconds += pace * effort * random.lognormvariate(0, 0.35) if moves else 0
        moves.append(Move(round(seconds, 3), kind, *grid.square(at := square)))
        for each in game.apply(kind, square):
            if kind == "reveal" and not game.exploded:
                frontier.add_clue(each, game.marks[each] - ZERO)

    def nearest(squares):
        return min(squares, key=lambda square: (grid.distance(at, square), square))

    make("reveal", at, 0)
    while not game.over:
        frontier.apply_one_clue()
        if beside := (frontier.mines - game.flags()).intersection(grid.around[at]):
            make("flag", min(beside), 0.6)
        elif frontier.safe:
            make("reveal", nearest(frontier.safe), 0.8)
        elif random.random() < slips:
            make("reveal", nearest(frontier.unknown), 2)
        else:
            odds = Solution(frontier.copy()).odds
            lowest = min(odds.values())
            make("reveal", nearest([each for each in odds if odds[each] == lowest]), thinking)
    record = Record(setup._replace(seed=None), Origin.RANDOM, layout, tuple(moves), wasted=())
    return record._replace(seconds=moves[-1].seconds).with_outcome_of(game)


def improving_games(count, level="intermediate", slips=0.3):
    for number in range(count):
        left = 1 - (number / count) ** 0.6  # to be learned
        form = Random(number).lognormvariate(0, 0.08)
        yield made_up_game(number, level, (0.35 + 0.45 * left) * form, slips * left)


def store_over_days(home, records, days, until=None, graded=True):
    """The last one ends at `until`, or else now."""
    records, until = list(records), until or time.time()
    history = History(str(home), time.time)
    for number, record in enumerate(records, 1):
        moment = until - days * DAY * (1 - number / len(records))
        history.now = lambda moment=moment: moment
        history.save(saver := GameSaver(), record, eligibility_of(record))
        if graded:
            history.add_grading(saver, grade_game(record), GRADER_VERSION)
        history.release(saver)
    history.close()
