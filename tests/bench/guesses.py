"""The analysis board and the review, over the guesses of the advice's own Expert games."""

from statistics import median

from bench.common import heading, milliseconds, percentile, report
from minesweeper.coach.grading.review import grade_moves
from minesweeper.dealer.deal import game_of
from minesweeper.play.analysis import examine
from minesweeper.rules.record import Move, record_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.best_move import best_move

GAMES = 300


def played(deal):
    """The game, and each position in it at which nothing was safe."""
    game, moves, stuck = game_of(Setup(16, 30, 99, seed=20, deal=deal, bonus=False)), [], []
    squares = [game.grid.index(3, 3)]
    while True:
        for square in squares:
            if not game.is_revealed(square):
                moves.append(Move(len(moves), "reveal", *game.grid.square(square)))
                game.apply("reveal", square)
        if game.over:
            return record_of(game.layout)._replace(moves=tuple(moves)).with_outcome_of(game), stuck
        solution = solve(game.as_position())
        stuck += [] if solution.safe else [game.as_position()]
        squares = sorted(solution.safe) or [best_move(solution).square]


def summed_up(times):
    return f"{percentile(times, 0.99):.0f} ms (median {median(times):.1f}, most {max(times):.0f})"


def main():
    odds, tables, advice, reviews, searched = [], [], [], [], 0
    for deal in range(GAMES):
        record, stuck = played(deal)
        reviews.append(milliseconds(lambda record=record: list(grade_moves(record))))
        for position in stuck:
            odds.append(milliseconds(examine, position))
            evaluator = examine(position).evaluator
            tables.append(milliseconds(getattr, evaluator, "guesses"))
            advice.append(milliseconds(best_move, solve(position)))
            searched += evaluator.win_chance is not None
    print(f"     {len(odds)} guesses in {GAMES} games, {searched} of them in a searched endgame")
    report(
        "the odds after an edit, 99 of 100", summed_up(odds), "20 ms", percentile(odds, 0.99) < 20
    )
    report("the table, 99 of 100", summed_up(tables), "0.3 s", percentile(tables, 0.99) < 300)
    print(f"     the best guess alone: {summed_up(advice)}")
    report("grading a game, slowest", f"{max(reviews):.0f} ms", "1 s", max(reviews) < 1000)


if __name__ == "__main__":
    heading()
    main()
