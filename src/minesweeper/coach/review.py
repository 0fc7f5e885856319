"""The review of a whole game: a grade for every reveal and chord, and a summary."""

from collections.abc import Iterator
from math import prod

from minesweeper.coach.grades import GRADES, Grade, grade_squares
from minesweeper.formats.drawing import percent
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Move, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.solver.budget import stop_if_cancelled
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.solution import Solution

_ADJECTIVES = ("proven", "undecided")


def grade_moves(record: Record) -> Iterator[Grade | None]:
    """One for each move; None for a flag, the first reveal, and a move that did nothing."""
    assert record.layout is not None
    game = Game.of(record.layout)
    # What is proven stays proven, so one frontier follows the game and most moves need no count.
    frontier = Frontier.of(game.position())
    begun = bool(record.layout.revealed)
    for move in record.moves:
        stop_if_cancelled()
        game.play_on()
        index = game.grid.index(*move.square)
        if move.kind == "flag":
            game.apply(move.kind, index)
            yield None
            continue
        squares = game.targets(move.kind, index)
        grade = _grade(game, frontier, squares) if squares and begun else None
        begun = begun or bool(squares)
        for square in game.apply(move.kind, index):
            if not game.exploded:
                frontier.add_clue(square, game.marks[square] - ZERO)
        yield grade


def _grade(game: Game, frontier: Frontier, squares: list[int]) -> Grade:
    frontier.apply_one_clue()
    if frontier.safe.issuperset(squares):
        return Grade("proven")
    solution = Solution(frontier)
    grade = grade_squares(game, solution, squares)
    frontier.mark(solution.safe - frontier.safe, mine=False)
    return grade


def result_of(record: Record) -> str:
    ended = record.outcome in (Outcome.WON, Outcome.LOST)
    result = record.outcome.value if ended else "unfinished"
    if record.outcome in (Outcome.WON, Outcome.BONUS):
        return "won"
    return f"won by the bonus, then {result}" if record.won else result


def seconds_of(record: Record) -> float:
    """From the first reveal to the ending, or to where the game stopped."""
    assert record.layout is not None
    game = Game.of(record.layout)
    # A file from another program may start its clock early, or have moves after the ending.
    times = [
        move.seconds
        for move, index in replay(game, record.moves)
        if move.kind != "flag" and game.targets(move.kind, index)
    ] or [0.0]
    ended = record.outcome in (Outcome.WON, Outcome.LOST, Outcome.BONUS)
    return round((times[-1] if ended else record.seconds) - times[0], 6)


def count_grades(grades: list[Grade | None]) -> dict[str, int]:
    return {name: sum(grade.name == name for grade in grades if grade) for name in GRADES}


def survival(grades: list[Grade | None]) -> float:
    """The chance of surviving every guess that was taken. Blunders are not guesses."""
    return prod((grade.survival for grade in grades if grade), start=1.0)


def summary(grades: list[Grade | None]) -> str:
    counts = count_grades(grades)
    listed = ", ".join(
        f"{count} {name}" if name in _ADJECTIVES else plural(count, name)
        for name, count in counts.items()
        if count or name != "undecided"
    )
    if not (counts["forced guess"] or counts["needless guess"]):
        return f"{listed}."
    aside = ", the undecided moves aside" if counts["undecided"] else ""
    return f"{listed}. Chance of surviving the guesses taken: {percent(survival(grades))}{aside}."


def describe(move: Move, grade: Grade | None) -> str:
    action = f"{move.kind} row {move.row}, column {move.column}"
    return f"{action}: {grade.name}" if grade else action
