"""The review of a whole game: a grade for every reveal and chord, a kind for every move."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from math import prod
from typing import NamedTuple

from minesweeper.coach.grading.grades import (
    GRADES,
    LABELS,
    Grade,
    excused_if_early,
    grade_squares,
    wrong_flags_around,
)
from minesweeper.coach.grading.proven import pattern_of_flags, pattern_of_move, proven_pages
from minesweeper.coach.grading.times import FLAGS, GUESSES, UNNAMED
from minesweeper.formats.drawing import percent
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.record import Move, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.solution import WORK, Solution
from minesweeper.solver.frontier import Frontier

_ADJECTIVES = ("proven", "undecided")
_SHOWN_IF_ANY = ("opening guess", "poor guess", "undecided")
_NAMING_WORK = 2_000_000  # squares of the board, over all searches for proven moves' patterns


class GradedMove(NamedTuple):
    grade: Grade | None  # None for a flag, the first reveal, and a move that did nothing
    kind: str  # what its time was spent on: a pattern, FLAGS or GUESSES


def grade_moves(record: Record) -> Iterator[GradedMove]:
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
        squares = game.targets(move.kind, index)
        if move.kind == "flag":
            pattern = pattern_of_flags(game, frontier, squares, searches)
            game.apply(move.kind, index)
            yield GradedMove(None, pattern or FLAGS)
            continue
        grade = _grade(game, frontier, index, squares) if squares and begun else None
        kind = GUESSES if squares else "one-clue"
        if grade and grade.name == "proven":
            pattern = pattern_of_move(game, frontier, squares, searches)
            pages, kind = cache(partial(proven_pages, record, made)), pattern or UNNAMED
            grade = grade._replace(pattern=pattern, proof_pages=pages)
        elif grade:
            grade = excused_if_early(grade, record, made)
        begun = begun or bool(squares)
        for square in game.apply(move.kind, index):
            if not game.exploded:
                frontier.add_clue(square, game.marks[square] - ZERO)
        yield GradedMove(grade, kind)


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
    if not any(grade.name in ("forced guess", "needless guess") for grade in grades if grade):
        return f"{listed}."
    aside = ", the undecided moves aside" if counts["undecided"] else ""
    return f"{listed}. Chance of surviving the guesses taken: {percent(survival(grades))}{aside}."


def describe(move: Move, grade: Grade | None) -> str:
    action = f"{move.kind} row {move.row}, column {move.column}"
    return f"{action}: {grade.label}" if grade else action
