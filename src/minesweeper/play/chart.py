"""A figure over a player's games, and its chart: a dot for each win, a line, and the best."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from minesweeper.rules.listing import PastGame

Part = Literal["dot", "faint dot", "beyond", "line", "best"]

_LEAST_SLOTS = 12  # so that three wins do not stretch across the whole chart
_SHOWN = 0.98  # of the dots; a game that was left lying must not flatten the rest
_NARROWEST = 0.7  # the lowest line over the highest, so that a small difference looks small
_ROUND_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_MARKS: dict[Part, tuple[str, str]] = {  # and in ASCII
    "dot": ("\u2022", "o"),
    "faint dot": ("\xb7", "."),
    "beyond": ("^", "^"),
    "line": ("\u2580", "-"),
    "best": ("*", "*"),
}
_LINE_MARKS = {(1,): ("\u2580", "-"), (0,): ("\u2584", "_"), (0, 1): ("\u2588", "|")}  # by halves


class Series:
    """For each game, oldest first: its dot, if it has one, and the height of the line."""

    def __init__(
        self,
        games: Sequence[PastGame],
        dots: Sequence[float | None],
        line: Sequence[float],
        best: int | None,
    ) -> None:
        self.games, self.dots, self.line = games, dots, line
        self.best = best  # its place
        self.dotted = [place for place, dot in enumerate(dots) if dot is not None]


class Cell(NamedTuple):
    part: Part
    mark: str
    place: int | None = None  # in the series, of the latest dot there


class Plot:
    """The cells are by line and column, from the top left. Slow for a long series."""

    def __init__(self, series: Series, width: int, height: int, only_ascii: bool) -> None:
        self.series, self.width, self.height = series, width, height
        self._style = 1 if only_ascii else 0
        self._slots = max(len(series.games), _LEAST_SLOTS)
        dots = sorted(dot for dot in series.dots if dot is not None)
        highest = dots[math.ceil((len(dots) - 1) * _SHOWN)] if dots else 0
        best = [] if series.best is None else [series.dots[series.best] or 0]
        self._heights = self._heights_of_line()
        values = [*dots[:1], highest, *best, *self._heights]
        self._low, self._step = _scale(
            min(*values, max(values) * _NARROWEST), max(values), (height - 1) // 2
        )
        # Every second line has a label.
        self.labels = {height - 1 - up: self._low + up * self._step for up in range(0, height, 2)}
        self.cells = self._cells()

    def mark(self, part: Part) -> str:
        return _MARKS[part][self._style]

    @property
    def dot(self) -> Part:
        """A crowd of dots is drawn faintly, and behind the line."""
        return "dot" if len(self.series.dotted) <= self.width else "faint dot"

    @property
    def axis(self) -> str:
        return "|" if self._style else "\u2502"

    def column_of(self, place: int) -> int:
        return round(place * (self.width - 1) / (self._slots - 1))

    def cell_of(self, place: int) -> tuple[int, int]:
        up = round(self._lines_up(self.series.dots[place] or 0))
        return max(self.height - 1 - up, 0), self.column_of(place)

    def dates(self) -> str:
        """A line to stand under it, with the days of its first, middle and last game."""
        games, line = self.series.games, ""
        for place in (0, len(games) // 2, len(games) - 1):
            day = games[place].played_day
            start = min(max(self.column_of(place) - len(day) // 2, 0), self.width - len(day))
            if not line or (start >= len(line) + 2 and day not in line):
                line = line.ljust(start) + day
        return line

    def _lines_up(self, value: float) -> float:
        return (value - self._low) / self._step

    def _cells(self) -> dict[tuple[int, int], Cell]:
        series, dots, dot = self.series, {}, self.dot
        for at, place in {self.cell_of(place): place for place in series.dotted}.items():
            is_beyond = round(self._lines_up(series.dots[place] or 0)) >= self.height
            part: Part = "beyond" if is_beyond else dot
            dots[at] = Cell(part, self.mark(part), place)
        line = self._line()
        if dot == "dot":
            cells = line | dots
        else:  # a dot under the line can still be chosen
            cells = dots | {
                at: cell._replace(place=dots[at].place) if at in dots else cell
                for at, cell in line.items()
            }
        if series.best is not None:
            cells[self.cell_of(series.best)] = Cell("best", self.mark("best"), series.best)
        return cells

    def _heights_of_line(self) -> list[float]:
        """For each column that it crosses. Games that share a column are averaged."""
        line, last, heights = self.series.line, len(self.series.line) - 1, []
        games_a_column = (self._slots - 1) / (self.width - 1)
        for column in range(self.column_of(last) + 1 if last else 0):
            place = min(column * games_a_column, last)
            shared = line[math.floor(place) : math.floor(place + games_a_column) + 1]
            if games_a_column > 1:
                heights.append(sum(shared) / len(shared))
            else:
                heights.append(shared[0] + (line[math.ceil(place)] - shared[0]) * (place % 1))
        return heights

    def _line(self) -> dict[tuple[int, int], Cell]:
        """It is drawn in half lines, and has no gaps."""
        halves, before = set(), None
        for column, height in enumerate(self._heights):
            half = math.floor(2 * self._lines_up(height) + 1)
            between = range(min(half, before) + 1, max(half, before)) if before is not None else ()
            halves |= {(column, each) for each in (half, *between)}
            before = half
        cells = {}
        for column, half in halves:
            filled = tuple(side for side in (0, 1) if (column, half // 2 * 2 + side) in halves)
            cells[self.height - 1 - half // 2, column] = Cell(
                "line", _LINE_MARKS[filled][self._style]
            )
        return cells


def _scale(low: float, high: float, gaps: int) -> tuple[float, float]:
    """The lowest line's round value and the step to the next, for so many gaps between labels."""
    least = max((high - low) / gaps, 0.01)
    for power in count(math.floor(math.log10(least))):
        for gap in (step * 10**power for step in _ROUND_STEPS):
            bottom = math.floor(low / gap + 1e-9) * gap
            if gap >= least and bottom + gaps * gap >= high - 1e-9:
                return bottom, gap / 2
    raise AssertionError("a large enough step covers any values")
