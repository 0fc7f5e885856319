"""What every screen can do, what they all share, and the bindings that most of them have."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from minesweeper.play.controller import Controller
from minesweeper.play.replies import Reply
from minesweeper.rules.grid import Grid
from minesweeper.rules.setup import Setup
from minesweeper.tui.bindings import DIRECTIONS, Bind, Bindings, Chosen, Keymap, key_label
from minesweeper.tui.drawing.frame import Frame, Paragraph, Span, Window, draw_lines
from minesweeper.tui.drawing.placement import (
    MIN_HEIGHT,
    MIN_WIDTH,
    KeyHint,
    Placement,
    arrange,
    place,
    text_width,
)
from minesweeper.tui.question import Go, MenuLine, Place, Prompt, Response
from minesweeper.tui.settings import NotSaved, Preferences, SettingsStore, Values
from minesweeper.tui.terminal.events import Gesture, Gestures

IDLE = 1.0  # seconds between looks at a screen on which nothing moves
COPIED = "is copied, if your terminal allows it, and is printed when you quit."
MOVEMENTS = {*DIRECTIONS, "row_start", "row_end", "page_up", "page_down"}
MOVEMENTS |= {"next_hidden", "previous_hidden", *[f"jump_{name}" for name in DIRECTIONS]}
_FAR = 1_000_000  # steps: to the end of any list


class Context:
    """What the screens of a run share."""

    def __init__(
        self, controller: Controller, settings: SettingsStore, setup: Callable[[], Setup]
    ) -> None:
        self.controller, self.settings, self._first_setup = controller, settings, setup
        self.window = Window(MIN_HEIGHT, MIN_WIDTH)
        self.terminal_has_colour = self.terminal_has_unicode = True
        self.terminal_has_mouse = False
        self.gestures = Gestures()
        self.to_copy = ""  # for the clipboard
        self.to_print_on_exit: list[str] = []  # printed once the terminal is given back
        # The app sets these, and the screen shows them.
        self.question: Prompt | None = None
        self.message = Span("")  # what the last command said
        self.notices: list[str] = []  # of trouble; they last until the next key

    @cached_property
    def setup(self) -> Setup:
        """What the start screen opens with. It may come from the history."""
        return self._first_setup()

    @property
    def prompt(self) -> Prompt | None:
        """The open question, if it has taken the keyboard."""
        return self.question if self.question and not self.question.again else None

    @property
    def is_too_small(self) -> bool:
        return self.window.height < MIN_HEIGHT or self.window.width < MIN_WIDTH

    @property
    def preferences(self) -> Preferences:
        return self.settings.preferences

    @property
    def coloured(self) -> bool:
        return self.terminal_has_colour and self.preferences.theme != "monochrome"

    @property
    def only_ascii(self) -> bool:
        return self.preferences.ascii or not self.terminal_has_unicode

    @property
    def blank_zeros(self) -> bool:
        return self.preferences.zeros == "blank" and self.coloured

    def place(self, grid: Grid, odds: bool = False) -> Placement:
        """Odds need wider tiles where no colour parts two figures, and no raised digit a clue."""
        can_part = self.coloured and not self.only_ascii
        return place(self.window, grid, self.preferences.tiles, wide=odds and not can_part)

    def change_settings(self, values: Values) -> None:
        try:
            self.settings.change(values)
        except NotSaved as error:
            self.notices.append(f"{error}. The change lasts until you quit.")
        except ValueError as error:
            self.notices.append(f"Nothing is changed: {error}.")

    def copy(self, text: str, parting: str) -> None:
        """Many terminals ignore the request, so `parting` is printed at the end as well."""
        self.to_copy = text
        if parting not in self.to_print_on_exit:
            self.to_print_on_exit.append(parting)

    def warnings(self) -> list[Paragraph]:
        return [[Span(notice, "warning")] for notice in self.notices]


class LineClick(NamedTuple):
    """A button that picks something, such as a line of a list, and may then press an action."""

    pick: Callable[[], None]
    action: str = ""


class Screen:
    """A screen answers each input with a Response, and draws itself. It does not know the app."""

    bindings: ClassVar[Bindings] = ()
    shows_game = False  # the clock runs only while it does
    wants_grading = False  # the stored games are graded meanwhile
    is_an_aside = False  # the screen under it is left as it is, and its slow command waits
    # Of a screen that is a list:
    length = chosen = 0
    in_view = range(0)

    def __init__(self, context: Context, route: Go) -> None:
        self.context, self.controller = context, context.controller
        self._keymap: tuple[Chosen, Keymap] | None = None

    @property
    def keys(self) -> Keymap:
        chosen = self.context.preferences.keys
        if self._keymap is None or self._keymap[0] is not chosen:
            self._keymap = chosen, self.make_keymap(chosen)
        return self._keymap[1]

    def make_keymap(self, chosen: Chosen) -> Keymap:
        return Keymap(self.bindings, chosen)

    def bindings_now(self) -> Bindings:
        return self.bindings

    def binding(self, action: str | None) -> Bind[Any] | None:
        """The one that applies now."""
        applying = (
            each for each in self.bindings_now() if each.action == action and each.when(self)
        )
        return next(applying, None)

    def key_bar(self) -> list[KeyHint]:
        """The bindings that have a caption now, in their order. The ways out come last."""
        if prompt := self.context.prompt:
            return prompt.key_bar()
        captions = [
            (each.action, each.caption(self)) for each in self.bindings_now() if each.when(self)
        ]
        captions.sort(key=lambda each: each[0] in ("back", "quit", "help"))
        return [self.keys.hint(action, caption) for action, caption in captions if caption]

    def key_for(self, action: str) -> str:
        """The label of a key that does it now. Empty if none does."""
        return next((key_label(key) for key in self.keys.keys(action) if not self.as_text(key)), "")

    # Called by the app

    def arrive(self, route: Go) -> str | None:
        """The player has come here, or come back. It may name an action to press at once."""
        self.refresh()
        return None

    def refresh(self) -> None:
        """Read the history again, on arrival or because more games are graded."""

    def update(self) -> Response:
        """Catch up before a frame. This is where a screen asks for the results of slow work."""
        return None

    def draw(self, frame: Frame) -> None:
        """It changes nothing but what is scrolled into view."""

    def seconds_until_change(self) -> float:
        return IDLE

    def show(self, reply: Reply) -> None:
        if reply.failed:
            self.context.notices.append(reply.text)
        elif reply.text:
            self.context.message = Span(reply.text)

    def before_input(self) -> None:
        """A key or a click is about to do something here."""

    def uncover(self) -> None:
        """The menu has closed."""

    def suspend(self) -> None:
        """The program is about to be stopped, by Ctrl-Z."""

    @property
    def showing(self) -> object:
        """It changes when a click in the same place would mean something else."""
        return None

    def as_text(self, key: str) -> Callable[[], Response] | None:
        """What a key does that this screen takes as text, whatever else it is bound to."""
        return None

    def takes_as_typed(self, keys: list[str], key: str) -> bool | None:
        """Whether a key is at home in a burst of these keys. None leaves that to its action."""
        return None

    def paste(self, text: str) -> Response:
        """It is never played as keys."""
        return None

    def wheel(self, by: int, y: int, x: int, button: object) -> Callable[[], Response] | None:
        """What the wheel does over this cell, if not the same as Up (by 1) or Down."""
        return None

    def square_at(self, y: int, x: int) -> tuple[int, str] | None:
        """The square whose tile is drawn there, and its mark."""
        return None

    def point_at(self, gesture: Gesture) -> Callable[[], Response] | None:
        """What a click does that hit no button."""
        return None

    # Called by bindings

    def go_back(self) -> Response:
        return Go(Place.BACK)

    def open_menu(self) -> Response:
        """It has the bindings that apply now, in their order, but those that only move last."""
        lines: dict[str, MenuLine] = {}
        for bind in sorted(self.bindings_now(), key=lambda bind: bind.action in MOVEMENTS):
            if bind.help and bind.action != "help" and bind.when(self) and bind.listed(self):
                line = MenuLine(
                    bind.action, bind.help, self.key_for(bind.action), bool(bind.is_assist(self))
                )
                lines.setdefault(bind.action, line)
        return Go(Place.MENU, lines=list(lines.values()))

    def choose(self, place: int) -> None:
        self.chosen = max(min(place, self.length - 1), 0)

    def move_by(self, steps: int) -> None:
        self.choose(self.chosen + steps)

    @property
    def page(self) -> int:
        return len(self.in_view)


def caption_only(action: str, caption: str | Callable[[Any], str]) -> Bind[Screen]:
    """For the key bar, where one entry such as "move" stands for several bindings."""
    return Bind(action, "", "", lambda _: None, caption)


def ways_out(
    back: str = "", quit: str = "", back_help: str = "close this screen"
) -> list[Bind[Screen]]:
    """Every screen has these. The first two arguments are their captions."""
    return [
        Bind("back", "Esc", back_help, lambda screen: screen.go_back(), back),
        Bind("quit", "q", "quit; the game is kept", lambda _: Go(Place.QUIT), quit),
        Bind("help", "?", "the menu", lambda screen: screen.open_menu(), "menu"),
    ]


def tab_spans(tabs: Mapping[str, object], current: str) -> list[Span]:
    """Each name has what a click on it presses."""
    return [
        Span(f" {name} ", "chosen") if name == current else Span(f" {name} ", "faint", button)
        for name, button in tabs.items()
    ]


def going_to(place: Place) -> Callable[[Screen], Go]:
    return lambda _: Go(place)


LIST_KEYS: list[Bind[Screen]] = [
    Bind("up", DIRECTIONS["up"], "", lambda screen: screen.move_by(-1)),
    Bind("down", DIRECTIONS["down"], "", lambda screen: screen.move_by(1)),
    Bind("page_up", "PageUp", "", lambda screen: screen.move_by(-screen.page)),
    Bind("page_down", "PageDown", "", lambda screen: screen.move_by(screen.page)),
    Bind("row_start", "Home", "", lambda screen: screen.move_by(-_FAR)),
    Bind("row_end", "End", "", lambda screen: screen.move_by(_FAR)),
]


class ListScreen(Screen):
    def make_keymap(self, chosen: Chosen) -> Keymap:
        """Whatever is chosen for the board, the way back through the settings stays open."""
        keymap = super().make_keymap(chosen)
        keymap.keep_open(self.bindings)
        return keymap

    def line_click(self, place: int, action: str = "reveal") -> LineClick:
        return LineClick(partial(self.choose, place), action)


class TextScreen(ListScreen):
    """Text to scroll through. `chosen` is its first line in view."""

    title = ""
    length = _FAR
    bindings: ClassVar[Bindings] = [
        caption_only("move", "scroll"),
        *LIST_KEYS,
        Bind("reveal", "Space Enter", "", Screen.go_back),
        *ways_out("close", "quit"),
    ]

    def lines(self, width: int) -> Sequence[Paragraph]:
        raise NotImplementedError

    def draw(self, frame: Frame) -> None:
        lines, header = self.lines(text_width(frame)), [Span(self.title, "title")]
        body = arrange(frame, header, len(lines), self.context.warnings(), self.key_bar())
        self.chosen = min(self.chosen, len(lines) - body.height)
        self.in_view = range(self.chosen, self.chosen + body.height)
        draw_lines(frame, body.top, body.left, lines[self.chosen :][: body.height])
        if self.in_view.stop < len(lines):
            more = "v  more below"
            frame.put(body.bottom, body.right - len(more), more, "note", "page_down")
