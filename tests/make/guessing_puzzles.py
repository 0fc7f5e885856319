"""Search for the guessing lessons' puzzles, and write course/guessing_puzzles.txt.

Of all that it finds, it takes one at a time: the one that best foils the tricks that solve most
of those before it. It runs for some minutes.
"""

import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, islice
from pathlib import Path

from minesweeper.coach.grading.grades import POOR, grade_squares
from minesweeper.course import guessing
from minesweeper.course.guessing import (
    COIN_TOSS,
    COUNT_LAYOUTS,
    IDEAS,
    LEADS_ON,
    LOWEST_ODDS,
    MID_GAME,
    TEACHES_NOTHING,
    other_side,
    puzzle_from,
    rough_odds,
    tellers,
)
from minesweeper.course.puzzle import deal_at_random, stalled_positions, turns_of
from minesweeper.dealer.randomness import pick, sample, scatter, stream
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_of
from minesweeper.rules.layout import Layout
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.candidates import is_dead
from minesweeper.solver.guessing.weighing import GuessEvaluator
from support.tricks import picks

KEPT, ALIKE = 100, 3  # of each idea, and of one likeness
POSITIONS = {
    LOWEST_ODDS: 30_000,
    MID_GAME: 12_000,
    LEADS_ON: 400_000,
    TEACHES_NOTHING: 150_000,
    COIN_TOSS: 200_000,
    COUNT_LAYOUTS: 200_000,
}
PARTS = 20
MOST_LAYOUTS = {LOWEST_ODDS: 60, LEADS_ON: 9, TEACHES_NOTHING: 12, COIN_TOSS: 16, COUNT_LAYOUTS: 6}
MOST_CLUES, MID_GAME_SQUARES, NEAR = 6, 16, 0.12
ENDGAMES = ((4, 5), (5, 7), (5, 8), (5, 9), (6, 11))  # a side, and mines
MID_GAMES = ((8, 12), (8, 14), (8, 16), (8, 19))


def dealt(idea, random):
    side, count = pick(random, MID_GAMES if idea == MID_GAME else ENDGAMES[idea == COIN_TOSS :])
    grid = grid_of(side, side)
    if idea != COIN_TOSS:
        return deal_at_random(grid, count, random)
    # Two squares at the edge with mines behind them. Chance alone is slow to give that.
    row = pick(random, range(side - 1))
    pair = [grid.index(row, 0), grid.index(row, 1)]
    behind = [square for square in grid.around[pair[1]] if grid.square(square)[1] == 2]
    mines, first = [pick(random, pair), *behind], grid.size - 1
    mines += scatter(random, grid, count - len(mines), {first, *grid.around[first], *pair, *behind})
    turn = pick(random, turns_of(grid))
    return turn.layout(Layout(grid, mines)), turn.square(first)


def is_a_toss(frontier, square):
    other = other_side(frontier, square)
    return other is not None and not tellers(frontier, square, other)


def may_yet_be_settled(frontier, guess):
    other = other_side(frontier, guess.square)
    return (
        other is not None
        and guess.survives == 0.5
        and tellers(frontier, guess.square, other) & frontier.unknown
    )


def is_clearly_riskier(frontier, best, rival):
    """By the lesson's method too, which must be near the odds of both."""
    is_near = all(
        abs(1 - each.survives - rough_odds(frontier, each.square)) <= NEAR for each in (best, rival)
    )
    by_the_method = rough_odds(frontier, rival.square) - rough_odds(frontier, best.square)
    return is_near and min(by_the_method, best.survives - rival.survives) >= 0.1


def shows(idea, frontier, best, rivals):
    """Whether the idea, and no earlier one, tells the best from these two poor guesses."""
    if idea == LOWEST_ODDS and any(frontier.is_interior(each.square) for each in (best, *rivals)):
        return False  # the mid-game teaches those
    if idea in (LOWEST_ODDS, MID_GAME):
        return all(is_clearly_riskier(frontier, best, rival) for rival in rivals)
    if best.teaches_nothing:
        return False
    both_teach_nothing = all(rival.teaches_nothing for rival in rivals)
    if idea == LEADS_ON:
        is_as_safe = all(rival.survives == best.survives for rival in rivals)
        leads_on_more = all(rival.leads_on < 0.75 * best.leads_on for rival in rivals)
        return is_as_safe and leads_on_more and not both_teach_nothing
    if idea == TEACHES_NOTHING:
        return all(
            rival.survives >= best.survives and is_dead(frontier, rival.square) for rival in rivals
        )
    if idea == COIN_TOSS:
        tosses = [is_a_toss(frontier, each.square) for each in (best, *rivals)]
        return tosses == [True, False, False] and any(
            may_yet_be_settled(frontier, each) for each in rivals
        )
    is_as_safe = all(rival.survives >= best.survives for rival in rivals)
    return is_as_safe and not both_teach_nothing


