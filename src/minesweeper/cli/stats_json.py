"""The fields of `stats --json`."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from minesweeper.course.guessing import LOWEST_ODDS
from minesweeper.course.progress import CourseProgress
from minesweeper.course.work_on import ENOUGH_GAMES, evidence_of
from minesweeper.formats.json_values import Fields
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import GameList
from minesweeper.play.progress import CHARTS, OWN, TIME, Standing, Tally, standing_of, tallies_of
from minesweeper.rules.learning import CAUSES, Mistake
from minesweeper.rules.listing import PastGame
from minesweeper.rules.measures import total_of
from minesweeper.rules.setup import DIFFICULTIES
from minesweeper.solver.proving.patterns import PATTERNS

_COUNTS = ("played", "won", "bonus_wins", "streak", "best_streak")
_LESSON_FIELDS = ("tried", "solved", "usual_seconds", "share_solved", "learned")
_RECENT_TIMES, _COSTED_GAMES = 20, 200
_MOST_PERIODS, _FEWEST_IN_A_PERIOD = 6, 5


def stats_fields(controller: Controller, snapshot: GameList) -> Fields:
    tallies = tallies_of(snapshot)
    own = sorted((tally for tally in tallies if tally.size.source == OWN), key=_smallest_first)
    return {
        "progress": [_progress(controller, tally) for tally in tallies],
        "records": list(map(_records, own)),
        "daily_streak": controller.daily_streak(),
        "work_on": _over_all_sizes(controller, snapshot.games),
        "sprint": CourseProgress(controller).sprint_bests()._asdict(),
    }


def _smallest_first(tally: Tally) -> tuple[int, ...]:
    rows, columns, mines, no_guess, difficulty, _ = tally.size
    return rows * columns, rows, mines, no_guess, DIFFICULTIES.index(difficulty)


def _progress(controller: Controller, tally: Tally) -> Fields:
    evidence = evidence_of(controller, tally)
    standings = {
        chart.name: standing_of(chart, series)
        for chart in CHARTS
        if (series := tally.series(chart))
    }
    return {
        **tally.size._asdict(),
        **{chart.name: _standing(standings.get(chart.name)) for chart in CHARTS},
        "next_round_time": standings[TIME.name].next_round if TIME.name in standings else None,
        "time": [each._asdict() for each in evidence.time],
        "endings": tally.endings,
        "work_on": {name: getattr(evidence.work_on, name) for name in ("words", "lesson", "cause")},
    }


def _standing(standing: Standing | None) -> Fields | None:
    if standing is None:
        return None
    _, best, mean, games, movement = standing
    return {"best": best, "mean": mean, "games": games, "moved": movement and movement._asdict()}


def _records(tally: Tally) -> Fields:
    return {
        **{name: value for name, value in tally.size._asdict().items() if name != "source"},
        **{name: getattr(tally, name) for name in _COUNTS},
        "best_times": [best.value for best in tally.bests[TIME]],
        "recent_times": [game.seconds for game in tally.timed[-_RECENT_TIMES:]],
        "bests": {
            chart.name: [best._asdict() for best in its] for chart, its in tally.bests.items()
        },
        "last_100": {"played": len(tally.latest), "won": tally.endings["won"]},
    }


def _over_all_sizes(controller: Controller, games: list[PastGame]) -> Fields:
    graded = sorted(
        (game for game in games if game.mistakes is not None), key=lambda game: game.played_day
    )
    costs = _costs(controller.history.mistakes_of([game.id for game in graded[-_COSTED_GAMES:]]))
    progress, causes = CourseProgress(controller), Counter(game.cause for game in graded)
    return {
        "graded": len(graded),
        "ungraded": controller.grader.count_left()[0],
        "due": progress.due_count(),
        "too_few_games": len(graded) < ENOUGH_GAMES,
        "costliest": costs[0].lesson if costs and len(graded) >= ENOUGH_GAMES else None,
        "costs": [cost._asdict() for cost in costs],
        "losses": {cause: causes[cause] for cause in CAUSES},
        "trends": _trends(graded),
        "lessons": {
            lesson: {name: getattr(its, name) for name in _LESSON_FIELDS}
            for lesson, its in progress.by_lesson().items()
        },
    }


class _Cost(NamedTuple):
    lesson: str
    mistakes: int
    losses: int  # the mistakes that were fatal
    cost: float  # in games: 1 for a fatal mistake, and its odds for one that was survived


def _costs(mistakes: list[Mistake]) -> list[_Cost]:
    by_lesson = defaultdict(list)
    for mistake in mistakes:
        if mistake.pattern in (None, *PATTERNS):
            by_lesson[mistake.pattern or LOWEST_ODDS].append(mistake)
    costs = [
        _Cost(
            lesson,
            mistakes=len(made),
            losses=sum(mistake.fatal for mistake in made),
            cost=sum(1.0 if mistake.fatal else mistake.odds for mistake in made),
        )
        for lesson, made in by_lesson.items()
    ]
    return sorted(costs, key=lambda cost: (-cost.cost, cost.lesson))


def _trends(graded: list[PastGame]) -> list[Fields]:
    by_size = defaultdict(list)
    for game in (game for game in graded if game.is_unaided):
        by_size[game.rows, game.columns, game.mines].append(game)
    return [
        {"rows": rows, "columns": columns, "mines": mines, "periods": _periods(games)}
        for (rows, columns, mines), games in sorted(by_size.items(), key=lambda item: -len(item[1]))
    ]


def _periods(games: list[PastGame]) -> list[Fields]:
    count = min(max(len(games) // _FEWEST_IN_A_PERIOD, 1), _MOST_PERIODS)
    bounds = [len(games) * number // count for number in range(count + 1)]
    return [_period(games[start:end]) for start, end in pairwise(bounds)]


def _period(games: list[PastGame]) -> Fields:
    """Its speed comes from the totals, so that a game lost in a second cannot sway it."""
    totals = total_of([game.measures for game in games if game.measures])
    return {
        "first_day": games[0].played_day,
        "last_day": games[-1].played_day,
        "games": len(games),
        "mistakes_per_game": sum(game.mistakes or 0 for game in games) / len(games),
        "three_bv_per_second": totals.three_bv_per_second,
    }
