"""The figures of a guess, from every layout, by plain recursion that shares no code with ours."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from support.boards import fitting_layouts, touching


class BruteForce:
    def __init__(self, position):
        self.hidden = frozenset(index for index, mark in enumerate(position.marks) if mark == "-")
        self.around = {square: touching(position.grid, square) for square in self.hidden}
        self.layouts = tuple(map(frozenset, fitting_layouts(position)))
        self.wins = cache(self._wins)

    def split(self, squares, layouts):
        """The layouts that spare the squares, by the clues that those show."""
        by_clues = defaultdict(list)
        for layout in layouts:
            if layout.isdisjoint(squares):
                by_clues[tuple(len(layout & self.around[each]) for each in squares)].append(layout)
        return by_clues

    def won_by(self, squares, layouts=None, hidden=None):
        hidden = (hidden or self.hidden).difference(squares)
        groups = self.split(squares, layouts or self.layouts).values()
        return sum(self.wins(tuple(group), hidden) for group in groups)

    def _wins(self, layouts, hidden):
        if len(layouts) == 1:
            return 1
        return max(self.won_by([square], layouts, hidden) for square in hidden)

    def weigh(self, square):
        """Survives, leads on, wins, and each clue's chance, safe squares, and whether it wins."""
        groups, others = self.split([square], self.layouts), self.hidden - {square}
        safe_in, leading_on, clues = sum(map(len, groups.values())), 0, []
        for (clue,), group in sorted(groups.items()):
            safe, won = others.difference(*group), group == [others]
            clues.append((clue, float(Fraction(len(group), safe_in)), len(safe), won))
            leading_on += len(group) if safe or won else 0
        counts = safe_in, leading_on, self.won_by([square])
        return *[count / len(self.layouts) for count in counts], clues


def wins_by_square(position):
    """How many layouts perfect play wins after each reveal, and how many there are."""
    truth = BruteForce(position)
    return {square: truth.won_by([square]) for square in truth.hidden}, len(truth.layouts)
