"""The records of each size and mode, and the daily streak."""

from collections.abc import Iterable

from minesweeper.play.daily import first_tries, streak
from minesweeper.play.reports.past_games import size_name
from minesweeper.play.reports.report import ChartRow, Section, bar
from minesweeper.rules.setup import DIFFICULTIES, level_of
from minesweeper.rules.words import plural
from minesweeper.storage.history.games import History
from minesweeper.storage.history.listing import Score

_BEST, _CHARTED, _RECENT = 5, 10, 20


class Tally:
    def __init__(self, rows: int, columns: int, mines: int, no_guess: bool, difficulty: str):
        self.rows, self.columns, self.mines = rows, columns, mines
        self.no_guess, self.difficulty = bool(no_guess), difficulty
        self.played = self.won = self.streak = self.best_streak = 0
        self.bonus_wins = 0  # those of the wins that came by the bonus, whatever followed
        self.times: list[float] = []

    def add(self, game: Score) -> None:
        self.played += 1
        self.won += game.won
        self.bonus_wins += game.bonus
        self.streak = self.streak + 1 if game.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if game.timed:
            self.times.append(game.seconds)

    @property
    def best_times(self) -> list[float]:
        return sorted(self.times)[:_BEST]

    @property
    def recent_times(self) -> list[float]:
        return self.times[-_RECENT:]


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
    none = "Assisted, daily and imported games stay out, as do a file's or a seed's."
    report = list(map(_section, tally(history.scores()))) or [
        Section("No games count yet.", [none])
    ]
    if first_tries(history):
        days = plural(streak(history), "day")
        report.append(Section("The daily board", [f"Streak {days}"]))
    return report


def level_name(rows: int, columns: int, mines: int) -> str:
    return (
        f"{(level_of(rows, columns, mines) or 'custom').title()} {size_name(rows, columns, mines)}"
    )


def _section(kind: Tally) -> Section:
    heading = level_name(kind.rows, kind.columns, kind.mines)
    if kind.no_guess:
        heading += ", no-guess" if kind.difficulty == "normal" else f", no-guess {kind.difficulty}"
    by_bonus = f", {kind.bonus_wins} by the bonus" if kind.bonus_wins else ""
    lines: list[str | ChartRow] = [
        f"Played {kind.played}   Won {kind.won} ({kind.won / kind.played:.0%}{by_bonus})"
        f"   Streak {kind.streak}   Best streak {kind.best_streak}"
    ]
    if kind.times:
        lines.append("Best times  " + "  ".join(f"{time:.3f} s" for time in kind.best_times))
    if len(times := kind.times[-_CHARTED:]) > 1:
        lines.append(f"Last {len(times)} times, oldest first")
        for time in times:
            note = " best" if time == kind.best_times[0] else ""
            lines.append([f"{time:9.3f} s ", bar(time, max(times)), note])
    return Section(heading, lines)


def _smallest_and_easiest(kind: Tally) -> tuple[int, ...]:
    hardness = DIFFICULTIES.index(kind.difficulty)
    return kind.rows * kind.columns, kind.rows, kind.mines, kind.no_guess, hardness
