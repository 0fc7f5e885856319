"""The statistics: what to work on, and the records. It fills in as stored games are graded."""

from collections.abc import Sequence

from minesweeper.play.reports.advice import advice_section, evidence_report
from minesweeper.play.reports.records import records_report
from minesweeper.play.reports.report import Bar, Section
from minesweeper.tui.drawing.arrangement import KeyHint
from minesweeper.tui.drawing.frame import BAR_BLOCK
from minesweeper.tui.drawing.text_flow import Line, Paragraph, Span, flow, unbroken
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE
from minesweeper.tui.screens.text import TextScreen

_REFRESH_SECONDS = 1.0


class StatisticsScreen(TextScreen):
    title = "Statistics"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._study, self._records = context.keeper.study, records_report(context.keeper.history)

    @property
    def wants_grading(self) -> bool:
        return True

    def arrive(self, route: Go) -> None:
        self._refresh()

    def update(self) -> float:
        grader = self._study.grader
        stale = self.context.keeper.now() - self._refreshed >= _REFRESH_SECONDS
        if self._batches_seen != grader.batches_kept and (stale or not grader.has_quick_work()):
            self._refresh()
        return IDLE

    def act(self, action: str) -> Go | None:
        if action != "learn":
            return super().act(action)
        cost = self._work.costliest
        return Go(Place.LESSON, lesson=cost.lesson) if cost else Go(Place.COURSE)

    def key_bar(self) -> list[KeyHint]:
        scroll, *ways_back = super().key_bar()
        cost = self._work.costliest
        learn = self.keys.hints(("learn", f"practise {cost.lesson}" if cost else "learn"))
        return [scroll, *learn, *ways_back]

    def lines(self, width: int) -> Sequence[Paragraph]:
        # The advice comes first, and what it rests on after the records.
        report = [advice_section(self._work), *self._records, *evidence_report(self._work)]
        return [line for section in report for line in ([], *_section_lines(section, width))][1:]

    def _refresh(self) -> None:
        self._work, self._refreshed = self._study.work_on(), self.context.keeper.now()
        self._batches_seen = self._study.grader.batches_kept


def _section_lines(section: Section, width: int) -> list[Line]:
    lines = flow([Span(section.heading, "title")], width)
    for line in section.lines:
        if isinstance(line, str):
            lines += flow([Span(unbroken("  ") + line)], width)
        else:
            lines.append([Span("  "), *map(_cell, line)])
    return lines


def _cell(cell: str | Bar) -> Span:
    return Span(f" {BAR_BLOCK * cell.length}", "note") if isinstance(cell, Bar) else Span(cell)
