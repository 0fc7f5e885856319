"""What is said under a board with the odds on: the cursor's square, the marks, and the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.formats.drawing import odds_text, percent
from minesweeper.tui.drawing.board import LARGE, TileSize
from minesweeper.tui.drawing.frame import Span, Status, unbroken

if TYPE_CHECKING:
    from minesweeper.solver.counting.solution import Solution


def odds_status(solution: Solution, square: int, size: TileSize) -> Status:
    here, in_short = [Span(solution.frontier.grid.name(square).capitalize(), "faint")], []
    if square in solution.odds:
        odds, estimate = solution.odds[square], solution.is_estimate(square)
        proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
        here.append(Span(f"\nOdds of a mine: {percent(odds, estimate)}{proof}"))
        figure = odds_text(odds, True) + "%" if estimate else percent(odds)
        in_short.append(Span(unbroken(f"Here {figure.strip()}") + "\n"))
    elsewhere = elsewhere_span(solution)
    legend = [Span(unbroken(" x "), "proven mine"), Span(unbroken(" mine") + "\n", "faint")]
    if size != LARGE:
        what = "Odds in %" if solution.exact else "Estimates (~) in %"
        safe = [Span(unbroken(" o "), "safe"), Span(unbroken(" safe") + "  ", "faint")]
        legend = [Span(f"{what}\n", "faint"), *safe, *legend]
    return [
        [here, [*legend, elsewhere]],
        [[*here, Span("\n"), elsewhere]],
        [[*in_short, elsewhere]],
    ]


def elsewhere_span(solution: Solution) -> Span:
    """The figure of the squares that are left blank."""
    odds = solution.interior_odds
    if odds is None or odds in (0, 1):
        return Span("")
    figure = odds_text(odds, not solution.exact).strip().removesuffix("%")
    return Span(unbroken(f"Elsewhere {figure}%"))
