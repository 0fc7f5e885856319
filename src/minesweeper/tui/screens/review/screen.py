"""The review: it steps through a game. review_display.py draws it."""

from minesweeper.play.tasks import POLL
from minesweeper.rules.record import Record
from minesweeper.tui.screens.review.timeline import Seek
from minesweeper.tui.screens.review.view import ReviewDisplay
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import SCROLLS
from minesweeper.tui.screens.screen import IDLE, Context, step_of

_SEEKS = {"next_mistake": 1, "previous_mistake": -1}


class ReviewScreen(ReviewDisplay):
    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context, record)
        self._seeking = 0  # the direction of a jump to a mistake, which waits for the grades
        self._presses = 0  # of the key that explains this step
        while self.step and self.game.state == "lost":  # it opens on the fatal move
            self._go_to(self.step - 1)

    def press(self, button: object) -> Go | None:
        if not isinstance(button, Seek):
            return super().press(button)
        self.started, self.message = None, ""
        self._go_to(button.step)
        return None

    def act(self, action: str) -> Go | None:
        moves, was_running = self.record.moves, self.started is not None
        confirming, self.confirming = self.confirming, None
        self.started, self.message, self._seeking = None, "", _SEEKS.get(action, 0)
        if action == "reveal" and not was_running:
            self._go_to(0 if self.step >= len(moves) - 1 else self.step)
            so_far = moves[self.step - 1].seconds if self.step else 0
            self.started = self.context.keeper.now() - so_far
        elif action == "continue":
            return self._play_from_here(confirming is not None)
        elif action == "odds":
            self.odds_on = not self.odds_on
        elif action == "hint":
            self._presses += 1
        elif action == "next_pause":
            self._go_to_next_pause()
        elif action in SCROLLS:
            self.move_cursor(action)
            self.clicked = self.cursor  # it holds the view there until the next step
        elif by := step_of({"left": "up", "right": "down"}.get(action, action), 10, len(moves)):
            self._go_to(self.step + by)
        return super().act(action)

    def update(self) -> float:
        work = self.work
        work.update()
        if self._seeking:
            self._seek_mistake()
        wait = self._run_along()
        self._find_pages()
        squares = range(self.game.grid.size)
        # Before the first reveal there is nothing to go on.
        wanted = self.odds_on and not self.game.over and any(map(self.game.is_revealed, squares))
        self.solution = work.odds(self.step, self.game.position) if wanted else None
        return min(wait, POLL if work.working else IDLE)

    def _go_to(self, step: int) -> None:
        before = self.step
        self.playback.go_to(step)
        if self.step != before:
            self._presses, self.clicked = 0, None

    def _find_pages(self) -> None:
        """A guess or a mistake shows its verdict at once. A proof waits to be asked for."""
        grade, pause = self.work.grade_at(self.step), self.pause
        if grade and grade.name != "proven":
            self.pages = self.work.pages(self.step)
            self.page_number = 1 + self._presses % max(len(self.pages), 1)
        else:
            self.pages = (
                pause.pages if pause else self.work.pages(self.step) if self._presses else []
            )
            self.page_number = self._presses % (len(self.pages) + 1)

    def _play_from_here(self, confirmed: bool) -> Go | None:
        if self.context.keeper.has_running_game and not confirmed:
            self.confirming = "continue"
            key = self.label("continue")
            self.message = f"Press {key} again to give up your running game for this one."
            return None
        while self.step and self.game.over and not self.game.can_play_on:
            self._go_to(self.step - 1)
        self.context.commands.play_from(self.record, self.step)
        upcoming = None if self.on_summary else self.record.moves[self.step]
        return Go(Place.BOARD, cursor=upcoming and self.game.grid.index(*upcoming.square))

    def _run_along(self) -> float:
        """Make the moves that are due, and return the time until the next."""
        if self.started is not None:
            now, moves = self.context.keeper.now() - self.started, self.record.moves
            due = next((n for n in range(self.step, len(moves)) if moves[n].seconds > now), None)
            self._go_to(len(moves) if due is None else due)
            if due is not None:
                return moves[due].seconds - now
            self.started = None
        return IDLE

    def _seek_mistake(self) -> None:
        mistakes = [
            step for step, grade in enumerate(self.work.grades) if grade and grade.is_mistake
        ]
        mistakes = mistakes[:: self._seeking]
        ahead = [step for step in mistakes if (step - self.step) * self._seeking > 0]
        if self.work.graded or (ahead and self._seeking > 0):
            self._seeking = 0
            if mistakes:
                self._go_to((ahead or mistakes)[0])
            else:
                self.message = "There is no mistake in this game."

    def _go_to_next_pause(self) -> None:
        if steps := [pause.number - 1 for pause in self.work.pauses or ()]:
            following = steps.index(self.step) + 1 if self.step in steps else 0
            self._go_to(steps[following % len(steps)])
            self._presses = 1
