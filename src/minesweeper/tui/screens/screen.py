"""What every screen can do, and what they all share."""

from collections.abc import Sequence

from minesweeper.play.commands import Commands
from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.arrangement import KeyHint, arrange
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import Box
from minesweeper.tui.drawing.words import Paragraph, Span
from minesweeper.tui.gestures import Gesture, Gestures
from minesweeper.tui.preferences import Preferences
from minesweeper.tui.screens.routes import Go, Place

IDLE = 1.0  # seconds between looks at a screen on which nothing moves
GRADING_POLL = 0.2  # and at one that only counts the mistakes of games as they are graded

_ERRORS_SHOWN = 3


class Context:
    def __init__(self, commands: Commands, preferences: Preferences, setup: Setup) -> None:
        self.commands = commands
        self.keeper = commands.keeper
        self.preferences = preferences
        self.bindings = preferences.bindings
        self.setup = setup  # what the start screen opens with
        self.tiles = preferences.tiles  # until a key chooses otherwise
        self.gestures = Gestures(preferences.swap_buttons)
        self.to_copy = ""  # for the clipboard
        self.to_print_on_exit: list[str] = []  # printed once the terminal is given back
        self.help_named = False
        # Shown on any screen, until the next key.
        self.notices = [str(error) for error in preferences.errors[:_ERRORS_SHOWN]]
        if len(preferences.errors) > _ERRORS_SHOWN:
            self.notices.append("There are more: 'minesweeper settings' lists them all.")


class Screen:
    """Whatever takes input answers with where to go next, or None to stay."""

    name = "list"  # which actions' keys work here
    confirming: str | None = None  # an action that has asked to be pressed again
    onward: Go | None = None  # where to go, once work in the background has decided it

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def shows_game(self) -> bool:
        return False

    @property
    def takes_text(self) -> bool:
        return False

    def arrive(self, route: Go) -> None:
        """The player has been sent here, or has come back."""

    def suspend(self) -> None:
        """The program is about to be stopped, by Ctrl-Z."""

    def key(self, key: str) -> Go | None:
        context = self.context
        if action := context.bindings.action(self.name, key):
            return self.press(action)
        if len(key) == 1 and key.isalpha() and not context.help_named:
            context.help_named = True
            context.notices.append(f"That key does nothing. {self.label('help')} lists the keys.")
        return None

    def paste(self, text: str) -> Go | None:
        """It is never played as keys."""
        return None

    def press(self, button: object) -> Go | None:
        """A named action, or whatever else this screen has put under a click."""
        if button == "quit":
            return Go(Place.QUIT)
        if button == "help":
            return Go(Place.HELP)
        return self.act(str(button))

    def act(self, action: str) -> Go | None:
        return Go(Place.BACK) if action == "back" else None

    def gesture(self, gesture: Gesture) -> None:
        """A move of the mouse that hit no button."""

    def update(self) -> float:
        """Catch up before drawing, and return how many seconds may pass until the next time."""
        return IDLE

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""

    def label(self, action: str) -> str:
        return self.context.bindings.label(action, self.name)

    def hints(self, *meanings: tuple[str, str]) -> list[KeyHint]:
        """The key bar for these actions, with the keys that they have now."""
        return [KeyHint(self.label(action), meaning, action) for action, meaning in meanings]

    def notices(self) -> list[Paragraph]:
        return [[Span(notice, "warning")] for notice in self.context.notices]

    def arrange(
        self,
        frame: Frame,
        header: Sequence[Span],
        body_height: int,
        messages: Sequence[Paragraph],
        keys: Sequence[KeyHint],
    ) -> Box:
        return arrange(frame, header, body_height, [*messages, *self.notices()], keys)


def step_of(action: str, page: int, length: int) -> int:
    """How far an action moves through a list."""
    steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
    return (steps | {"row_start": -length, "row_end": length}).get(action, 0)
