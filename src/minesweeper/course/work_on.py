"""What to work on, and what that rests on: why games were lost, and how play has changed.

Its lines have at most 76 characters.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from minesweeper.course.guessing import IDEAS, LOWEST_ODDS
from minesweeper.course.progress import FIRST_STEPS, CourseProgress, SprintBests
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import level_name
from minesweeper.play.report import FIGURES, Bar, ChartRow, Section, bar
from minesweeper.rules.learning import CAUSES, GradedGame, Mistake, Progress
from minesweeper.rules.measures import Measures, total_of
from minesweeper.rules.words import plural
from minesweeper.solver.proving.patterns import PATTERNS

GUESSING = LOWEST_ODDS  # the lesson for a poor guess, which has no pattern
SCORED_LESSONS = (FIRST_STEPS, *PATTERNS, *IDEAS)  # by their names in the history

ENOUGH_GAMES = 10  # to tell what costs most
COSTED_GAMES = 200  # the latest, since an old habit may be cured

_MOST_PERIODS, _FEWEST_IN_A_PERIOD = 6, 5


class Period(NamedTuple):
    """A run of games in a row."""

    first_day: str
    last_day: str
    games: int
    measures: Measures  # their totals, so that a game lost in a second cannot sway a rate
    mistakes_per_game: float


class Trend(NamedTuple):
    """The unassisted games of one size: speeds on different sizes cannot be compared."""

    rows: int
    columns: int
    mines: int
    periods: list[Period]  # oldest first

    @property
    def games(self) -> int:
        return sum(period.games for period in self.periods)


class Cost(NamedTuple):
    lesson: str  # a pattern's name, or GUESSING
    mistakes: int
    losses: int  # the mistakes that were fatal
    cost: float  # in games: 1 for a fatal mistake, and its odds for one that was survived


class WorkOn(NamedTuple):
    graded: int  # games
    ungraded: int
    outdated: int  # of the graded ones, those that an older grader did
    due: int  # mistakes
    losses: dict[str, int]  # for each of CAUSES
    trends: list[Trend]  # the size played most first
    lessons: dict[str, Progress]  # those that have been tried
    costs: list[Cost]  # in the latest COSTED_GAMES, the costliest first
    sprints: SprintBests

    @property
    def too_few_games(self) -> bool:
        return self.graded < ENOUGH_GAMES

    @property
    def costliest(self) -> Cost | None:
        """None if there are too few games to tell, or no mistakes in them."""
        return None if self.too_few_games or not self.costs else self.costs[0]


def work_on(controller: Controller) -> WorkOn:
    """From the games that are graded so far."""
    games, progress = controller.history.graded_games(), CourseProgress(controller)
    mistakes = controller.history.mistakes_of([game.id for game in games[-COSTED_GAMES:]])
    causes = Counter(game.cause for game in games)
    losses = {cause: causes[cause] for cause in CAUSES}
    counts = len(games), *controller.grader.count_left(), progress.due_count()
    found = losses, _trends_of(games), progress.by_lesson(), _costs_of(mistakes)
    return WorkOn(*counts, *found, progress.sprint_bests())


def _trends_of(games: list[GradedGame]) -> list[Trend]:
    """The games go in oldest first."""
    by_size = defaultdict(list)
    for game in games:
        if not game.assisted:
            by_size[game.rows, game.columns, game.mines].append(game)
    trends = [Trend(*size, _periods(played)) for size, played in by_size.items()]
    return sorted(trends, key=lambda trend: -trend.games)


def _periods(games: list[GradedGame]) -> list[Period]:
    count = min(max(len(games) // _FEWEST_IN_A_PERIOD, 1), _MOST_PERIODS)
    bounds = [len(games) * number // count for number in range(count + 1)]
    return [_period(games[start:end]) for start, end in pairwise(bounds)]


def _period(games: list[GradedGame]) -> Period:
    measures = total_of([game.measures for game in games])
    mistakes = sum(game.mistakes for game in games) / len(games)
    return Period(games[0].played_day, games[-1].played_day, len(games), measures, mistakes)


def _costs_of(mistakes: list[Mistake]) -> list[Cost]:
    by_lesson = defaultdict(list)
    for mistake in mistakes:
        if mistake.pattern in (None, *PATTERNS):
            by_lesson[mistake.pattern or GUESSING].append(mistake)
    costs = [
        Cost(
            lesson,
            mistakes=len(made),
            losses=sum(mistake.fatal for mistake in made),
            cost=sum(1.0 if mistake.fatal else mistake.odds for mistake in made),
        )
        for lesson, made in by_lesson.items()
    ]
    return sorted(costs, key=lambda cost: (-cost.cost, cost.lesson))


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
