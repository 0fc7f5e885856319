"""When a lesson is learned, and when a mistake is due again."""

from collections.abc import Sequence
from typing import NamedTuple

TO_LEARN = 5  # puzzles solved, with at most one miss among them
INTERVALS = (1, 3, 7, 21)  # days of rest after the first solving, the second, and so on


class Stage(NamedTuple):
    """A new mistake is due at once."""

    solved: int = 0  # times in a row
    due: int | None = 0  # None once it has retired


def after_answer(stage: Stage, solved: bool, today: int) -> Stage:
    """For a mistake that is due."""
    if not solved:
        return Stage(0, today)
    if stage.solved >= len(INTERVALS):
        return Stage(stage.solved + 1, None)
    return Stage(stage.solved + 1, today + INTERVALS[stage.solved])


def way_to_learning(latest: Sequence[bool]) -> int:
    """How many of TO_LEARN these results give, the newest first. Each further solving adds one."""
    misses = [place for place, solved in enumerate(latest) if not solved]
    return min(sum(latest[: misses[1]] if len(misses) > 1 else latest), TO_LEARN)
