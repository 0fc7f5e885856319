"""The statistics: what to work on, and the records. It fills in as stored games are graded."""

from collections.abc import Sequence

from minesweeper.play.report import Links
from minesweeper.play.reports.advice import advice_section, evidence_report
from minesweeper.play.reports.records import records_report
from minesweeper.storage.files import HistoryError
from minesweeper.tui.drawing.frame import Paragraph
from minesweeper.tui.drawing.placement import KeyHint, text_width
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.fresh_grades import FreshGrades
from minesweeper.tui.screens.report_lines import LinkClick, report_lines
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE
from minesweeper.tui.screens.text import TextScreen


class StatisticsScreen(TextScreen):
    title = "Statistics"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._study = context.keeper.study
        self._fresh_grades = FreshGrades(context.keeper)
        self._chosen: LinkClick | None = None  # the record that Space would open

    @property
    def wants_grading(self) -> bool:
        return True

    def arrive(self, route: Go) -> None:
        self._refresh()

    def update(self) -> float:
        if self._fresh_grades.are_due():
            self._refresh()
        return IDLE

    def press(self, button: object) -> Go | None:
        if isinstance(button, LinkClick):
            self._chosen, button = button, "review"
        return super().press(button)

    def act(self, action: str) -> Go | None:
        if action in ("left", "right"):
            self._choose_record(1 if action == "right" else -1)
            return None
        if action in ("reveal", "review") and self._chosen:
            return self._review(self._chosen.game)
        if action != "learn":
            return super().act(action)
        cost = self._work.costliest
        return Go(Place.COURSE, lesson=cost.lesson if cost else None)

    def key_bar(self) -> list[KeyHint]:
        scroll, *ways_back = super().key_bar()
        cost = self._work.costliest
        learn = self.keys.hints(("learn", f"practise {cost.lesson}" if cost else "learn"))
        records = []
        if any(isinstance(line, Links) for section in self._records for line in section.lines):
            records = self.keys.hints(
                ("review", "review it") if self._chosen else ("right", "records")
            )
        return [scroll, *records, *learn, *ways_back]

    def lines(self, width: int) -> Sequence[Paragraph]:
        # The advice comes first, and what it rests on after the records.
        report = [advice_section(self._work), *self._records, *evidence_report(self._work)]
        return report_lines(report, width, self._chosen and self._chosen.place)

    def _choose_record(self, by: int) -> None:
        lines = self.lines(text_width(self.context.window))
        links = [
            (y, span.button)
            for y, line in enumerate(lines)
            for span in line
            if isinstance(span.button, LinkClick)
        ]
        if links:
            place = self._chosen.place + by if self._chosen else min(by, 0)
            line, self._chosen = links[place % len(links)]
            self.scroll_to(line)

    def _review(self, game: int) -> Go | None:
        keeper = self.context.keeper
        try:
            if (listing := keeper.history.listing(game)) is None:
                raise HistoryError("it is no longer in the history")
            return Go(Place.REVIEW, keeper.open(listing))
        except HistoryError as error:
            self.context.notices.append(f"Cannot open it: {error}.")
            return None

    def _refresh(self) -> None:
        self._work = self._study.work_on()
        self._records = records_report(self.context.keeper.history)
        self._fresh_grades.note_as_read()
