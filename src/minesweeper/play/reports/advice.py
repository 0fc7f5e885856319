"""What to work on, and what that rests on, in lines of at most 76 characters."""

from minesweeper.play.report import FIGURES, Bar, ChartRow, Section, bar
from minesweeper.play.reports.records import level_name
from minesweeper.play.study.work_on import (
    COSTED_GAMES,
    ENOUGH_GAMES,
    GUESSING,
    SCORED_LESSONS,
    SprintBests,
    Trend,
    WorkOn,
)
from minesweeper.rules.learning import Progress
from minesweeper.rules.words import plural

_MOST_TRENDS = 3
_TREND_BARS = 28  # cells, shared by the bars of a row


def advice_section(work: WorkOn) -> Section:
    """What costs most, or why that cannot be told; then what is waiting."""
    games = plural(min(work.graded, COSTED_GAMES), "game")
    if cost := work.costliest:
        subject = "Poor guessing" if cost.lesson == GUESSING else f"The {cost.lesson} pattern"
        lines = [
            f"{subject} costs you most.",
            f"Of your last {games} it lost {cost.losses},"
            f" and it left {plural(cost.mistakes, 'mistake')} to practise.",
        ]
    elif work.too_few_games:
        lines = [f"Too few games to tell: {work.graded} graded, and it takes {ENOUGH_GAMES}."]
    else:
        lines = [f"No mistakes in your last {games}."]
    for count, noun, state in (
        (work.due, "mistake", "due for practice"),
        (work.ungraded, "game", "not graded yet"),
        (work.outdated, "game", "to be graded again"),
    ):
        if count:
            lines.append(f"{plural(count, noun)} {'is' if count == 1 else 'are'} {state}.")
    return Section("What to work on", [*lines])


def evidence_report(work: WorkOn) -> list[Section]:
    report = [
        _losses(work.losses),
        *map(_trend, work.trends[:_MOST_TRENDS]),
        _lessons(work.lessons, work.sprints),
    ]
    return [section for section in report if section.lines]


def _losses(losses: dict[str, int]) -> Section:
    total, most = sum(losses.values()), max(losses.values())
    rows: list[str | ChartRow] = [
        [f"{cause:<14} {count:>5} {count / total:>4.0%} ", bar(count, most)]
        for cause, count in losses.items()
        if total and (count or cause != "undecided")
    ]
    in_words = [f"{cause}: {count} of {total}" for cause, count in losses.items() if count]
    return Section("Why games were lost", rows, in_words)


def _trend(trend: Trend) -> Section:
    periods, figures = trend.periods, [figure for figure in FIGURES if figure.trend_field]
    width = _TREND_BARS // (len(figures) + 1)

    def bars(values: list[float]) -> list[Bar]:
        """One bar alone compares nothing."""
        return [bar(value if len(values) > 1 else 0, max(values), width) for value in values]

    heading = f"{'From':<10} {'Games':>6}"
    rows: list[ChartRow] = [[f"{period.first_day} {period.games:>6}"] for period in periods]
    for figure in figures:
        room = max(len(figure.label), 7)
        heading += f" {figure.label:>{room}}  {'':<{width}}"
        values = [figure.value(period.measures) or 0 for period in periods]
        for row, period, drawn in zip(rows, periods, bars(values)):
            row += [
                f" {figure.text(period.measures):>{room}} ",
                drawn,
                " " * (width - drawn.length),
            ]
    mistakes = [period.mistakes_per_game for period in periods]
    for row, count, drawn in zip(rows, mistakes, bars(mistakes)):
        row += [f" {count:>5.1f} ", drawn]
    in_words = [
        f"From {period.first_day}, {plural(period.games, 'game')}: "
        + "".join(f"{figure.label} {figure.text(period.measures)}, " for figure in figures)
        + f"{period.mistakes_per_game:.1f} mistakes a game"
        for period in periods
    ]
    name = level_name(trend.rows, trend.columns, trend.mines)
    return Section(f"Over time: {name}", [f"{heading}  Mistakes a game", *rows], in_words)


def _lessons(lessons: dict[str, Progress], sprints: SprintBests) -> Section:
    lines: list[str | ChartRow] = []
    for lesson in SCORED_LESSONS:
        if progress := lessons.get(lesson):
            solved = f"{progress.solved} of {progress.tried}"
            seconds = progress.usual_seconds
            usually = "" if seconds is None else f"   usually {seconds:.1f} s"
            learned = "   learned" if progress.learned else ""
            share = f"{progress.share_solved:>5.0%}"
            lines.append(f"{lesson:<15} {solved:>12} {share}{usually}{learned}")
    if sprints.best:
        lines.append(f"Your best sprint solved {sprints.best}.")
    if sprints.best_without_clock:
        lines.append(f"Your best sprint without the clock solved {sprints.best_without_clock}.")
    return Section("Puzzles solved", lines)
