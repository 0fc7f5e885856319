"""The daily board: its game, which try counts, the streak, and the line to send to friends.

The start screen shows the streak, so the dealer and the coach are imported only when they are used.
"""

from datetime import date, timedelta

from minesweeper.play.standing import is_assisted
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.history import History

_DAY = timedelta(days=1)


def daily_record(day: date) -> Record:
    """A game not yet begun, whose start square is `dealt_for`. Slow: it deals the board."""
    from minesweeper.dealer.daily import daily_setup, deal_daily

    layout, start = deal_daily(day)
    return Record(daily_setup(day), Origin.DAILY, layout, dealt_for=start, day=day.isoformat())


def first_tries(history: History) -> dict[str | None, Listing]:
    """By day, the earliest game that was played as that day's, on this computer or another.

    A try begins with its first reveal. An imported one may be a friend's.
    """
    tries = [
        game
        for game in history.daily_games()
        if game.outcome is not Outcome.READY and game.played_day == game.day and not game.imported
    ]
    tries.sort(key=lambda game: (game.began or game.updated, game.updated))
    return {game.day: game for game in reversed(tries)}


def streak(history: History) -> int:
    """The days in a row whose first try was won, on the day and unassisted.

    It stands while today's board is untried, and while the latest tries can still be won.
    """
    tries, day = first_tries(history), history.today()
    if day.isoformat() not in tries:
        day -= _DAY
    while _can_still_count(tries.get(day.isoformat())):
        day -= _DAY
    days = 0
    while (first := tries.get(day.isoformat())) and first.won and not first.assisted:
        day, days = day - _DAY, days + 1
    return days


def daily_note(record: Record, history: History, first_try: bool) -> str:
    """Before the first reveal, what is at stake; after the ending, the streak."""
    if record.outcome is Outcome.READY:
        stakes = (
            "Win this first try unassisted for your streak." if first_try else "This is practice."
        )
        note = f"The daily board of {record.day}: no-guess, {record.setup.difficulty}. {stakes}"
    elif first_try:
        note = f"Your daily streak is {plural(days, 'day')}." if (days := streak(history)) else ""
    else:
        return "That was practice."
    before = (date.fromisoformat(record.day or "") - _DAY).isoformat() if first_try else None
    if before and _can_still_count(first_tries(history).get(before)):
        note += f" The days before count only once you win your unfinished try of {before}."
    return note.strip()


def count_mistakes(record: Record) -> int:
    """Slow: it grades every move."""
    from minesweeper.coach.grading.review import grade_moves

    return sum(grade.is_mistake for grade in grade_moves(record) if grade)


def result_line(record: Record, mistakes: int, first_try: bool) -> str:
    """For a daily game that has ended. It gives nothing of the board away."""
    result = "won in" if record.won else "lost after"
    parts = [
        f"{result} {record.seconds:.1f} seconds",
        plural(mistakes, "mistake") if mistakes else "no mistakes",
    ]
    if is_assisted(record):
        parts.append("assisted")
    if not first_try:
        parts.append("practice")
    return f"Minesweeper daily {record.day} ({record.setup.difficulty}): {', '.join(parts)}"


def _can_still_count(first: Listing | None) -> bool:
    return first is not None and first.outcome.unfinished and not first.assisted
