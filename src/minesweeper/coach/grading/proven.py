"""Why a proven move was safe. Grading it needs no proof, so one is found only when asked for."""

from collections.abc import Iterator

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import known_mines, lettered, lit, page_of, say
from minesweeper.coach.explaining.reasons import explain, route_of
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import FLAG, ZERO
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import find_proof_nearby


def proven_pages(record: Record, made: int) -> list[HintPage]:
    """The verdict and the proof of the move that follows this many."""
    assert record.layout is not None
    game = Game.of(record.layout)
    for number, (move, index) in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number == made:
            squares = game.targets(move.kind, index)
            break
    position, flags = game.as_position(), game.flags()
    mines = solve(position).mines
    # Of a chord's squares, one that a single clue does not clear says most about it.
    hard = [square for square in squares if not _one_clue_clears(game, mines, square)]
    proof = find_proof_nearby(position, set(hard or squares), False, squares[0], mines & flags)
    last = proof.steps[-1]
    pointers = known_mines(last.leans_on, flags) | lit(last.clues)
    pointers |= lettered(("safe", [proof.square]))
    sentence = say("@ was proven safe, by @.", proof.square, route_of(proof))
    verdict = page_of(position, [sentence], pointers, "proven", proof.square)
    return [verdict, *explain(position, proof, flags)]


def pattern_of_move(
    game: Game, frontier: Frontier, squares: list[int], searches: Iterator[int]
) -> Pattern | None:
    """The hardest in these safe squares' proof; None if that takes a search and none is left."""
    hard = [square for square in squares if not _one_clue_clears(game, frontier.mines, square)]
    if not hard:
        return "one-clue"
    if next(searches, None) is None:
        return None
    granted = frontier.mines & game.flags()
    return find_proof_nearby(game.as_position(), set(hard), False, squares[0], granted).hardest


def pattern_of_flags(
    game: Game, frontier: Frontier, squares: list[int], searches: Iterator[int]
) -> Pattern | None:
    """The hardest in these flags' proof. None if there is none, or it is one clue."""
    assert game.layout is not None
    mines = [square for square in squares if square in game.layout.mines]
    hard = {mine for mine in mines if not _is_plain_to_see(game, mine)}
    if not hard or next(searches, None) is None:
        return None
    frontier.apply_one_clue()
    proven = frontier.mines if hard <= frontier.mines else Solution(frontier).mines
    if not hard <= proven:
        return None
    proof = find_proof_nearby(game.as_position(), hard, True, squares[0], proven & game.flags())
    return None if proof.hardest == "one-clue" else proof.hardest


def _one_clue_clears(game: Game, proven_mines: set[int], square: int) -> bool:
    """Whether a clue beside it has all its mines, each flagged or given away by one clue."""
    for clue in _clues_beside(game, square):
        mines = proven_mines.intersection(game.grid.around[clue])
        if sum(_is_plain_to_see(game, mine) for mine in mines) == game.marks[clue] - ZERO:
            return True
    return False


def _is_plain_to_see(game: Game, mine: int) -> bool:
    return game.marks[mine] == FLAG or any(
        len(game.grid.around[clue]) - len(_clues_beside(game, clue)) == game.marks[clue] - ZERO
        for clue in _clues_beside(game, mine)
    )


def _clues_beside(game: Game, square: int) -> list[int]:
    return [other for other in game.grid.around[square] if game.is_revealed(other)]
