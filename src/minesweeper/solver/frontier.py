"""The clues that still say something, and the quick proofs: by one clue, by two, by the total."""

from collections.abc import Iterable

from minesweeper.rules.cancelling import cancellable, stop_if_cancelled
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import Position
from minesweeper.rules.words import plural
from minesweeper.solver.budget import Budget

Demand = tuple[int, frozenset[int]]  # so many mines among these unknown squares

_LONG_QUEUE = 100  # of clues; below it, looking for a cancellation costs more than it saves


class ImpossiblePosition(ValueError):
    """No layout fits the position. The message names a clue at fault, or the total."""

    clue: int | None = None  # the one that it names


def clue_at_fault(grid: Grid, clue: int) -> ImpossiblePosition:
    error = ImpossiblePosition(f"no layout fits the clue at {grid.name(clue)}")
    error.clue = clue
    return error


def total_at_fault(total: int) -> ImpossiblePosition:
    return ImpossiblePosition(f"no layout fits these clues with a total of {plural(total, 'mine')}")


class Frontier:
    """What is known so far. Every hidden square is in `unknown`, `safe` or `mines`."""

    def __init__(self, grid: Grid, total: int, hidden: Iterable[int]) -> None:
        self.grid = grid
        self.total = total
        self.unknown = set(hidden)
        self.safe: set[int] = set()
        self.mines: set[int] = set()
        self.demands: dict[int, Demand] = {}  # by the index of their clue
        self._unchecked: set[int] = set()  # clues that changed since they were last looked at
        self._unpaired: set[int] = set()

    @classmethod
    def of(cls, position: Position) -> "Frontier":
        marks = position.marks
        hidden = [index for index, mark in enumerate(marks) if mark == "-"]
        frontier = cls(position.grid, position.mines, hidden)
        for index, mark in cancellable(enumerate(marks)):
            if mark != "-":
                frontier.add_clue(index, int(mark))
        return frontier

    def copy(self) -> "Frontier":
        twin = Frontier(self.grid, self.total, self.unknown)
        twin.safe, twin.mines, twin.demands = set(self.safe), set(self.mines), dict(self.demands)
        twin._unchecked, twin._unpaired = set(self._unchecked), set(self._unpaired)
        return twin

    @property
    def mines_left(self) -> int:
        return self.total - len(self.mines)

    def unknown_around(self, square: int) -> set[int]:
        return self.unknown.intersection(self.grid.around[square])

    def is_interior(self, square: int) -> bool:
        """Whether it is unknown and touches no clue."""
        return square in self.unknown and self.demands.keys().isdisjoint(self.grid.around[square])

    def add_clue(self, index: int, clue: int) -> None:
        """Learn that a square was revealed, and what it shows."""
        if index in self.unknown:
            self.mark((index,), mine=False)
        self.safe.discard(index)
        around = self.grid.around[index]
        need = clue - len(self.mines.intersection(around))
        squares = self.unknown.intersection(around)
        if squares or need:
            self.demands[index] = need, frozenset(squares)
            self._unchecked.add(index)

    def mark(self, squares: Iterable[int], mine: bool) -> None:
        """Take unknown squares to be mines, or to be safe."""
        demands, around = self.demands, self.grid.around
        marked = frozenset(squares)
        self.unknown -= marked
        (self.mines if mine else self.safe).update(marked)
        touched = {clue for square in marked for clue in around[square] if clue in demands}
        for clue in touched:
            need, before = demands[clue]
            after = before - marked
            demands[clue] = need - (len(before) - len(after) if mine else 0), after
        self._unchecked |= touched

    def find_safe(self) -> bool:
        """Apply the quick proofs until they give a safe square; return whether they did."""
        self.apply_one_clue()
        while not self.safe and (self._apply_two_clues() or self._apply_total()):
            self.apply_one_clue()
        return bool(self.safe)

    def settle(self, budget: Budget) -> None:
        """Apply the quick proofs until none is left."""
        self.apply_one_clue()
        while self._apply_total() or self._apply_two_clues(budget):
            self.apply_one_clue()

    def apply_one_clue(self) -> None:
        demands = self.demands
        while self._unchecked:
            if len(self._unchecked) > _LONG_QUEUE:
                stop_if_cancelled()
            clue = self._unchecked.pop()
            need, squares = demands[clue]
            if 0 < need < len(squares):
                self._unpaired.add(clue)
            elif need == 0 or need == len(squares):
                del demands[clue]
                if squares:
                    self.mark(squares, mine=need > 0)
            else:
                raise clue_at_fault(self.grid, clue)

    def partners(self, clue: int) -> set[int]:
        """The other clues that share an unknown square with this one."""
        demands, around = self.demands, self.grid.around
        found = {
            other for square in demands[clue][1] for other in around[square] if other in demands
        }
        found.discard(clue)
        return found

    def _apply_two_clues(self, budget: Budget | None = None) -> bool:
        """Make one deduction from two overlapping clues; return whether there was one."""
        demands = self.demands
        while self._unpaired:
            if budget:
                budget.spend(12)
            clue = self._unpaired.pop()
            if clue not in demands:
                continue
            for other in self.partners(clue):
                proof = pair_proof(demands[clue], demands[other])
                if proof:
                    self._unpaired.add(clue)  # its other partners are still to be tried
                    self.mark(proof[0], mine=True)
                    self.mark(proof[1], mine=False)
                    return True
        return False

    def _apply_total(self) -> bool:
        left = self.mines_left
        if not 0 <= left <= len(self.unknown):
            raise total_at_fault(self.total)
        if self.unknown and left in (0, len(self.unknown)):
            self.mark(self.unknown, mine=left > 0)
            try:
                self.apply_one_clue()
            except ImpossiblePosition:
                raise total_at_fault(self.total) from None
            return True
        return False


def pair_proof(first: Demand, second: Demand) -> tuple[frozenset[int], frozenset[int]] | None:
    """The mines and the safe squares that two overlapping demands prove, if any.

    If one needs more than the other by just the number of squares that it has to itself, those
    are all mines, the shared squares satisfy the other, and the other's own squares are safe.
    """
    (need, squares), (other_need, others) = first, second
    if squares == others:
        return None
    shared = len(squares & others)
    if need - other_need == len(squares) - shared:
        return squares - others, others - squares
    if other_need - need == len(others) - shared:
        return others - squares, squares - others
    return None
