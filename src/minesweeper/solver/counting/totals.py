"""What the clues say by themselves, for a position whose total of mines is not known."""

from typing import NamedTuple

from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import interior_of, region_shares
from minesweeper.solver.counting.region import Region, split_regions
from minesweeper.solver.counting.solution import WORK
from minesweeper.solver.frontier import Frontier


class AnyTotal(NamedTuple):
    totals: list[int]  # all that fit, in order; empty if the position is too tangled to tell
    safe: set[int]  # under every one of them
    mines: set[int]

    def nearest(self, total: int) -> int:
        return min(self.totals, key=lambda fitting: abs(fitting - total), default=total)

    @property
    def span(self) -> str:
        """Such as "2 to 17"; empty if the totals are not known."""
        ends = dict.fromkeys([*self.totals[:1], *self.totals[-1:]])
        return " to ".join(map(str, ends))


def solve_for_any_total(position: Position) -> AnyTotal:
    """The position's own total plays no part. Raises ImpossiblePosition if its clues disagree."""
    frontier, budget = Frontier.of(position), Budget(WORK)
    frontier.apply_one_clue()
    safe, mines = set(frontier.safe), set(frontier.mines)
    fitting = 1 << len(mines)  # bit n is set while n mines can be placed
    # Smallest first, so that one hopeless region does not cost the proofs in the others.
    for demands in sorted(split_regions(frontier.demands), key=len):
        try:
            region = Region(frontier.grid, demands, budget)
        except OverBudget:
            return AnyTotal([], safe, mines)
        for squares, mined, layouts in region_shares(region, [1] * len(region.counts)):
            if mined in (0, layouts):
                (mines if mined else safe).update(squares)
        before, fitting = fitting, 0
        for count, ways in enumerate(region.counts, region.least):
            fitting |= before << count if ways else 0
    for _ in interior_of(frontier):
        fitting |= fitting << 1
    totals = [total for total, bit in enumerate(reversed(f"{fitting:b}")) if bit == "1"]
    return AnyTotal(totals, safe, mines)
