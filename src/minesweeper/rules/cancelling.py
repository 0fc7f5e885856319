"""Long work looks up now and then, to see whether its answer is still wanted."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# Set by whoever runs the work: it tells whether the answer is no longer wanted.
is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)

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
