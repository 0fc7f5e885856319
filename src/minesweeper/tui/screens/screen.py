"""What every screen can do."""

from typing import NamedTuple

from minesweeper.formats.text import is_of_another_script
from minesweeper.play.commands import Reply
from minesweeper.play.wording import SWITCH_KEYBOARD
from minesweeper.tui.actions import Bindings
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.terminal.events import Gesture

IDLE = 1.0  # seconds between looks at a screen on which nothing moves
PAGE_TURNS = {"hint": 1, "page_before": -1}
WAYS_BACK = (("back", "close"), ("quit", "quit"))  # they end most key bars


class ScreenKeys(NamedTuple):
    """The keys that the actions have on one screen."""

    bindings: Bindings
    screen: str

    def action(self, key: str) -> str | None:
        return self.bindings.action(self.screen, key)

    def label(self, action: str) -> str:
        return self.bindings.label(action, self.screen)

    def hints(self, *meanings: tuple[str, str]) -> list[KeyHint]:
        return [KeyHint(self.label(action), meaning, action) for action, meaning in meanings]


class Screen:
    """Whatever takes input answers with where to go next, or None to stay."""

    name = "list"  # which actions' keys work here
    confirming: str | None = None  # an action that has asked to be pressed again
    onward: Go | None = None  # where to go, once work in the background has decided it

    def __init__(self, context: Context, route: Go) -> None:
        self.context = context

    @property
    def keys(self) -> ScreenKeys:
        return ScreenKeys(self.context.bindings, self.name)

    @property
    def shows_game(self) -> bool:
        return False

    @property
    def takes_text(self) -> bool:
        return False

    @property
    def wants_grading(self) -> bool:
        """Whether the stored games are to be graded meanwhile. That takes the worker."""
        return False

    @property
    def showing(self) -> object:
        """It changes when a click in the same place would mean something else."""
        return self.confirming

    def confirm(self, reply: Reply, action: str, asked: str | None, how: str = "") -> Reply:
        """A question is answered by the same action again. `asked` is the one that last asked."""
        if reply.question is None:
            return reply
        if asked == action:
            return reply.question.go_ahead()
        self.confirming, how = action, how or f"Press {self.keys.label(action)}"
        return reply._replace(text=f"{reply.question.warning} {how} again to go ahead.")

    def arrive(self, route: Go) -> None:
        """The player has been sent here, or has come back."""

    def suspend(self) -> None:
        """The program is about to be stopped, by Ctrl-Z."""

    def key(self, key: str) -> Go | None:
        context = self.context
        if action := self.keys.action(key):
            return self.press(action)
        if len(key) == 1 and is_of_another_script(key):
            context.notices.append(SWITCH_KEYBOARD)
        elif len(key) == 1 and key.isalpha() and not context.help_named:
            context.help_named = True
            context.notices.append(
                f"That key does nothing. {self.keys.label('help')} lists the keys."
            )
        return None

    def paste(self, text: str) -> Go | None:
        """It is never played as keys."""
        return None

    def press(self, button: object) -> Go | None:
        """A named action, or whatever else this screen has put under a click."""
        if button == "quit":
            return Go(Place.QUIT)
        if button == "help":
            return Go(Place.HELP, coming_from=self.name)
        return self.act(str(button))

    def act(self, action: str) -> Go | None:
        return Go(Place.BACK) if action == "back" else None

    def takes_as_typed(self, keys: list[str], key: str) -> bool:
        """Whether a key that no action has is at home here, in a burst of these keys."""
        return False

    def wheel(self, direction: str, y: int, x: int, button: object) -> Go | None:
        """It was turned up or down, over this cell and whatever can be clicked there."""
        return self.act(direction)

    def has_clue_at(self, y: int, x: int) -> bool:
        return False

    def gesture(self, gesture: Gesture) -> None:
        """A move of the mouse that hit no button."""

    def update(self) -> float:
        """Catch up before drawing, and return how many seconds may pass until the next time."""
        return IDLE

    def draw(self, frame: Frame) -> None:
        """Have the screen's view draw it, and keep what the view says is scrolled into sight."""


def step_of(action: str, page: int, length: int) -> int:
    """How far an action moves through a list."""
    steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
    return (steps | {"row_start": -length, "row_end": length}).get(action, 0)
