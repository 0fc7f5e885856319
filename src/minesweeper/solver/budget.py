"""A limit on work. It counts steps, not seconds, so every machine gives the same answer."""


class OverBudget(Exception):
    pass


class Budget:
    """One unit is weighted to cost about a microsecond on an ordinary machine."""

    def __init__(self, units: float) -> None:
        self.left = units

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise OverBudget
