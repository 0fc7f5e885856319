"""The puzzles that need a pattern, their order, and the worked example of each pattern."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import islice
from random import Random

from minesweeper.coach.explaining.counts import is_a_sum
from minesweeper.coach.explaining.phrases import lit, page_of
from minesweeper.coach.explaining.reasons import explain
from minesweeper.course.decoys import hardest_to_trick
from minesweeper.course.puzzle import (
    BY_COUNTING,
    Example,
    Puzzle,
    deal_at_random,
    stalled_positions,
    turns_of,
)
from minesweeper.dealer.randomness import pick, scatter
from minesweeper.formats.board import Board
from minesweeper.rules.game import Game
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
    "mine-count": (6, 10),
}
# On these fewer clues are unfinished, which is what a listener needs.
_USUAL_SMALL_BOARD = 6, 9
_SMALL_BOARDS: dict[Pattern, tuple[int, int]] = {
    "1-2-2-1": (7, 10),
    "overlap": (6, 11),
    "chain": (7, 13),
    "mine-count": (6, 11),
}
_MOST_CLUES = 4  # in a step, so that a chain can be followed
_MOST_SAFE_BY_ONE_CLUE = 4
_CANDIDATES = 16  # for each puzzle
_OF_NO_ONE_SHAPE, _THEIR_CANDIDATES = ("overlap", "chain"), 6  # tricks do little there
_EASILY_TRICKED_IF_BRIEF = "one-clue", "1-2-2-1"  # little is left beside their own shape
_CLUES_WHEN_STUCK = range(4, 10)  # unfinished ones: as many as a pattern's puzzle usually has


def pattern_puzzle(
    pattern: Pattern,
    disguise: Disguise,
    random: Random,
    by_ear: bool = False,
    unlike: Sequence[Puzzle] = (),
) -> Puzzle:
    """The pattern proves a square safe, and nothing easier does."""
    met = [puzzle.unfinished_clues() for puzzle in unlike]
    positions = _positions(pattern, disguise, random, small=by_ear)
    puzzles = filter(None, (_puzzle_at(layout, pattern, disguise) for layout, _ in positions))
    fresh = (
        puzzle for puzzle in puzzles if _has_decoys(puzzle) and puzzle.unfinished_clues() not in met
    )
    count = min(_CANDIDATES, _THEIR_CANDIDATES) if pattern in _OF_NO_ONE_SHAPE else _CANDIDATES
    be_brief = by_ear and pattern not in _EASILY_TRICKED_IF_BRIEF
    return hardest_to_trick(islice(fresh, count), unlike, be_brief)


def stuck_puzzle(pattern: Pattern, disguise: Disguise, random: Random, by_ear: bool) -> Puzzle:
    """No square is safe. Its board and its flags are like those of that pattern's puzzles."""
    for layout, position in stalled_positions(
        partial(deal_at_random, *_board(pattern, by_ear), random), None, random
    ):
        solution, flags = solve(position), mines_given_away(position)
        guess = min(solution.odds, key=solution.odds.__getitem__)
        if disguise is Disguise.UNFLAGGED:
            flags -= position.grid.rectangle([guess], 2)
        puzzle = Puzzle(layout, frozenset(flags), solution, guess, None, may_be_stuck=True)
        if solution.exact and len(puzzle.unfinished_clues()) in _CLUES_WHEN_STUCK:
            return puzzle
    raise AssertionError("the positions never end")


def _puzzle_at(layout: Layout, pattern: Pattern, disguise: Disguise) -> Puzzle | None:
    """None unless the position needs this pattern, in this disguise."""
    position = Game.of(layout).as_position()
    # Only the total tells these two apart, and this is quicker than a search for the proof.
    if pattern in BY_COUNTING and _needs_the_total(position) != (pattern == "mine-count"):
        return None
    known, solution = mines_given_away(position), solve(position)
    if not _is_a_search(solution, known, pattern):
        return None
    proof = find_proof(position, solution.safe, False, 0, set())
    step = _step_by(pattern, proof, position)
    if step is None or not _fits(step, position.grid, disguise):
        return None
    if disguise is not Disguise.NONE and _shows_bare_pattern(position, pattern, known):
        return None
    if disguise is Disguise.UNFLAGGED:
        known -= _mines_beside_clues(step, position.grid)
    return Puzzle(layout, frozenset(known), solution, proof.square, proof)


