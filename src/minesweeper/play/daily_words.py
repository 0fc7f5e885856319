"""What both front ends say about the daily board."""

from datetime import date

from minesweeper.play.daily import is_first_try, streak
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.history.listing import Listing


def daily_note(record: Record, games: list[Listing], today: date) -> str:
    """Before the first reveal, what is at stake; after the ending, the streak."""
    first_try = is_first_try(record, games, today)
    if record.outcome is Outcome.READY:
        stakes = (
            "Win this first try unassisted for your streak." if first_try else "This is practice."
        )
        return f"The daily board of {record.day}: no-guess, {record.setup.difficulty}. {stakes}"
    if not first_try:
        return "That was practice."
    days = streak(games, today)
    return f"Your daily streak is {plural(days, 'day')}." if days else ""


def streak_lines(games: list[Listing], today: date) -> list[str]:
    """For the statistics; nothing until a daily board has been played."""
    if not games:
        return []
    return ["", "The daily board", f"  Streak {plural(streak(games, today), 'day')}"]
