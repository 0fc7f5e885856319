"""What to work on: why games were lost, how play has moved over time, and what costs most."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from minesweeper.course.guessing import IDEAS, LOWEST_ODDS
from minesweeper.rules.learning import CAUSES, GradedGame, Mistake, Progress
from minesweeper.rules.measures import Measures, total_of
from minesweeper.solver.proving.patterns import PATTERNS

FIRST_STEPS = "first steps"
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


class SprintBests(NamedTuple):
    """Each is 0 until a puzzle is solved in such a sprint."""

    best: int = 0
    best_without_clock: int = 0


class WorkOn(NamedTuple):
    graded: int  # games
    ungraded: int
    outdated: int  # of the graded ones, those that an older grader did
    due: int  # mistakes
    losses: dict[str, int]  # for each of CAUSES
    trends: list[Trend]  # the size played most first
    lessons: dict[str, Progress]  # those that have been tried
    costs: list[Cost]  # in the latest COSTED_GAMES, the costliest first
    sprints: SprintBests = SprintBests()

    @property
    def too_few_games(self) -> bool:
        return self.graded < ENOUGH_GAMES

    @property
    def costliest(self) -> Cost | None:
        """None if there are too few games to tell, or no mistakes in them."""
        return None if self.too_few_games or not self.costs else self.costs[0]


def losses_of(games: list[GradedGame]) -> dict[str, int]:
    causes = Counter(game.cause for game in games)
    return {cause: causes[cause] for cause in CAUSES}


def trends_of(games: list[GradedGame]) -> list[Trend]:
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


def costs_of(mistakes: list[Mistake]) -> list[Cost]:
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
