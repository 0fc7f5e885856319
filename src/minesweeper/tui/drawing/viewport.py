"""Which part of a long axis is in view."""

from collections.abc import Iterable


def scrolled(
    before: range, length: int, room: int, cursor: int, others: Iterable[int] = ()
) -> range:
    """Scroll as little as shows the cursor and, as far as they fit, the others."""
    room = max(min(room, length), 1)
    first = before.start if before else cursor - room // 2
    for place in (*others, cursor):
        first = min(max(first, place - room + 1), place)
    first = min(max(first, 0), length - room)
    return range(first, first + room)
