"""The records of each size and mode, worked out from the finished games."""

import time
from collections.abc import Iterable

from minesweeper.formats.text import clock_text
from minesweeper.rules.setup import level_of
from minesweeper.rules.words import plural
from minesweeper.storage.listing import Listing

_BEST, _RECENT = 5, 20
_CHART_HEIGHT = 3


class Tally:
    def __init__(self, rows: int, columns: int, mines: int, no_guess: bool) -> None:
        self.rows, self.columns, self.mines, self.no_guess = rows, columns, mines, no_guess
        self.played = self.won = self.streak = self.best_streak = 0
        self.times: list[float] = []

    def add(self, game: Listing) -> None:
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


def tally(games: Iterable[Listing]) -> list[Tally]:
    """Games go in oldest first; the records come out smallest board first."""
    found: dict[tuple[int, int, int, bool], Tally] = {}
    for game in games:
        if game.counts:
            kind = *game.size, game.no_guess
            if kind not in found:
                found[kind] = Tally(*kind)
            found[kind].add(game)
    return [found[kind] for kind in sorted(found, key=lambda kind: (kind[0] * kind[1], kind))]


def board_name(rows: int, columns: int, mines: int, no_guess: bool) -> str:
    return f"{rows}x{columns}, {plural(mines, 'mine')}{', no-guess' if no_guess else ''}"


def game_line(game: Listing) -> str:
    """A game in the list of past games. It starts with the ID that export and review take."""
    try:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    except (OverflowError, OSError, ValueError):
        when = "no date".ljust(16)
    board = board_name(*game.size, game.no_guess)
    result = f"{game.result:<9} {clock_text(game.seconds):>5}"
    return f"{game.id:>4} {when}  {result}  {board}{'' if game.counts else ' (not counted)'}"


def statistics_lines(tallies: list[Tally]) -> list[str]:
    """The statistics as text. A heading is a line that is not indented."""
    if not tallies:
        return [
            "No games count yet.",
            "  Assisted games, and boards from a file or a seed, stay out.",
        ]
    lines = []
    for kind in tallies:
        size = kind.rows, kind.columns, kind.mines
        lines += [
            f"{(level_of(*size) or 'custom').title()} {board_name(*size, kind.no_guess)}",
            f"  Played {kind.played}   Won {kind.won} ({kind.won / kind.played:.0%})"
            f"   Streak {kind.streak}   Best streak {kind.best_streak}",
        ]
        if kind.times:
            lines.append("  Best times  " + "  ".join(f"{t:.3f} s" for t in kind.best_times))
        if len(kind.times) > 1:
            lines += _chart(kind.recent_times)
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