def _has_decoys(puzzle: Puzzle) -> bool:
    """Whether at least half of the hidden squares beside its clues are wrong answers."""
    around, odds = puzzle.layout.grid.around, puzzle.solution.odds
    beside = {each for clue in puzzle.unfinished_clues() for each in around[clue] if each in odds}
    return 2 * len(beside & puzzle.solution.safe) <= len(beside - puzzle.flags)


def _board(pattern: Pattern, small: bool) -> tuple[Grid, int]:
    boards, usual = (_SMALL_BOARDS, _USUAL_SMALL_BOARD) if small else (_BOARDS, _USUAL_BOARD)
    side, mines = boards.get(pattern, usual)
    return grid_of(side, side), mines


def _positions(
    pattern: Pattern, disguise: Disguise, random: Random, small: bool
) -> Iterator[tuple[Layout, Position]]:
    deal = _deal_with_wall if (pattern, disguise) == ("1-2-2-1", Disguise.NONE) else deal_at_random
    return stalled_positions(partial(deal, *_board(pattern, small), random), pattern, random)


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


def _step_by(pattern: Pattern, proof: Proof, position: Position) -> Step | None:
    """The one step that takes more than single clues, if it has this pattern."""
    harder = [step for step in proof.steps if step.pattern != "one-clue"] or proof.steps[-1:]
    if len(harder) > 1 or (step := harder[0]).pattern != pattern or len(step.clues) > _MOST_CLUES:
        return None
    if pattern == "mine-count":  # it may find mines first, and a full clue then gives the answer
        return step if is_a_sum(position, step) else None
    return step if step is proof.steps[-1] else None


def _fits(step: Step, grid: Grid, disguise: Disguise) -> bool:
    pattern, behind = step.pattern, len(_mines_beside_clues(step, grid))
    # Three patterns have no numbers of their own to show, so they begin with their simplest form.
    if pattern == "one-clue":
        return (behind == 1) == (disguise is Disguise.NONE)
    if pattern == "mine-count" and disguise is Disguise.NONE:
        return len(step.clues) <= 2
    if pattern == "chain" and (step.walk is None or disguise is Disguise.NONE):
        return step.walk is not None and not step.walk.cases
    return (behind == 0) == (disguise is Disguise.NONE)


def _mines_beside_clues(step: Step, grid: Grid) -> set[int]:
    return {square for clue in step.clues for square in grid.around[clue]} & step.leans_on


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


def safe_or_not(
    pattern: Pattern,
    disguise: Disguise,
    stuck: float,
    random: Random,
    by_ear: bool,
    unlike: Sequence[Puzzle],
) -> Puzzle:
    """With the chance `stuck` no square is safe, and otherwise this pattern proves one."""
    if random.random() < stuck:
        return stuck_puzzle(pattern, disguise, random, by_ear)
    return pattern_puzzle(pattern, disguise, random, by_ear, unlike)._replace(may_be_stuck=True)


