"""Which puzzle comes next: in a pattern's lesson, and in a sprint."""

from random import Random

from minesweeper.dealer.randomness import pick
from minesweeper.solver.proving.patterns import PATTERNS, Pattern
from minesweeper.training.generate import Disguise

_SOLVED_FOR_EACH_DISGUISE = 2  # so that no lesson is learned without meeting all three
_ASKED_FOR_EACH_PATTERN, _ASKED_FOR_EACH_DISGUISE = 2, 7
_PATTERNS_MIXED = 4


def disguise_after(solved: int) -> Disguise:
    return _disguise(solved // _SOLVED_FOR_EACH_DISGUISE)


def sprint_puzzle_kind(asked: int, random: Random) -> tuple[Pattern, Disguise]:
    """One of the hardest few patterns that have been reached after so many puzzles."""
    reached = PATTERNS[: 2 + asked // _ASKED_FOR_EACH_PATTERN]
    return pick(random, reached[-_PATTERNS_MIXED:]), _disguise(asked // _ASKED_FOR_EACH_DISGUISE)


def _disguise(level: int) -> Disguise:
    return list(Disguise)[min(level, len(Disguise) - 1)]
