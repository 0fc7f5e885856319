"""The words of an explanation on the screen: its heading, its page, and the keys that turn it."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.play.pager import Pager
from minesweeper.tui.drawing.arrangement import KeyHint, key_spans
from minesweeper.tui.drawing.board_view import Look
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.drawing.text_flow import (
    Paragraph,
    Span,
    as_one,
    flow,
    length_of,
    lines_taken,
    run_on,
    run_together,
    unbroken,
)
from minesweeper.tui.screens.scene.spotlight import page_words
from minesweeper.tui.screens.scene.table_lines import table_lines
from minesweeper.tui.screens.screen import ScreenKeys

_ROOMY = 40  # cells in a line


class Explanation(NamedTuple):
    pager: Pager
    title: Paragraph
    keys: Sequence[KeyHint]  # those that turn its pages, and whatever follows them
    lead: Paragraph = ()  # over the heading
    fading: bool = True
    aside: Paragraph = ()  # after the heading, if its line has room


def hint_title(pager: Pager) -> Paragraph:
    return [Span(f"Hint: {pager.page.title}" if pager.page.title else "Hint", "title")]


def paging_keys(pager: Pager, keys: ScreenKeys, more: str = "more") -> list[KeyHint]:
    offers = [("hint", more)] if pager.has_more else []
    return keys.hints(*offers, *([("page_before", "back")] if pager.number > 1 else []))


def words_around(
    explanation: Explanation,
    look: Look,
    placement: Placement,
    others: Sequence[Paragraph],
    choices: Paragraph,
    messages: Sequence[Paragraph],
) -> list[Paragraph]:
    """The page, which was cut to fit, with as much else as fits. A message may take its place."""
    lead, heading = explanation.lead, _heading(explanation, placement)
    page = page_words(explanation.pager.page, look)
    keys = key_spans(explanation.keys) if placement.beside else []
    tight = page if placement.beside else [run_together(page)]
    if table := explanation.pager.page.table:
        lines = table_lines(table, look, placement.words.width, in_halves=not placement.beside)
        rows = [as_one(lines)] if placement.beside else lines
        page, tight = [*page, *rows], [*tight, *rows]
    if not placement.beside:
        others = list(map(run_on, others))
    for words in (
        [lead, heading, *page, keys, *others, *messages, choices],
        [lead, heading, *tight, *others, *messages, choices],
        [lead, heading, *tight, *messages, choices],
        [heading, *tight, *messages],
    ):
        if lines_taken(words, placement.words.width) <= placement.words.height:
            return words
    return list(messages) if any(map(length_of, messages)) else [heading, *tight]


def _heading(explanation: Explanation, placement: Placement) -> Paragraph:
    """Below a board it keeps to one line, and the end of the title gives way."""
    pager, width = explanation.pager, placement.words.width
    if pager.count == 1 and not pager.page.title:  # a question or a notice
        return explanation.title
    counter = f"{pager.number} of {pager.count}"
    if placement.beside:
        return [*explanation.title, Span(f"\npage {counter}", "faint")]
    counter = unbroken(f"   page {counter}" if width >= _ROOMY else f" {counter}")
    lines = flow(run_on(explanation.title), width - len(counter))
    heading = [Span(counter.strip(), "faint")]
    if lines:
        *start, end = lines[0]
        heading = [*start, end._replace(text=end.text.removesuffix(":")), Span(counter, "faint")]
    with_aside = [*heading, Span("     "), *explanation.aside]
    return with_aside if lines_taken([with_aside], width) == 1 else heading
