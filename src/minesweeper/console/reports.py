"""The odds, the review and reports as text: drawn, or in words for a screen reader."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from minesweeper.coach.explaining.guesses import guess_table, table_text, what_follows
from minesweeper.coach.explaining.reasons import title_of
from minesweeper.coach.grading.review import describe, summary
from minesweeper.course.work_on import WorkOn, advice_section, evidence_report
from minesweeper.formats.drawing import (
    ODDS_WIDTH,
    chance_texts,
    draw,
    draw_in_bands,
    odds_text,
    percent,
)
from minesweeper.formats.places import name_squares
from minesweeper.formats.text import capital
from minesweeper.play.analysis import summary_of
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import records_report
from minesweeper.play.report import Bar, Links, Section, figure_texts
from minesweeper.play.review import Review
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import GuessEvaluator

_LONGEST_LINE = 78


def draw_marks(grid: Grid, marks: Sequence[str]) -> str:
    return draw(_rows(grid, marks))


def draw_odds(grid: Grid, marks: Sequence[str], solution: Solution) -> str:
    """The drawing, with the odds on every square that would be blank. No terminal wraps it."""
    shown = [
        odds_text(solution.odds[index], solution.is_estimate(index)) if mark == "-" else mark
        for index, mark in enumerate(marks)
    ]
    longest_line = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    drawing = draw_in_bands(_rows(grid, shown), ODDS_WIDTH, longest_line)
    why = "The total is assumed" if solution.total_is_assumed else "Too tangled to count exactly"
    note = f"\n{why}: odds marked ~ are estimates."
    return drawing + ("" if solution.exact else note)


def _rows(grid: Grid, marks: Sequence[str]) -> list[Sequence[str]]:
    return [marks[start : start + grid.columns] for start in range(0, grid.size, grid.columns)]


def report_text(report: list[Section]) -> str:
    lines = []
    for section in report:
        lines += ["", section.heading]
        for line in section.lines:
            if isinstance(line, Links):
                lines += _link_lines(line)
                continue
            row = [line] if isinstance(line, str) else line
            cells = [f"|{'#' * cell.length}" if isinstance(cell, Bar) else cell for cell in row]
            lines.append(f"  {''.join(cells)}")
    return "\n".join(lines[1:])


def _link_lines(links: Links) -> list[str]:
    """Each with the ID that `review` takes."""
    lines = [f"  {links.label}"]
    for link in links.links:
        text = f"  {link.text} #{link.game}"
        if len(lines[-1] + text) > _LONGEST_LINE:
            lines.append(" " * (2 + len(links.label)))
        lines[-1] += text
    return lines


def spoken_report(report: list[Section]) -> str:
    """Without bars or columns."""
    lines = []
    for section in report:
        lines.append(section.heading)
        for line in section.in_words or section.lines:
            if isinstance(line, Links):
                links = [f"{link.text} in game {link.game}" for link in line.links]
                line = "  ".join([line.label, *links])
            row = [line] if isinstance(line, str) else line
            lines.append("  ".join(cell for cell in row if isinstance(cell, str)))
    return "\n".join(map(for_the_ear, lines))


def for_the_ear(line: str) -> str:
    """A gap becomes a pause, and the short forms of a size and of seconds are spelled out."""
    line = re.sub(r" {2,}", ", ", line.strip())
    line = re.sub(r"(?<=\d) s\b", " seconds", re.sub(r"(?<=\d)x(?=\d)", " by ", line))
    return f"{capital(line.replace('3BV/s', '3BV a second')).removesuffix('.')}."


def review_text(review: Review, every_move: bool = False) -> str:
    """The summary, the mistakes or every move, and the pauses."""
    grades, mistakes = review.grades, review.mistakes
    figures = ", ".join(figure_texts(review.measures))
    lines = [f"{review.headline}.", summary(grades), f"{figures}.", ""]
    if every_move:
        lines += ["Moves:", *_move_lines(review, range(len(grades)))]
    else:
        lines += ["Mistakes:" if mistakes else "No mistakes.", *_move_lines(review, mistakes)]
        graded = [made for made, grade in enumerate(grades) if grade]
        if review.record.outcome is Outcome.LOST and graded and graded[-1] not in mistakes:
            lines += ["", "The fatal move:", *_move_lines(review, graded[-1:])]
    if clicks := review.clicks_text():
        lines += ["", "Where the clicks went:", f"  {clicks}"]
    if review.pauses:
        lines += ["", "Longest pauses:"]
    for pause in review.pauses:
        easiest = f"; the easiest proof was {title_of(pause.pattern)}" if pause.pattern else ""
        lines.append(f"  {pause.seconds:.1f} s before move {pause.number}{easiest}")
        lines.append(f"      {' '.join(page.text for page in pause.pages)}")
    return "\n".join(lines)


def spoken_review(review: Review, every_move: bool = False) -> str:
    """The totals, the moves that there is something to say about, and the pauses."""
    grades = review.grades
    others = f"{grades.count(None)} with no grade, " if None in grades else ""
    clicks = review.clicks_text().replace(" - ", " less ").replace(" = ", " is ")
    figures = f"{for_the_ear(', '.join(figure_texts(review.measures)))} {clicks}".strip()
    lines = [f"{plural(len(grades), 'move')}: {others}{summary(grades)}", figures]
    for number, (move, grade) in enumerate(zip(review.record.moves, grades), 1):
        reason = f"{grade.text} {grade.why}".strip() if grade else ""
        if reason or every_move:
            lines.append(f"Move {number}, {describe(move, grade)}. {reason}".strip())
    for pause in review.pauses:
        proof = " ".join(page.text for page in pause.pages)
        lines.append(
            f"You paused for {time_in_words(pause.seconds)} before move {pause.number}. {proof}"
        )
    return "\n".join(lines)


def time_in_words(seconds: float) -> str:
    """A screen reader takes 1:05 for a time of day."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    amounts = (hours, "hour"), (minute, "minute"), (second, "second")
    return " ".join(plural(count, unit) for count, unit in amounts if count) or "0 seconds"


def _move_lines(review: Review, chosen: Iterable[int]) -> Iterator[str]:
    for made in chosen:
        move, grade = review.record.moves[made], review.grades[made]
        yield f"{made + 1:4}. {move.seconds:8.3f} s  {describe(move, grade)}"
        if grade and grade.text:
            yield f"      {grade.text} {grade.why}".rstrip()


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


def weighed_square(evaluator: GuessEvaluator, square: int) -> str:
    """Its figures, and each clue that it could show."""
    grid, weight = evaluator.solution.frontier.grid, evaluator.weigh(square)
    name = capital(grid.name(square))
    if square in evaluator.solution.mines:
        return f"{name} is a proven mine."
    if evaluator.solution.is_estimate(square):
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


def statistics_text(controller: Controller, work: WorkOn, spoken: bool) -> str:
    report = [*records_report(controller), advice_section(work), *evidence_report(work)]
    return spoken_report(report) if spoken else report_text(report)
