"""What the mouse's presses, drags and releases mean on a board."""

from typing import NamedTuple

from minesweeper.tui.terminal.events import Mouse

_SWAPPED = {"left": "right", "right": "left"}
_ALONE = {"left": "reveal", "right": "flag"}


class Gesture(NamedTuple):
    kind: str  # of move: reveal, flag or chord
    y: int
    x: int


class Gestures:
    def __init__(self) -> None:
        self._held: set[str] = set()
        self.pending: Gesture | None = None  # what letting go would do; it is drawn as pressed

    def reset(self) -> None:
        self._held, self.pending = set(), None

    def follow(self, mouse: Mouse, on_clue: bool, swapped: bool) -> Gesture | None:
        """The move that this event completes. A flag is set at once, the others on release.

        So is a flag on a clue, where the other button may yet make it a chord.
        """
        button = _SWAPPED.get(mouse.button, mouse.button) if swapped else mouse.button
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
        kind = _ALONE.get(button, "chord") if len(self._held) == 1 else "chord"
        if kind == "flag" and not on_clue:
            return Gesture(kind, mouse.y, mouse.x)
        self.pending = Gesture(kind, mouse.y, mouse.x)
        return None
