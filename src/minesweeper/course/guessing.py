"""The five ideas of guessing, and puzzles with three guesses of which one idea picks the best.

Such positions are rare, so they are searched for beforehand, by tests/make/guessing_puzzles.py. A
review would call either wrong choice a poor guess. No trick by looks alone solves half of them.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from minesweeper.course.puzzle import Puzzle, turns_of
from minesweeper.dealer.randomness import pick
from minesweeper.formats.board import Board
from minesweeper.rules.game import Game
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.weighing import GuessEvaluator

LOWEST_ODDS = "guessing"  # its name in the history, and on the command line
LEADS_ON = "leads-on"
TEACHES_NOTHING = "teaches-nothing"
COIN_TOSS = "coin-toss"
COUNT_LAYOUTS = "count-layouts"
MID_GAME = "mid-game"  # the later puzzles of the lowest odds


class Idea(NamedTuple):
    rule: tuple[str, ...]  # a page each
    task: str
    method: str  # it follows the rule, and is a hint's first page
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
        method="For each clue beside a square, divide the mines that it needs by its hidden "
        "squares. The highest result is close to that square's odds.",
        table="Averages are only a guide. The table is exact, and gives how often each guess "
        "survives: 100% minus its odds.",
        columns=1,
    ),
    MID_GAME: Idea(
        rule=(
            "Most guesses come in mid-game. There a square far from every clue can be safer than "
            "any beside one, or riskier.",
            "Far squares are equally safe, so take a corner. With only three neighbours, it is the "
            "likeliest to be a 0 and open an area.",
            "Start a game in a corner too, if the first reveal may not open an area. In this "
            "game it does, so start two or three squares from the corner.",
        ),
        task="Reveal the safest guess",
        method="Judge a square beside clues as before. For a square far from every clue, "
        "divide the mines left by all the hidden squares.",
        table="These sums are only a guide. The table is exact, and gives how often each guess "
        "survives.",
        columns=1,
    ),
    LEADS_ON: Idea(
        rule=(
            "A guess leads on if it survives and another square is then provably safe. Of equally "
            "safe guesses, take the likeliest to lead on.",
        ),
        task="They are equally safe. Reveal the likeliest to lead on",
        method="Suppose that a choice is safe. Which numbers could it show, and would they prove "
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
        method="Suppose that a choice is safe. If the clues already tell you its number, it "
        "teaches nothing.",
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
        task="Reveal the square that is half of a coin toss",
        method="Look for two squares that share one mine. If another hidden square touches only "
        "one of them, its number may yet settle them.",
        table="If you take another guess first, you must still take the coin toss later. "
        "So the other guesses win less often.",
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


GUESSING_LESSONS = [idea for idea in IDEAS if idea != MID_GAME]


@cache
def stored_puzzles() -> dict[str, list[list[str]]]:
    """By idea: the rows of each, its answer, and two rivals. The first is the worked example."""
    found = defaultdict(list)
    for line in Path(__file__).with_name("guessing_puzzles.txt").read_text("ascii").splitlines():
        idea, *fields = line.split()
        found[idea].append(fields)
    return found


def puzzle_from(idea: str, fields: list[str], turn_number: int = 0) -> Puzzle:
    layout = Board(idea, fields[0].split("/")).layout()
    turn = turns_of(layout.grid)[turn_number]
    layout, squares = turn.layout(layout), [turn.square(int(field)) for field in fields[1:]]
    evaluator = GuessEvaluator(solution := solve(Game.of(layout).as_position()))
    choices = tuple(map(evaluator.weigh, sorted(squares)))
    return Puzzle(
        layout, frozenset(solution.mines), solution, squares[0], None, idea=idea, choices=choices
    )


def guessing_puzzle(idea: str, random: Random, unlike: Sequence[Puzzle] = ()) -> Puzzle:
    """Turned or mirrored at random. All the boards are square."""
    met = list(map(_its_odds, unlike))
    while True:
        fields = pick(random, stored_puzzles()[idea][1:])
        if _its_odds(puzzle := puzzle_from(idea, fields, pick(random, range(8)))) not in met:
            return puzzle


def _its_odds(puzzle: Puzzle) -> list[float]:
    """The same for an endgame however it is turned, and whatever is finished around it."""
    return sorted(odds for odds in puzzle.solution.odds.values() if odds < 1)


def rough_odds(frontier: Frontier, square: int) -> float:
    """By the method of the lowest odds."""
    clue = most_crowded_clue(frontier, square)
    return (
        frontier.mines_left / len(frontier.unknown)
        if clue is None
        else average_odds(frontier, clue)
    )


def most_crowded_clue(frontier: Frontier, square: int) -> int | None:
    """Of those beside the square, the one that needs most mines for each of its hidden squares."""
    clues = [clue for clue in frontier.grid.around[square] if clue in frontier.demands]
    return max(clues, key=lambda clue: average_odds(frontier, clue), default=None)


def average_odds(frontier: Frontier, clue: int) -> float:
    need, squares = frontier.demands[clue]
    return need / len(squares)


def other_side(frontier: Frontier, square: int) -> int | None:
    """A square that it shares one mine with. One that nothing can tell it from comes first."""
    pairs = [
        squares for need, squares in frontier.demands.values() if need == 1 and len(squares) == 2
    ]
    others = [min(pair - {square}) for pair in pairs if square in pair]
    return min(others, key=lambda other: len(tellers(frontier, square, other)), default=None)


def tellers(frontier: Frontier, one: int, other: int) -> set[int]:
    """The squares but mines that touch just one of the two, so that their clues could tell."""
    around = frontier.grid.around
    return (set(around[one]) ^ set(around[other])) - {one, other} - frontier.mines
