"""What all the screens of a run share."""

from collections.abc import Callable
from functools import partial

from minesweeper.play.commands import Commands
from minesweeper.rules.grid import Grid
from minesweeper.rules.setup import Setup
from minesweeper.tui.actions import Bindings
from minesweeper.tui.drawing.board import LARGE
from minesweeper.tui.drawing.frame import Paragraph, Span, Window
from minesweeper.tui.drawing.placement import MIN_HEIGHT, MIN_WIDTH, Placement, place
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.settings.store import NotSaved, SettingsStore, Values
from minesweeper.tui.terminal.events import Gestures

COPIED = "is copied, if your terminal allows it, and is printed when you quit."

_ERRORS_SHOWN = 3


class Context:
    def __init__(self, commands: Commands, settings: SettingsStore, setup: Setup) -> None:
        self.commands = commands
        self.keeper = commands.keeper
        self.settings = settings
        self.setup = setup  # what the start screen opens with
        self.window = Window(MIN_HEIGHT, MIN_WIDTH)
        self.terminal_has_colour = True
        self.gestures = Gestures()
        self.to_copy = ""  # for the clipboard
        self.to_print_on_exit: list[str] = []  # printed once the terminal is given back
        self.help_named = False
        errors = settings.preferences.errors
        self.notices = [str(error) for error in errors[:_ERRORS_SHOWN]]  # until the next key
        if len(errors) > _ERRORS_SHOWN:
            self.notices.append("There are more: 'minesweeper settings' lists them all.")

    @property
    def preferences(self) -> Preferences:
        return self.settings.preferences

    @property
    def bindings(self) -> Bindings:
        return self.preferences.bindings

    @property
    def coloured(self) -> bool:
        return self.terminal_has_colour and self.preferences.theme != "monochrome"

    @property
    def blank_zeros(self) -> bool:
        return self.preferences.zeros == "blank" and self.coloured

    def place(self, grid: Grid, odds: bool = False) -> Placement:
        """Without colour, two figures side by side would run together, so odds need wider tiles."""
        return place(self.window, grid, self.preferences.tiles, wide=odds and not self.coloured)

    def change_settings(self, values: Values) -> None:
        self._changing(partial(self.settings.change, values))

    def restore_defaults(self) -> None:
        self._changing(self.settings.restore_defaults)

    def zoom(self, grid: Grid) -> None:
        """Where auto gives the other size, it is auto that is kept: it suits every other board."""
        large = self.place(grid).size != LARGE
        by_itself = place(self.window, grid, "auto").size == LARGE
        self.change_settings(
            {"tiles": "auto" if large == by_itself else "large" if large else "small"}
        )

    def copy(self, text: str, parting: str) -> None:
        """Many terminals ignore the request, so `parting` is printed at the end as well."""
        self.to_copy = text
        if parting not in self.to_print_on_exit:
            self.to_print_on_exit.append(parting)

    def why_no_flag(self, mark: str) -> str:
        if mark.isdigit() and not self.preferences.flag_from_clue:
            return "Flagging from a clue is turned off in your settings."
        return ""

    def warnings(self) -> list[Paragraph]:
        return [[Span(notice, "warning")] for notice in self.notices]

    def _changing(self, change: Callable[[], None]) -> None:
        try:
            change()
        except NotSaved as error:
            self.notices.append(f"{error}. The change lasts until you quit.")
        except ValueError as error:
            self.notices.append(f"Nothing is changed: {error}.")
