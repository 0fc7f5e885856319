"""Finding the proof that a person would find easiest."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

from minesweeper.rules.cancelling import cancellable, stop_if_cancelled
from minesweeper.rules.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.frontier import Demand, Frontier
from minesweeper.solver.proving.fewest_clues import fewest_clues
from minesweeper.solver.proving.patterns import PATTERNS, Pattern, pattern_of, shapes_from
from minesweeper.solver.proving.sums import least_mines, most_mines
from minesweeper.solver.proving.walks import Walk, Walker

_WORK = 300_000
_WALKING_WORK = 40_000
_GOALS_WALKED = 24
_SEARCHED_WHOLE = 1024  # squares
_REACH = 12  # rows and columns, on a larger board


class Step(NamedTuple):
    """Given that `leans_on` are mines, `clues` prove that `squares` are mines, or are safe."""

    pattern: Pattern
    mine: bool
    squares: frozenset[int]
    clues: tuple[int, ...]
    leans_on: frozenset[int] = frozenset()
    demands: tuple[Demand, ...] = ()  # what each clue still needs, given those mines
    mines_left: int | None = None  # if the proof uses the total
    walk: Walk | None = None  # if the clues make no pattern or sum, and it can be followed
    known_safe: frozenset[int] = frozenset()  # hidden squares that earlier steps have cleared

    @property
    def is_plain_to_see(self) -> bool:
        """Its mines are those that one clue gives away as it stands."""
        return self.pattern == "one-clue" and self.mine and not self.known_safe


class Proof(NamedTuple):
    square: int
    steps: list[Step]  # what it leans on comes first; the last step proves the square

    @property
    def pattern(self) -> Pattern:
        """That of the step which proves the square."""
        return self.steps[-1].pattern

    @property
    def hardest(self) -> Pattern:
        """The hardest pattern of any step: what a player must know to find the proof."""
        return max((step.pattern for step in self.steps), key=PATTERNS.index)

    @property
    def argued_steps(self) -> list[Step]:
        """Earlier mines that are plain to see are only marked."""
        *earlier, last = self.steps
        return [*[step for step in earlier if not step.is_plain_to_see], last]

    @property
    def is_one_glance(self) -> bool:
        return self.pattern == "one-clue" and len(self.argued_steps) == 1


def find_proof(
    position: Position, goals: set[int], mine: bool, near: int, granted: set[int]
) -> Proof:
    """Prove one of the goals, all known to be mines or all known to be safe.

    `granted` are proven mines that the player has flagged, which need no explaining.
    """
    return _Search(Frontier.of(position), goals, mine, near, granted).run()


def find_proof_nearby(
    position: Position, goals: set[int], mine: bool, near: int, granted: set[int]
) -> Proof:
    """As `find_proof`, but a large board is searched only around the nearest goal, if that will do.

    Its cost does not grow with the board, so every mistake of a long game can have one.
    """
    grid = position.grid
    if grid.size > _SEARCHED_WHOLE:
        frontier = _frontier_around(
            position, min(goals, key=lambda goal: (grid.distance(goal, near), goal))
        )
        within = frontier.unknown
        proof = _Search(frontier, goals & within, mine, near, granted & within).run()
        # A part of the board has no total, so a proof that needs one is none.
        if all(step.mines_left is None for step in proof.steps):
            return proof
    return find_proof(position, goals, mine, near, granted)


def _frontier_around(position: Position, centre: int) -> Frontier:
    """Of the clues within reach, with a total that proves nothing."""
    grid, marks = position.grid, position.marks
    within = sorted(grid.rectangle([centre], _REACH + 1))
    frontier = Frontier(grid, grid.size, [index for index in within if marks[index] == "-"])
    for index in sorted(grid.rectangle([centre], _REACH)):
        if marks[index] != "-":
            frontier.add_clue(index, int(marks[index]))
    return frontier


class _Search:
    def __init__(
        self, frontier: Frontier, goals: set[int], mine: bool, near: int, granted: set[int]
    ) -> None:
        self.frontier, self.goals, self.mine, self.near = frontier, goals, mine, near
        for square in cancellable(granted - goals):
            self.frontier.mark([square], mine=True)
        self.budget = Budget(_WORK)
        self.earlier_steps: list[Step] = []
        self.effort: dict[int, int] = {}  # the steps that it takes to argue a square

    def run(self) -> Proof:
        with suppress(OverBudget):
            while steps := self._easiest_steps():
                if found := [step for step in cancellable(steps) if self._reaches_goal(step)]:
                    return self._proof(min(cancellable(found), key=self._difficulty))
                self._learn(steps)
        nearest = sorted(self.goals, key=self._distance)
        return self._proof(self._straight_walk(nearest) or self._cases(nearest))

    def _easiest_steps(self) -> list[Step]:
        """The steps of the easiest kind that reach a goal or at least prove a mine."""
        for finder in (self._one_clue, self._two_clues, self._mine_count):
            if steps := [step for step in finder() if step.mine or self._reaches_goal(step)]:
                return steps
            if finder == self._one_clue and self._single_clues_suffice:
                return list(self._full_clues())
        return []

    @cached_property
    def _single_clues_suffice(self) -> bool:
        """With the squares that they clear on the way, which no other proof leans on."""
        trial = self.frontier.copy()
        trial.apply_one_clue()
        return not self.goals.isdisjoint(trial.mines if self.mine else trial.safe)

    def _full_clues(self) -> Iterator[Step]:
        for clue, (need, squares) in cancellable(self.frontier.demands.items()):
            if squares and need == 0:
                yield self._step("one-clue", False, squares, [clue])

    def _learn(self, steps: list[Step]) -> None:
        efforts = [(self._effort(step), _rank(step)) for step in cancellable(steps)]
        for place in cancellable(sorted(range(len(steps)), key=efforts.__getitem__)):
            step = steps[place]
            if fresh := step.squares & self.frontier.unknown:
                self.frontier.mark(fresh, step.mine)
                self.earlier_steps.append(step._replace(squares=fresh))
                if not step.is_plain_to_see:
                    self.effort.update(dict.fromkeys(fresh, self._effort(step) + 1))

    def _one_clue(self) -> Iterator[Step]:
        # Once squares are being cleared, the search is sure to end, and no other may take over.
        self.budget.spend(0 if self.frontier.safe else len(self.frontier.demands))
        for clue, (need, squares) in cancellable(self.frontier.demands.items()):
            if need == 0 and not self.goals.isdisjoint(squares):
                yield self._step("one-clue", False, squares, [clue])
            elif squares and need == len(squares):
                cleared = self.frontier.safe.intersection(self.frontier.grid.around[clue])
                yield Step("one-clue", True, squares, (clue,), known_safe=frozenset(cleared))

    def _two_clues(self) -> Iterator[Step]:
        demands = self.frontier.demands
        live = (clue for clue in cancellable(demands) if demands[clue][1])
        for clue in nsmallest(_WORK // 100, live, key=self._distance):
            self.budget.spend(12)
            for pattern, clues, mines, safe in shapes_from(self.frontier, clue):
                for mine, squares in ((True, mines), (False, safe)):
                    if squares:
                        yield self._step(pattern, mine, squares, clues)

    def _mine_count(self) -> Iterator[Step]:
        """Clues with no square in common hold a known number of mines; the rest are elsewhere."""
        frontier, demands = self.frontier, self.frontier.demands
        choices = [
            [],
            least_mines(demands, self.budget),
            most_mines(demands, frontier.unknown, self.budget)[0],
        ]
        for clues in choices:
            taken = [square for clue in cancellable(clues) for square in demands[clue][1]]
            rest = frontier.unknown.difference(taken)
            left = frontier.mines_left - sum(demands[clue][0] for clue in clues)
            if rest and left in (0, len(rest)) and len(taken) == len(set(taken)):
                yield self._step("mine-count", left > 0, rest, clues)

    def _straight_walk(self, nearest: list[int]) -> Step | None:
        frontier = self.frontier
        walker = Walker(frontier, frontier.demands, False, Budget(_WALKING_WORK))
        steps = []
        with suppress(OverBudget):
            for goal in nearest[:_GOALS_WALKED]:
                if walk := walker.straight(goal, not self.mine):
                    steps.append((walk.length, self._walked(walk)))
        # A mine that must be argued first takes about as many words as two links.
        ranked = sorted(steps, key=lambda pair: pair[0] + 2 * self._effort(pair[1]))
        return ranked[0][1] if ranked else None

    def _cases(self, nearest: list[int]) -> Step:
        goal, clues, with_total = fewest_clues(self.frontier, nearest, self.mine)
        demands = {clue: self.frontier.demands[clue] for clue in clues}
        with suppress(OverBudget):
            walker = Walker(self.frontier, demands, with_total, Budget(_WALKING_WORK))
            return self._walked(walker.with_cases(goal, not self.mine))
        return self._step(pattern_of(list(demands.values()), with_total), self.mine, {goal}, clues)

    def _walked(self, walk: Walk) -> Step:
        pattern = pattern_of([self.frontier.demands[clue] for clue in walk.clues], walk.uses_total)
        return self._step(pattern, self.mine, {walk.square}, walk.clues)._replace(walk=walk)

    def _step(
        self, pattern: Pattern, mine: bool, squares: Collection[int], clues: Sequence[int]
    ) -> Step:
        frontier, with_total = self.frontier, pattern == "mine-count"
        beside = (square for clue in clues for square in frontier.grid.around[clue])
        leans_on = frozenset(frontier.mines if with_total else frontier.mines.intersection(beside))
        demands = tuple(frontier.demands[clue] for clue in clues)
        left = frontier.mines_left if with_total else None
        return Step(pattern, mine, frozenset(squares), tuple(clues), leans_on, demands, left)

    def _reaches_goal(self, step: Step) -> bool:
        return step.mine == self.mine and not self.goals.isdisjoint(step.squares)

    def _distance(self, square: int) -> tuple[int, int]:
        return self.frontier.grid.distance(square, self.near), square

    def _effort(self, step: Step) -> int:
        return sum(self.effort.get(square, 0) for square in step.leans_on | step.known_safe)

    def _difficulty(self, step: Step) -> tuple[int, int, tuple[int, int], int]:
        distance = min(map(self._distance, step.squares & self.goals))
        return self._effort(step), _rank(step), distance, len(step.leans_on)

    def _proof(self, last: Step) -> Proof:
        stop_if_cancelled()
        needed, steps = set(last.leans_on | last.known_safe), [last]
        for step in cancellable(reversed(self.earlier_steps)):
            if used := step.squares & needed:
                steps.append(step._replace(squares=used))
                needed |= step.leans_on | step.known_safe
        return Proof(min(last.squares & self.goals, key=self._distance), steps[::-1])


def _rank(step: Step) -> int:
    return PATTERNS.index(step.pattern)
