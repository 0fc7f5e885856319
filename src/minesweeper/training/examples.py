"""The worked example that begins a lesson: the rule, and then the rule at work on a board."""

from itertools import pairwise

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import lettered, lit, page_of, say
from minesweeper.coach.explaining.reasons import explain
from minesweeper.dealer.randomness import stream
from minesweeper.formats.drawing import percent
from minesweeper.rules.grid import Grid
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import Step
from minesweeper.training.generate import Disguise, guessing_puzzle, pattern_puzzle
from minesweeper.training.puzzle import Puzzle

_MOST_TRIED = 20
_SHORTEST_CHAIN = 3
_ALONG_A_WALL = 3  # the hidden squares that a clue touches there

_RULES: dict[Pattern, str] = {
    "one-clue": "When a clue already touches as many known mines as its number, all its other "
    "neighbours are safe.",
    "1-1": "If one 1's hidden squares all touch a second 1, they share their mine. The second 1's "
    "other squares are safe.",
    "1-2": "If a 2 has only one square that a nearby 1 does not touch, that square is a mine. The "
    "1's own squares are safe.",
    "1-2-1": "With 1-2-1 along a wall of hidden squares, the mines are beside the two 1s. The "
    "square beside the 2 is safe, and so are those past the 1s.",
    "1-2-2-1": "With 1-2-2-1 along a wall of hidden squares, the mines are beside the two 2s. The "
    "squares beside and past the 1s are safe.",
    "overlap": "Any two clues can work together. If one forces enough mines into their shared "
    "squares to fill the other, the other's own squares are safe.",
    "chain": "When no two clues are enough, suppose that a square is a mine, and follow the clues. "
    "If one of them breaks, the square is safe.",
    "mine-count": "Near the end, the number of mines left is a clue too. If the clues use them all "
    "up, every other square is safe.",
}


def pattern_example(pattern: Pattern) -> tuple[Puzzle, list[HintPage]]:
    """Always the same one: the first puzzle of a fixed stream that a textbook might show."""
    random = stream(0)
    for _ in range(_MOST_TRIED):
        puzzle = pattern_puzzle(pattern, Disguise.NONE, random)
        assert puzzle.proof is not None
        position, proof, step = puzzle.position, puzzle.proof, puzzle.proof.steps[-1]
        if _is_easy_to_see(step, position.grid):
            break
    cursor = next(iter(step.clues), None)
    rule = page_of(position, [_RULES[pattern]], lit(step.clues), "the rule", cursor)
    return puzzle, [rule, *explain(position, proof, puzzle.flags)]


def _is_easy_to_see(step: Step, grid: Grid) -> bool:
    if step.pattern in ("overlap", "chain", "mine-count"):  # they have no one shape
        return 0 < len(step.clues) <= _SHORTEST_CHAIN
    side_by_side = all(grid.distance(*pair) == 1 for pair in pairwise(sorted(step.clues)))
    narrow = all(len(squares) <= _ALONG_A_WALL for _, squares in step.demands)
    return side_by_side and narrow


def guessing_example() -> tuple[Puzzle, list[HintPage]]:
    puzzle = guessing_puzzle(stream(0))
    position, odds, best = puzzle.position, puzzle.solution.odds, puzzle.answer
    worst = max(sorted(odds.keys() - puzzle.solution.mines), key=odds.__getitem__)
    pointers = lettered(("spoken of", [worst]), ("spoken of", [best]))
    rule = (
        "Sometimes no square is provably safe, and you must guess. But guesses are not equal: "
        "some squares are far likelier to be mines."
    )
    compared = say(
        "Of all the layouts that fit these clues, @ have a mine at @, but only @ at @.",
        *(percent(odds[worst]), worst, percent(odds[best]), best),
    )
    tip = (
        "Prefer a square with a clue that needs few mines among many squares. Far from any clue, "
        "the odds are about the mines left over the hidden squares."
    )
    return puzzle, [
        page_of(position, [rule], {}, "the rule"),
        page_of(position, [compared], pointers, "the odds", best),
        page_of(position, [tip], pointers, "the odds", best),
    ]
