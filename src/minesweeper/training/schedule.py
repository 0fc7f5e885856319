"""When a mistake comes back to be practised. A day is a date's ordinal, in local time."""

from typing import NamedTuple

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
