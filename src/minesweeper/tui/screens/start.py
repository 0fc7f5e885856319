"""The start screen: the form for a new game, and the places to go."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import clock_text, narrowed
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.play.replies import DEALING, Reply, size_name
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.record import Record
from minesweeper.rules.setup import DIFFICULTIES, LEVELS, Setup, level_of, usual_mines
from minesweeper.rules.words import plural
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import (
    HALF_BLOCK,
    PLAIN,
    Frame,
    Line,
    Span,
    draw_line,
    draw_lines,
    flow,
    length_of,
)
from minesweeper.tui.drawing.placement import draw_key_bar, text_width
from minesweeper.tui.drawing.themes import SHADOW_OF
from minesweeper.tui.question import Go, Place, Response
from minesweeper.tui.screen import Context, LineClick, Screen, caption_only, going_to, ways_out

_FIELDS = ("level", "size", "mines", "bonus", "no-guess")
_START = "new"  # the button's line, which is named by its action as those below it are
_CHOICES = {"bonus": ("on", "off"), "no-guess": ("off", *DIFFICULTIES)}
_LONGEST = 7  # 255x255
# Stored games are graded here, to find their mistakes, but not before the first frame is up.
_GRADING_DELAY = 0.5  # seconds
_IN_A_VALUE = "0123456789xX"
_MOST_FORM_KEYS = 16  # a size, a count of mines, and the keys between
_TITLE = "MINESWEEPER"
_FLAGGED = 4  # the letter on a red tile
_WIDTH = 52  # of the widest line, with its aside
_ASIDES = {
    "size": "like 12, or 16x30",
    "mines": "",
    "bonus": "a lucky square wins at once",
    "no-guess": "boards that need no luck",
}
_DIFFICULTIES = {
    "easy": "one clue at a time",
    "normal": "logic alone clears it",
    "hard": "needs chains of clues",
}
_DESTINATIONS = {
    "learn": "Learn",
    "daily": "Daily board",
    "review": "Past games",
    "statistics": "Progress",
    "analyse": "Analyse",
    "settings": "Settings",
}


class StartForm:
    """The values, and how typing and stepping change them."""

    def __init__(self, setup: Setup) -> None:
        self.text = {"size": f"{setup.rows}x{setup.columns}", "mines": str(setup.mines)}
        self.choices = {
            "bonus": "on" if setup.bonus else "off",
            "no-guess": setup.difficulty if setup.no_guess else "off",
        }
        self.errors: dict[str, str] = {}
        self.focus = "level"  # a field, or the action of a line below them
        self._base = setup
        self._typing = False  # until a first character has replaced the value
        self._mines_edited = False

    def move_to(self, field: str) -> None:
        self.focus, self._typing = field, False
        self.setup()

    def type(self, key: str) -> None:
        """A character or Backspace, in the size or the mines. Elsewhere, a digit is a size."""
        if key.isdigit() and self.focus not in self.text:
            self.move_to("size")
        if self.focus in self.text:
            text = self.text[self.focus] if self._typing or key == "Backspace" else ""
            text = text[:-1] if key == "Backspace" else (text + key)[:_LONGEST]
            self._set(self.focus, text)
            self._typing = True

    def step(self, by: int) -> None:
        self._typing = False
        rows, columns = self._size() or (self._base.rows, self._base.columns)
        if self.focus == "size":
            if min(rows, columns) + by >= 1 and max(rows, columns) + by <= MAX_SIDE:
                rows, columns = rows + by, columns + by
            self._set("size", f"{rows}x{columns}")
        elif self.focus == "mines":
            typed = self.text["mines"]
            mines = int(typed) + by if typed.isdecimal() else usual_mines(rows, columns)
            self._set("mines", str(min(max(mines, 0), rows * columns - 1)))
        elif self.focus == "level":
            names = list(LEVELS)
            place = names.index(self.level) + by if self.level else min(by, 0)
            self.choose_level(names[place % len(names)])
        elif self.focus in _CHOICES:
            values = _CHOICES[self.focus]
            place = values.index(self.choices[self.focus]) + by
            self.choices[self.focus] = values[place % len(values)]
        self.setup()

    def choose_level(self, name: str) -> None:
        rows, columns, _ = LEVELS[name]
        self._mines_edited = False
        self._set("size", f"{rows}x{columns}")
        self.move_to("level")

    @property
    def level(self) -> str | None:
        size, mines = self._size(), self.text["mines"]
        return level_of(*size, int(mines)) if size and mines.isdecimal() else None

    def setup(self) -> Setup | None:
        """The game to start; None, with `errors` filled in, if a value is wrong."""
        self.errors = {}
        field = "size"
        try:
            rows, columns = parse_size(self.text["size"])
            field = "mines"
            setup = self._base.sized(rows, columns, parse_mines(self.text["mines"], rows, columns))
            no_guess = self.choices["no-guess"] != "off"
            setup = setup._replace(
                bonus=self.choices["bonus"] == "on",
                no_guess=no_guess,
                difficulty=self.choices["no-guess"] if no_guess else "normal",
            )
            check_dealable(setup)
        except DealError:
            hard = self.choices["no-guess"] == "hard"
            self.errors[field] = (
                "not with this many mines" if hard else "too many for no-guess here"
            )
        except ValueError as error:
            self.errors[field] = str(error)
        else:
            return setup._replace(first_click="open") if setup.no_guess else setup
        return None

    def _size(self) -> tuple[int, int] | None:
        with suppress(ValueError):
            return parse_size(self.text["size"])
        return None

    def _set(self, field: str, text: str) -> None:
        self.text[field], self.errors = text, {}
        self._mines_edited |= field == "mines"
        if not self._mines_edited and (size := self._size()):
            self.text["mines"] = str(usual_mines(*size))


class StartScreen(Screen):
    """Its first frame has neither the form's values nor the places: those wait for the history."""

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        if self.controller.is_loaded:
            self.controller.load()
        self.form = StartForm(Setup())
        self._asides: dict[str, str] = {}  # by action; empty until the history is loaded
        self._opened = self.controller.now()

    def refresh(self) -> None:
        if self.controller.is_loaded:
            from minesweeper.course.progress import CourseProgress

            self.form = self.form if self._asides else StartForm(self.context.setup)
            days = self.controller.daily_streak()
            self._asides = {
                "learn": CourseProgress(self.controller).reason_to_learn(),
                "daily": f"{plural(days, 'day')} running" if days else "the same for everyone",
                "analyse": "any position",
            }

    def update(self) -> Response:
        if not self._asides:
            self.refresh()
        reply = self.controller.finish_command()
        is_settled = self.controller.now() - self._opened >= _GRADING_DELAY
        self.wants_grading = is_settled and not self.controller.dealing
        return reply.then(Go(Place.BOARD)) if reply else None

    def before_input(self) -> None:
        self.controller.jobs.drop_command()  # the daily board's deal

    def show(self, reply: Reply) -> None:
        if reply.failed:
            self.context.notices.append(f"That game cannot be continued: {reply.text}.")

    def as_text(self, key: str) -> Callable[[], Response] | None:
        is_in_a_value = self.form.focus in self.form.text and key in (*_IN_A_VALUE, "Backspace")
        is_a_sign = len(key) == 1 and not (key.isalpha() or self.keys.action(key))
        return partial(self.form.type, key) if is_in_a_value or is_a_sign else None

    def takes_as_typed(self, keys: list[str], key: str) -> bool | None:
        return True if len(keys) <= _MOST_FORM_KEYS and (key.isdigit() or key == "x") else None

    def paste(self, text: str) -> Response:
        """A size or a count goes into the form, a game ID is played, and a position analysed."""
        from minesweeper.play.analysis import read_paste

        value = narrowed(text).strip()
        if len(value) <= _LONGEST and not value.strip(_IN_A_VALUE):
            for char in value:
                self.form.type(char)
            return None
        try:
            pasted = read_paste(text)
        except BoardError as error:
            self.context.notices.append(f"Cannot read {error}")
            return None
        if isinstance(pasted, Record):
            return self.controller.start_instead(pasted).then(Go(Place.BOARD))
        return Go(Place.ANALYSIS, draft=pasted[0], note=pasted[1])

    def start(self, at_once: bool = False) -> Response:
        if (setup := self.form.setup()) is None:
            self.form.move_to(next(iter(self.form.errors)))
            return None
        shown, self.context.setup = self.context.setup, setup
        return self.controller.start_chosen(shown, setup, at_once).then(Go(Place.BOARD))

    def accept(self) -> Response:
        if bind := self._line_in_focus():
            return bind.call(self)
        if self.form.focus != "size":
            return self.start()
        self.form.move_to("mines")
        if "size" in self.form.errors:
            self.form.move_to("size")
        return None

    def go_on(self) -> Response:
        if self.controller.saved_game:
            return self.controller.resume().then(Go(Place.BOARD))
        if not self.controller.has_game:
            self.context.notices.append("There is no game to continue.")
        return Go(Place.BOARD) if self.controller.has_game else None

    def go_back(self) -> None:
        """There is nothing behind the start screen."""

    def change(self) -> Response:
        if bind := self._line_in_focus():
            return bind.call(self)
        if self.form.focus not in self.form.text:
            self.form.step(1)
        return None

    def move_by(self, steps: int) -> None:
        lines = [*_FIELDS, _START, *self._places()]
        place = lines.index(self.form.focus) if self.form.focus in lines else 0
        self.form.move_to(lines[(place + steps) % len(lines)])

    def _line_in_focus(self) -> Bind[Any] | None:
        """Below the form, a line is an action."""
        return None if self.form.focus in _FIELDS else self.binding(self.form.focus)

    def _places(self) -> dict[str, str]:
        return (
            {"continue": "Continue"} | _DESTINATIONS
            if self.controller.unfinished
            else _DESTINATIONS
        )

    def _enter_caption(self) -> str:
        if self.form.focus in self._places():
            return "open"
        return "next" if self.form.focus == "size" else "start"

    bindings: ClassVar[list[Bind[StartScreen]]] = [
        caption_only("move", "choose"),
        Bind("up", DIRECTIONS["up"], "", lambda s: s.move_by(-1)),
        Bind("down", DIRECTIONS["down"], "", lambda s: s.move_by(1)),
        Bind("left", DIRECTIONS["left"], "", lambda s: s.form.step(-1)),
        Bind("right", DIRECTIONS["right"], "", lambda s: s.form.step(1)),
        Bind("accept", "Enter", "", accept, _enter_caption, kind="fixed"),
        Bind("next_line", "Tab", "", lambda s: s.move_by(1), kind="fixed"),
        Bind("line_before", "BackTab", "", lambda s: s.move_by(-1), kind="fixed"),
        Bind("change", "Space", "", change, kind="fixed"),
        Bind("new", "s", "start a game", start),
        Bind("restart", "F2", "", lambda s: s.start(at_once=True)),
        Bind(
            "continue",
            "c",
            "continue the last game",
            go_on,
            listed=lambda s: s.controller.unfinished,
        ),
        Bind("learn", "e", "learn and practise", going_to(Place.COURSE)),
        Bind(
            "daily",
            "d",
            "the daily board",
            lambda s: s.controller.start_daily().then(Go(Place.BOARD)),
        ),
        Bind(
            "review", "r", "past games: review one, or race its ghost", going_to(Place.PAST_GAMES)
        ),
        Bind("statistics", "t", "your progress and statistics", going_to(Place.PROGRESS)),
        Bind("analyse", "y", "the analysis board", going_to(Place.ANALYSIS)),
        Bind(
            "settings", "v F5", "settings: theme, keys, letters and more", going_to(Place.SETTINGS)
        ),
        *ways_out("", "quit", ""),
    ]

    def draw(self, frame: Frame) -> None:
        form, roomy, height = self.form, frame.width >= _WIDTH + 4, min(frame.height, 24)
        errors = {} if roomy else form.errors  # they have no room beside their fields
        messages = [[Span(f"{name.title()} {error}.", "warning")] for name, error in errors.items()]
        dealing = f"{DEALING} {self.keys.label('back')} cancels." if self.controller.dealing else ""
        paragraphs = [
            *messages,
            [Span(dealing or self.context.message.text, "title")],
            *self.context.warnings(),
        ]
        said = [line for message in paragraphs for line in flow(message, text_width(frame))]
        said = said[: frame.height - 5]
        fields = {field: self._field(field, roomy) for field in _FIELDS}
        arrow = Span("> " if form.focus == _START else "  ", "title")
        start_button = [
            arrow,
            Span(
                f"  {self.keys.label('new')}  Start  ",
                "focus" if form.focus == _START else "button",
                "new",
            ),
        ]
        lines = [
            *(_title_tiles() if roomy else [[Span(f"  {_TITLE}", "title")]]),
            *([], fields["level"], [], fields["size"], fields["mines"]),
            *([], fields["bonus"], fields["no-guess"], []),
            start_button,
            [],
        ]
        top, room = (frame.height - height) // 2, height - 1 - len(said)
        # The places of these lines do not depend on Continue, which the first frame cannot know of.
        if len(lines) + len(_DESTINATIONS) + 1 > room:
            lines = [line for line in lines if line]
        usual = len(lines) + len(_DESTINATIONS)
        margin = max(min((height - 1 - usual) // 2, room - usual - 1, 2), 0)
        places = self._destinations(roomy) if self._asides else {}
        lines += places.values()
        in_focus = (fields | places).get(form.focus, start_button)
        self.in_view = scrolled(self.in_view, max(len(lines), usual), room, lines.index(in_focus))
        left = max((frame.width - 47) // 2 if roomy else (frame.width - 28) // 2, 0)
        left = min(left, frame.width - _WIDTH) if roomy else left
        draw_lines(frame, top + margin, left, lines[self.in_view.start : self.in_view.stop])
        for y, line in enumerate(said, top + room):
            draw_line(frame, y, (frame.width - length_of(line)) // 2, line)
        draw_key_bar(frame, top + height - 1, self.key_bar())

    def _field(self, field: str, roomy: bool) -> Line:
        form, focused = self.form, field == self.form.focus
        choose = partial(form.move_to, field)
        name = f"{'>' if focused else ' '} {field.capitalize():<9}"
        line = [Span(name, "title" if focused else "faint", LineClick(choose))]
        if not self._asides:
            return line
        if field == "level" and roomy:
            for level in LEVELS:
                role = ("focus" if focused else "chosen") if level == form.level else PLAIN
                line += [
                    Span(" "),
                    Span(f" {level.title()} ", role, LineClick(partial(form.choose_level, level))),
                ]
            return line
        value = (form.text | form.choices).get(field, (form.level or "custom").title())
        on_the_value = LineClick(choose, "" if field in form.text else "right")
        line += [
            Span("<" if focused else " ", "faint", LineClick(choose, "left")),
            Span(f" {value:<8} ", "focus" if focused else PLAIN, on_the_value),
            Span(">" if focused else " ", "faint", LineClick(choose, "right")),
        ]
        if roomy and field in form.errors:
            line.append(Span(f" {form.errors[field]}", "warning"))
        elif roomy:
            line.append(Span(f" {_DIFFICULTIES.get(value) or _ASIDES[field]}", "faint"))
        return line

    def _destinations(self, roomy: bool) -> dict[str, Line]:
        asides, lines = dict(self._asides), {}
        if game := self.controller.unfinished:
            asides["continue"] = "daily board" if game.day else size_name(*game.size)
            if self.context.preferences.clock == "shown":
                asides["continue"] += f", at {clock_text(game.seconds)}"
        for action, name in self._places().items():
            focused = action == self.form.focus
            lines[action] = [
                Span(">" if focused else " ", "title", action),
                Span(f"{self.keys.label(action):>4} ", "key", action),
                Span(f" {name} ", "focus" if focused else PLAIN, action),
                Span(
                    " " * (16 - len(name)) + (asides.get(action, "") if roomy else ""),
                    "faint",
                    action,
                ),
            ]
        return lines


def _title_tiles() -> list[Line]:
    faces, shadows = [Span("  ")], [Span("  ")]
    for place, letter in enumerate(_TITLE):
        role = "flag" if place == _FLAGGED else "title tile"
        faces += [Span(f" {letter} ", role), Span(" ")]
        shadows += [Span(HALF_BLOCK * 3, SHADOW_OF + role), Span(" ")]
    return [faces, shadows]
