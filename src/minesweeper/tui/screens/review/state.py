"""What the review holds: a step of a game, and what is known of its moves so far."""

from typing import NamedTuple

from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import Pause
from minesweeper.play.clock import Now
from minesweeper.play.pager import Pager
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import Playback
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import Solution
from minesweeper.tui.screens.review.runner import Runner
from minesweeper.tui.screens.scene.cursor import Cursor


class Summary(NamedTuple):
    counts: dict[str, int]  # by label
    has_mistakes: bool
    survival: float
    pauses: list[Pause]


class ReviewState:
    def __init__(self, record: Record, now: Now) -> None:
        self.record = record
        self.playback = Playback(record)
        self.playback.go_to(len(record.moves))
        self.game = self.playback.game
        self.measures = measure(record, self.game)
        self.cursor = Cursor(self.game.grid, self.game.grid.centre)
        self.grades: list[Grade | None] = []  # as far as they are known
        self.ranks = bytearray(len(record.moves))  # for the timeline
        self.summary: Summary | None = None  # once every move is graded
        self.working = False
        self.runner = Runner(now, [move.seconds for move in record.moves])
        self.odds_on = False
        self.solution: Solution | None = None
        self.pager: Pager | None = None  # of this step, once it is wanted and known
        self.message = ""

    @property
    def step(self) -> int:
        return self.playback.step

    @property
    def on_summary(self) -> bool:
        return self.step == len(self.record.moves)

    @property
    def all_graded(self) -> bool:
        return len(self.grades) == len(self.record.moves)

    @property
    def grade(self) -> Grade | None:
        return self.grades[self.step] if self.step < len(self.grades) else None

    @property
    def pause(self) -> Pause | None:
        """The long pause that this step's move ended, if it ended one."""
        pauses = self.summary.pauses if self.summary else []
        return next((pause for pause in pauses if pause.number == self.step + 1), None)
