"""The statistics: what to work on, and the records. It fills in as stored games are graded."""

import re
from collections.abc import Sequence

from minesweeper.play.daily_words import streak_lines
from minesweeper.play.reports.records import statistics_lines
from minesweeper.play.reports.statistics import work_on_lines
from minesweeper.play.tasks import POLL
from minesweeper.tui.drawing.arrangement import KeyHint
from minesweeper.tui.drawing.frame import BAR_BLOCK
from minesweeper.tui.drawing.words import Paragraph, Span, flow, unbroken
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Context
from minesweeper.tui.screens.text import TextScreen

_REFRESH_SECONDS = 1.0


class StatisticsScreen(TextScreen):
    title = "Statistics"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._study = context.keeper.study
        self._records = statistics_lines(context.keeper.history.tallies())
        self._records += streak_lines(context.keeper.history.daily_games(), context.keeper.today())

    def arrive(self, route: Go) -> None:
        self._refresh()

    def update(self) -> float:
        grading = self._study.grade_some(self.context.commands.worker)
        stale = self.context.keeper.now() - self._refreshed >= _REFRESH_SECONDS
        if self._work.ungraded and (stale or not grading):
            self._refresh()
        return POLL if grading else IDLE

    def act(self, action: str) -> Go | None:
        if action != "learn":
            return super().act(action)
        cost = self._work.costliest
        return Go(Place.LESSON, lesson=cost.lesson) if cost else Go(Place.COURSE)

    def keys(self) -> list[KeyHint]:
        scroll, *ways_out = super().keys()
        cost = self._work.costliest
        return [
            scroll,
            *self.hints(("learn", f"practise {cost.lesson}" if cost else "learn")),
            *ways_out,
        ]

    def lines(self, width: int) -> Sequence[Paragraph]:
        work = work_on_lines(self._work)
        end = work.index("") if "" in work else len(work)
        # The advice comes first, and what it rests on after the records.
        lines = [*work[:end], "", *self._records, *work[end:]]
        return [part for line in lines for part in _drawn(line, width)]

    def _refresh(self) -> None:
        self._work, self._refreshed = self._study.work_on(), self.context.keeper.now()


def _drawn(line: str, width: int) -> Sequence[Paragraph]:
    """A line that is not indented is a heading, and a run of # is a chart's bar."""
    if "|" not in line:
        words = line.lstrip()
        indent = unbroken(line.removesuffix(words))
        return flow([Span(indent + words) if indent else Span(line, "title")], width) or [[]]
    pieces = re.split("(#+)", line.replace("|", " "))
    return [[Span(BAR_BLOCK * len(text), "note") if "#" in text else Span(text) for text in pieces]]
