"""What the solver makes of a position, in a sentence: what is safe, or why nothing fits."""

from typing import NamedTuple

from minesweeper.coach.explaining.phrases import Clue, page_of, say, some_of
from minesweeper.rules.position import Position
from minesweeper.rules.words import plural
from minesweeper.solver.counting.census import Census
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.solver.proving.contradiction import Contradiction, find_contradiction

_MOST_LAYOUTS_NAMED = 999_999


class Findings(NamedTuple):
    position: Position  # with the total that was used
    summary: str
    evaluator: GuessEvaluator | None = None  # None if no layout fits
    at_fault: frozenset[int] = frozenset()  # clues
    census: Census | None = None  # of the layouts with that total, even an assumed one
    totals: str = ""  # those that fit, such as "2 to 17", if the total is assumed


def examine(position: Position, total_is_assumed: bool = False) -> Findings:
    """An assumed total moves to the nearest one that fits, and proves nothing."""
    try:
        any_total = solve_for_any_total(position) if total_is_assumed else None
        if any_total:
            position = position._replace(mines=any_total.nearest(position.mines))
        solution = counted = solve(position)
    except ImpossiblePosition as error:
        found = find_contradiction(position, error)
        return Findings(position, _cause(position, found), at_fault=frozenset(found.clues))
    if any_total and len(any_total.totals) != 1:
        solution = counted.without_trusting_the_total(any_total.safe, any_total.mines)
    findings = Findings(
        position, summary_of(solution), GuessEvaluator(solution), census=counted.census
    )
    return findings._replace(totals=any_total.span) if any_total else findings


def summary_of(solution: Solution) -> str:
    safe = len(solution.safe)
    found = f"{plural(safe, 'square')} {'is' if safe == 1 else 'are'} safe."
    if solution.total_is_assumed:
        return f"{found[:-1] if safe else 'No square is safe'} under every total."
    if solution.census is None:
        return f"Too tangled to count. {found if safe else ''}".strip()
    if solution.odds.keys() == solution.mines:
        return "Only mines are left: this game is won."
    layouts = solution.census.layouts
    fit = "One layout fits." if layouts == 1 else ""
    if 1 < layouts <= _MOST_LAYOUTS_NAMED:
        fit = f"{layouts:,} layouts fit."
    return f"{found if safe else 'Nothing is safe.'} {fit}".strip()


def _cause(position: Position, found: Contradiction) -> str:
    total, totals, grid = position.mines, found.totals, position.grid
    if len(found.clues) == 1:
        (clue,) = found.clues
        hidden = sum(position.marks[square] == "-" for square in grid.around[clue])
        if hidden < int(position.marks[clue]):
            room = f"only {plural(hidden, 'hidden square')}" if hidden else "no hidden square"
            return f"The {position.marks[clue]} at {grid.name(clue)} touches {room}."
    if found.clues:
        clues = some_of([Clue(clue) for clue in found.clues], "clue")
        return page_of(position, [say("No layout fits @.", clues)], {}).text
    if totals and total < totals[0]:
        return f"The clues need at least {plural(totals[0], 'mine')}, but the total is {total}."
    if totals and total > totals[-1]:
        return f"There is room for at most {plural(totals[-1], 'mine')}, but the total is {total}."
    return f"No layout fits these clues with a total of {plural(total, 'mine')}."
