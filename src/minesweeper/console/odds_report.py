"""What `minesweeper odds` says of a position: drawn, or in words for a screen reader."""

from itertools import groupby

from minesweeper.coach.explaining.guesses import guess_table, table_text, what_follows
from minesweeper.formats.drawing import chance_texts, percent
from minesweeper.formats.places import name_squares
from minesweeper.formats.text import capital
from minesweeper.play.analysis.findings import summary_of
from minesweeper.rules.position import Position
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import Scales


def spoken_odds(position: Position, solution: Solution) -> str:
    grid = position.grid
    size = f"{plural(grid.rows, 'row')} by {plural(grid.columns, 'column')}"
    lines = [f"{size}, {plural(position.mines, 'mine')}. {summary_of(solution)}"]
    for what, squares in (("Proven safe", solution.safe), ("Proven mines", solution.mines)):
        if squares:
            lines.append(f"{what}: {name_squares(grid, squares)}.")
    unproven = sorted(solution.odds.keys() - solution.safe - solution.mines)
    beside_clues = [square for square in unproven if not solution.frontier.is_interior(square)]
    for row, squares_in_row in groupby(beside_clues, lambda square: grid.square(square)[0]):
        figures = [
            f"column {grid.square(square)[1]}, {percent(solution.odds[square], not solution.exact)}"
            for square in squares_in_row
        ]
        lines.append(f"Odds of a mine in row {row}: {'; '.join(figures)}.")
    if (elsewhere := solution.interior_odds) and elsewhere < 1:
        lines.append(f"Away from the clues, the odds are {percent(elsewhere, not solution.exact)}.")
    return "\n".join(lines)


def weighed_square(scales: Scales, square: int) -> str:
    """Its figures, and each clue that it could show."""
    grid, weight = scales.solution.frontier.grid, scales.weigh(square)
    name = capital(grid.name(square))
    if square in scales.solution.mines:
        return f"{name} is a proven mine."
    if scales.solution.is_estimate(square):
        return f"{name} survives {percent(weight.survives, estimate=True)}."
    lines = [table_text(grid, guess_table([weight]))]
    if weight.teaches_nothing:
        lines.append("It can teach nothing: it has one possible clue.")
    for outcome, chance in zip(weight.clues, chance_texts([each.chance for each in weight.clues])):
        follows = what_follows(outcome)
        lines.append(
            f"If it is safe, it shows {outcome.clue} in {chance} of layouts. Then: {follows}."
        )
    return "\n".join(lines)
