"""What the board screen holds beside the game itself."""

from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.reports.ending import Ending
from minesweeper.play.rivals.race import OwnProgress
from minesweeper.tui.drawing.frame import Span
from minesweeper.tui.screens.scene.cursor import Cursor
from minesweeper.tui.screens.scene.prompt import Prompt


class BoardState:
    def __init__(self, in_hand: RunningGame, cursor: Cursor) -> None:
        self.in_hand = in_hand
        self.cursor = cursor
        self.stage = ""  # the game's state at the last update
        self.paused = False
        self.prompt: Prompt | None = None
        self.message = Span("")
        self.refusal = ""  # why no board was dealt; it outlasts the keys typed while dealing
        self.rival_note = ""
        self.progress = OwnProgress(in_hand) if in_hand.ghost else None
        self.solved = 0  # of the 3BV, in a race
        self.ending: Ending | None = None
        self.wave_began: float | None = None  # None while there is no wave

    def mark_of(self, index: int) -> str:
        return chr(self.in_hand.game.marks[index])
