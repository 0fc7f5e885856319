"""Puzzles without end: random boards are played until one stalls where a pattern is needed."""

from collections.abc import Iterator
from enum import Enum
from random import Random

from minesweeper.dealer.randomness import pick, scatter
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid, grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.census import count_regions
from minesweeper.solver.counting.estimate import local_shares
from minesweeper.solver.counting.solution import WORK, Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import Pattern, shapes_from
from minesweeper.solver.proving.proofs import Proof, find_proof
from minesweeper.training.puzzle import Puzzle, puzzle_of
from minesweeper.training.stalls import BY_COUNTING, stalls
from minesweeper.training.symmetries import turns_of


class Disguise(Enum):
    """How well a puzzle hides its pattern."""

    NONE = "bare"  # the clues show the pattern's own numbers
    FLAGGED = "flagged"  # known mines must be taken off them first
    UNFLAGGED = "unflagged"  # and the player has to find those mines


# A side and a number of mines, on which the pattern turns up soon. Beginner's density is too low.
_USUAL_BOARD = 7, 10
_BOARDS: dict[Pattern | None, tuple[int, int]] = {
    "one-clue": (7, 8),
    "overlap": (7, 13),
    "chain": (8, 14),
    "mine-count": (6, 7),
}
_MOST_CLUES = 4  # in a step, so that a chain can be followed
_MOST_SAFE_BY_ONE_CLUE = 4
_CLEARLY_WORSE = 0.8  # of the best chance of surviving
_FEWEST_CHOICES = 6


def pattern_puzzle(pattern: Pattern, disguise: Disguise, random: Random) -> Puzzle:
    """The pattern proves a square safe, and nothing easier does."""
    for layout, position in _positions(pattern, disguise, random):
        # Only the total tells these two apart, and this is quicker than a search for the proof.
        if pattern in BY_COUNTING and _needs_the_total(position) != (pattern == "mine-count"):
            continue
        known = _known_mines(position)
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
        return Puzzle(layout, frozenset(known), solution, proof.square, proof)
    raise AssertionError("the positions never end")


def guessing_puzzle(random: Random) -> Puzzle:
    """Nothing is safe, and most guesses beside the clues are clearly worse than the best."""
    for layout, position in _positions(None, Disguise.FLAGGED, random):
        solution = solve(position)
        frontier = solution.frontier
        choices = solution.odds.keys() - solution.mines
        if solution.safe or not solution.exact or len(choices) < _FEWEST_CHOICES:
            continue
        best = 1 - min(solution.odds.values())
        beside_clues = [square for square in choices if not frontier.is_interior(square)]
        worse = [s for s in beside_clues if 1 - solution.odds[s] < _CLEARLY_WORSE * best]
        if 2 * len(worse) > len(beside_clues) and 3 * len(worse) >= len(choices):
            return puzzle_of(layout, solution.mines, position.grid.centre)
    raise AssertionError("the positions never end")


def _positions(
    pattern: Pattern | None, disguise: Disguise, random: Random
) -> Iterator[tuple[Layout, Position]]:
    side, mines = _BOARDS.get(pattern, _USUAL_BOARD)
    grid = grid_of(side, side)
    deal = _deal_with_wall if (pattern, disguise) == ("1-2-2-1", Disguise.NONE) else _deal
    while True:
        stop_if_cancelled()
        layout, first = deal(grid, mines, random)
        for game in stalls(layout, first, pattern, random):
            yield _as_it_stands(game, layout), game.as_position()


def _as_it_stands(game: Game, layout: Layout) -> Layout:
    return Layout(layout.grid, layout.mines, revealed=game.revealed())


def _deal(grid: Grid, mines: int, random: Random) -> tuple[Layout, int]:
    first = pick(random, range(grid.size))
    return Layout(grid, scatter(random, grid, mines, {first, *grid.around[first]})), first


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


def _known_mines(position: Position) -> set[int]:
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
