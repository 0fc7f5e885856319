"""A limit on work. It counts steps, not seconds, so every machine gives the same answer."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# Set by whoever runs a job in a thread: it tells whether the answer is no longer wanted.
is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)

_UNITS_BETWEEN_LOOKS = 2000
_ITEMS_BETWEEN_LOOKS = 500


class OverBudget(Exception):
    pass


class Cancelled(Exception):
    pass


class Budget:
    """One unit is weighted to cost about a microsecond on an ordinary machine."""

    def __init__(self, units: float) -> None:
        self.left = units
        self._next_look = max(units, 0)

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < self._next_look:
            stop_if_cancelled()
            self._next_look = max(self.left - _UNITS_BETWEEN_LOOKS, 0)
            if self.left < 0:
                raise OverBudget


def stop_if_cancelled() -> None:
    if is_cancelled.get()():
        raise Cancelled


def cancellable(items: Iterable[Item]) -> Iterator[Item]:
    """The items, for a loop over a whole board that no budget pays for."""
    remaining = iter(items)
    while batch := list(islice(remaining, _ITEMS_BETWEEN_LOOKS)):
        stop_if_cancelled()
        yield from batch
