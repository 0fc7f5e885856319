"""The statistics."""

from collections.abc import Sequence

from minesweeper.storage.statistics import statistics_lines, tally
from minesweeper.tui.drawing.frame import PLAIN
from minesweeper.tui.drawing.words import Paragraph, Span
from minesweeper.tui.screens.text import TextScreen


class StatisticsScreen(TextScreen):
    title = "Statistics"
    _lines: list[str] | None = None

    def lines(self, width: int) -> Sequence[Paragraph]:
        if self._lines is None:
            self._lines = statistics_lines(tally(self.context.keeper.history.ended()))
        return [[Span(line, PLAIN if line.startswith(" ") else "title")] for line in self._lines]
