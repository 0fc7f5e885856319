"""Undo and the review in a very long game, beside replaying it; grading; how soon work stops."""

import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from bench.common import heading, milliseconds, report
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.dealer.deal import deal
from minesweeper.play.grading import grade_game
from minesweeper.play.jobs import Jobs
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.playback import make_moves
from minesweeper.rules.record import Move, record_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.tui.question import Go, Place
from support.boards import scattered
from support.fake_terminal import Player

MOVES = 40_000


def long_game():
    layout = deal(Setup(255, 255, 20_000, bonus=False, seed=1), 0)
    game, moves = Game.of(layout), []
    for index in range(layout.grid.size):
        kind = "flag" if index in layout.mines else "reveal"
        if len(moves) < MOVES and not game.is_revealed(index) and game.apply(kind, index):
            moves.append(Move(len(moves) / 10, kind, *layout.grid.square(index)))
    return record_of(layout)._replace(moves=tuple(moves))


def key(player, name):
    def handle_and_draw():
        player.app.handle(name)
        player.app.draw(24, 80)

    return milliseconds(handle_and_draw)


def long_game_keys():
    record = long_game()
    whole = milliseconds(lambda: make_moves(Game.of(record.layout), record.moves, False))
    print(f"     replaying all {len(record.moves)} moves takes {whole:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder)).start(record)
        times = {"undo": [key(player, "u") for _ in range(50)], "undo after a loss": []}
        for _ in range(10):
            player.reveal(record.layout.grid.square(max(record.layout.mines)))
            times["undo after a loss"].append(key(player, "u"))
            storing = milliseconds(player.controller.tick)
        print(f"     the new game after a loss is stored at the next tick, in {storing:.0f} ms")
        player.app.go(Go(Place.REVIEW, record))
        player.patient = False
        player.press("End")
        times["a step back in the review"] = [key(player, "Left") for _ in range(50)]
        player.controller.jobs.cancel()
        player.close()
    for name, measured in times.items():
        slowest = max(measured)
        report(f"{name}, slowest of {len(measured)}", f"{slowest:.1f} ms", "20 ms", slowest < 20)


def won_game(side, by_one_clue):
    """Its player takes what the quick proofs give, and then a lucky guess beside a clue."""
    setup, random = Setup(side, side, side * side // 5, bonus=False, seed=1), Random(1)
    layout = deal(setup, setup.grid.centre)
    game, moves, squares = Game.of(layout), [], [setup.grid.centre]
    frontier = Frontier.of(game.as_position())
    while True:
        for square in squares:
            if not game.is_revealed(square):
                moves.append(Move(len(moves) / 2, "reveal", *setup.grid.square(square)))
                for index in game.apply("reveal", square):
                    frontier.add_clue(index, game.marks[index] - ZERO)
        if game.over:
            return record_of(layout)._replace(moves=tuple(moves)).with_outcome_of(game)
        frontier.apply_one_clue() if by_one_clue else frontier.find_safe()
        if not (squares := sorted(frontier.safe)):
            beside = {square for _, near in frontier.demands.values() for square in near}
            squares = [
                random.choice(sorted(beside - layout.mines or frontier.unknown - layout.mines))
            ]


def grading():
    for player, by_one_clue in (("one clue", True), ("two clues", False)):
        costs = {}
        for side in (50, 255):
            record = won_game(side, by_one_clue)
            costs[side] = min(milliseconds(grade_game, record) for _ in range(3)) / len(
                record.moves
            )
        small, large = costs.values()
        measured = f"{large:.3f} ms on 255x255 ({len(record.moves)} moves), {small:.3f} ms on 50x50"
        report(
            f"grading a move, for a player who sees {player}", measured, "2x", large <= 2 * small
        )


def stopping():
    position = scattered(255, 255, 13_000, 19_000, seed=1)[0]
    jobs = {
        "odds": partial(solve, position),
        "hint": partial(find_hint, position, solve(position), 0, ()),
        "deal": partial(deal, Setup(255, 255, 30_000, no_guess=True, seed=1), 0),
    }
    for name, job in jobs.items():
        times = []
        for moment in range(20):
            worker = Jobs()
            worker.result(job, wait=0)
            time.sleep(moment * (0.005 if name == "hint" else 0.06))
            worker.cancel()
            times.append(milliseconds(worker.wait, 10))
        what = f"stopping the {name} on 255x255, slowest of 20 moments"
        report(what, f"{max(times):.0f} ms", "50 ms", max(times) < 50)


if __name__ == "__main__":
    heading()
    long_game_keys()
    grading()
    stopping()
