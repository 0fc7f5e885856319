"""The records of each size and mode, worked out from the finished games."""

import time
from collections.abc import Iterable

from minesweeper.formats.text import clock_text
from minesweeper.rules.record import Origin
from minesweeper.rules.setup import DIFFICULTIES, level_of
from minesweeper.rules.words import plural
from minesweeper.storage.history.listing import Listing, Score

_BEST, _RECENT = 5, 20
_CHARTED, _BAR_WIDTH = 10, 30


class Tally:
    def __init__(
        self, rows: int, columns: int, mines: int, no_guess: bool, difficulty: str = "normal"
    ) -> None:
        self.rows, self.columns, self.mines = rows, columns, mines
        self.no_guess, self.difficulty = bool(no_guess), difficulty
        self.played = self.won = self.streak = self.best_streak = 0
        self.bonus_wins = 0  # those of the wins that came by the bonus, whatever followed
        self.times: list[float] = []

    def add(self, game: Listing | Score) -> None:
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


def tally(games: Iterable[Listing]) -> list[Tally]:
    """Games go in oldest first; the records come out smallest board first."""
    return tally_scores(game for game in games if game.counts)


def tally_scores(games: Iterable[Listing | Score]) -> list[Tally]:
    """The same, of games that all count."""
    found: dict[tuple[int, int, int, bool, str], Tally] = {}
    for game in games:
        kind = game.rows, game.columns, game.mines, game.no_guess, game.difficulty
        if kind not in found:
            found[kind] = Tally(*kind)
        found[kind].add(game)
    return sorted(found.values(), key=_smallest_and_easiest)


def _smallest_and_easiest(kind: Tally) -> tuple[int, ...]:
    hardness = DIFFICULTIES.index(kind.difficulty)
    return kind.rows * kind.columns, kind.rows, kind.mines, kind.no_guess, hardness


def board_name(
    rows: int, columns: int, mines: int, no_guess: bool = False, difficulty: str = "normal"
) -> str:
    name = f"{rows}x{columns}, {plural(mines, 'mine')}"
    if not no_guess:
        return name
    return f"{name}, no-guess" if difficulty == "normal" else f"{name}, no-guess {difficulty}"


def level_name(
    rows: int, columns: int, mines: int, no_guess: bool = False, difficulty: str = "normal"
) -> str:
    level = level_of(rows, columns, mines) or "custom"
    return f"{level.title()} {board_name(rows, columns, mines, no_guess, difficulty)}"


def game_line(game: Listing) -> str:
    """A game in the list of past games. It starts with the ID that export and review take."""
    try:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    except (OverflowError, OSError, ValueError):
        when = "no date".ljust(16)
    board = board_name(*game.size)
    if game.no_guess:  # in short, so that the longest line fits 80 columns
        board += ", no-guess" if game.difficulty == "normal" else f", {game.difficulty}"
    result = f"{game.result:<9} {clock_text(game.seconds):>5}"
    return f"{game.id:>4} {when} {result} {board}{_note(game)}"


def _note(game: Listing) -> str:
    if game.imported:
        return " (imported)"
    if game.origin is Origin.DAILY:
        return " (daily)"
    return "" if game.counts else " (not counted)"


def statistics_lines(tallies: list[Tally]) -> list[str]:
    """The statistics as text. A heading is a line that is not indented."""
    if not tallies:
        return [
            "No games count yet.",
            "  Assisted, daily and imported games stay out, as do a file's or a seed's.",
        ]
    lines = []
    for kind in tallies:
        by_bonus = f", {kind.bonus_wins} by the bonus" if kind.bonus_wins else ""
        lines += [
            level_name(kind.rows, kind.columns, kind.mines, kind.no_guess, kind.difficulty),
            f"  Played {kind.played}   Won {kind.won} ({kind.won / kind.played:.0%}{by_bonus})"
            f"   Streak {kind.streak}   Best streak {kind.best_streak}",
        ]
        if kind.times:
            lines.append("  Best times  " + "  ".join(f"{t:.3f} s" for t in kind.best_times))
        if len(kind.times) > 1:
            lines += _chart(kind.times[-_CHARTED:], min(kind.times))
        lines.append("")
    return lines[:-1]


def bar(value: float, longest: float, width: int = _BAR_WIDTH) -> str:
    """Drawn from zero, so that twice the value is twice as long. Only zero has no bar."""
    return "#" * max(round(value / longest * width), 1) if value > 0 else ""


def _chart(times: list[float], best: float) -> list[str]:
    lines = [f"  Last {len(times)} times, oldest first"]
    for seconds in times:
        note = " best" if seconds == best else ""
        lines.append(f"  {seconds:9.3f} s |{bar(seconds, max(times))}{note}")
    return lines
