"""What the mouse's presses, drags and releases mean on a board."""

from typing import NamedTuple

from minesweeper.tui.terminal.events import Mouse

_SWAPPED = {"left": "right", "right": "left"}


class Gesture(NamedTuple):
    kind: str  # of move: reveal, flag or chord
    y: int
    x: int


class Gestures:
    def __init__(self, swap_buttons: bool) -> None:
        self._swap = swap_buttons
        self._held: set[str] = set()
        self.pending: Gesture | None = None  # what letting go would do; it is drawn as pressed

    def reset(self) -> None:
        self._held, self.pending = set(), None

    def follow(self, mouse: Mouse) -> Gesture | None:
        """The move that this event completes. A flag is set at once, the others on release."""
        button = _SWAPPED.get(mouse.button, mouse.button) if self._swap else mouse.button
        if self.pending:
            self.pending = Gesture(self.pending.kind, mouse.y, mouse.x)
        if mouse.phase == "drag":
            return None
        if mouse.phase == "release":
            # The first release ends it, so the other button's can reveal nothing.
            gesture = self.pending if button in self._held or button == "any" else None
            self.reset()
            return gesture
        if mouse.modified and mouse.button == "left":
            self.reset()
            return Gesture("flag", mouse.y, mouse.x)
        self._held.add(button)
        if self._held == {"right"}:
            return Gesture("flag", mouse.y, mouse.x)
        self.pending = Gesture("reveal" if self._held == {"left"} else "chord", mouse.y, mouse.x)
        return None
