"""Stepping through a game's clicks, or through the fewest that clear its board."""

from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.play.tasks import POLL, Task
from minesweeper.tui.drawing.frame import Frame, Span
from minesweeper.tui.drawing.placement import arrange
from minesweeper.tui.pages import cut_to_fit
from minesweeper.tui.screens.clicks.state import ClicksState
from minesweeper.tui.screens.clicks.view import draw_clicks
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.review.timeline import Seek
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import PAGE_TURNS, WAYS_BACK, Screen, step_of

_SEEKS = {"next_mistake": 1, "previous_mistake": -1}
_AS_IN_A_LIST = {"left": "up", "right": "down"}


class ClicksScreen(Screen):
    name = "review"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        record, now = route.record, context.keeper.now
        assert record is not None
        layout = record.layout
        assert layout is not None
        self.state: ClicksState | None = None  # the one that is showing, once it is worked out
        self._wants_fewest = route.shows_fewest
        self._message = ""
        self._own: Task[ClicksState] = Task(context.keeper.worker)
        self._fewest: Task[ClicksState] = Task(context.keeper.worker)
        self._own.start(lambda: ClicksState(record, now))
        self._fewest.start(lambda: ClicksState(fewest_clicks(layout), now, is_the_fewest=True))

    def press(self, button: object) -> Go | None:
        if isinstance(button, Seek) and self.state:
            self.state.runner.stop()
            self.state.go_to(button.step)
            return None
        return super().press(button)

    def act(self, action: str) -> Go | None:
        state, self._message = self.state, ""
        if action == "fewest" or (action == "back" and self._wants_fewest):
            self._wants_fewest = not self._wants_fewest
        elif action in ("clicks", "back"):
            return Go(Place.BACK)
        elif state and action == "zoom":
            self.context.zoom(state.game.grid)
        elif state:
            self._step(state, action)
        return None

    def update(self) -> float:
        self._own.collect()
        if self._own.ready:
            self._fewest.collect()
        task = self._fewest if self._wants_fewest else self._own
        before, self.state = self.state, task.value if task.ready else None
        if (state := self.state) is None:
            return POLL
        if state is not before and state.is_the_fewest:
            state.go_to(state.runner.start(len(state.clicks)))
        step, wait = state.runner.catch_up(state.step)
        if step != state.step:
            state.go_to(step)
        if self._fewest.ready:
            state.learn_fewest(len(self._fewest.value.clicks))
        cut_to_fit(state.pager, state.game.grid, self.context.place(state.game.grid), 1)
        return min(wait, POLL) if self._fewest.pending else wait

    def draw(self, frame: Frame) -> None:
        if (state := self.state) is None:
            header, working = [Span("Clicks", "title")], [[Span("Working...", "title")]]
            arrange(frame, header, 1, working, self.keys.hints(*WAYS_BACK))
            return
        state.cursor.geometry = draw_clicks(frame, state, self._message, self.context, self.keys)

    def _step(self, state: ClicksState, action: str) -> None:
        was_running = state.runner.running
        state.runner.stop()
        if action == "reveal" and not was_running:
            state.go_to(state.runner.start(state.step))
        elif action in PAGE_TURNS:
            state.pager.turn(PAGE_TURNS[action])
        elif direction := _SEEKS.get(action):
            losses = [step for step, loss in enumerate(state.loss_of_each) if loss > 0][::direction]
            ahead = [step for step in losses if (step - state.step) * direction > 0]
            self._message = "" if losses else "No click was lost."
            state.go_to((ahead or losses or [state.step])[0])
        elif by := step_of(_AS_IN_A_LIST.get(action, action), 10, len(state.clicks)):
            state.go_to(state.step + by)
