"""The puzzle that a mistake in a played game becomes."""

from random import Random

from minesweeper.course.patterns import mines_given_away
from minesweeper.course.puzzle import Puzzle, Turn, turns_of
from minesweeper.dealer.randomness import pick
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.proving.proofs import find_proof

_NEAR = 2  # rows and columns: so far apart, two squares can still share a clue


def mistake_puzzle(record: Record, made: int, random: Random) -> Puzzle | None:
    """The position after this many moves, turned or mirrored so that it is not just remembered.

    None if no move could be made there.
    """
    assert record.layout is not None, "a game with a mistake was dealt"
    game = Game.of(record.layout)
    for number, (move, index) in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number == made and (played := game.targets(move.kind, index)):
            before = Layout(game.grid, record.layout.mines, revealed=game.revealed())
            turn = _some_turn(before, random)
            flags, played = set(map(turn.square, game.flags())), list(map(turn.square, played))
            return _puzzle_about(turn.layout(before), flags, played)
    return None


def _some_turn(layout: Layout, random: Random) -> Turn:
    turns = turns_of(layout.grid)[1:]
    # Mirroring a symmetrical board, or a single row top to bottom, would change nothing.
    changing = [turn for turn in turns if turn.layout(layout).revealed != layout.revealed]
    return pick(random, changing or turns)


def _puzzle_about(layout: Layout, flags: set[int], squares: list[int]) -> Puzzle:
    """A safe square near the mistake; else the mine that it overlooked; else the next safe one."""
    grid, position = layout.grid, Game.of(layout).as_position()
    solution = solve(position)
    played = max(squares, key=solution.odds.__getitem__)
    flags &= solution.mines  # one that nothing proves would mislead, or give the layout away
    near = solution.safe & grid.rectangle([played], _NEAR)
    if played in solution.mines and not near:
        proof = find_proof(position, {played}, True, played, flags)
        # Mines that are plain to see would be answers too, and teach nothing.
        settled = {s for clue in proof.steps[-1].clues for s in grid.around[clue]} | {played}
        flags |= mines_given_away(position) - (settled if len(proof.steps) == 1 else {played})
    elif solution.safe:
        nearest = min(solution.safe, key=lambda square: (grid.distance(square, played), square))
        goals = near or solution.safe & grid.rectangle([nearest], 1)
        proof = find_proof(position, goals, False, played, flags)
    else:
        advice = best_move(solution)
        assert advice is not None, "a running game has a safe square left"
        guess = Puzzle(layout, frozenset(flags), solution, advice.square, None, played=played)
        return _within(guess, grid.rectangle([played, advice.square], _NEAR))
    steps = proof.argued_steps if proof.hardest == "one-clue" else proof.steps[-1:]
    around = [square for step in steps for clue in step.clues for square in grid.around[clue]]
    part = [proof.square, *around, *([played] if near else [])]
    puzzle = Puzzle(layout, frozenset(flags), solution, proof.square, proof, played=played)
    return _within(puzzle, grid.rectangle(part, 0 if around else _NEAR))


def _within(puzzle: Puzzle, area: frozenset[int]) -> Puzzle:
    return puzzle._replace(area=area) if len(area) < puzzle.layout.grid.size else puzzle
