"""The odds, the review and reports as text: drawn, or in words for a screen reader."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from minesweeper.coach.clicks.click_pages import summary_text
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.coach.clicks.ledger import ledger_of, losses_by_account
from minesweeper.coach.explaining.guesses import guess_table, table_text, what_follows
from minesweeper.coach.explaining.reasons import title_of
from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import describe, pauses_worth_a_line, result_of, summary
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
from minesweeper.play.analysis.findings import summary_of
from minesweeper.play.report import Bar, Links, Section, figure_texts
from minesweeper.play.reports.advice import advice_section, evidence_report
from minesweeper.play.reports.records import records_report
from minesweeper.play.study.work_on import WorkOn
from minesweeper.rules.grid import Grid
from minesweeper.rules.measures import Measures, measure
from minesweeper.rules.playback import game_after
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.storage.history import History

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


def clicks_text(record: Record, measures: Measures) -> str:
    """Where they went. Empty for a game that has no count."""
    if record.wasted is None or record.layout is None or not measures.clicks:
        return ""
    fewest = len(fewest_clicks(record.layout).moves)
    return summary_text(measures, losses_by_account(ledger_of(record)), fewest)


def review_text(record: Record, grades: list[Grade | None], every_move: bool = False) -> str:
    """The summary, the mistakes or every move, and the pauses."""
    result, measures = result_of(record), measure(record, game_after(record))
    lines = [
        f"{result.capitalize()} after {measures.seconds:.3f} s.",
        summary(grades),
        f"{', '.join(figure_texts(measures))}.",
        "",
    ]
    mistakes = [made for made, grade in enumerate(grades) if grade and grade.is_mistake]
    if every_move:
        lines += ["Moves:", *_move_lines(record, grades, range(len(grades)))]
    else:
        lines.append("Mistakes:" if mistakes else "No mistakes.")
        lines += _move_lines(record, grades, mistakes)
        graded = [made for made, grade in enumerate(grades) if grade]
        if record.outcome is Outcome.LOST and graded and graded[-1] not in mistakes:
            lines += ["", "The fatal move:", *_move_lines(record, grades, graded[-1:])]
    if clicks := clicks_text(record, measures):
        lines += ["", "Where the clicks went:", f"  {clicks}"]
    if pauses := pauses_worth_a_line(record):
        lines += ["", "Longest pauses:"]
    for pause in pauses:
        easiest = f"; the easiest proof was {title_of(pause.pattern)}" if pause.pattern else ""
        lines.append(f"  {pause.seconds:.1f} s before move {pause.number}{easiest}")
        lines.append(f"      {' '.join(page.text for page in pause.pages)}")
    return "\n".join(lines)


def _move_lines(record: Record, grades: list[Grade | None], chosen: Iterable[int]) -> Iterator[str]:
    for made in chosen:
        move, grade = record.moves[made], grades[made]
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


def statistics_text(history: History, work: WorkOn, spoken: bool) -> str:
    report = [*records_report(history), advice_section(work), *evidence_report(work)]
    return spoken_report(report) if spoken else report_text(report)
