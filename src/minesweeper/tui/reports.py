"""A report as lines of the full screen."""

from collections.abc import Callable

from minesweeper.play.report import Bar, ChartRow, GameLink, Links, Section
from minesweeper.tui.drawing.frame import BAR_BLOCK, PLAIN, Line, Span, flow, unbroken


def report_lines(
    report: list[Section],
    width: int,
    link_span: Callable[[GameLink], Span] = lambda link: Span(link.text),
) -> list[Line]:
    lines: list[Line] = []
    for section in report:
        lines += [[], *flow([Span(section.heading, "title")], width)]
        for line in section.lines:
            if isinstance(line, str):
                lines += flow([Span(unbroken("  ") + line)], width)
            elif isinstance(line, Links):
                spans = [Span(unbroken(line.label))]
                for link in line.links:
                    spans += [Span("  "), link_span(link)]
                first, *others = flow(spans, width - 4)
                lines += [[Span("  "), *first], *[[Span("    "), *other] for other in others]]
            else:
                lines.append([Span("  "), *row_spans(line)])
    return lines[1:]


def row_spans(row: ChartRow) -> Line:
    """What follows a bar is an aside."""
    spans, role = [], PLAIN
    for cell in row:
        if isinstance(cell, Bar):
            spans.append(Span(f" {BAR_BLOCK * cell.length}", cell.role))
            role = "faint"
        else:
            spans.append(Span(cell, role))
    return spans


def section_lines(section: Section) -> list[Line]:
    """With no indent and no wrapping, for a part of a screen. Its lines are no links."""
    rows: list[ChartRow] = [
        [line] if isinstance(line, str) else line
        for line in section.lines
        if not isinstance(line, Links)
    ]
    return [[Span(section.heading, "title")], *map(row_spans, rows)]
