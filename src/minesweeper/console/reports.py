"""The odds, the review and reports as text: drawn, or in words for a screen reader."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from minesweeper.coach.explaining.guesses import guess_table, table_text, what_follows
from minesweeper.coach.grading.review import describe, summary
from minesweeper.coach.grading.times import easiest_proof
from minesweeper.console.speech import aloud, for_the_ear
from minesweeper.course.work_on import evidence_of, practice_report, where_time_goes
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
from minesweeper.play.chart import Plot
from minesweeper.play.controller import Controller
from minesweeper.play.progress import (
    TIME,
    WHAT_WILL_APPEAR,
    Tally,
    chart_view,
    endings_section,
    legend_of,
    records_section,
)
from minesweeper.play.report import Bar, Links, Section, figure_texts, time_section
from minesweeper.play.review import Review, pace_text
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import GuessEvaluator

_LONGEST_LINE = 78
_CHART_WIDTH, _CHART_HEIGHT = 66, 9
_KINDS_TOLD, _SLOW_MOVES_TOLD = 6, 3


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
            cells = [f" {'#' * cell.length}" if isinstance(cell, Bar) else cell for cell in row]
            lines.append(f"  {''.join(cells)}".rstrip())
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
        lines.append(section.heading.removesuffix(":"))
        for line in section.in_words or section.lines:
            if isinstance(line, Links):
                links = [f"{link.text} in game {link.game}" for link in line.links]
                line = "  ".join([line.label, *links])
            row = [line] if isinstance(line, str) else line
            lines.append("  ".join(cell for cell in row if isinstance(cell, str)))
    return "\n".join(map(for_the_ear, lines))


def review_text(review: Review, every_move: bool = False) -> str:
    """The summary, the mistakes or every move, the clicks and the time."""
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
    if time := _time_report(review):
        lines += ["", report_text(time)]
    return "\n".join(lines)


def _time_report(review: Review) -> list[Section]:
    """Where the time went, and the slowest moves with the easiest proof that there was."""
    timing, lines = review.timing, []
    if not any(each.seconds for each in timing.spent):
        return []
    for step in timing.slow[:_SLOW_MOVES_TOLD]:
        proof = easiest_proof(review.record, step)
        easiest = f"The easiest proof on the board was {proof.pattern}. " if proof.pattern else ""
        lines.append(f"Move {step + 1}: {pace_text(timing, step)}.")
        lines.append(f"    {easiest}{' '.join(page.text for page in proof.pages)}")
    spent = time_section("Where the time went:", timing.spent, _KINDS_TOLD, bar_width=20)
    return [spent, Section("Slowest moves:", lines)] if lines else [spent]


def spoken_review(review: Review, every_move: bool = False) -> str:
    """The totals, the moves that there is something to say about, and the time."""
    grades = review.grades
    others = f"{grades.count(None)} with no grade, " if None in grades else ""
    figures = for_the_ear(", ".join(figure_texts(review.measures)))
    figures += f" {spoken_clicks(review)}" if every_move else ""
    moves = f"{plural(len(grades), 'move')}: {others}{summary(grades)}"
    lines = [f"{review.headline}. {moves}", figures.strip()]
    for number, (move, grade) in enumerate(zip(review.record.moves, grades), 1):
        reason = f"{grade.text} {grade.why}".strip() if grade else ""
        if reason or every_move:
            lines.append(f"Move {number}, {describe(move, grade)}. {reason}".strip())
    return aloud("\n".join([*lines, spoken_report(_time_report(review))]).strip())


def spoken_clicks(review: Review) -> str:
    """It is long, so it is said only on request."""
    return review.clicks_text().replace(" - ", " minus a 3BV of ").replace(" 3BV = ", " is ")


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


def progress_text(controller: Controller, tallies: list[Tally], spoken: bool) -> str:
    """The size that was played most lately in full, and the others in short."""
    report = _size_in_full(controller, tallies[0], spoken) if tallies else [WHAT_WILL_APPEAR]
    if spoken:
        others = [f"{tally.size.name}: {_in_short(tally)}" for tally in tallies[1:]]
        report += [Section("Other sizes", others)] if others else []
        return spoken_report([*report, *practice_report(controller, with_lessons=False)])
    return report_text([*report, *map(records_section, tallies), *practice_report(controller)])


def _size_in_full(controller: Controller, tally: Tally, spoken: bool) -> list[Section]:
    _, _, standing, plot = chart_view(tally, TIME, _CHART_WIDTH, _CHART_HEIGHT, only_ascii=True)
    evidence, lines = evidence_of(controller, tally), ["No win has a time yet."]
    if standing and plot:
        lines = ["  ".join(f"{label} {figure}{moved}" for label, figure, moved in standing.parts())]
        lines += [] if len(plot.series.games) < 2 else ["", *_plot_lines(plot)]
    advice = evidence.work_on
    command = [f"Its lesson: minesweeper learn {advice.lesson}"] if advice.lesson else []
    return [
        Section(f"Progress: {tally.size.name}", lines, [standing.in_words()] if standing else ()),
        where_time_goes(tally, evidence, 4 if spoken else _KINDS_TOLD, bar_width=20),
        endings_section(tally, len(tally.endings), bar_width=20),
        Section(advice.words, command),
    ]


def _plot_lines(plot: Plot) -> list[str]:
    lines = [
        "Time in seconds:  "
        + "   ".join(f"{plot.mark(part)} {words}" for part, words in legend_of(TIME, plot))
    ]
    for y in range(plot.height):
        label = TIME.axis_label(plot, y)
        cells = [plot.cells.get((y, x)) for x in range(plot.width)]
        lines.append(
            f"{label:>6} {plot.axis}{''.join(cell.mark if cell else ' ' for cell in cells)}"
        )
    return [*lines, " " * 8 + plot.dates()]


def _in_short(tally: Tally) -> str:
    best = [f", best {best.value:.3f} s" for best in tally.bests[TIME][:1]]
    return f"won {tally.won} of {tally.played}{''.join(best)}"
