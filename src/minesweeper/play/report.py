"""A report is sections of lines and charts, which each front end draws in its own way.

The one table of a game's figures feeds the ending, the review, the progress and JSON.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from minesweeper.rules.learning import TimeSpent
from minesweeper.rules.measures import Measures


class Bar(NamedTuple):
    length: int  # in cells
    role: str = "note"  # where there is colour


class GameLink(NamedTuple):
    text: str
    game: int  # its ID: choosing the link opens its review


class Links(NamedTuple):
    label: str
    links: list[GameLink]


ChartRow = list[str | Bar]  # its columns are aligned, so it is never wrapped


class Section(NamedTuple):
    heading: str
    lines: Sequence[str | ChartRow | Links]
    in_words: Sequence[str] = ()  # to be read out instead, where the lines are a table


def bar(value: float, longest: float, width: int, role: str = "note") -> Bar:
    """Drawn from zero, so that twice the value is twice as long. Only zero has no bar."""
    return Bar(max(round(value / longest * width), 1) if value > 0 else 0, role)


def time_section(
    heading: str, spent: Sequence[TimeSpent], most: int, bar_width: int, marked: str = ""
) -> Section:
    """A row for each kind, the costliest first. Past `most` rows, the last has all the rest."""
    if len(spent) > most:
        shown = sorted(spent, key=lambda each: each.kind != marked)[: most - 1]
        rest = TimeSpent("the rest", 0, sum(each.seconds for each in spent if each not in shown))
        spent = [*[each for each in spent if each in shown], rest]
    longest = max((each.seconds for each in spent), default=0)
    name_width = max((len(each.kind) for each in spent), default=0)
    rows: list[ChartRow] = []
    for each in spent:
        drawn = bar(each.seconds, longest, bar_width, "warning" if each.kind == marked else "note")
        pace = f" {each.each:.2f} s each" if each.moves else ""
        seconds = f"{each.seconds:{len(f'{longest:.1f}')}.1f} s"
        rows.append([f"{each.kind:<{name_width}} {seconds}", drawn, pace])
    in_words = ", ".join(f"{each.kind} {each.seconds:.1f} s" for each in spent)
    return Section(heading, rows, [in_words])


class Figure(NamedTuple):
    label: str
    measure: str  # a field or a property of Measures
    form: str  # for format()
    meaning: str
    part: str = ""  # a measure that is shown before a slash, while it falls short of this one
    review_field: str = ""  # its name in `review --json`, if it is there
    unit: str = ""

    def value(self, measures: Measures) -> float | None:
        value: float | None = getattr(measures, self.measure)
        return value

    def text(self, measures: Measures) -> str:
        if (value := self.value(measures)) is None:
            return "-"
        part = getattr(measures, self.part or self.measure)
        return f"{value:{self.form}}{self.unit}" if part == value else f"{part}/{value}"


FIGURES = [
    Figure(
        "3BV",
        "three_bv",
        "d",
        "The fewest reveals that clear the board, without flags or chords.",
        part="solved",
        review_field="3bv",
    ),
    Figure(
        "3BV/s",
        "three_bv_per_second",
        ".2f",
        "Your speed: the 3BV that you solved in each second.",
    ),
    Figure("Clicks", "counted_clicks", "d", "Reveals, flags and chords, wasted ones too."),
    Figure(
        "Efficiency",
        "efficiency",
        ".0%",
        "The 3BV that you solved, divided by your clicks. Good chords take it past 100%.",
        review_field="efficiency",
    ),
    Figure(
        "Heading for",
        "heading_for",
        ".1f",
        "The time that the whole board would take at that speed.",
        unit=" s",
    ),
]
FEWEST_MEANING = "The fewest clicks that were found to clear it, knowing the mines."


def figure_texts(
    measures: Measures, fewest: int | None = None, only: Collection[str] = ()
) -> list[str]:
    """Of the figures that this game has; `only` picks some by their labels."""
    texts = []
    for figure in FIGURES:
        if figure.value(measures) is not None and (figure.label in only or not only):
            beside = f" (fewest {fewest})" if fewest and figure.label == "Clicks" else ""
            texts.append(f"{figure.label} {figure.text(measures)}{beside}")
    return texts
