"""A report is sections of lines and charts. Each front end draws them in its own way."""

from collections.abc import Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    length: int  # in cells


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


def bar(value: float, longest: float, width: int = 30) -> Bar:
    """Drawn from zero, so that twice the value is twice as long. Only zero has no bar."""
    return Bar(max(round(value / longest * width), 1) if value > 0 else 0)
