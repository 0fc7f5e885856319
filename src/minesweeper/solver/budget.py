"""A limit on work. It counts steps, not seconds, so every machine gives the same answer."""

from minesweeper.rules.cancelling import stop_if_cancelled

_UNITS_BETWEEN_LOOKS = 2000


class OverBudget(Exception):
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
