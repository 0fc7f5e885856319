"""The review of a whole game: a grade for every reveal and chord, and a summary."""

from collections.abc import Iterator
from math import prod

from minesweeper.coach.grades import GRADES, Grade, grade_squares
from minesweeper.formats.drawing import percent
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.record import Move, Record, replay
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.solution import Solution

_PLURALS = {"forced guess": "es", "needless guess": "es", "blunder": "s"}


def grade_moves(record: Record) -> Iterator[Grade | None]:
    """One for each move; None for a flag, the first reveal, and a move that did nothing."""
    assert record.layout is not None
    game = Game.of(record.layout)
    # What is proven stays proven, so one frontier follows the game and most moves need no count.
    frontier = Frontier.of(game.position())
    begun = bool(record.layout.revealed)
    for move in record.moves:
        game.play_on()
        index = game.grid.index(move.row, move.column)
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


def outcome(record: Record) -> tuple[str, float]:
    """The result, which starts with 'won' for any win, and the seconds from the first reveal."""
    assert record.layout is not None
    game = Game.of(record.layout)
    # A file from another program may start its clock early, or have moves after the ending.
    times = [
        move.seconds
        for move, index in replay(game, record.moves)
        if move.kind != "flag" and game.targets(move.kind, index)
    ] or [0.0]
    result: str = game.state if game.over else "unfinished"
    if game.bonus_found and game.state != "won":
        result = f"won by the bonus, then {result}"
    stopped = not game.over or (game.can_play_on and record.played_on)
    return result, round((record.seconds if stopped else times[-1]) - times[0], 6)


def count_grades(grades: list[Grade | None]) -> dict[str, int]:
    return {name: sum(grade.name == name for grade in grades if grade) for name in GRADES}


def survival(grades: list[Grade | None]) -> float:
    """The chance of surviving every guess that was taken. Blunders are not guesses."""
    return prod((grade.survival for grade in grades if grade), start=1.0)


def summary(grades: list[Grade | None]) -> str:
    counts = count_grades(grades)
    listed = ", ".join(
        f"{count} {name}{_PLURALS.get(name, '') * (count != 1)}"
        for name, count in counts.items()
        if count or name != "undecided"
    )
    if not (counts["forced guess"] or counts["needless guess"]):
        return f"{listed}."
    aside = ", the undecided moves aside" * bool(counts["undecided"])
    return f"{listed}. Chance of surviving the guesses taken: {percent(survival(grades))}{aside}."


def describe(move: Move, grade: Grade | None) -> str:
    action = f"{move.kind} row {move.row}, column {move.column}"
    return f"{action}: {grade.name}" if grade else action
