"""The odds and the review as plain text."""

from collections.abc import Sequence

from minesweeper.coach.grades import Grade
from minesweeper.coach.review import describe, result_of, seconds_of, summary
from minesweeper.formats.drawing import ODDS_WIDTH, draw, odds_text
from minesweeper.rules.grid import Grid
from minesweeper.rules.record import Record
from minesweeper.solver.solution import Solution


def draw_marks(grid: Grid, marks: Sequence[str], width: int = 1) -> str:
    starts = range(0, grid.size, grid.columns)
    return draw([marks[start : start + grid.columns] for start in starts], width)


def draw_odds(grid: Grid, marks: Sequence[str], solution: Solution) -> str:
    """The drawing, with the odds on every square that would be blank."""
    shown = [
        odds_text(solution.odds[index], solution.is_estimate(index)) if mark == "-" else mark
        for index, mark in enumerate(marks)
    ]
    note = "\nToo tangled to count exactly: odds marked ~ are estimates."
    return draw_marks(grid, shown, ODDS_WIDTH) + ("" if solution.exact else note)


def review_text(record: Record, grades: list[Grade | None]) -> str:
    lines = []
    for number, (move, grade) in enumerate(zip(record.moves, grades), 1):
        lines.append(f"{number:4}. {move.seconds:8.3f} s  {describe(move, grade)}")
        if grade and grade.text:
            lines.append(f"      {grade.text} {grade.why}".rstrip())
    result, seconds = result_of(record), seconds_of(record)
    return "\n".join([*lines, f"{result.capitalize()} after {seconds:.3f} s.", summary(grades)])
