"""Perfect play, by searching every line, once few layouts are left.

A set of layouts is an integer with one bit for each.
"""

from collections.abc import Collection

from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.census import Census

# A square, the layouts in which it is safe, and those layouts split by the clue that it shows.
Option = tuple[int, int, list[int]]


class Endgame:
    """One search, whose findings serve every question about a position. Raises OverBudget."""

    def __init__(self, census: Census, budget: Budget) -> None:
        frontier = census.frontier
        budget.spend(census.layouts * (3 + (len(frontier.unknown) + len(frontier.safe)) / 4))
        self.layouts = census.layouts
        self._everything = (1 << census.layouts) - 1
        self._options = _options(census)
        self._search = _Search(budget)
        # The reveal that wins most layouts, and how many. None if no reveal can teach anything.
        self.best, self.most_won = self._search.best(self._everything, self._options)

    def won_by(self, squares: Collection[int], budget: Budget) -> int:
        """How many layouts are won by revealing these hidden squares, and then perfect play."""
        by_square = {square: by_clue for square, _, by_clue in self._options}
        outcomes = [self._everything]
        for square in squares:
            by_clue = by_square.get(square, [])  # a proven mine shows none
            outcomes = [
                both for before in outcomes for shown in by_clue if (both := before & shown)
            ]
        self._search.budget = budget
        return sum(self._search.wins(outcome, self._options) for outcome in outcomes)


def _options(census: Census) -> list[Option]:
    frontier = census.frontier
    everything = (1 << census.layouts) - 1
    mined = dict.fromkeys(frontier.unknown | frontier.safe, 0)
    for number, mines in enumerate(census.list_layouts()):
        layout = 1 << number
        for mine in mines:
            mined[mine] |= layout
    options = []
    for square in sorted(mined):
        safe = everything ^ mined[square]
        by_clue = [safe]
        for neighbour in frontier.unknown.intersection(frontier.grid.around[square]):
            mine = mined[neighbour]
            by_clue = [
                (same & ~mine) | (one_less & mine)
                for same, one_less in zip([*by_clue, 0], [0, *by_clue])
            ]
        options.append((square, safe, [layouts for layouts in by_clue if layouts]))
    return options


class _Search:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._known: dict[int, int] = {}

    def wins(self, layouts: int, options: list[Option]) -> int:
        """How many of these layouts perfect play wins."""
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._known:
            self._known[layouts] = self.best(layouts, options)[1]
        return self._known[layouts]

    def best(self, layouts: int, options: list[Option]) -> tuple[int | None, int]:
        self.budget.spend(3 + len(options))
        living = []
        for square, safe, by_clue in options:
            safe &= layouts
            if not safe:
                continue
            outcomes = [outcome for shown in by_clue if (outcome := shown & safe)]
            # A square with one possible clue teaches nothing, now or later.
            if len(outcomes) > 1:
                if safe == layouts:
                    return square, sum([self.wins(outcome, options) for outcome in outcomes])
                living.append((square, safe, outcomes))
        living.sort(key=lambda option: -option[1].bit_count())
        best, most = None, 0
        for square, safe, outcomes in living:
            hope = safe.bit_count()
            for outcome in outcomes:
                if hope <= most:
                    break
                hope -= outcome.bit_count() - self.wins(outcome, living)
            if hope > most:
                best, most = square, hope
        # With nothing to learn, all that is left is to pick one layout.
        return best, max(most, 1)
