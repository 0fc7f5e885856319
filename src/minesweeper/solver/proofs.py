"""Finding the proof that a person would find easiest."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget, cancellable
from minesweeper.solver.fewest import fewest_clues
from minesweeper.solver.frontier import Demand, Frontier
from minesweeper.solver.patterns import PATTERNS, Pattern, pattern_of, shapes_from

_WORK = 300_000


class Step(NamedTuple):
    """Given that `leans_on` are mines, `clues` prove that `squares` are mines, or are safe."""

    pattern: Pattern
    mine: bool
    squares: frozenset[int]
    clues: tuple[int, ...]
    leans_on: frozenset[int] = frozenset()
    demands: tuple[Demand, ...] = ()  # what each clue still needs, given those mines
    mines_left: int | None = None  # if the proof uses the total


class Proof(NamedTuple):
    square: int
    steps: list[Step]  # the mines that it leans on come first; the last step proves the square

    @property
    def pattern(self) -> Pattern:
        """That of the step which proves the square."""
        return self.steps[-1].pattern

    @property
    def hardest(self) -> Pattern:
        """The hardest pattern of any step: what a player must know to find the proof."""
        return max((step.pattern for step in self.steps), key=PATTERNS.index)


def find_proof(
    position: Position, goals: set[int], mine: bool, near: int, granted: set[int]
) -> Proof:
    """Prove one of the goals, all known to be mines or all known to be safe.

    `granted` are proven mines that the player has flagged, which need no explaining.
    """
    return _Search(position, goals, mine, near, granted).run()


class _Search:
    def __init__(
        self, position: Position, goals: set[int], mine: bool, near: int, granted: set[int]
    ) -> None:
        self.position, self.goals, self.mine, self.near = position, goals, mine, near
        self.frontier = Frontier.of(position)
        self.frontier.mark(granted - goals, mine=True)
        self.budget = Budget(_WORK)
        self.mine_steps: list[Step] = []

    def run(self) -> Proof:
        with suppress(OverBudget):
            while steps := self._easiest_steps():
                if found := [step for step in steps if self._reaches_goal(step)]:
                    return self._proof(min(found, key=self._difficulty))
                for step in sorted(steps, key=lambda step: (_rank(step), len(step.leans_on))):
                    if fresh := step.squares & self.frontier.unknown:
                        self.frontier.mark(fresh, mine=True)
                        self.mine_steps.append(step._replace(squares=fresh))
        nearest = sorted(self.goals, key=self._distance)
        goal, clues, with_total = fewest_clues(self.frontier, nearest, self.mine)
        pattern = pattern_of([self.frontier.demands[clue] for clue in clues], with_total)
        return self._proof(self._step(pattern, self.mine, {goal}, clues, with_total))

    def _easiest_steps(self) -> list[Step]:
        """The steps of the easiest kind that reach a goal or at least prove a mine."""
        for finder in (self._one_clue, self._two_clues, self._mine_count):
            if steps := [step for step in finder() if step.mine or self._reaches_goal(step)]:
                return steps
        return []

    def _one_clue(self) -> Iterator[Step]:
        self.budget.spend(len(self.frontier.demands))
        for clue, (need, squares) in cancellable(self.frontier.demands.items()):
            if squares and need == 0:
                yield self._step("one-clue", False, squares, [clue])
            elif squares and need == len(squares):
                yield Step("one-clue", True, squares, (clue,))

    def _two_clues(self) -> Iterator[Step]:
        demands = self.frontier.demands
        live = sorted((clue for clue in demands if demands[clue][1]), key=self._distance)
        for clue in live[: _WORK // 100]:
            self.budget.spend(12)
            for pattern, clues, mines, safe in shapes_from(self.frontier, clue):
                for mine, squares in ((True, mines), (False, safe)):
                    if squares:
                        yield self._step(pattern, mine, squares, list(clues))

    def _mine_count(self) -> Iterator[Step]:
        """Clues with no square in common hold a known number of mines; the rest are elsewhere."""
        frontier = self.frontier
        live = [item for item in frontier.demands.items() if item[1][0]]
        for clues in ([], sorted(live, key=lambda item: (-item[1][0], len(item[1][1])))):
            rest, left, used = set(frontier.unknown), frontier.mines_left, []
            for clue, (need, squares) in clues:
                if squares <= rest:
                    rest -= squares
                    left -= need
                    used.append(clue)
            if rest and left in (0, len(rest)):
                yield self._step("mine-count", left > 0, rest, used, with_total=True)

    def _step(
        self,
        pattern: Pattern,
        mine: bool,
        squares: frozenset[int] | set[int],
        clues: list[int],
        with_total: bool = False,
    ) -> Step:
        frontier = self.frontier
        beside = (square for clue in clues for square in frontier.grid.around[clue])
        leans_on = frozenset(frontier.mines if with_total else frontier.mines.intersection(beside))
        demands = tuple(frontier.demands[clue] for clue in clues)
        left = frontier.mines_left if with_total else None
        return Step(pattern, mine, frozenset(squares), tuple(clues), leans_on, demands, left)

    def _reaches_goal(self, step: Step) -> bool:
        return step.mine == self.mine and not self.goals.isdisjoint(step.squares)

    def _distance(self, square: int) -> tuple[int, int]:
        return self.position.grid.distance(square, self.near), square

    def _difficulty(self, step: Step) -> tuple[int, tuple[int, int], int]:
        return _rank(step), min(map(self._distance, step.squares & self.goals)), len(step.leans_on)

    def _proof(self, last: Step) -> Proof:
        needed, steps = set(last.leans_on), [last]
        for step in reversed(self.mine_steps):
            if used := step.squares & needed:
                steps.append(step._replace(squares=used))
                needed |= step.leans_on
        return Proof(min(last.squares & self.goals, key=self._distance), steps[::-1])


def _rank(step: Step) -> int:
    return PATTERNS.index(step.pattern)
