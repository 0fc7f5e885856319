"""The settings: what the keys and clicks do to them."""

from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.settings.view import DEFAULTS, KEYS, ROWS, RowClick, draw_settings
from minesweeper.tui.settings.table import SETTINGS

_STEPS = {"left": -1, "right": 1, "reveal": 1}


class SettingsScreen(Chooser):
    choices = ROWS

    def press(self, button: object) -> Go | None:
        if isinstance(button, RowClick):
            if button.row != self.chosen:
                self.chosen, self.confirming = button.row, None
            return self.act(button.action)
        return super().press(button)

    def act(self, action: str) -> Go | None:
        row, context = ROWS[self.chosen], self.context
        asked, self.confirming = self.confirming, None
        if row in SETTINGS and action in _STEPS:
            values = SETTINGS[row].choices
            place = values.index(context.preferences.text_of(row)) + _STEPS[action]
            context.change_settings({row: values[place % len(values)]})
        elif row == KEYS and action in ("reveal", "right"):
            return Go(Place.KEYS)
        elif row == DEFAULTS and action == "reveal":
            self._restore_defaults(confirmed=asked is not None)
        elif not (asked and action == "back"):
            return super().act(action)
        return None

    def draw(self, frame: Frame) -> None:
        self.in_view = draw_settings(frame, self.chosen, self.in_view, self.context, self.keys)

    def _restore_defaults(self, confirmed: bool) -> None:
        context = self.context
        if confirmed:
            context.restore_defaults()
            context.notices.insert(0, "Every setting and key is at its default.")
        else:
            self.confirming, key = "reveal", self.keys.label("reveal")
            context.notices.append(f"That resets every key too. Press {key} again to go ahead.")
