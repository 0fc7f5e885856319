"""What to work on: why games were lost, how play has moved over time, and what costs most."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from minesweeper.storage.history.study_tables import CAUSES, GradedGame, Mistake, Tries

GUESSING = "guessing"  # the lesson for a poor guess, which has no pattern

TIMES_KEPT = 20  # the usual time is the median of this many, so that it follows the player
ENOUGH_GAMES = 10  # to tell what costs most
COSTED_GAMES = 200  # the latest, since an old habit may be cured

_MOST_PERIODS, _FEWEST_IN_A_PERIOD = 6, 5


class Progress(NamedTuple):
    tried: int = 0
    solved: int = 0
    usual_seconds: float | None = None  # None until one is solved

    @property
    def share_solved(self) -> float:
        return self.solved / self.tried if self.tried else 0.0

    @classmethod
    def of(cls, tries: Tries) -> "Progress":
        # The statistics module would cost the start screen several milliseconds.
        times = sorted(tries.times[-TIMES_KEPT:])
        middle = len(times) // 2
        median = (times[middle] + times[-1 - middle]) / 2 if times else None
        return cls(tries.tried, tries.solved, median)


class Period(NamedTuple):
    """A run of games in a row."""

    first_day: str
    last_day: str
    games: int
    three_bv_per_second: float | None  # None if no game took any time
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
    due: int  # mistakes
    losses: dict[str, int]  # for each of CAUSES
    trends: list[Trend]  # the size played most first
    lessons: dict[str, Progress]  # those that have been tried
    costs: list[Cost]  # in the latest COSTED_GAMES, the costliest first

    @property
    def too_few_games(self) -> bool:
        return self.graded < ENOUGH_GAMES

    @property
    def costliest(self) -> Cost | None:
        """None if there are too few games to tell, or no mistakes in them."""
        return None if self.too_few_games or not self.costs else self.costs[0]


def work_on(
    games: list[GradedGame],
    mistakes: list[Mistake],
    lessons: dict[str, Progress],
    ungraded: int,
    due: int,
) -> WorkOn:
    """The games go in oldest first."""
    causes = Counter(game.cause for game in games)
    losses = {cause: causes[cause] for cause in CAUSES}
    return WorkOn(len(games), ungraded, due, losses, _trends(games), lessons, _costs(mistakes))


def _trends(games: list[GradedGame]) -> list[Trend]:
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
    # Totals are divided, so that a game which was lost in a second cannot sway the speed.
    timed = [game for game in games if game.seconds >= 0.001]
    seconds = sum(game.seconds for game in timed)
    speed = sum(game.three_bv for game in timed) / seconds if timed else None
    mistakes = sum(game.mistakes for game in games) / len(games)
    return Period(games[0].played_day, games[-1].played_day, len(games), speed, mistakes)


def _costs(mistakes: list[Mistake]) -> list[Cost]:
    by_lesson = defaultdict(list)
    for mistake in mistakes:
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