def sprint_puzzle_kind(asked: int, random: Random) -> tuple[Pattern, Disguise]:
    """One of the hardest few patterns that have been reached after so many puzzles."""
    reached = PATTERNS[: 2 + asked // _ASKED_FOR_EACH_PATTERN]
    return pick(random, reached[-_PATTERNS_MIXED:]), _disguise(asked // _ASKED_FOR_EACH_DISGUISE)


def _disguise(level: int) -> Disguise:
    return list(Disguise)[min(level, len(Disguise) - 1)]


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
    "overlap": "Any two clues can work together. Count the mines that the first must put in the "
    "squares they share. If the second needs no more, its other squares are safe.",
    "chain": "When no two clues are enough, suppose that a square is a mine, and follow the clues. "
    "If one of them then cannot be right, the square is safe.",
    "mine-count": "Near the end, the number of mines left is a clue too. Take clues that share no "
    "square, and add up the mines that they need.",
}
_WHAT_IS_LEFT_OVER = (
    "If that uses up the mines, every other square is safe. If it leaves one mine for each of the "
    "other squares, those are all mines."
)
_FAR_MINES = (
    "The other squares are not always safe, not even far from the clues. Here the count makes "
    "them all mines, and one of those fills a clue."
)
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
# Found by the generator, and picked for having little to take in, by eye or by ear.
_EXAMPLES: dict[tuple[Pattern, Disguise], str] = {
    ("one-clue", Disguise.NONE): "002x- 114x- -x3xx x---- -xx--",
    ("one-clue", Disguise.UNFLAGGED): "---x- xxx-- ---xx --222 xx100",
    ("1-1", Disguise.NONE): "--x-- -x-xx xx--x -x211 --100",
    ("1-1", Disguise.FLAGGED): "---x- xxx-- --3xx --222 xx100",
    ("1-2", Disguise.NONE): "-x----- -x3x-xx 112---- 001---- 002x--- 013x--- 01x-x-x",
    ("1-2", Disguise.FLAGGED): "-x200 xx200 33211 2x23x x-x-x",
    ("1-2-1", Disguise.NONE): "x---- 12-xx 01xxx 02--x 01x--",
    ("1-2-1", Disguise.FLAGGED): "--xx- x-x-- 123x- 003xx 002x-",
    ("1-2-2-1", Disguise.NONE): "1x2xxx 11225x 00003x 12213x -xx--x ---xx-",
    ("1-2-2-1", Disguise.FLAGGED): "-x-xx- x--xx- xx3221 4x2000 x21122 1101xx",
    ("overlap", Disguise.NONE): "001-x 111xx x3222 xx--- ---xx",
    ("overlap", Disguise.FLAGGED): "--x-- -x-xx 23xxx x2232 -1000",
    ("chain", Disguise.NONE): "-xx--- xx--x- --xx-- xx--x- x312x- -101-x",
    ("mine-count", Disguise.NONE): "--xx1 --x41 --x20 -4431 xxxx1",
    ("mine-count", Disguise.FLAGGED): "0012xx 112x-x x23xx2 3x2221 x31000 x20000",
}


def disguises_taught(pattern: Pattern) -> list[Disguise]:
    """Those that have an example of their own in the pattern's lesson."""
    return [disguise for its_pattern, disguise in _EXAMPLES if its_pattern == pattern]


def pattern_example(pattern: Pattern, disguise: Disguise = Disguise.NONE) -> Example:
    layout = Board(pattern, _EXAMPLES[pattern, disguise].split()).layout()
    puzzle = _puzzle_at(layout, pattern, disguise)
    assert puzzle and puzzle.proof, "the board was chosen to show the pattern"
    position, proof = puzzle.position, puzzle.proof
    step = next(step for step in reversed(proof.steps) if step.pattern == pattern)
    rules = [_RULES[pattern]]
    if pattern == "mine-count":
        rules = [*rules, _WHAT_IS_LEFT_OVER] if disguise is Disguise.NONE else [_FAR_MINES]
    elif disguise is not Disguise.NONE:
        rules = [_BEHIND_FLAGS if disguise is Disguise.FLAGGED else _NOT_FLAGGED]
    cursor = next(iter(step.clues), None)
    pages = [page_of(position, [rule], lit(step.clues), "the rule", cursor) for rule in rules]
    if pattern in ("1-2-1", "1-2-2-1") and disguise is Disguise.NONE:
        pages.append(page_of(position, [_TWICE_THE_1_2], lit(step.clues), "why it holds", cursor))
    if disguise is Disguise.UNFLAGGED:  # a hint only marks these mines; an example shows why
        for found in proof.steps[:-1]:
            pages += explain(position, Proof(min(found.squares), [found]), puzzle.flags)
    return puzzle, [*pages, *explain(position, proof, puzzle.flags)]
