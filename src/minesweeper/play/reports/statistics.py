"""What to work on, as ASCII lines of at most 78 characters. A heading is not indented."""

from minesweeper.play.reports.records import bar, level_name
from minesweeper.play.study.work_on import (
    COSTED_GAMES,
    ENOUGH_GAMES,
    GUESSING,
    Progress,
    Trend,
    WorkOn,
)
from minesweeper.rules.words import plural
from minesweeper.solver.proving.patterns import PATTERNS

_LESSONS = ("first steps", *PATTERNS, GUESSING)
_MOST_TRENDS = 3
_TREND_BAR = 14


def work_on_lines(work: WorkOn) -> list[str]:
    parts = [
        ["What to work on", *(f"  {sentence}" for sentence in advice(work))],
        loss_lines(work.losses),
        *(trend_lines(trend) for trend in work.trends[:_MOST_TRENDS]),
        lesson_lines(work.lessons),
    ]
    return [line for part in parts if part for line in ("", *part)][1:]


def advice(work: WorkOn) -> list[str]:
    """What costs most, or why that cannot be told; then what is waiting."""
    games = plural(min(work.graded, COSTED_GAMES), "game")
    if cost := work.costliest:
        subject = "Poor guessing" if cost.lesson == GUESSING else f"The {cost.lesson} pattern"
        sentences = [
            f"{subject} costs you most.",
            f"Of your last {games} it lost {cost.losses},"
            f" and it left {plural(cost.mistakes, 'mistake')} to practise.",
        ]
    elif work.too_few_games:
        sentences = [f"Too few games to tell: {work.graded} graded, and it takes {ENOUGH_GAMES}."]
    else:
        sentences = [f"No mistakes in your last {games}."]
    if work.due:
        sentences.append(f"{_count_is(work.due, 'mistake')} due for practice.")
    if work.ungraded:
        sentences.append(f"{_count_is(work.ungraded, 'game')} not graded yet.")
    return sentences


def loss_lines(losses: dict[str, int]) -> list[str]:
    total, most = sum(losses.values()), max(losses.values())
    if not total:
        return []
    return ["Why games were lost"] + [
        f"  {cause:<14} {count:>5} {count / total:>4.0%} |{bar(count, most)}"
        for cause, count in losses.items()
        if count or cause != "undecided"
    ]


def trend_lines(trend: Trend) -> list[str]:
    fastest = max(period.three_bv_per_second or 0 for period in trend.periods)
    most = max(period.mistakes_per_game for period in trend.periods)
    lines = [
        f"Over time: {level_name(trend.rows, trend.columns, trend.mines)}",
        f"  {'From':<10} {'Games':>6} {'3BV/s':>7}  {'':<{_TREND_BAR}}  Mistakes a game",
    ]
    width = _TREND_BAR if len(trend.periods) > 1 else 0  # one bar alone compares nothing
    for period in trend.periods:
        speed, mistakes = period.three_bv_per_second, period.mistakes_per_game
        speed_text = "-" if speed is None else f"{speed:.2f}"
        lines.append(
            f"  {period.first_day} {period.games:>6}"
            f" {speed_text:>7} |{bar(speed or 0, fastest, _TREND_BAR)[:width]:<{_TREND_BAR}}"
            f" {mistakes:>5.1f} |{bar(mistakes, most, _TREND_BAR)[:width]}"
        )
    return lines


def lesson_lines(lessons: dict[str, Progress]) -> list[str]:
    lines = []
    for lesson in _LESSONS:
        if progress := lessons.get(lesson):
            solved = f"{progress.solved} of {progress.tried}"
            seconds = progress.usual_seconds
            usually = "" if seconds is None else f"   usually {seconds:.1f} s"
            lines.append(f"  {lesson:<12} {solved:>12} {progress.share_solved:>5.0%}{usually}")
    return ["Puzzles solved", *lines] if lines else []


def _count_is(count: int, noun: str) -> str:
    return f"{plural(count, noun)} {'is' if count == 1 else 'are'}"
