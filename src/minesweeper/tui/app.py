"""Which screen is showing, where events go, and the one open question."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from minesweeper.formats.text import is_of_another_script
from minesweeper.play.jobs import POLL
from minesweeper.play.replies import SWITCH_KEYBOARD, Reply
from minesweeper.rules.cancelling import show_progress
from minesweeper.tui.bindings import Actions, Keymap, actions_of
from minesweeper.tui.drawing.frame import Frame, Span, Window
from minesweeper.tui.drawing.placement import MIN_HEIGHT, MIN_WIDTH, draw_progress, draw_too_small
from minesweeper.tui.question import Choice, Go, Place, Prompt, Response
from minesweeper.tui.screen import IDLE, Context, LineClick, Screen
from minesweeper.tui.terminal.events import SUSPEND, Event, Gesture, Keyboard, Mouse

if TYPE_CHECKING:
    from minesweeper.tui.terminal.display import Terminal

_DOUBLE_CLICK = 0.5  # seconds
_FROM_THE_MENU = object()  # as the input that asked a question
_ERRORS_SHOWN = 3
_WORTH_SHOWING = 100  # steps of mending the history
_FOUND_AS_LEFT = (Place.BOARD, Place.ANALYSIS)


def screen_class(place: Place) -> type[Screen]:
    module, _, name = str(place.value).partition(".")
    kind: type[Screen] = getattr(import_module(f"minesweeper.tui.screens.{module}"), name)
    return kind


@cache
def all_actions() -> Actions:
    """Slow at first, since it loads every screen."""
    return actions_of(screen_class(place).bindings for place in Place if place.value)


class App:
    def __init__(self, context: Context, first: Go) -> None:
        self.context, self.controller = context, context.controller
        self.running = True
        self.wait = IDLE  # how long the last frame may stand
        self._kept: dict[Place, Screen] = {}
        self._screens: list[Screen] = []
        self._frame = Frame(MIN_HEIGHT, MIN_WIDTH)
        self._keyboard = Keyboard()
        self._has_painted = self._has_named_the_help = False
        self._asked_by: object = None  # the input that opened the question
        self._last_key: str | None = None
        self._last_press: Mouse | None = None  # unless a key has come since
        self._showing: object = None
        self._shown_at = 0.0
        self._shown_by: Mouse | None = None  # the press that brought up what is showing
        self.go(first)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def run(self, terminal: Terminal) -> None:
        """Until the player quits. Raises Stopped."""
        in_the_shell = show_progress.set(partial(self._paint_progress, terminal))
        try:
            while self.running:
                self._take_turn(terminal)
        finally:
            self.controller.close()  # while a second signal still cannot cut it short
            show_progress.reset(in_the_shell)

    def draw(self, height: int, width: int) -> Frame:
        context, jobs = self.context, self.controller.jobs
        self._frame, context.window = Frame(height, width), Window(height, width)
        updated = None
        while updated is not self.screen:  # an update may lead to another screen
            jobs.begin_frame()
            self._keep_time()
            self.follow((updated := self.screen).update())
        if (showing := (self.screen, context.question, self.screen.showing)) != self._showing:
            self._showing, self._shown_at, self._shown_by = (
                showing,
                self.controller.now(),
                self._last_press,
            )
        context.notices += self.controller.take_notices()
        if context.is_too_small:
            draw_too_small(self._frame)
        else:
            self.screen.draw(self._frame)
        to_a_flag = context.gestures.seconds_until_held(self.controller.now())
        self.wait = min(
            self.screen.seconds_until_change(), to_a_flag, POLL if jobs.pending else IDLE
        )
        return self._frame

    def after_paint(self) -> None:
        """Loading, saving and grading, for which no frame waits. It may call for a new frame."""
        context, controller = self.context, self.controller
        if not self._has_painted:
            self._has_painted, self.wait = True, 0
            errors = context.settings.check()
            context.notices[:0] = map(str, errors[:_ERRORS_SHOWN])
            if len(errors) > _ERRORS_SHOWN:
                context.notices.append("There are more: 'minesweeper settings' lists them all.")
        if not controller.is_loaded:
            controller.load()
        if controller.tick():
            context.notices, self.wait = [], 0
        if self.screen.wants_grading:
            if controller.grader.grade_some():
                self.wait = min(self.wait, POLL)
            if controller.grader.has_news(controller.now()):
                self.screen.refresh()
                self.wait = 0
        controller.jobs.end_frame()

    def handle(self, event: Event) -> None:
        context = self.context
        if not context.is_too_small:
            self._gesture(context.gestures.flag_if_held(self.controller.now()))
        if event == SUSPEND:
            self._obey(self.screen.suspend)
            self._keep_time()
            self.controller.tick()
        elif context.is_too_small or event is None:  # no move is made blind
            self.running &= not (isinstance(event, str) and self._action(event) == "quit")
        elif isinstance(event, Mouse):
            self._mouse(event)
        else:
            context.notices = []
            context.gestures.reset()
            self._last_key = event.lower() if isinstance(event, str) else None
            self._last_press = self._shown_by = None
            if isinstance(event, str):
                self._key(self._meant(event))
            elif context.prompt:
                context.prompt.paste(event.text)
            else:
                self._obey(
                    partial(self.screen.paste, event.text), event.text.strip(), "Paste again"
                )

    def follow(self, response: Response, how: str = "") -> None:
        """`how` tells the player how to answer a question with yes."""
        if isinstance(response, Reply) and response.question:
            (warning, go_ahead), onward = response.question, response.onward
            words = f"{warning} {how} to go ahead."
            response = Prompt(words, again=lambda: go_ahead().then(onward), role="warning")
        if isinstance(response, Prompt):
            self.context.question = response
            self.context.message = Span(response.words if response.again else "", response.role)
        elif isinstance(response, Go):
            self.go(response)
        elif response and response.changed and isinstance(response.onward, Go):
            if response.new_game:
                self._kept.pop(Place.BOARD, None)
            self.go(response.onward)
        elif response:
            self.screen.show(response)

    def go(self, route: Go) -> None:
        if route.place is Place.QUIT:
            self.running = False
            return
        self.context.question, self.context.message = None, Span("")
        if self._screens and self.screen.wants_grading:  # or it would slow the next one's queries
            self.controller.jobs.cancel()
        leaves_an_aside = bool(self._screens) and self.screen.is_an_aside
        if leaves_an_aside and route.place is not Place.BACK:
            self._screens.pop()  # the help takes the menu's place
        elif leaves_an_aside:
            self._screens.pop()
            self.screen.uncover()
            if bind := self.screen.binding(route.action):
                self._obey(partial(bind.call, self.screen), _FROM_THE_MENU, "Press Enter")
            return
        elif route.place not in (Place.MENU, Place.HELP):
            self.controller.jobs.drop_command()  # it belongs to the screen that is left
        if route.place is Place.BACK and len(self._screens) == 1:
            route = Go(Place.START)
        if route.place is Place.BACK:
            self._screens.pop()
        else:
            screen = self._kept.get(route.place) or screen_class(route.place)(self.context, route)
            if route.place in _FOUND_AS_LEFT:
                self._kept[route.place] = screen
            is_a_root = route.place in (Place.START, Place.BOARD)
            under = self._screens[:-1] if route.replaces else self._screens
            self._screens = [screen] if is_a_root else [*under, screen]
        if isinstance(onward := self.screen.arrive(route), str):
            self._press(onward)

    def would_confirm(self, event: Event) -> bool:
        """Whether this is the second press of a key that has asked a question."""
        is_again = isinstance(event, str) and event.lower() == self._last_key
        return is_again and self.context.question is not None and self.context.prompt is None

    def could_be_typed(self, keys: list[str]) -> bool:
        """Whether keys that came all at once make sense here. If not, they are a paste."""
        board = Keymap(screen_class(Place.BOARD).bindings, self.context.preferences.keys)
        in_a_prompt = self._takes_text
        for key in keys:
            on_the_board = board.action(self._meant(key))
            if in_a_prompt:
                in_a_prompt = key != "Enter"
            elif (is_at_home := self.screen.takes_as_typed(keys, self._meant(key))) is not None:
                if not is_at_home:
                    return False
            elif on_the_board in ("go_to", "write"):
                in_a_prompt = True
            elif not (on_the_board or self._action(key)):
                return False
        return not in_a_prompt

    def _take_turn(self, terminal: Terminal) -> None:
        context, chosen = self.context, self.context.preferences
        terminal.adopt(chosen.theme, chosen.mouse, chosen.ascii)
        context.terminal_has_colour = terminal.coloured
        context.terminal_has_mouse = terminal.has_mouse
        context.terminal_has_unicode = terminal.has_unicode
        terminal.paint(self.draw(*terminal.size()))
        is_the_first = not self._has_painted
        # So no key waits for the disk, and keys that came together are saved once.
        if not terminal.has_events:
            self.after_paint()
        if is_the_first:  # keys that are typed at once wait for the frame that has the history
            return
        event = terminal.read(self.wait, self.could_be_typed)
        if self.would_confirm(event) and terminal.is_held(event):
            return
        self.handle(event)
        if context.to_copy:
            terminal.copy(context.to_copy)
            context.to_copy = ""
        if event == SUSPEND:
            terminal.suspend()

    def _paint_progress(self, terminal: Terminal, doing: str, done: int, total: int) -> None:
        """While the history is mended. A few games are done too soon to be worth a frame."""
        if total >= _WORTH_SHOWING and done % (total // _WORTH_SHOWING) == 0:
            if self.controller.has_game:
                self.controller.current.pause()  # until the board is drawn again
            draw_progress(frame := Frame(*terminal.size()), doing, done / total)
            terminal.paint(frame)

    def _key(self, key: str) -> None:
        context, action = self.context, self.screen.keys.action(key)
        if (prompt := context.prompt) and (prompt.takes_text or action != "quit"):
            context.question = None
            self.follow(prompt.key(key))
        elif context.question and self._asked_by is _FROM_THE_MENU and key == "Enter":
            self._obey(lambda: None, _FROM_THE_MENU)
        elif typing := self.screen.as_text(key):
            self._obey(typing)
        elif action:
            self._press(action)
        elif len(key) == 1 and is_of_another_script(key):
            context.notices.append(SWITCH_KEYBOARD)
        elif len(key) == 1 and key.isalpha() and not self._has_named_the_help:
            self._has_named_the_help, help_key = True, self.screen.keys.label("help")
            context.notices.append(f"That key does nothing. {help_key} lists what you can do.")

    def _press(self, action: str) -> None:
        bind, given_as = self.screen.binding(action), (action, self.screen.chosen)
        if bind is None or (action == "back" and self.context.question):
            self._obey(lambda: None)  # it only closes what is open
        else:
            key = self.screen.key_for(action)
            how = f"Press {key} again" if key else "Click it again"
            self._obey(partial(bind.call, self.screen), given_as, how)

    def _obey(self, call: Callable[[], Response], given_as: object = None, how: str = "") -> None:
        """The same input again answers the question that it asked. Any other closes that."""
        question, self.context.question, self.context.message = (
            self.context.question,
            None,
            Span(""),
        )
        if question and question.again and given_as == self._asked_by:
            call = question.again
        self._asked_by = given_as
        self.screen.before_input()
        self.follow(call(), how)

    def _mouse(self, mouse: Mouse) -> None:
        context = self.context
        if mouse.phase == "press":
            if self._falls_through(mouse):
                return
            context.notices, self._last_press = [], mouse
            button = self._frame.button_at(mouse.y, mouse.x)
            if mouse.button.startswith("wheel"):
                self._wheel(mouse, button)
                return
            if mouse.button == "left" and button is not None:
                context.gestures.reset()  # its release must not hit the next screen
                self._click(button)
                return
        tile, swapped = self.screen.square_at(mouse.y, mouse.x), context.preferences.swap_buttons
        self._gesture(context.gestures.follow(mouse, tile, swapped, self.controller.now()))

    def _gesture(self, gesture: Gesture | None) -> None:
        if gesture and not self.context.prompt and (move := self.screen.point_at(gesture)):
            self._obey(move)

    def _wheel(self, mouse: Mouse, button: object) -> None:
        direction = mouse.button.removeprefix("wheel ")
        if self.context.prompt:
            return
        if turn := self.screen.wheel(1 if direction == "up" else -1, mouse.y, mouse.x, button):
            self._obey(turn)
        else:
            self._press(direction)

    def _click(self, button: object) -> None:
        if isinstance(button, Choice):
            self._key(button.keys.split()[0])
        elif not isinstance(button, LineClick):
            self._press(str(button))
        elif button.action:
            button.pick()
            self._press(button.action)
        else:
            self._obey(button.pick)

    def _falls_through(self, press: Mouse) -> bool:
        """Whether it is the rest of a double click, whose first click changed what is showing."""
        first = self._shown_by
        if first is None or self.controller.now() - self._shown_at > _DOUBLE_CLICK:
            return False
        is_near = abs(press.y - first.y) <= 1 and abs(press.x - first.x) <= 2
        return is_near and press.button == first.button and not press.button.startswith("wheel")

    @property
    def _takes_text(self) -> bool:
        return self.context.prompt is not None and self.context.prompt.takes_text

    def _meant(self, key: str) -> str:
        """On another alphabet's layout a key goes by its place, unless it is bound or is text."""
        by_place = self._keyboard.by_place(key)
        return key if self._takes_text or self.screen.keys.action(key) else by_place

    def _action(self, key: str) -> str | None:
        return self.screen.keys.action(self._meant(key))

    def _keep_time(self) -> None:
        """The clock runs only while the board can be seen."""
        if self.screen.shows_game and not self.context.is_too_small:
            self.controller.unpause()
        else:
            self.controller.pause()
