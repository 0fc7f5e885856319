"""Which part of a long axis is in view."""

from collections.abc import Iterable


class Window:
    def __init__(self) -> None:
        self.span = range(0)

    def follow(self, length: int, room: int, cursor: int, others: Iterable[int] = ()) -> range:
        """Scroll as little as shows the cursor and, as far as they fit, the others."""
        room = max(min(room, length), 1)
        first = self.span.start if self.span else cursor - room // 2
        for place in (*others, cursor):
            first = min(max(first, place - room + 1), place)
        first = min(max(first, 0), length - room)
        self.span = range(first, first + room)
        return self.span
