"""The worked example that begins a lesson: the rule, and then the rule at work on a board."""

from itertools import pairwise

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import lit, page_of
from minesweeper.coach.explaining.reasons import explain
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import Board
from minesweeper.rules.grid import Grid
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import Proof, Step
from minesweeper.training.generate import Disguise, pattern_puzzle
from minesweeper.training.guessing import ideas
from minesweeper.training.guessing.choices import puzzle_for
from minesweeper.training.guessing.teaching import Teacher
from minesweeper.training.puzzle import Puzzle

_MOST_TRIED = 20
_FEW_KNOWN_MINES = 2
_SHORTEST_CHAIN = 3
_ALONG_A_WALL = 3  # the hidden squares that a clue touches there

_RULES: dict[Pattern, str] = {
    "one-clue": "A clue is full when it touches as many known mines as its number. Then all its "
    "other neighbours are safe.",
    "1-1": "If every hidden square of one 1 also touches a second 1, both count the same mine. So "
    "the second 1's other squares are safe.",
    "1-2": "If a 1 touches all but one of a 2's hidden squares, that one square is a mine. The 1's "
    "squares that the 2 does not touch are safe.",
    "1-2-1": "With 1-2-1 along a wall of hidden squares, the mines are beside the two 1s. The "
    "square beside the 2 is safe, and so are those past the 1s.",
    "1-2-2-1": "With 1-2-2-1 along a wall of hidden squares, the mines are beside the two 2s. The "
    "squares beside and past the 1s are safe.",
    "overlap": "Any two clues can work together. If the mines that one must put into their shared "
    "squares fill the other, then that one's remaining squares are safe.",
    "chain": "When no two clues are enough, suppose that a square is a mine, and follow the clues. "
    "If one of them then cannot be right, the square is safe.",
    "mine-count": "Near the end, the number of mines left is a clue too. If some clues need all "
    "of them, every square that those clues do not touch is safe.",
}
_TWICE_THE_1_2 = (
    "It is the 1-2 twice over. Take each 1 with the 2 beside it: the 2's one square that this 1 "
    "does not touch is a mine."
)
_BEHIND_FLAGS = (
    "A pattern can hide behind flags. Count only the mines that a clue still needs: beside one "
    "flag, a 2 is a 1, and a 3 is a 2."
)
_NOT_FLAGGED = (
    "In a game, you find the mines first. If a clue has no hidden square to spare, then all "
    "its hidden squares are mines."
)
_WITH_NUMBERS = ("1-1", "1-2", "1-2-1", "1-2-2-1", "overlap")
# Generated puzzles, picked for having little to take in.
_GUESSING_BOARDS = {
    ideas.LOWEST_ODDS: ["02xx", "03x-", "13x-", "-x2-"],
    ideas.LEADS_ON: ["01-x", "12xx", "1x4-", "12x-"],
    ideas.TEACHES_NOTHING: ["1100", "x321", "3xx2", "x--x"],
    ideas.COIN_TOSS: ["xx-x-", "3xx--", "14xx-", "02x31", "01110"],
    ideas.COUNT_LAYOUTS: ["01x21", "0124x", "123xx", "2xx4-", "2x--x"],
}


def disguises_taught(pattern: Pattern) -> list[Disguise]:
    """Those that have an example of their own in the pattern's lesson."""
    if pattern == "one-clue":
        return [Disguise.NONE, Disguise.UNFLAGGED]
    return [Disguise.NONE, Disguise.FLAGGED] if pattern in _WITH_NUMBERS else [Disguise.NONE]


def pattern_example(
    pattern: Pattern, disguise: Disguise = Disguise.NONE, by_ear: bool = False
) -> tuple[Puzzle, list[HintPage]]:
    """Always the same one: the first puzzle of a fixed stream that a textbook might show."""
    random = stream(0)
    for _ in range(_MOST_TRIED):
        puzzle = pattern_puzzle(pattern, disguise, random, by_ear)
        assert puzzle.proof is not None
        position, proof, step = puzzle.position, puzzle.proof, puzzle.proof.steps[-1]
        is_simple = disguise is Disguise.NONE or len(step.leans_on) <= _FEW_KNOWN_MINES
        # A 1-2 along a wall is all but never among few clues, and a listener sees no wall.
        needs_no_shape = by_ear and pattern == "1-2"
        if is_simple and (needs_no_shape or _is_easy_to_see(step, position.grid)):
            break
    rules = {Disguise.FLAGGED: _BEHIND_FLAGS, Disguise.UNFLAGGED: _NOT_FLAGGED}
    text, cursor = rules.get(disguise, _RULES[pattern]), next(iter(step.clues), None)
    pages = [page_of(position, [text], lit(step.clues), "the rule", cursor)]
    if pattern in ("1-2-1", "1-2-2-1") and disguise is Disguise.NONE:
        pages.append(page_of(position, [_TWICE_THE_1_2], lit(step.clues), "why it holds", cursor))
    if disguise is Disguise.UNFLAGGED:  # a hint only marks these mines; an example shows why
        for found in proof.steps[:-1]:
            pages += explain(position, Proof(min(found.squares), [found]), puzzle.flags)
    return puzzle, [*pages, *explain(position, proof, puzzle.flags)]


def _is_easy_to_see(step: Step, grid: Grid) -> bool:
    if step.pattern in ("overlap", "chain", "mine-count"):  # they have no one shape
        return 0 < len(step.clues) <= _SHORTEST_CHAIN
    side_by_side = all(grid.distance(*pair) == 1 for pair in pairwise(sorted(step.clues)))
    narrow = all(len(squares) <= _ALONG_A_WALL for _, squares in step.demands)
    return side_by_side and narrow


def guessing_example(idea: str) -> tuple[Puzzle, list[HintPage]]:
    puzzle = puzzle_for(idea, Board(idea, _GUESSING_BOARDS[idea]).layout(), stream(0))
    assert puzzle is not None, "the board was chosen to show the idea"
    return puzzle, Teacher(puzzle).example()
