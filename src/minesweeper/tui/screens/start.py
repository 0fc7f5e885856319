"""The start screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.formats.text import clock_text, counted
from minesweeper.rules.setup import LEVELS
from minesweeper.tui.frame import PLAIN, Frame
from minesweeper.tui.page import KeyHint, Line
from minesweeper.tui.screens.screen import Screen
from minesweeper.tui.screens.start_form import FIELDS, StartForm
from minesweeper.tui.viewport import Window

if TYPE_CHECKING:
    from minesweeper.tui.app import App

_LINES = ("logo", "", "size", "mines", "", "level", "bonus", "no-guess", "", "start", "continue")
_FORM_WIDTH = 58
_ASIDES = {
    "size": "like 12, or 16x30",
    "mines": "",
    "bonus": "one hidden square wins at once",
    "no-guess": "logic alone clears every board",
}
_IN_PLAY = (("move", "move"), ("reveal", "reveal"), ("flag", "flag"), ("mines", "show mines"))


class StartScreen(Screen):
    name = "start"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form = StartForm(app.setup)
        self._window = Window()

    def key(self, key: str) -> None:
        form = self.form
        # The form's own keys come first, whatever else they are bound to.
        part_of_value = form.focus in form.text and key in (*"0123456789xX", "Backspace")
        if key == "Enter":
            self.act("accept")
        elif key in ("Tab", "BackTab"):
            form.move_by(1 if key == "Tab" else -1)
        elif key == "Space":
            if form.focus not in form.text:
                form.step(1)
        elif not part_of_value and self.app.bindings.action(self.name, key):
            super().key(key)
        elif part_of_value or len(key) == 1:
            form.type(key)

    def act(self, action: str) -> None:
        form = self.form
        field, _, choice = action.partition(":")
        if choice:  # a click
            form.move_to(field)
            if choice in LEVELS:
                form.choose_level(choice)
            elif choice != "focus":
                form.step(int(choice))
        elif action in ("up", "down"):
            form.move_by(1 if action == "down" else -1)
        elif action in ("left", "right"):
            form.step(1 if action == "right" else -1)
        elif action == "accept" and form.focus == "size":
            form.move_to("mines")
            if "size" in form.errors:
                form.move_to("size")
        elif action in ("accept", "new"):
            self._start()
        elif action == "continue":
            self.app.continue_game()
        elif action == "statistics":
            from minesweeper.tui.screens.text import StatisticsScreen

            self.app.open(StatisticsScreen(self.app))
        elif action == "review":
            from minesweeper.tui.screens.past_games import PastGamesScreen

            self.app.open(PastGamesScreen(self.app))

    def _start(self) -> None:
        if setup := self.form.setup():
            self.app.start_chosen(setup)
        else:
            self.form.move_to(next(iter(self.form.errors)))

    def draw(self, frame: Frame) -> None:
        form, label = self.form, self.app.bindings.label
        roomy = frame.width >= _FORM_WIDTH + 2
        verb = "Type a value, or change it" if form.focus in form.text else "Change it"
        messages = [
            Line(
                f"{verb} with {label('left')} and {label('right')}. "
                f"{label('up')} and {label('down')} choose a line."
            ),
            Line("In the game: " + ", ".join(f"{label(a)} {text}" for a, text in _IN_PLAY) + "."),
        ]
        if not roomy:  # an error has no room beside its field
            messages = [Line(f"{name.title()} {e}.", "warning") for name, e in form.errors.items()]
        keys = [KeyHint("Enter", "next" if form.focus == "size" else "start", "accept")]
        keys += self.hints(("statistics", "statistics"), ("review", "past games"))
        keys += self.hints(("new", "start"), ("quit", "quit"), ("help", "help"))
        body = self.page(frame, [Line("Minesweeper", "title")], len(_LINES), messages, keys)
        left = max((frame.width - _FORM_WIDTH) // 2 + 4 * roomy, 1)
        in_view = self._window.follow(len(_LINES), body.height, _LINES.index(form.focus))
        for y, place in enumerate(in_view, body.top):
            line = _LINES[place]
            if line in FIELDS:
                self._draw_field(frame, y, left, line, roomy)
            elif line == "logo":
                _draw_logo(frame, y)
            elif line == "start":
                frame.put(y, left + 2, f"[ {label('new')} start ]", "key", "new")
            elif line == "continue" and (game := self.app.unfinished_game()):
                rows, columns, mines, seconds = game
                x = frame.put(y, left + 2, f"[ {label('continue')} continue ]", "key", "continue")
                text = f"{rows}x{columns}, {counted(mines, 'mine')}, at {clock_text(seconds)}"
                frame.put(y, x + 2, text)

    def _draw_field(self, frame: Frame, y: int, x: int, field: str, roomy: bool) -> None:
        form = self.form
        focused = field == form.focus
        role = "focus" if focused else "title"
        name = f"{'>' if focused else ' '} {field.capitalize():<9}"
        x = frame.put(y, x, name, "title" if focused else PLAIN, f"{field}:focus")
        if field == "level" and roomy:
            for level in LEVELS:
                chosen = level == form.level
                text = f"[{level.title()}]" if chosen else f" {level.title()} "
                x = frame.put(y, x, text, role if chosen else PLAIN, f"level:{level}") + 1
            if not form.level:
                frame.put(y, x, "[Custom]", role)
            return
        if field in form.switches:
            text = "[x] on " if form.switches[field] else "[ ] off"
            x = frame.put(y, x, text, role, f"{field}:1") + 6
        else:
            text = form.text.get(field, (form.level or "custom").title())
            x = frame.put(y, x, "< ", PLAIN, f"{field}:-1")
            x = frame.put(y, x, text.center(9), role, f"{field}:focus")
            x = frame.put(y, x, " >", PLAIN, f"{field}:1")
        if roomy and field in form.errors:
            frame.put(y, x + 2, form.errors[field], "warning")
        elif roomy:
            frame.put(y, x + 2, _ASIDES[field], "faint")


def _draw_logo(frame: Frame, y: int) -> None:
    text = f"|{'|'.join('MINESWEEPER')}|"
    roles = [role for clue in "12345612345" for role in ("bar", clue)]
    frame.put_cells(y, (frame.width - len(text)) // 2, list(text), [*roles, "bar"])
