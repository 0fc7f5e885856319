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
from minesweeper.solver.counting.solution import solve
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


def _one_clue_clears(game: Game, proven_mines: set[int], square: int) -> bool:
    """Whether a clue beside it has all its mines, each flagged or given away by one clue."""
    around, marks = game.grid.around, game.marks

    def clues_beside(hidden: int) -> list[int]:
        return [other for other in around[hidden] if game.is_revealed(other)]

    def is_plain_to_see(mine: int) -> bool:
        return marks[mine] == FLAG or any(
            len(around[clue]) - len(clues_beside(clue)) == marks[clue] - ZERO
            for clue in clues_beside(mine)
        )

    return any(
        sum(map(is_plain_to_see, proven_mines.intersection(around[clue]))) == marks[clue] - ZERO
        for clue in clues_beside(square)
    )
