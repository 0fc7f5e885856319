"""The review: each step shows the board just before a move, and that move's grade."""

from minesweeper.coach.grades import Grade
from minesweeper.coach.review import describe, grade_moves, summary
from minesweeper.formats.text import clock_text
from minesweeper.play.worker import POLL
from minesweeper.rules.playback import Playback
from minesweeper.rules.record import Record
from minesweeper.tui.drawing.arrangement import Line
from minesweeper.tui.drawing.board_view import ROLES, BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE, Context, Screen, step_of

_RESULTS = {"won": "The game was won.", "lost": "The game was lost."}


class ReviewScreen(Screen):
    name = "review"

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context)
        self.record = record
        self._playback = Playback(record)
        self._game = self._playback.game
        self._view = BoardView(record.setup.grid)
        self._grades: list[Grade | None] = []
        self._started: float | None = None  # when the game began on our clock, while it plays
        self._seeking = False  # a jump to the next mistake waits for the grades
        self._asked_to_play = False
        self._message = ""

    @property
    def step(self) -> int:
        return self._playback.step

    @property
    def _graded(self) -> bool:
        return len(self._grades) == len(self.record.moves)

    def act(self, action: str) -> Go | None:
        moves, was_playing = self.record.moves, self._started is not None
        confirming, self._asked_to_play = self._asked_to_play, False
        self._started, self._message, self._seeking = None, "", action == "next_mistake"
        if action == "reveal" and not was_playing:
            self._playback.go_to(self.step if self.step < len(moves) else 0)
            self._started = self.context.keeper.now() - (
                moves[self.step - 1].seconds if self.step else 0
            )
        elif action == "continue" and self.context.keeper.has_running_game and not confirming:
            self._asked_to_play = True
            key = self.context.bindings.label(action)
            self._message = f"Press {key} again to give up your running game for this one."
        elif action == "continue":
            while self.step and self._game.over and not self._game.can_play_on:
                self._playback.go_to(self.step - 1)
            self.context.commands.play_from(self.record, self.step)
            upcoming = moves[self.step] if self.step < len(moves) else None
            return Go(Place.BOARD, cursor=upcoming and self._game.grid.index(*upcoming.square))
        else:
            action = {"left": "up", "right": "down"}.get(action, action)
            self._playback.go_to(self.step + step_of(action, 10, len(moves)))
        return super().act(action)

    def update(self) -> float:
        if not self._graded:
            self.context.commands.worker.get(self, self._grade)
        if self._seeking:
            self._seek_mistake()
        return min(self._play_along(), IDLE if self._graded else POLL)

    def _grade(self) -> bool:
        """In the background. Each grade can be shown as soon as it is known."""
        for number, grade in enumerate(grade_moves(self.record)):
            if number == len(self._grades):
                self._grades.append(grade)
        return True

    def _play_along(self) -> float:
        """Make the moves that are due, and return the time until the next."""
        if self._started is not None:
            now, moves = self.context.keeper.now() - self._started, self.record.moves
            due = next((n for n in range(self.step, len(moves)) if moves[n].seconds > now), None)
            self._playback.go_to(len(moves) if due is None else due)
            if due is not None:
                return moves[due].seconds - now
            self._started = None
        return IDLE

    def _seek_mistake(self) -> None:
        mistakes = [step for step, grade in enumerate(self._grades) if grade and grade.is_mistake]
        later = [step for step in mistakes if step > self.step]
        if later or self._graded:
            self._seeking = False
            if mistakes:
                self._playback.go_to((later or mistakes)[0])
            else:
                self._message = "There is no mistake in this game."

    def draw(self, frame: Frame) -> None:
        game, moves, grid = self._game, self.record.moves, self._game.grid
        move = moves[min(self.step, len(moves) - 1)] if moves else None
        grade = self._grades[self.step] if self.step < len(self._grades) else None
        header = [
            Line(f"Review  {grid.rows}x{grid.columns}", "title"),
            Line(f"Mines {game.mines_left:<2}"),
            Line(f"Time {clock_text(move.seconds if move else 0)}"),
        ]
        keys = self.hints(
            ("move", "step"),
            ("reveal", "play" if self._started is None else "stop"),
            ("next_mistake", "next mistake"),
            ("continue", "play from here"),
            ("back", "close"),
            ("quit", "quit"),
        )
        body = self.arrange(frame, header, self._view.height, self._messages(grade), keys)
        lit = dict.fromkeys(grade.clues, "cited") if grade else {}
        safe = grade.safe if grade else None

        def look(index: int) -> tuple[str, str]:
            mark = game.look(index)
            return ("o", "safe") if index == safe else (mark, lit.get(index, ROLES[mark]))

        cursor = grid.index(move.row, move.column) if move else grid.centre
        named = [*lit] if safe is None else [*lit, safe]
        self._view.draw(frame, body, look, cursor, named, show_cursor=self.step < len(moves))

    def _messages(self, grade: Grade | None) -> list[Line]:
        moves = self.record.moves
        if self.step == len(moves):
            lines = [Line(_RESULTS.get(self._game.state, "The game stopped here."), "title")]
        else:
            text = f"Move {self.step + 1} of {len(moves)}, {describe(moves[self.step], grade)}"
            if grade and grade.safe is not None:
                text += " (o was safe)"
            lines = [Line(text, "lose" if grade and grade.is_mistake else "title")]
        if grade:
            lines.append(Line(f"{grade.text} {grade.why}".strip()))
        if not self._graded:
            lines.append(Line(f"Working... {len(self._grades)} of {len(moves)} moves graded."))
        elif self.step in (0, len(moves)):
            lines.append(Line(summary(self._grades)))
        return [*lines, Line(self._message, "warning")]
