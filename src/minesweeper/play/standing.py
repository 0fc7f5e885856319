"""How a game stands in the statistics, from its record alone."""

from typing import NamedTuple

from minesweeper.rules.listing import Eligibility
from minesweeper.rules.record import Origin, Outcome, Record


class Policy(NamedTuple):
    counts: bool  # toward the statistics
    why_untimed: str  # empty if its time can be a record
    same_board_next: bool  # a new game is this board again


POLICIES = {
    Origin.RANDOM: Policy(True, "", False),
    Origin.SEED: Policy(False, "the board came from a seed", False),
    Origin.FILE: Policy(False, "the board came from a file", True),
    Origin.PASTED: Policy(False, "the board was pasted in", False),
    Origin.DAILY: Policy(False, "the daily board is the same for everyone", False),
    Origin.RACE: Policy(False, "a race sets no record", True),
    Origin.REPLAY: Policy(False, "the game was played elsewhere", True),
}


def eligibility_of(record: Record) -> Eligibility:
    return Eligibility(
        counts=POLICIES[record.origin].counts and not _assisted_to_win(record),
        timed=record.outcome is Outcome.WON and not why_untimed(record),
        assisted=is_assisted(record),
    )


def is_assisted(record: Record) -> bool:
    """A look at the mines after a bonus win only matters if the player then goes on."""
    return _assisted_to_win(record) if record.outcome is Outcome.BONUS else bool(record.assists)


def why_untimed(record: Record) -> str:
    """Why this game's time cannot be a record; empty if it can."""
    if is_assisted(record):
        return "the game was assisted"
    if reason := POLICIES[record.origin].why_untimed:
        return reason
    if record.stopped_in_view:
        return "the clock was stopped while the board was in view"
    if record.outcome is Outcome.BONUS:
        return "a bonus win has to be played on to the end"
    return ""


def _assisted_to_win(record: Record) -> bool:
    won_at = record.bonus_move
    return any(won_at is None or made < won_at for made in record.assists.values())
