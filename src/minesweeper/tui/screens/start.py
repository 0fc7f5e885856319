"""The start screen."""

from typing import NamedTuple

from minesweeper.formats.text import clock_text
from minesweeper.rules.setup import LEVELS
from minesweeper.rules.words import plural
from minesweeper.storage.history import Unavailable
from minesweeper.tui.drawing.arrangement import KeyHint, Line
from minesweeper.tui.drawing.frame import PLAIN, Frame
from minesweeper.tui.drawing.viewport import Window
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import Context, Screen
from minesweeper.tui.screens.start_form import FIELDS, StartForm

_LINES = ("logo", "", "size", "mines", "", "level", "bonus", "no-guess", "", "start", "continue")
_FORM_WIDTH = 58
_ASIDES = {
    "size": "like 12, or 16x30",
    "mines": "",
    "bonus": "one hidden square wins at once",
    "no-guess": "logic alone clears every board",
}
_PLACES = {"statistics": Place.STATISTICS, "review": Place.PAST_GAMES}
_IN_PLAY = (("move", "move"), ("reveal", "reveal"), ("flag", "flag"), ("mines", "show mines"))


class Step(NamedTuple):
    """A click on a line of the form."""

    field: str
    by: int = 0


class Level(NamedTuple):
    name: str


class StartScreen(Screen):
    name = "start"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.keeper.look_for_waiting()
        self.form = StartForm(context.setup)
        self._window = Window()

    def key(self, key: str) -> Go | None:
        form = self.form
        # The form's own keys come first, whatever else they are bound to.
        part_of_value = form.focus in form.text and key in (*"0123456789xX", "Backspace")
        if key == "Enter":
            return self.act("accept")
        if key in ("Tab", "BackTab"):
            form.move_by(1 if key == "Tab" else -1)
        elif key == "Space":
            if form.focus not in form.text:
                form.step(1)
        elif not part_of_value and self.context.bindings.action(self.name, key):
            return super().key(key)
        elif part_of_value or len(key) == 1:
            form.type(key)
        return None

    def press(self, button: object) -> Go | None:
        if isinstance(button, Level):
            self.form.move_to("level")
            self.form.choose_level(button.name)
        elif isinstance(button, Step):
            self.form.move_to(button.field)
            if button.by:
                self.form.step(button.by)
        else:
            return super().press(button)
        return None

    def act(self, action: str) -> Go | None:
        form = self.form
        if action in ("up", "down"):
            form.move_by(1 if action == "down" else -1)
        elif action in ("left", "right"):
            form.step(1 if action == "right" else -1)
        elif action == "accept" and form.focus == "size":
            form.move_to("mines")
            if "size" in form.errors:
                form.move_to("size")
        elif action in ("accept", "new"):
            return self._start()
        elif action == "continue":
            return self._continue()
        elif action in _PLACES:
            return Go(_PLACES[action])
        return None

    def _start(self) -> Go | None:
        context = self.context
        if (setup := self.form.setup()) is None:
            self.form.move_to(next(iter(self.form.errors)))
            return None
        context.commands.start_chosen(context.setup, setup)
        context.setup = setup
        return Go(Place.BOARD)

    def _continue(self) -> Go | None:
        keeper = self.context.keeper
        if keeper.offered:
            try:
                keeper.resume()
            except Unavailable as error:
                self.context.notices.append(f"That game cannot be continued: {error}.")
                keeper.look_for_waiting()
        elif not keeper.play:
            self.context.notices.append("There is no game to continue.")
        return Go(Place.BOARD) if keeper.play else None

    def _unfinished_game(self) -> str:
        """The game that can be continued; empty if there is none."""
        offered, play = self.context.keeper.offered, self.context.keeper.play
        if offered:
            (rows, columns, mines), seconds = offered.size, offered.seconds
        elif play and play.record().outcome.can_go_on:
            (rows, columns, mines), seconds = play.setup.size, play.seconds
        else:
            return ""
        return f"{rows}x{columns}, {plural(mines, 'mine')}, at {clock_text(seconds)}"

    def draw(self, frame: Frame) -> None:
        form, label = self.form, self.context.bindings.label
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
        body = self.arrange(frame, [Line("Minesweeper", "title")], len(_LINES), messages, keys)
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
            elif line == "continue" and (game := self._unfinished_game()):
                x = frame.put(y, left + 2, f"[ {label('continue')} continue ]", "key", "continue")
                frame.put(y, x + 2, game)

    def _draw_field(self, frame: Frame, y: int, x: int, field: str, roomy: bool) -> None:
        form = self.form
        focused = field == form.focus
        role = "focus" if focused else "title"
        name = f"{'>' if focused else ' '} {field.capitalize():<9}"
        x = frame.put(y, x, name, "title" if focused else PLAIN, Step(field))
        if field == "level" and roomy:
            for level in LEVELS:
                chosen = level == form.level
                text = f"[{level.title()}]" if chosen else f" {level.title()} "
                x = frame.put(y, x, text, role if chosen else PLAIN, Level(level)) + 1
            if not form.level:
                frame.put(y, x, "[Custom]", role)
            return
        if field in form.switches:
            text = "[x] on " if form.switches[field] else "[ ] off"
            x = frame.put(y, x, text, role, Step(field, by=1)) + 6
        else:
            text = form.text.get(field, (form.level or "custom").title())
            x = frame.put(y, x, "< ", PLAIN, Step(field, by=-1))
            x = frame.put(y, x, text.center(9), role, Step(field))
            x = frame.put(y, x, " >", PLAIN, Step(field, by=1))
        if roomy and field in form.errors:
            frame.put(y, x + 2, form.errors[field], "warning")
        elif roomy:
            frame.put(y, x + 2, _ASIDES[field], "faint")


def _draw_logo(frame: Frame, y: int) -> None:
    text = f"|{'|'.join('MINESWEEPER')}|"
    roles = [role for clue in "12345612345" for role in ("bar", clue)]
    frame.put_cells(y, (frame.width - len(text)) // 2, list(text), [*roles, "bar"])
