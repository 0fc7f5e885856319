"""The order in which a region's squares are counted.

Counting keeps one state for each way to part-fill the clues that it has begun and not finished,
so its cost grows exponentially with their number. A good order keeps that number small.
"""

from minesweeper.solver.budget import Budget

Group = tuple[int, ...]  # the clues that some squares all touch; such squares are interchangeable

_CHEAP = 48  # an order that costs no more than this for each group is not worth improving
_HOPELESS = 40  # with this many clues open, counting cannot finish
_STARTS = 12


def sweep_order(groups_of: dict[int, list[Group]], budget: Budget) -> list[Group] | None:
    """Order the groups, given by clue from one end of the region; None if no order will do."""
    clues = list(groups_of)
    best: tuple[float, list[Group]] | None = None
    for tries, start in enumerate(clues[:: max(1, len(clues) // _STARTS)], 1):
        found = _sweep(start, groups_of, budget)
        if found and (best is None or found[0] < best[0]):
            best = found
        if best and best[0] <= _CHEAP * tries * len(best[1]):
            break
    return best[1] if best else None


def _sweep(
    start: int, groups_of: dict[int, list[Group]], budget: Budget
) -> tuple[float, list[Group]] | None:
    """Again and again, finish the open clue that opens the fewest others. Return cost and order."""
    unfinished = {start: list(groups_of[start])}
    # For each open clue, the clues that finishing it would open.
    strangers = {start: {clue for group in groups_of[start] for clue in group} - {start}}
    seen = {start}
    order: list[Group] = []
    cost = 0.0
    while unfinished:
        if len(unfinished) > _HOPELESS:
            return None
        budget.spend(6 + len(unfinished))
        chosen = min(unfinished, key=lambda clue: 9 * len(strangers[clue]) + len(unfinished[clue]))
        for group in list(unfinished[chosen]):
            order.append(group)
            for clue in group:
                if clue not in seen:
                    seen.add(clue)
                    for other in unfinished:
                        strangers[other].discard(clue)
                    unfinished[clue] = list(groups_of[clue])
                    strangers[clue] = {other for its in groups_of[clue] for other in its} - seen
                unfinished[clue].remove(group)
                if not unfinished[clue]:
                    del unfinished[clue]
            cost += 2.0 ** len(unfinished)
    return cost, order
