"""The five ideas of guessing, and puzzles with three guesses of which one idea picks the best.

They are small endgames, so every figure is exact. The best choice wins as often as any square on
the board, and a review would call either of the others a poor guess.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from minesweeper.coach.grading.grades import POOR
from minesweeper.course.patterns import short_one_of
from minesweeper.course.puzzle import Puzzle, deal_at_random, stalled_positions, turns_of
from minesweeper.dealer.randomness import pick, sample, scatter
from minesweeper.rules.game import Game
from minesweeper.rules.grid import grid_of
from minesweeper.rules.layout import Layout
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.candidates import is_dead
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight

LOWEST_ODDS = "guessing"  # its name in the history, and on the command line
LEADS_ON = "leads-on"
TEACHES_NOTHING = "teaches-nothing"
COIN_TOSS = "coin-toss"
COUNT_LAYOUTS = "count-layouts"


class Idea(NamedTuple):
    rule: tuple[str, ...]  # a page each
    task: str
    method: str  # a hint's first page
    table: str  # what its newest column means
    columns: int  # of the table of guesses: a later lesson shows more of it


IDEAS = {
    LOWEST_ODDS: Idea(
        rule=(
            "Sometimes no square is provably safe, and you must guess. Then several layouts fit "
            "the clues: several ways in which the mines could lie.",
            "A square's odds are the share of those layouts with a mine on it. Around a clue, the "
            "odds add up to the mines that it still needs.",
        ),
        task="Reveal the safest guess",
        method="Of the clues beside each, find the one that needs most mines for its hidden "
        "squares. Then compare those.",
        table="Averages are only a guide. The table is exact, and gives how often each guess "
        "survives: 100% less its odds.",
        columns=1,
    ),
    LEADS_ON: Idea(
        rule=(
            "A guess leads on if it survives and another square is then provably safe. Of equally "
            "safe guesses, take the likeliest to lead on.",
        ),
        task="They are equally safe. Reveal the likeliest to lead on",
        method="Suppose that each is safe. Which numbers could it show, and would they prove "
        "another square safe?",
        table="The three choices survive equally often, but they do not lead on equally often.",
        columns=2,
    ),
    TEACHES_NOTHING: Idea(
        rule=(
            "Some squares can show only one number, so their number teaches nothing. Take your "
            "risk on a square whose number could tell you something.",
        ),
        task="Reveal the guess whose number can teach you something",
        method="Suppose that each is safe. Can you tell already which number it would show?",
        table="A guess wins if perfect play after it clears the board. Here is how often.",
        columns=3,
    ),
    COIN_TOSS: Idea(
        rule=(
            "In a coin toss, a mine is on one of two squares, and no clue can ever tell which. "
            "Waiting makes it no safer.",
            "So take a coin toss at once, even before a safer guess: the number that it shows may "
            "spare you that guess.",
        ),
        task="Reveal the coin toss that no clue can ever settle",
        method="Look for two squares that share one mine. Does any other hidden square touch one "
        "and not the other?",
        table="The others survive more often, but the coin toss is still to come after them.",
        columns=3,
    ),
    COUNT_LAYOUTS: Idea(
        rule=(
            "Near the end, so few layouts fit that you can list them. The best guess is the one "
            "that goes on to win in most of them.",
        ),
        task="Reveal the guess that wins in most layouts",
        method="List the layouts that fit the clues and the mines left. Which square's number "
        "would tell most of them apart?",
        table="So safety alone does not decide. What counts is how often a guess goes on to win.",
        columns=3,
    ),
}


_BOARDS = ((4, 4, 5), (4, 5, 6), (5, 5, 8))  # rows, columns and mines
_RIVALS = 2
_MOST_CLUES = 5  # unfinished
_MOST_LAYOUTS, _MOST_TO_LIST = 60, 6
_CLEARLY_LESS = 0.75
_NEAR_THE_AVERAGE = 0.12  # in odds

# The squares that the idea tells from the best one, out of the poor guesses.
Rivals = Callable[[Frontier, Weight, list[Weight]], list[Weight]]


def guessing_puzzle(
    idea: str, random: Random, by_ear: bool = False, unlike: Sequence[Puzzle] = ()
) -> Puzzle:
    """A few small endgames are far commoner than the rest, and could be answered from memory."""
    deal = partial(_deal_with_toss if idea == COIN_TOSS else _deal, random)
    layouts = (layout for layout, _ in stalled_positions(deal, None, random))
    puzzles = filter(None, (puzzle_for(idea, layout, random) for layout in layouts))
    met = list(map(_likeness, unlike))
    fresh = (puzzle for puzzle in puzzles if _likeness(puzzle) not in met)
    return short_one_of(fresh) if by_ear else next(fresh)


def _likeness(puzzle: Puzzle) -> tuple[object, ...]:
    """The same for an endgame however it is turned, and whatever is finished around it."""
    best = next(choice for choice in puzzle.choices if choice.square == puzzle.answer)
    return len(puzzle.solution.odds) - len(puzzle.flags), round(best.survives, 6), best.wins


def puzzle_for(idea: str, layout: Layout, random: Random) -> Puzzle | None:
    """None if the position does not show the idea."""
    evaluator = GuessEvaluator(solution := solve(Game.of(layout).as_position()))
    if not (_is_worth_weighing(idea, evaluator) and (choices := _choices(idea, evaluator, random))):
        return None
    puzzle = Puzzle(layout, frozenset(solution.mines), solution, choices[0].square, None)
    return puzzle._replace(idea=idea, choices=tuple(sorted(choices)))


def _deal(random: Random) -> tuple[Layout, int]:
    rows, columns, mines = pick(random, _BOARDS)
    return deal_at_random(grid_of(rows, columns), mines, random)


def _deal_with_toss(random: Random) -> tuple[Layout, int]:
    """Two squares at the edge with mines behind them. Chance alone is slow to give that."""
    rows, columns, count = _BOARDS[-1]
    grid, row = grid_of(rows, columns), pick(random, range(rows - 1))
    pair = [grid.index(row, 0), grid.index(row, 1)]
    behind = [square for square in grid.around[pair[1]] if grid.square(square)[1] == 2]
    mines, first = [pick(random, pair), *behind], grid.size - 1
    mines += scatter(random, grid, count - len(mines), {first, *grid.around[first], *pair, *behind})
    turn = pick(random, turns_of(grid))
    return turn.layout(Layout(grid, mines)), turn.square(first)


def most_crowded_clue(frontier: Frontier, square: int) -> int | None:
    """Of those beside the square, the one that needs most mines for each of its hidden squares."""
    clues = [clue for clue in frontier.grid.around[square] if clue in frontier.demands]
    return max(clues, key=lambda clue: average_odds(frontier, clue), default=None)


def average_odds(frontier: Frontier, clue: int) -> float:
    need, squares = frontier.demands[clue]
    return need / len(squares)


def other_side(frontier: Frontier, square: int) -> int | None:
    """The square that it shares one mine with, if only mines touch one and not the other."""
    around = frontier.grid.around
    for need, squares in frontier.demands.values():
        if need == 1 and len(squares) == 2 and square in squares:
            (other,) = squares - {square}
            if (set(around[square]) ^ set(around[other])) - squares <= frontier.mines:
                return other
    return None


def _is_worth_weighing(idea: str, evaluator: GuessEvaluator) -> bool:
    """The quick tests, which spare most of the searches."""
    most = _MOST_TO_LIST if idea == COUNT_LAYOUTS else _MOST_LAYOUTS
    if evaluator.solution.safe or (census := evaluator.census) is None or census.layouts > most:
        return False
    frontier = census.frontier
    if sum(bool(squares) for _, squares in frontier.demands.values()) > _MOST_CLUES:
        return False
    if idea == COIN_TOSS and all(other_side(frontier, s) is None for s in frontier.unknown):
        return False
    return len(frontier.unknown) > _RIVALS and evaluator.endgame is not None


def _choices(idea: str, evaluator: GuessEvaluator, random: Random) -> list[Weight]:
    """The best first; none if the position does not show the idea."""
    assert evaluator.census is not None and evaluator.endgame is not None
    frontier, most = evaluator.census.frontier, evaluator.endgame.most_won
    won = {square: evaluator.layouts_won([square]) for square in sorted(frontier.unknown)}
    poor = [square for square, count in won.items() if count is not None and count < POOR * most]
    if len(poor) < _RIVALS:
        return []
    best_squares = [square for square, count in won.items() if count == most]
    for best in map(evaluator.weigh, sample(random, best_squares, len(best_squares))):
        if idea == LOWEST_ODDS and 1 - best.survives > min(evaluator.solution.odds.values()) + 1e-9:
            continue
        rivals = _RIVALS_OF[idea](frontier, best, list(map(evaluator.weigh, poor)))
        if len(rivals) >= _RIVALS and not best.teaches_nothing:
            return [best, *sample(random, rivals, _RIVALS)]
    return []


def _riskier(frontier: Frontier, best: Weight, poor: list[Weight]) -> list[Weight]:
    """Only where the clues' averages are near the odds, since they are the lesson's method."""

    def is_near_the_average(guess: Weight) -> bool:
        clue = most_crowded_clue(frontier, guess.square)
        if clue is None:
            return False
        return abs(1 - guess.survives - average_odds(frontier, clue)) <= _NEAR_THE_AVERAGE

    riskier = [rival for rival in poor if best.survives - rival.survives > 2 * _NEAR_THE_AVERAGE]
    return list(filter(is_near_the_average, riskier)) if is_near_the_average(best) else []


def _stalling(frontier: Frontier, best: Weight, poor: list[Weight]) -> list[Weight]:
    return [
        rival
        for rival in poor
        if rival.survives == best.survives
        and (rival.leads_on or 0) < _CLEARLY_LESS * (best.leads_on or 0)
        and not rival.teaches_nothing
    ]


def _plainly_dead(frontier: Frontier, best: Weight, poor: list[Weight]) -> list[Weight]:
    return [
        rival
        for rival in poor
        if rival.survives >= best.survives
        and (rival.leads_on or 0) < (best.leads_on or 0)
        and is_dead(frontier, rival.square)
    ]


def _able_to_wait(frontier: Frontier, best: Weight, poor: list[Weight]) -> list[Weight]:
    if other_side(frontier, best.square) is None:
        return []
    return [rival for rival in poor if rival.survives > best.survives]


def _as_safe(frontier: Frontier, best: Weight, poor: list[Weight]) -> list[Weight]:
    """The earlier ideas must not give the answer away."""
    as_safe = [rival for rival in poor if rival.survives >= best.survives]
    return as_safe if sum(rival.teaches_nothing for rival in as_safe) < _RIVALS else []


_RIVALS_OF: dict[str, Rivals] = {
    LOWEST_ODDS: _riskier,
    LEADS_ON: _stalling,
    TEACHES_NOTHING: _plainly_dead,
    COIN_TOSS: _able_to_wait,
    COUNT_LAYOUTS: _as_safe,
}
