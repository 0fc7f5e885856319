"""Where a game's time went. Each move is charged the time since the one before, to one kind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import page_of
from minesweeper.coach.explaining.reasons import explain
from minesweeper.rules.game import Game
from minesweeper.rules.learning import TimeSpent
from minesweeper.rules.playback import game_after
from minesweeper.rules.record import Move, Record
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import find_proof_nearby

FLAGS, GUESSES, TRAVEL = "flags", "guesses", "travel"
UNNAMED = "unnamed patterns"  # in a very long game on a large board, the search for names ends
AFTERWARDS = "after the last move"  # in a game that was given up
SLOW = 3  # times the game's median

_NEAR = 3  # rows and columns; a move that is further from the last is travel
_MOST_SLOW_MOVES = 10


class Charge(NamedTuple):
    kind: str
    seconds: float


class Timing:
    """`kinds` has one for each of the record's moves, and `game` has all of them made."""

    def __init__(self, record: Record, kinds: Sequence[str], game: Game, seconds: float) -> None:
        moves, reveals = record.moves, game.revealing_moves() or [len(record.moves)]
        # The clock runs from the first reveal to the ending.
        timed = range(reveals[0] + 1, reveals[-1] + 1 if game.over else len(moves))
        self.charges = {step: _charge(moves[step - 1], moves[step], kinds[step]) for step in timed}
        self.spent = _spent_by_kind(self.charges.values(), seconds)
        self.took = [
            self.charges[step].seconds if step in timed else 0.0 for step in range(len(moves))
        ]
        steps = [step for step in timed if self.took[step]]
        self.usual = median(self.took[step] for step in steps) if steps else 0.0  # for a move
        self.longest = sorted(steps, key=lambda step: -self.took[step])[:_MOST_SLOW_MOVES]
        self.slow = [step for step in self.longest if self.took[step] >= SLOW * self.usual]


def _charge(before: Move, move: Move, kind: str) -> Charge:
    is_far = max(abs(move.row - before.row), abs(move.column - before.column)) > _NEAR
    seconds = round(move.seconds - before.seconds, 6)
    return Charge(TRAVEL if is_far and kind in ("one-clue", FLAGS) else kind, seconds)


def _spent_by_kind(charges: Iterable[Charge], game_seconds: float) -> list[TimeSpent]:
    """The costliest first."""
    times = defaultdict(list)
    for kind, seconds in charges:
        times[kind].append(seconds)
    spent = [TimeSpent(kind, len(each), round(sum(each), 6)) for kind, each in times.items()]
    if (left := round(game_seconds - sum(each.seconds for each in spent), 3)) > 0:
        spent.append(TimeSpent(AFTERWARDS, 0, left))
    return sorted(spent, key=lambda each: -each.seconds)


class EasiestProof(NamedTuple):
    pattern: Pattern | None  # None if no square was safe
    pages: list[HintPage]


def easiest_proof(record: Record, step: int) -> EasiestProof:
    """On the board as it was while the player thought about this move, and nearest to that."""
    game = game_after(record, step)
    position, flags = game.as_position(), game.flags()
    solution = solve(position)
    if not solution.safe:
        tangled = "The position was too tangled to count."
        sentence = "No square was provably safe." if solution.exact else tangled
        return EasiestProof(None, [page_of(position, [sentence], {})])
    near = game.grid.index(*record.moves[step].square)
    proof = find_proof_nearby(position, solution.safe, False, near, solution.mines & flags)
    return EasiestProof(proof.hardest, explain(position, proof, flags))
