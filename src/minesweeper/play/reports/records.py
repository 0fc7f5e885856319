"""The records of each size and mode, and the daily streak."""

from collections import deque
from collections.abc import Iterable
from heapq import nlargest, nsmallest
from operator import itemgetter
from typing import NamedTuple

from minesweeper.play.report import ChartRow, GameLink, Links, Section, bar
from minesweeper.play.reports.past_games import size_name
from minesweeper.play.rivals.daily import streak
from minesweeper.rules.learning import GameMarks
from minesweeper.rules.listing import Score
from minesweeper.rules.setup import DIFFICULTIES, level_of
from minesweeper.rules.words import plural
from minesweeper.storage.history import History

_BEST, _CHARTED, _RECENT, _LATEST = 5, 10, 20, 100
_BESTS = {
    "seconds": ("Best times", "{:.3f} s"),
    "three_bv_per_second": ("Best 3BV/s", "{:.2f}"),
    "efficiency": ("Best efficiency", "{:.0%}"),
}


class Best(NamedTuple):
    id: int  # of the game
    value: float
    no_flags: bool


class Tally:
    def __init__(self, rows: int, columns: int, mines: int, no_guess: bool, difficulty: str):
        self.rows, self.columns, self.mines = rows, columns, mines
        self.no_guess, self.difficulty = bool(no_guess), difficulty
        self.played = self.won = self.streak = self.best_streak = 0
        self.bonus_wins = 0  # those of the wins that came by the bonus, whatever followed
        self.timed: list[Score] = []
        self.latest: deque[bool] = deque(maxlen=_LATEST)  # whether each was won

    def add(self, game: Score) -> None:
        self.played += 1
        self.won += game.won
        self.bonus_wins += game.bonus
        self.streak = self.streak + 1 if game.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.latest.append(game.won)
        if game.timed:
            self.timed.append(game)

    @property
    def best_times(self) -> list[float]:
        return nsmallest(_BEST, (game.seconds for game in self.timed))

    @property
    def recent_times(self) -> list[float]:
        return [game.seconds for game in self.timed[-_RECENT:]]

    def bests(self, marks: dict[int, GameMarks]) -> dict[str, list[Best]]:
        """Of the wins whose times count. A game has its rates, and its mark, once it is graded."""

        def best(game: int, value: float) -> Best:
            return Best(game, value, game in marks and not marks[game].measures.flagged)

        quickest = nsmallest(_BEST, self.timed, key=lambda game: game.seconds)
        found = {"seconds": [best(game.id, game.seconds) for game in quickest]}
        graded = [(game.id, marks[game.id].measures) for game in self.timed if game.id in marks]
        for rate in ("three_bv_per_second", "efficiency"):
            rated = [(game, value) for game, each in graded if (value := getattr(each, rate))]
            found[rate] = [best(*pair) for pair in nlargest(_BEST, rated, key=itemgetter(1))]
        return found


def tally(games: Iterable[Score]) -> list[Tally]:
    """Games go in oldest first; the records come out smallest board first."""
    found: dict[tuple[int, int, int, bool, str], Tally] = {}
    for game in games:
        kind = game.rows, game.columns, game.mines, game.no_guess, game.difficulty
        if kind not in found:
            found[kind] = Tally(*kind)
        found[kind].add(game)
    return sorted(found.values(), key=_smallest_and_easiest)


def records_report(history: History) -> list[Section]:
    marks = history.marks(only_timed=True)
    none = "Assisted, daily and imported games stay out, as do a file's or a seed's."
    report = [_section(kind, marks) for kind in tally(history.scores())] or [
        Section("No games count yet.", [none])
    ]
    if history.daily_games():
        days = plural(streak(history), "day")
        report.append(Section("The daily board", [f"Streak {days}"]))
    return report


def level_name(rows: int, columns: int, mines: int) -> str:
    return (
        f"{(level_of(rows, columns, mines) or 'custom').title()} {size_name(rows, columns, mines)}"
    )


def _section(kind: Tally, marks: dict[int, GameMarks]) -> Section:
    heading = level_name(kind.rows, kind.columns, kind.mines)
    if kind.no_guess:
        heading += ", no-guess" if kind.difficulty == "normal" else f", no-guess {kind.difficulty}"
    by_bonus = f", {kind.bonus_wins} by the bonus" if kind.bonus_wins else ""
    lines: list[str | ChartRow | Links] = [
        f"Played {kind.played}   Won {kind.won} ({kind.won / kind.played:.0%}{by_bonus})"
        f"   Streak {kind.streak}   Best streak {kind.best_streak}"
    ]
    if kind.played > _LATEST:
        lines.append(f"Won {sum(kind.latest)} of the last {_LATEST}")
    for name, bests in kind.bests(marks).items():
        label, form = _BESTS[name]
        links = [
            GameLink(form.format(best.value) + (" (no flags)" if best.no_flags else ""), best.id)
            for best in bests
        ]
        lines += [Links(label, links)] if links else []
    if len(times := kind.recent_times[-_CHARTED:]) > 1:
        lines.append(f"Last {len(times)} times, oldest first")
        best_time = kind.best_times[0]
        for time in times:
            note = " best" if time == best_time else ""
            lines.append([f"{time:9.3f} s ", bar(time, max(times)), note])
    return Section(heading, lines)


def _smallest_and_easiest(kind: Tally) -> tuple[int, ...]:
    hardness = DIFFICULTIES.index(kind.difficulty)
    return kind.rows * kind.columns, kind.rows, kind.mines, kind.no_guess, hardness
