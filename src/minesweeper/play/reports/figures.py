"""The one table of a game's figures. It feeds the ending, the review, the statistics and JSON."""

from typing import NamedTuple

from minesweeper.rules.measures import Measures


class Figure(NamedTuple):
    label: str
    measure: str  # a field or a property of Measures
    form: str  # for format()
    part: str = ""  # a measure that is shown before a slash, while it falls short of this one
    review_field: str = ""  # its name in `review --json`, if it is there
    trend_field: str = ""  # and in `stats --json`; the statistics then chart it over time

    def value(self, measures: Measures) -> float | None:
        value: float | None = getattr(measures, self.measure)
        return value

    def text(self, measures: Measures) -> str:
        if (value := self.value(measures)) is None:
            return "-"
        part = getattr(measures, self.part or self.measure)
        return f"{value:{self.form}}" if part == value else f"{part}/{value}"


FIGURES = [
    Figure("3BV", "three_bv", "d", part="solved", review_field="3bv"),
    Figure("3BV/s", "three_bv_per_second", ".2f", trend_field="three_bv_per_second"),
    Figure("Efficiency", "efficiency", ".0%"),
]


def figure_texts(measures: Measures) -> list[str]:
    shown = [figure for figure in FIGURES if figure.value(measures) is not None]
    return [f"{figure.label} {figure.text(measures)}" for figure in shown]
