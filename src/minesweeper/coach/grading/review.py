"""The review of a whole game: a grade for every reveal and chord, a summary, and the pauses."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from heapq import nlargest
from math import prod
from typing import NamedTuple

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import page_of
from minesweeper.coach.explaining.reasons import explain
from minesweeper.coach.grading.grades import (
    GRADES,
    LABELS,
    Grade,
    grade_squares,
    wrong_flags_around,
)
from minesweeper.coach.grading.proven import pattern_of_move, proven_pages
from minesweeper.formats.drawing import percent
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.playback import Playback, replay
from minesweeper.rules.record import Move, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.solution import WORK, Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import find_proof_nearby

_LEAST_PAUSE = 2.0  # seconds; a shorter one is no more than finding the next move

_ADJECTIVES = ("proven", "undecided")
_SHOWN_IF_ANY = ("poor guess", "undecided")
_PAUSES = 3
_NAMING_WORK = 2_000_000  # squares of the board, over all searches for proven moves' patterns


class Pause(NamedTuple):
    number: int  # of the move that ended it, from 1
    seconds: float
    pattern: Pattern | None  # of the easiest proof on the board then, if there was one
    pages: list[HintPage]  # that proof, on the board before the move


def grade_moves(record: Record, name_proven: bool = False) -> Iterator[Grade | None]:
    """One for each move; None for a flag, the first reveal, and a move that did nothing.

    A proven move's pattern takes a search of its own, so it is found only with `name_proven`.
    """
    assert record.layout is not None
    game = Game.of(record.layout)
    # What is proven stays proven, so one frontier follows the game and most moves need no count.
    frontier = Frontier.of(game.as_position())
    begun = bool(record.layout.revealed)
    searches = iter(range(_NAMING_WORK // game.grid.size))
    for made, move in enumerate(record.moves):
        stop_if_cancelled()
        game.play_on()
        index = game.grid.index(*move.square)
        if move.kind == "flag":
            game.apply(move.kind, index)
            yield None
            continue
        squares = game.targets(move.kind, index)
        grade = _grade(game, frontier, index, squares) if squares and begun else None
        if grade and grade.name == "proven":
            grade = grade._replace(proof_pages=cache(partial(proven_pages, record, made)))
            if name_proven:
                grade = grade._replace(pattern=pattern_of_move(game, frontier, squares, searches))
        begun = begun or bool(squares)
        for square in game.apply(move.kind, index):
            if not game.exploded:
                frontier.add_clue(square, game.marks[square] - ZERO)
        yield grade


def _grade(game: Game, frontier: Frontier, index: int, squares: list[int]) -> Grade:
    frontier.apply_one_clue()
    if not frontier.safe.issuperset(squares):
        with suppress(OverBudget):
            frontier.settle(Budget(WORK))  # far quicker than a count, on a large board
    if frontier.safe.issuperset(squares):
        return Grade("proven")
    solution = Solution(frontier)
    grade = grade_squares(game, solution, squares, wrong_flags_around(game, index))
    frontier.mark(solution.safe - frontier.safe, mine=False)
    return grade


def longest_pauses(record: Record) -> list[Pause]:
    """Up to three, the longest first, between the first reveal and the ending."""
    assert record.layout is not None
    game = Game.of(record.layout)
    waits = {}
    for made, (move, _) in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if made and game.state == "running":
            waits[made] = round(move.seconds - record.moves[made - 1].seconds, 6)
    playback, pauses = Playback(record), []
    for made in sorted(nlargest(_PAUSES, waits, key=waits.__getitem__)):
        if waits[made] > 0:
            playback.go_to(made)
            pauses.append(_pause(playback.game, made + 1, waits[made], record.moves[made]))
    return sorted(pauses, key=lambda pause: -pause.seconds)


def pauses_worth_a_line(record: Record) -> list[Pause]:
    return [pause for pause in longest_pauses(record) if pause.seconds >= _LEAST_PAUSE]


def _pause(game: Game, number: int, seconds: float, move: Move) -> Pause:
    position, flags = game.as_position(), game.flags()
    solution = solve(position)
    if not solution.safe:
        tangled = "The position was too tangled to count."
        sentence = "No square was provably safe." if solution.exact else tangled
        return Pause(number, seconds, None, [page_of(position, [sentence], {})])
    near = game.grid.index(*move.square)
    proof = find_proof_nearby(position, solution.safe, False, near, solution.mines & flags)
    return Pause(number, seconds, proof.hardest, explain(position, proof, flags))


def result_of(record: Record) -> str:
    ended = record.outcome in (Outcome.WON, Outcome.LOST)
    result = record.outcome.value if ended else "unfinished"
    if record.outcome in (Outcome.WON, Outcome.BONUS):
        return "won"
    return f"won by the bonus, then {result}" if record.won else result


def count_grades(grades: list[Grade | None]) -> dict[str, int]:
    return {name: sum(grade.name == name for grade in grades if grade) for name in GRADES}


def count_labels(grades: list[Grade | None]) -> dict[str, int]:
    """As the player is shown them: a poor guess is not among the forced ones."""
    return {label: sum(grade.label == label for grade in grades if grade) for label in LABELS}


def survival(grades: list[Grade | None]) -> float:
    """The chance of surviving every guess that was taken. Blunders are not guesses."""
    return prod((grade.survival for grade in grades if grade), start=1.0)


def counted_grades(count: int, label: str) -> str:
    return f"{count} {label}" if label in _ADJECTIVES else plural(count, label)


def summary(grades: list[Grade | None]) -> str:
    counts = count_labels(grades)
    listed = ", ".join(
        counted_grades(count, name)
        for name, count in counts.items()
        if count or name not in _SHOWN_IF_ANY
    )
    if not (counts["forced guess"] or counts["poor guess"] or counts["needless guess"]):
        return f"{listed}."
    aside = ", the undecided moves aside" if counts["undecided"] else ""
    return f"{listed}. Chance of surviving the guesses taken: {percent(survival(grades))}{aside}."


def describe(move: Move, grade: Grade | None) -> str:
    action = f"{move.kind} row {move.row}, column {move.column}"
    return f"{action}: {grade.label}" if grade else action
