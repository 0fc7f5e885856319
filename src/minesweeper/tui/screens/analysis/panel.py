"""The words of the analysis board: as much about the guesses as there is room for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from minesweeper.coach.explaining.guesses import guess_table, what_follows, why_best
from minesweeper.coach.explaining.letters import LETTERS
from minesweeper.coach.explaining.phrases import page_of
from minesweeper.formats.drawing import chance_texts
from minesweeper.play.report import bar
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight
from minesweeper.tui.drawing.board import Tile
from minesweeper.tui.drawing.frame import (
    BAR_BLOCK,
    Line,
    Paragraph,
    Span,
    as_one,
    flow,
    length_of,
    lines_taken,
    run_on,
    unbroken,
)
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.pages import page_words, side_by_side, square_span, table_lines
from minesweeper.tui.screens.analysis.state import AnalysisState
from minesweeper.tui.screens.scene.odds_status import elsewhere_span

_LONGEST_BAR = 10
_CHART_WITHOUT_BARS = 25  # cells
_CLUE_AND_CHANCE = 11  # cells, with the gap after a bar
_GAP = 3
_ROOMY = 60


class Panel(NamedTuple):
    words: list[Paragraph]
    letters: Mapping[int, Tile] = {}  # of the squares in its table


def panel_for(state: AnalysisState, placement: Placement, messages: Sequence[Paragraph]) -> Panel:
    """The fullest that leaves the messages their room."""
    findings, box = state.board.weigher.findings, placement.words
    if findings is None:
        return Panel([])
    if findings.evaluator is None:
        panels = [Panel([[Span(findings.summary, "warning")]])]
        panels.append(Panel([[Span("No layout fits the lit clues.", "warning")]]))
    else:
        panels = [*_Weighing(state, findings.evaluator, findings.summary, placement).panels()]
    for panel in panels:
        if lines_taken([*panel.words, *messages], box.width) <= box.height:
            return panel
    return Panel([]) if any(map(length_of, messages)) else panels[-1]


class _Weighing:
    def __init__(
        self, state: AnalysisState, evaluator: GuessEvaluator, summary: str, placement: Placement
    ):
        weigher, self.draft = state.board.weigher, state.board.draft
        self.evaluator, self.summary = evaluator, [Span(summary, "title")]
        self.guesses = weigher.guesses if evaluator.solution.exact else []
        self.at_cursor = weigher.at_cursor if evaluator.solution.exact else None
        self.beside, self.width = placement.beside, placement.words.width
        if not self.beside and placement.words.right - placement.header.left >= _ROOMY:
            # It keeps to the board's edge, so that no edit shifts the words.
            self.width = min(self.width, placement.words.right - placement.header.left)
        self.letters = {
            weight.square: (letter, "spoken of")
            for weight, letter in zip(self.guesses, LETTERS)
            if not evaluator.solution.safe
        }

    def panels(self) -> Iterator[Panel]:
        """The fullest first."""
        notes = [elsewhere_span(self.evaluator.solution)]
        if any(map(self.draft.is_still_to_type, self.evaluator.solution.safe)):
            notes += [
                Span("   "),
                Span(unbroken(" ? "), "safe"),
                Span(unbroken(" by a 0: type it")),
            ]
        head = [*self.summary, Span("\n" if self.beside else "   "), *notes]
        subject = self.at_cursor or next(iter(self.guesses), None)
        if subject is None:
            yield from (Panel([head]), Panel([self.summary]))
            return
        if len(subject.clues) > 1:
            chart, in_a_line = self._chart(subject), self._clues_in_a_line(subject)
        else:
            in_a_line = self._no_chart(subject)
            chart = [in_a_line]
        best = self.guesses[:1]
        table, letters = self._table(best)
        if self.beside:
            with_rivals, all_letters = self._table(self.guesses)
            yield Panel([head, as_one(with_rivals), *self._why(), as_one(chart)], all_letters)
            yield Panel([head, as_one(with_rivals), as_one(chart)], all_letters)
            yield Panel([head, as_one(table), as_one(chart)], letters)
            yield Panel([head, as_one(table), in_a_line], letters)
        else:
            if (room := self.width - length_of(table[0]) - _GAP) > _CHART_WITHOUT_BARS:
                for clues in (in_a_line, run_on(in_a_line)):
                    yield Panel([head, *side_by_side(table, flow(clues, room), _GAP)], letters)
            yield Panel([head, *table, *flow(in_a_line, self.width)], letters)
            yield Panel([head, *table], letters)
            yield Panel([self.summary, *table], letters)
            yield Panel([*table], letters)
        yield Panel([self.summary])

    def _look(self, square: int) -> Tile:
        if square in self.evaluator.solution.safe:
            return "o", "safe"
        return self.letters.get(square, ("-", "cursor"))

    def _table(self, guesses: list[Weight]) -> tuple[list[Line], dict[int, Tile]]:
        """With the cursor's square."""
        weights = guesses
        if self.at_cursor and self.at_cursor not in guesses:
            is_safe_too = self.at_cursor.square in self.evaluator.solution.safe
            weights = [self.at_cursor] if is_safe_too else [*guesses, self.at_cursor]
        squares = [weight.square for weight in weights]
        shown = {square: tile for square, tile in self.letters.items() if square in squares}
        return table_lines(guess_table(weights), self._look, self.width), shown

    def _why(self) -> list[Paragraph]:
        if not self.letters:
            return []
        page = page_of(self.draft.position, [why_best(self.evaluator, self.guesses)], {})
        return page_words(page, self._look)

    def _no_chart(self, weight: Weight) -> Line:
        square = square_span(self._look, weight.square)
        if not weight.clues:
            return [] if weight.survives else [square, Span(" is a proven mine.")]
        (only,) = weight.clues
        text = f" can teach nothing: it can only show {only.clue}. Then: {what_follows(only)}."
        return [square, Span(text)]

    def _chart(self, weight: Weight) -> list[Line]:
        square = square_span(self._look, weight.square)
        lines = [[Span("If ", "faint"), square, Span(" is safe, it shows", "faint")]]
        longest = max(len(what_follows(outcome)) for outcome in weight.clues)
        room = min(self.width - _CLUE_AND_CHANCE - longest, _LONGEST_BAR)
        chances = [outcome.chance for outcome in weight.clues]
        for outcome, chance in zip(weight.clues, chance_texts(chances)):
            blocks = BAR_BLOCK * bar(outcome.chance, max(chances), room).length if room > 2 else ""
            cells = [
                Span(f" {outcome.clue} ", str(outcome.clue)),
                Span(f"{chance:>6} "),
                Span(f"{blocks:<{room}} " if blocks else "", "note"),
                Span(what_follows(outcome), "faint"),
            ]
            lines.append([cell._replace(text=unbroken(cell.text)) for cell in cells])
        return lines

    def _clues_in_a_line(self, weight: Weight) -> Line:
        square = square_span(self._look, weight.square)
        line = [square, Span(" clue, chance, +safe squares\n", "faint")]
        for outcome in weight.clues:
            (chance,) = chance_texts([outcome.chance])
            follows = "win" if outcome.ends_game else f"+{outcome.safe_after}"
            line += [Span(str(outcome.clue), str(outcome.clue)), Span(unbroken(f" {chance} "))]
            line += [Span(follows, "faint"), Span("  ")]
        return line
