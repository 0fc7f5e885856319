"""A report as lines for the screen."""

from typing import NamedTuple

from minesweeper.play.report import Bar, Links, Section
from minesweeper.tui.drawing.frame import BAR_BLOCK, Line, Span, flow, unbroken


class LinkClick(NamedTuple):
    place: int  # among all the report's links
    game: int


def report_lines(report: list[Section], width: int, chosen_link: int | None = None) -> list[Line]:
    lines: list[Line] = []
    links = 0
    for section in report:
        lines += [[], *flow([Span(section.heading, "title")], width)]
        for line in section.lines:
            if isinstance(line, str):
                lines += flow([Span(unbroken("  ") + line)], width)
            elif isinstance(line, Links):
                spans = [Span(unbroken(line.label))]
                for place, link in enumerate(line.links, links):
                    role = "focus" if place == chosen_link else "note"
                    spans += [
                        Span("  "),
                        Span(unbroken(link.text), role, LinkClick(place, link.game)),
                    ]
                first, *others = flow(spans, width - 4)
                lines += [[Span("  "), *first], *[[Span("    "), *other] for other in others]]
                links += len(line.links)
            else:
                lines.append([Span("  "), *map(_cell, line)])
    return lines[1:]


def _cell(cell: str | Bar) -> Span:
    return Span(f" {BAR_BLOCK * cell.length}", "note") if isinstance(cell, Bar) else Span(cell)
