"""A screen that is a list to choose from."""

from collections.abc import Sequence

from minesweeper.tui.screens.routes import Go
from minesweeper.tui.screens.screen import Screen, step_of


class Chooser(Screen):
    """A click on a line presses its place in the list."""

    choices: Sequence[object] = ()
    chosen = 0
    in_view = range(0)

    def press(self, button: object) -> Go | None:
        if isinstance(button, int):
            self.chosen, button = button, "reveal"
        return super().press(button)

    def act(self, action: str) -> Go | None:
        self.chosen += step_of(action, len(self.in_view), len(self.choices))
        self.chosen = max(min(self.chosen, len(self.choices) - 1), 0)
        return super().act(action)
