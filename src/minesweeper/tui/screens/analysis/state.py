"""What the analysis screen holds beside the position itself."""

from minesweeper.play.analysis.board import AnalysisBoard
from minesweeper.tui.drawing.frame import Span
from minesweeper.tui.screens.scene.cursor import Cursor
from minesweeper.tui.screens.scene.prompt import Prompt


class AnalysisState:
    def __init__(self, board: AnalysisBoard) -> None:
        self.board = board
        self.cursor = Cursor(board.draft.grid, 0)
        self.prompt: Prompt | None = None
        self.message = Span("")
        self.ran_past_the_row = False  # typing has just brought the cursor to the next one

    @property
    def total(self) -> int:
        """An assumed one is moved to where it fits."""
        findings, draft = self.board.weigher.findings, self.board.draft
        return findings.position.mines if findings and draft.total_is_assumed else draft.mines

    def mark_of(self, index: int) -> str:
        return self.board.draft.marks[index]
