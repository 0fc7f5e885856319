"""The records of each size and mode, worked out from the finished games."""

import time
from collections.abc import Iterable

from minesweeper.formats.text import clock_text, counted
from minesweeper.rules.setup import level_of
from minesweeper.storage.entries import Entry

_BEST, _RECENT = 5, 20
_CHART_HEIGHT = 3


class Records:
    def __init__(self, rows: int, columns: int, mines: int, no_guess: bool) -> None:
        self.rows, self.columns, self.mines, self.no_guess = rows, columns, mines, no_guess
        self.played = self.won = self.streak = self.best_streak = 0
        self.times: list[float] = []

    def add(self, game: Entry) -> None:
        self.played += 1
        self.won += game.won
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


def tally(games: Iterable[Entry]) -> list[Records]:
    """Games go in oldest first; the records come out smallest board first."""
    found: dict[tuple[int, int, int, bool], Records] = {}
    for game in games:
        if game.counts:
            kind = game.rows, game.columns, game.mines, bool(game.no_guess)
            if kind not in found:
                found[kind] = Records(*kind)
            found[kind].add(game)
    return [found[kind] for kind in sorted(found, key=lambda kind: (kind[0] * kind[1], kind))]


def board_name(rows: int, columns: int, mines: int, no_guess: bool) -> str:
    return f"{rows}x{columns}, {counted(mines, 'mine')}{', no-guess' * no_guess}"


def game_line(game: Entry) -> str:
    """A game in the list of past games. It starts with the ID that export and review take."""
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    board = board_name(game.rows, game.columns, game.mines, bool(game.no_guess))
    result = f"{game.result:<9} {clock_text(game.seconds):>5}"
    return f"{game.id:>4} {when}  {result}  {board}{' (not counted)' * (not game.counts)}"


def statistics_lines(all_records: list[Records]) -> list[str]:
    """The statistics as text. A heading is a line that is not indented."""
    if not all_records:
        return [
            "No games count yet.",
            "  Assisted games, and boards from a file or a seed, stay out.",
        ]
    lines = []
    for records in all_records:
        size = records.rows, records.columns, records.mines
        lines += [
            f"{(level_of(*size) or 'custom').title()} {board_name(*size, records.no_guess)}",
            f"  Played {records.played}   Won {records.won} ({records.won / records.played:.0%})"
            f"   Streak {records.streak}   Best streak {records.best_streak}",
        ]
        if records.times:
            lines.append("  Best times  " + "  ".join(f"{t:.3f} s" for t in records.best_times))
        if len(records.times) > 1:
            lines += _chart(records.recent_times)
        lines.append("")
    return lines[:-1]


def _chart(times: list[float]) -> list[str]:
    """A bar for each time, oldest first, in steps of half a line."""
    top = max(times) or 1.0
    heights = [max(round(seconds / top * 2 * _CHART_HEIGHT), 1) for seconds in times]
    lines = []
    for level in reversed(range(_CHART_HEIGHT)):
        bars = " ".join(" .:"[min(max(height - 2 * level, 0), 2)] * 2 for height in heights)
        label = f"{top:.1f} s" if level == _CHART_HEIGHT - 1 else "" if level else "Recent"
        lines.append(f"  {label:>10} |{bars}".rstrip())
    return lines