def best_and_poor(idea, layout, evaluator):
    solution, frontier = evaluator.solution, evaluator.census.frontier
    odds, squares = solution.odds, sorted(frontier.unknown)
    safest = [square for square in squares if odds[square] <= min(odds.values()) + 1e-9]
    if idea == MID_GAME:
        # The lesson has just said that of the far squares, a corner is the one to take.
        def is_offered(square):
            return not frontier.is_interior(square) or len(layout.grid.around[square]) == 3

        best = list(filter(is_offered, safest))
        if not best or grade_squares(Game.of(layout), solution, best[:1]).is_mistake:
            return [], []
        advised = 1 - odds[evaluator.advice.square]
        return best[:1], [
            each for each in filter(is_offered, squares) if 1 - odds[each] < POOR * advised
        ]
    won, most = (
        {square: evaluator.layouts_won([square]) for square in squares},
        evaluator.endgame.most_won,
    )
    best = [
        square for square in (safest if idea == LOWEST_ODDS else squares) if won[square] == most
    ]
    return best, [square for square in squares if won[square] < POOR * most]


def is_worth_weighing(idea, evaluator):
    if evaluator.solution.safe or (census := evaluator.census) is None:
        return False
    frontier = census.frontier
    if sum(bool(squares) for _, squares in frontier.demands.values()) > MOST_CLUES:
        return False
    if idea == MID_GAME:
        return len(frontier.unknown) > MID_GAME_SQUARES and census.layouts > 2000
    if idea == COIN_TOSS and not any(is_a_toss(frontier, square) for square in frontier.unknown):
        return False
    return census.layouts <= MOST_LAYOUTS[idea] and len(frontier.unknown) > 2 and evaluator.endgame


def likeness(puzzle):
    figures = sorted(choice.figures for choice in puzzle.choices)
    return len(puzzle.solution.odds) - len(puzzle.flags), len(puzzle.unfinished_clues()), *figures


def candidates(idea, part):
    """Each is its fields, its likeness, and how often each trick solves its turns."""
    random, found, alike = stream(part), [], Counter()
    positions = stalled_positions(partial(dealt, idea, random), None, random)
    for layout, position in islice(positions, POSITIONS[idea] // PARTS):
        if not is_worth_weighing(idea, evaluator := GuessEvaluator(solve(position))):
            continue
        best, poor = best_and_poor(idea, layout, evaluator)
        triples = [
            (answer, *rivals)
            for answer in best
            for rivals in combinations(poor, 2)
            if shows(
                idea,
                evaluator.census.frontier,
                evaluator.weigh(answer),
                list(map(evaluator.weigh, rivals)),
            )
        ]
        for triple in sample(random, triples, min(len(triples), 4)):
            fields = ["/".join(layout.rows(layout.revealed)), *map(str, triple)]
            puzzle = puzzle_from(idea, fields)
            alike[like := likeness(puzzle)] += 1
            if alike[like] <= ALIKE:
                found.append((fields, like, solved_by_tricks(puzzle)))
    return found


def solved_by_tricks(puzzle):
    solved = Counter()
    for turn in turns_of(puzzle.layout.grid):
        choices = sorted(each._replace(square=turn.square(each.square)) for each in puzzle.choices)
        flags, answer = frozenset(map(turn.square, puzzle.flags)), turn.square(puzzle.answer)
        turned = puzzle._replace(layout=turn.layout(puzzle.layout), flags=flags, choices=choices)
        for trick, squares in picks(turned).items():
            solved[trick] += (answer in squares) / len(squares) / 8
    return solved


def chosen(found):
    kept, solved, alike = [], Counter(), Counter()

    def cost(candidate):
        tricks = candidate[2].items()
        return sum(math.exp((solved[trick] + share) / 2) for trick, share in tricks)

    while found and len(kept) < KEPT:
        fields, like, tricks = min(found, key=cost)
        kept.append(fields)
        solved.update(tricks)
        alike[like] += 1
        found = [each for each in found if each[0][0] != fields[0] and alike[each[1]] < ALIKE]
    print(
        len(kept), [(trick, round(count / len(kept), 2)) for trick, count in solved.most_common(3)]
    )
    return kept


def plainest(idea, found):
    """The worked example has few clues and few layouts. That of the mid-game has a far answer."""

    def burden(fields):
        puzzle = puzzle_from(idea, fields)
        layouts = puzzle.solution.census.layouts
        if idea == MID_GAME:
            return not puzzle.solution.frontier.is_interior(puzzle.answer), len(
                puzzle.unfinished_clues()
            )
        return max(layouts, 4) + len(puzzle.unfinished_clues()), len(fields[0])

    return min((fields for fields, _, _ in found), key=burden)


if __name__ == "__main__":
    lines = []
    with ProcessPoolExecutor() as pool:
        for idea in IDEAS:
            found = [
                each for part in pool.map(partial(candidates, idea), range(PARTS)) for each in part
            ]
            print(idea, len(found), end=" found: ", flush=True)
            lines += [
                " ".join([idea, *fields]) for fields in (plainest(idea, found), *chosen(found))
            ]
    Path(guessing.__file__).with_name("guessing_puzzles.txt").write_text("\n".join(lines) + "\n")
