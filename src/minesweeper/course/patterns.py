"""The puzzles that need a pattern, their order, and the worked example of each pattern."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import pairwise
from random import Random

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import lit, page_of
from minesweeper.coach.explaining.reasons import explain
from minesweeper.course.puzzle import (
    BY_COUNTING,
    Puzzle,
    deal_at_random,
    stalled_positions,
    turns_of,
)
from minesweeper.dealer.randomness import pick, scatter, stream
from minesweeper.rules.grid import Grid, grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.census import count_regions
from minesweeper.solver.counting.estimate import local_shares
from minesweeper.solver.counting.solution import WORK, Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import PATTERNS, Pattern, shapes_from
from minesweeper.solver.proving.proofs import Proof, Step, find_proof


class Disguise(Enum):
    """How well a puzzle hides its pattern."""

    NONE = "bare"  # the clues show the pattern's own numbers
    FLAGGED = "flagged"  # known mines must be taken off them first
    UNFLAGGED = "unflagged"  # and the player has to find those mines


# A side and a number of mines, on which the pattern turns up soon. Beginner's density is too low.
_USUAL_BOARD = 7, 10
_BOARDS: dict[Pattern, tuple[int, int]] = {
    "one-clue": (7, 8),
    "overlap": (7, 13),
    "chain": (8, 14),
    "mine-count": (6, 7),
}
# On these few clues are unfinished, which is what a listener needs.
_USUAL_SMALL_BOARD = 5, 8
_SMALL_BOARDS: dict[Pattern, tuple[int, int]] = {"1-2-2-1": (6, 12), "chain": (6, 13)}
_MOST_CLUES = 4  # in a step, so that a chain can be followed
_MOST_SAFE_BY_ONE_CLUE = 4
_FEW_CLUES = 3
_TRIED_FOR_ONE_MORE = 4


def pattern_puzzle(
    pattern: Pattern,
    disguise: Disguise,
    random: Random,
    by_ear: bool = False,
    unlike: Sequence[Puzzle] = (),
) -> Puzzle:
    """The pattern proves a square safe, and nothing easier does."""
    met = [puzzle.unfinished_clues() for puzzle in unlike]
    puzzles = _puzzles(pattern, disguise, random, small=by_ear)
    fresh = (puzzle for puzzle in puzzles if puzzle.unfinished_clues() not in met)
    return short_one_of(fresh) if by_ear else next(fresh)


def short_one_of(puzzles: Iterator[Puzzle]) -> Puzzle:
    """One with few unfinished clues. The longer the search, the more it will take."""
    for tried, puzzle in enumerate(puzzles):
        if len(puzzle.unfinished_clues()) <= _FEW_CLUES + tried // _TRIED_FOR_ONE_MORE:
            return puzzle
    raise AssertionError("the puzzles never end")


def _puzzles(pattern: Pattern, disguise: Disguise, random: Random, small: bool) -> Iterator[Puzzle]:
    for layout, position in _positions(pattern, disguise, random, small):
        # Only the total tells these two apart, and this is quicker than a search for the proof.
        if pattern in BY_COUNTING and _needs_the_total(position) != (pattern == "mine-count"):
            continue
        known = mines_given_away(position)
        solution = solve(position)
        if not _is_a_search(solution, known, pattern):
            continue
        proof = find_proof(position, solution.safe, False, 0, set())
        if not _fits(proof, position, pattern, disguise):
            continue
        if disguise is not Disguise.NONE and _shows_bare_pattern(position, pattern, known):
            continue
        if disguise is Disguise.UNFLAGGED:
            known -= _mines_beside_clues(proof, position.grid)
        yield Puzzle(layout, frozenset(known), solution, proof.square, proof)


def _positions(
    pattern: Pattern, disguise: Disguise, random: Random, small: bool
) -> Iterator[tuple[Layout, Position]]:
    boards, usual = (_SMALL_BOARDS, _USUAL_SMALL_BOARD) if small else (_BOARDS, _USUAL_BOARD)
    side, mines = boards.get(pattern, usual)
    deal = _deal_with_wall if (pattern, disguise) == ("1-2-2-1", Disguise.NONE) else deal_at_random
    return stalled_positions(partial(deal, grid_of(side, side), mines, random), pattern, random)


def _deal_with_wall(grid: Grid, mines: int, random: Random) -> tuple[Layout, int]:
    """Two mines side by side above the opening. Chance alone is slow to give a bare 1-2-2-1."""
    row, column = pick(random, range(grid.rows - 2)), pick(random, range(1, grid.columns - 2))
    pair = [grid.index(row, column), grid.index(row, column + 1)]
    keep_clear = {
        grid.index(r, c)
        for r in range(row, min(row + 4, grid.rows))
        for c in range(max(column - 2, 0), min(column + 4, grid.columns))
    }
    layout = Layout(grid, pair + scatter(random, grid, mines - len(pair), keep_clear))
    turn = pick(random, turns_of(grid))
    return turn.layout(layout), turn.square(grid.index(row + 2, column))


def mines_given_away(position: Position) -> set[int]:
    """Those that a clue gives away by touching no more hidden squares than its number."""
    demands = Frontier.of(position).demands.values()
    return {mine for need, squares in demands if need == len(squares) for mine in squares}


def _is_a_search(solution: Solution, known: set[int], pattern: Pattern) -> bool:
    """Whether there is a safe square, and a reveal at random would as likely miss it."""
    most = (len(solution.odds) - len(known)) // 2
    if pattern == "one-clue":
        most = min(most, _MOST_SAFE_BY_ONE_CLUE)
    return solution.exact and 0 < len(solution.safe) <= most


def _fits(proof: Proof, position: Position, pattern: Pattern, disguise: Disguise) -> bool:
    *earlier, last = proof.steps
    if last.pattern != pattern or len(last.clues) > _MOST_CLUES:
        return False
    if any(step.pattern != "one-clue" for step in earlier):
        return False
    behind = len(_mines_beside_clues(proof, position.grid))
    # Three patterns have no numbers of their own to show, so they begin with their simplest form.
    if pattern == "one-clue":
        return (behind == 1) == (disguise is Disguise.NONE)
    if pattern == "mine-count" and disguise is Disguise.NONE:
        return len(last.clues) <= 2
    if pattern == "chain" and (last.walk is None or disguise is Disguise.NONE):
        return last.walk is not None and not last.walk.cases
    return (behind == 0) == (disguise is Disguise.NONE)


def _mines_beside_clues(proof: Proof, grid: Grid) -> set[int]:
    last = proof.steps[-1]
    return {square for clue in last.clues for square in grid.around[clue]} & last.leans_on


def _shows_bare_pattern(position: Position, pattern: Pattern, known: set[int]) -> bool:
    """Whether it is also somewhere with no mine to take off, which would spare the search."""
    frontier = Frontier.of(position)
    shapes = (shape for clue in frontier.demands for shape in shapes_from(frontier, clue))
    return any(
        all(known.isdisjoint(position.grid.around[clue]) for clue in shape.clues)
        for shape in shapes
        if shape.pattern == pattern and shape.safe
    )


def _needs_the_total(position: Position) -> bool:
    """Whether the clues alone prove no square safe."""
    frontier = Frontier.of(position)
    frontier.apply_one_clue()
    shares = local_shares(frontier, count_regions(frontier, Budget(WORK), {}))
    return all(mined for _, mined, _ in shares)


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
