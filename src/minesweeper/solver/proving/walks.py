"""A proof that supposes the opposite, and follows it clue by clue until something breaks."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.frontier import Demand, Frontier
from minesweeper.solver.proving.sums import least_mines, most_mines

_MOST_SPLITS = 7  # nobody follows more cases than this
_SQUARES_TRIED = 12

Supposed = dict[int, bool]  # whether each square is a mine


class Link(NamedTuple):
    """The clue is full, so the squares are safe; or it needs them all, so they are mines."""

    clue: int
    mine: bool
    squares: frozenset[int]


class Clash(NamedTuple):
    """Why a supposition fails.

    overfull, starved: the clue has too many mines, or too few squares.
    crowded: the first clue needs `needs[0]` mines in `squares`, and the second allows `needs[1]`.
    too few mines: the clues share no square, and their `needs` come to more than `left`.
    too many mines: the clues' `needs` and the squares `elsewhere` come to less than `left`.
    """

    kind: Literal["overfull", "starved", "crowded", "too few mines", "too many mines"]
    clues: tuple[int, ...]
    needs: tuple[int, ...] = ()
    squares: frozenset[int] = frozenset()
    left: int | None = None
    elsewhere: int = 0


class Walk(NamedTuple):
    """Suppose that the square is a mine, or safe. The links lead to a clash, or to two cases."""

    square: int
    mine: bool
    links: tuple[Link, ...]
    clash: Clash | None
    cases: tuple["Walk", ...] = ()

    def parts(self) -> Iterator[Link | Clash]:
        yield from self.links
        if self.clash:
            yield self.clash
        for case in self.cases:
            yield from case.parts()

    @property
    def clues(self) -> list[int]:
        """In the order of their first use."""
        used = [(part.clue,) if isinstance(part, Link) else part.clues for part in self.parts()]
        return list(dict.fromkeys(clue for clues in used for clue in clues))

    @property
    def uses_total(self) -> bool:
        return any(isinstance(part, Clash) and part.left is not None for part in self.parts())

    @property
    def length(self) -> int:
        return sum(1 if isinstance(part, Link) else len(part.clues) for part in self.parts())


class Walker:
    """Walks among these demands. Raises OverBudget where that is too much work."""

    def __init__(
        self, frontier: Frontier, demands: Mapping[int, Demand], with_total: bool, budget: Budget
    ) -> None:
        self.frontier, self.demands = frontier, demands
        self.with_total, self.budget = with_total, budget
        self._around = frontier.grid.around
        self._splits = 0

    def straight(self, square: int, mine: bool) -> Walk | None:
        """The walk from this supposition, if it needs no cases."""
        walk, _ = self._follow({}, square, mine)
        return self._filled_in(self._trimmed(walk, {})[0], {}) if walk.clash else None

    def with_cases(self, square: int, mine: bool) -> Walk:
        walk = self._finish(*self._follow({}, square, mine))
        return self._filled_in(self._trimmed(walk, {})[0], {})

    def _follow(self, before: Supposed, square: int, mine: bool) -> tuple[Walk, Supposed]:
        supposed = before | {square: mine}
        links: list[Link] = []
        queue = self._clues_beside([square])
        clash = self._broken_clue(queue, supposed)
        for clue in queue:
            if clash:
                break
            need, squares = self._demand(clue, supposed)
            if squares and need in (0, len(squares)):
                links.append(Link(clue, need > 0, squares))
                supposed.update(dict.fromkeys(squares, need > 0))
                touched = self._clues_beside(sorted(squares))
                clash = self._broken_clue(touched, supposed)
                queue += touched
        clash = clash or self._crowded_pair(queue, supposed) or self._broken_total(supposed)
        return Walk(square, mine, tuple(links), clash), supposed

    def _finish(self, walk: Walk, supposed: Supposed) -> Walk:
        """Split a walk that has stalled on the square whose two cases end soonest."""
        if walk.clash:
            return walk
        self._splits += 1
        options = [
            [self._follow(supposed, square, mine) for mine in (True, False)]
            for square in self._squares_to_try(supposed)
        ]
        if not options or self._splits > _MOST_SPLITS:
            raise OverBudget

        def work_left(cases: list[tuple[Walk, Supposed]]) -> tuple[int, int, int]:
            stalled = [len(known) for case, known in cases if not case.clash]
            ended = [self._trimmed(case, supposed)[0].length for case, _ in cases if case.clash]
            return len(stalled), -sum(stalled), sum(ended)

        return walk._replace(cases=tuple(self._finish(*c) for c in min(options, key=work_left)))

    def _squares_to_try(self, supposed: Supposed) -> list[int]:
        """Those of the clues with the fewest squares left, where a case tells most."""
        left = sorted((self._demand(clue, supposed)[1] for clue in self.demands), key=len)
        return list(dict.fromkeys(s for squares in left for s in sorted(squares)))[:_SQUARES_TRIED]

    def _clues_beside(self, squares: list[int]) -> list[int]:
        beside = (clue for square in squares for clue in self._around[square])
        return [clue for clue in dict.fromkeys(beside) if clue in self.demands]

    def _demand(self, clue: int, supposed: Supposed) -> Demand:
        self.budget.spend(2)
        need, squares = self.demands[clue]
        settled = [square for square in squares if square in supposed]
        return need - sum(supposed[square] for square in settled), squares.difference(settled)

    def _broken_clue(self, clues: list[int], supposed: Supposed) -> Clash | None:
        for clue in clues:
            need, squares = self._demand(clue, supposed)
            if not 0 <= need <= len(squares):
                return Clash("overfull" if need < 0 else "starved", (clue,))
        return None

    def _crowded_pair(self, changed: list[int], supposed: Supposed) -> Clash | None:
        for clue in dict.fromkeys(changed):
            demand = self._demand(clue, supposed)
            for other in self._clues_beside(sorted(demand[1])):
                pair = {clue: demand, other: self._demand(other, supposed)}
                for first, second in ((clue, other), (other, clue)):
                    (need, squares), (allowed, others) = pair[first], pair[second]
                    if (needed := need - len(squares - others)) > allowed:
                        return Clash(
                            "crowded", (first, second), (needed, allowed), squares & others
                        )
        return None

    def _broken_total(self, supposed: Supposed) -> Clash | None:
        if not self.with_total:
            return None
        left = self.frontier.mines_left - sum(supposed.values())
        demands = {clue: self._demand(clue, supposed) for clue in self.demands}
        self.budget.spend(len(self.frontier.unknown) / 20)

        def clash(kind: Literal["too few mines", "too many mines"], clues: list[int]) -> Clash:
            squares = frozenset().union(*[demands[clue][1] for clue in clues])
            return Clash(kind, tuple(clues), tuple(demands[c][0] for c in clues), squares, left)

        if left < 0:
            return clash("too few mines", [])
        if sum((least := clash("too few mines", least_mines(demands, self.budget))).needs) > left:
            return least
        clues, elsewhere = most_mines(demands, self.frontier.unknown - supposed.keys(), self.budget)
        most = clash("too many mines", clues)._replace(elsewhere=elsewhere)
        return most if sum(most.needs) + elsewhere < left else None

    def _trimmed(self, walk: Walk, before: Supposed) -> tuple[Walk, set[int]]:
        """The walk without the links that lead nowhere, and the supposed squares that it uses."""
        supposed = before | {walk.square: walk.mine}
        for link in walk.links:
            supposed.update(dict.fromkeys(link.squares, link.mine))
        cases = [self._trimmed(case, supposed) for case in walk.cases]
        used = self._used_by(walk.clash, supposed) if walk.clash else cases[0][1] | cases[1][1]
        links = []
        for link in reversed(walk.links):
            if squares := link.squares & used:
                links.append(link._replace(squares=squares))
                used |= self._beside(link.clue, supposed, mine=not link.mine)
        trimmed = walk._replace(links=tuple(links[::-1]), cases=tuple(case for case, _ in cases))
        return trimmed, used

    def _filled_in(self, walk: Walk, before: Supposed) -> Walk:
        """Each link with all that it settles, needed or not, so that its clue can be counted."""
        supposed, links = before | {walk.square: walk.mine}, []
        for link in walk.links:
            squares = self.demands[link.clue][1].difference(supposed)
            links.append(link._replace(squares=squares))
            supposed.update(dict.fromkeys(squares, link.mine))
        cases = tuple(self._filled_in(case, supposed) for case in walk.cases)
        return walk._replace(links=tuple(links), cases=cases)

    def _used_by(self, clash: Clash, supposed: Supposed) -> set[int]:
        if clash.kind in ("overfull", "starved"):
            return self._beside(clash.clues[0], supposed, mine=clash.kind == "overfull")
        if clash.kind == "too many mines":
            return set(supposed)
        used = {s for clue in clash.clues for s in self.demands[clue][1] if s in supposed}
        if clash.kind == "too few mines":
            used.update(square for square, mine in supposed.items() if mine)
        return used

    def _beside(self, clue: int, supposed: Supposed, mine: bool) -> set[int]:
        return {square for square in self.demands[clue][1] if supposed.get(square) is mine}
