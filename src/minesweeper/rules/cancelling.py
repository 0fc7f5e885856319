"""Long work looks up now and then, to see whether it is still wanted and to say how far it is."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# Set by whoever runs the work: it tells whether the answer is no longer wanted.
is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)
# Set by the front end: it is given what is being done, how much is done, and of how much.
show_progress: ContextVar[Callable[[str, int, int], None]] = ContextVar(
    "show_progress", default=lambda *_: None
)

_ITEMS_BETWEEN_LOOKS = 500


class Cancelled(Exception):
    pass


def stop_if_cancelled() -> None:
    if is_cancelled.get()():
        raise Cancelled


def cancellable(items: Iterable[Item]) -> Iterator[Item]:
    """The items, for a loop over a whole board or a whole game that no budget pays for."""
    remaining = iter(items)
    while batch := list(islice(remaining, _ITEMS_BETWEEN_LOOKS)):
        stop_if_cancelled()
        yield from batch


def with_progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    show = show_progress.get()
    for done, item in enumerate(items):
        show(doing, done, len(items))
        yield item
    show(doing, len(items), len(items))
