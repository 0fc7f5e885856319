"""The statistics as text, for `minesweeper stats` and for plain play."""

from minesweeper.console.reports import report_text, spoken_report
from minesweeper.play.reports.advice import advice_section, evidence_report
from minesweeper.play.reports.records import records_report
from minesweeper.play.study.work_on import WorkOn
from minesweeper.storage.history import History


def statistics_text(history: History, work: WorkOn, spoken: bool) -> str:
    report = [*records_report(history), advice_section(work), *evidence_report(work)]
    return spoken_report(report) if spoken else report_text(report)
