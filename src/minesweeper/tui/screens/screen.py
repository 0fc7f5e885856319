"""What every screen can do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesweeper.tui.events import Click
from minesweeper.tui.frame import Frame
from minesweeper.tui.page import Body, KeyHint, Line, draw_page

if TYPE_CHECKING:
    from minesweeper.tui.app import App

IDLE = 1.0  # seconds between looks at a screen on which nothing moves


class Screen:
    name = "list"  # which actions' keys work here

    def __init__(self, app: App) -> None:
        self.app = app

    def key(self, key: str) -> None:
        if action := self.app.bindings.action(self.name, key):
            self.app.act(action)

    def act(self, action: str) -> None:
        """Carry out a named action. Quit and help never get here: they are the same everywhere."""
        if action == "back":
            self.app.close()

    def click(self, click: Click) -> None:
        """A click that hit no button."""
        if click.button.startswith("wheel"):
            self.act(click.button.removeprefix("wheel "))

    def update(self) -> float:
        """Catch up before drawing, and return how many seconds may pass until the next time."""
        return IDLE

    def draw(self, frame: Frame) -> None:
        """Draw the whole screen."""

    def hints(self, *meanings: tuple[str, str]) -> list[KeyHint]:
        """The key bar for these actions, with the keys that they have now."""
        label = self.app.bindings.label
        return [KeyHint(label(action), meaning, action) for action, meaning in meanings]

    def page(
        self,
        frame: Frame,
        header: Sequence[Line],
        body_height: int,
        messages: Sequence[Line],
        keys: Sequence[KeyHint],
        keep: Body | None = None,
    ) -> Body:
        notices = [Line(notice, "warning") for notice in self.app.notices]
        lines = [line for line in [*messages, *notices] if line.text]
        return draw_page(frame, header, body_height, lines, keys, keep)


def step_of(action: str, page: int, length: int) -> int:
    """How far an action moves through a list."""
    steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
    return (steps | {"row_start": -length, "row_end": length}).get(action, 0)
