"""The one thing that is most worth working on, if there is evidence for one, and the lessons."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from minesweeper.course.course import DRILLS, MISTAKES
from minesweeper.course.guessing import GUESSING_LESSONS, LOWEST_ODDS
from minesweeper.course.path import SAFE_OR_NOT
from minesweeper.course.progress import FIRST_STEPS, CourseProgress, drill_of
from minesweeper.play.controller import Controller
from minesweeper.play.past_games import ending_of
from minesweeper.play.progress import Tally, mean_time_spent
from minesweeper.play.report import Section, time_section
from minesweeper.rules.learning import MISTAKE_LABELS, TimeSpent
from minesweeper.rules.words import noun_for, plural
from minesweeper.solver.proving.patterns import PATTERNS

ENOUGH_GAMES = 10  # that are graded, to tell anything

_ONE_GAME_IN, _FEWEST_LOSSES = 20, 2  # for a kind of mistake to be named
_LEAST_GAIN, _FEWEST_MOVES = 0.02, 10  # for a pattern: of a game's time, and in all


class WorkOn(NamedTuple):
    words: str
    lesson: str | None = None  # None if nothing is named
    cause: str | None = None  # the kind of mistake that it rests on
    pattern: str = ""  # or else the pattern that is slow


class Evidence(NamedTuple):
    """What the gradings tell about one size."""

    time: list[TimeSpent]  # in an average recent game
    games: int  # that this is the mean of
    work_on: WorkOn


def evidence_of(controller: Controller, tally: Tally) -> Evidence:
    times = controller.history.time_spent_in([game.id for game in tally.recent])
    if sum(game.mistakes is not None for game in tally.latest) < ENOUGH_GAMES:
        advice = WorkOn(
            f"After {ENOUGH_GAMES} games of this size, you get advice on what to work on."
        )
    else:
        advice = (
            _costly_mistake(controller, tally)
            or _slow_pattern(times)
            or WorkOn("Nothing stands out to work on.")
        )
    return Evidence(mean_time_spent(times), len(times), advice)


def _costly_mistake(controller: Controller, tally: Tally) -> WorkOn | None:
    """It must still cost so much in the later half of the games, since a habit may be cured."""
    endings, games = tally.endings, len(tally.latest)
    lately = [ending_of(game) for game in tally.latest[games // 2 :]]
    current = [
        label for label in MISTAKE_LABELS if lately.count(label) * _ONE_GAME_IN >= len(lately)
    ]
    cause = max(current, key=endings.__getitem__, default="")
    losses = endings.get(cause, 0)
    if losses < _FEWEST_LOSSES or losses * _ONE_GAME_IN < games:
        return None
    lost = [game.id for game in tally.latest if ending_of(game) == cause]
    mistakes = controller.history.mistakes_of(lost)
    missed = Counter(each.pattern for each in mistakes if each.fatal and each.pattern in PATTERNS)
    cost = f"{noun_for(losses, cause)} lost {losses} of your last {games} games."
    if cause == "poor guess":
        return WorkOn(f"Work on guessing: {cost}", LOWEST_ODDS, cause)
    if not missed:
        return WorkOn(f"Work on your mistakes: {cost}", MISTAKES, cause)
    ((pattern, _),) = missed.most_common(1)
    return WorkOn(f"Work on the {pattern} pattern: {cost}", pattern, cause)


def _slow_pattern(games: list[list[TimeSpent]]) -> WorkOn | None:
    """The median over games, so that one interruption names nothing."""
    gains = {
        pattern: median(_gain(spent, pattern) for spent in games)
        for pattern in PATTERNS[1:]
        if sum(each.moves for spent in games for each in spent if each.kind == pattern)
        >= _FEWEST_MOVES
    }
    if not gains:
        return None
    pattern = max(gains, key=gains.__getitem__)
    usual_game = median(sum(each.seconds for each in spent) for spent in games)
    if gains[pattern] <= _LEAST_GAIN * usual_game:
        return None
    words = f"Work on the {pattern} pattern: you could save {gains[pattern]:.1f} s a game on it."
    return WorkOn(words, drill_of(pattern), pattern=pattern)


def _gain(spent: list[TimeSpent], pattern: str) -> float:
    """The seconds that this game would have saved, had the pattern been as quick as one clue."""
    by_kind = {each.kind: each for each in spent}
    if pattern not in by_kind or "one-clue" not in by_kind:
        return 0.0
    return by_kind[pattern].seconds - by_kind[pattern].moves * by_kind["one-clue"].each


def where_time_goes(tally: Tally, evidence: Evidence, most: int, bar_width: int) -> Section:
    heading = f"Where the time goes in {'an average win' if tally.timed else 'an average game'}"
    if not evidence.time:
        return Section(heading, ["No move has been timed yet."])
    return time_section(heading, evidence.time, most, bar_width, evidence.work_on.pattern)


def practice_report(controller: Controller, with_lessons: bool = True) -> list[Section]:
    """What belongs to no one size: the daily streak, the lessons, and the mistakes."""
    progress, report = CourseProgress(controller), []
    if controller.history.daily_games():
        report.append(
            Section("The daily board", [f"Streak {plural(controller.daily_streak(), 'day')}"])
        )
    lessons, sprints, lines = progress.by_lesson(), progress.sprint_bests(), []
    for lesson in (
        (FIRST_STEPS, *PATTERNS, SAFE_OR_NOT, *GUESSING_LESSONS, *DRILLS) if with_lessons else ()
    ):
        if its := lessons.get(lesson):
            solved, seconds = f"{its.solved} of {its.tried}", its.usual_seconds
            usually = "" if seconds is None else f"   usually {seconds:.1f} s"
            learned = "   learned" if its.learned else ""
            lines.append(f"{lesson:<16} {solved:>12} {its.share_solved:>5.0%}{usually}{learned}")
    if sprints.best:
        lines.append(f"Your best sprint solved {sprints.best}.")
    if sprints.best_without_clock:
        lines.append(f"Your best sprint without the clock solved {sprints.best_without_clock}.")
    if due := progress.due_count():
        lines.append(f"{plural(due, 'mistake')} {'is' if due == 1 else 'are'} due for practice.")
    return report + ([Section("Puzzles", lines)] if lines else [])
