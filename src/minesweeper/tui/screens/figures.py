"""The figures of the game that has just ended, each with a line on what it means."""

from collections.abc import Sequence

from minesweeper.play.reports.ending import ending_of, figures_report
from minesweeper.play.tasks import POLL
from minesweeper.tui.drawing.frame import Paragraph
from minesweeper.tui.screens.report_lines import report_lines
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.screens.screen import IDLE
from minesweeper.tui.screens.text import TextScreen


class FiguresScreen(TextScreen):
    title = "This game"

    def arrive(self, route: Go) -> None:
        self._ending = ending_of(self.context.keeper)

    def update(self) -> float:
        commands = self.context.commands
        commands.aftermath.update(commands.in_hand)
        return POLL if commands.aftermath.working else IDLE

    def lines(self, width: int) -> Sequence[Paragraph]:
        fewest = self.context.commands.aftermath.fewest
        return report_lines(figures_report(self._ending, fewest), width)
