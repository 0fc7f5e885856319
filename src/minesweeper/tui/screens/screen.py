"""What every screen can do, and what they all share."""

from collections.abc import Sequence

from minesweeper.play.commands import Commands
from minesweeper.rules.setup import Setup
from minesweeper.tui.drawing.arrangement import Body, KeyHint, Line, arrange
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.preferences import Preferences
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.terminal.events import Click

IDLE = 1.0  # seconds between looks at a screen on which nothing moves

_MISTAKES_SHOWN = 3


class Context:
    def __init__(self, commands: Commands, preferences: Preferences, setup: Setup) -> None:
        self.commands = commands
        self.keeper = commands.keeper
        self.preferences = preferences
        self.bindings = preferences.bindings
        self.setup = setup  # what the start screen opens with
        # Shown on any screen, until the next key.
        self.notices = [str(mistake) for mistake in preferences.mistakes[:_MISTAKES_SHOWN]]
        if len(preferences.mistakes) > _MISTAKES_SHOWN:
            self.notices.append("There are more: 'minesweeper settings' lists them all.")


class Screen:
    """Whatever takes input answers with where to go next, or None to stay."""

    name = "list"  # which actions' keys work here

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def shows_game(self) -> bool:
        return False

    def arrive(self, route: Go) -> None:
        """The player has been sent here."""

    def suspend(self) -> None:
        """The program is about to be stopped, by Ctrl-Z."""

    def key(self, key: str) -> Go | None:
        action = self.context.bindings.action(self.name, key)
        return self.press(action) if action else None

    def press(self, button: object) -> Go | None:
        """A named action, or whatever else this screen has put under a click."""
        if button == "quit":
            return Go(Place.QUIT)
        if button == "help":
            return Go(Place.HELP)
        return self.act(str(button))

    def act(self, action: str) -> Go | None:
        return Go(Place.BACK) if action == "back" else None

    def click(self, click: Click) -> Go | None:
        """A click that hit no button."""
        if click.button.startswith("wheel"):
            return self.act(click.button.removeprefix("wheel "))
        return None

    def update(self) -> float:
        """Catch up before drawing, and return how many seconds may pass until the next time."""
        return IDLE

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""

    def hints(self, *meanings: tuple[str, str]) -> list[KeyHint]:
        """The key bar for these actions, with the keys that they have now."""
        label = self.context.bindings.label
        return [KeyHint(label(action), meaning, action) for action, meaning in meanings]

    def arrange(
        self,
        frame: Frame,
        header: Sequence[Line],
        body_height: int,
        messages: Sequence[Line],
        keys: Sequence[KeyHint],
        keep: Body | None = None,
    ) -> Body:
        notices = [Line(notice, "warning") for notice in self.context.notices]
        lines = [line for line in [*messages, *notices] if line.text]
        return arrange(frame, header, body_height, lines, keys, keep)


def step_of(action: str, page: int, length: int) -> int:
    """How far an action moves through a list."""
    steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
    return (steps | {"row_start": -length, "row_end": length}).get(action, 0)
