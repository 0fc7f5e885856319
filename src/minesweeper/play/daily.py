"""The daily board: its game, which try counts, the streak, and the line to send to friends.

The start screen shows the streak, so the dealer and the coach are imported only when they are used.
`listings` are always the games that have ended, as `History.daily_games` gives them.
"""

from collections.abc import Iterable
from datetime import date, timedelta

from minesweeper.play.standing import is_assisted
from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.history.games import History
from minesweeper.storage.history.listing import Listing


def daily_record(day: date) -> Record:
    """A game not yet begun, whose start square is `dealt_for`. Slow: it deals the board."""
    from minesweeper.dealer.daily import daily_setup, deal_daily

    layout, start = deal_daily(day)
    return Record(daily_setup(day), Origin.DAILY, layout, dealt_for=start, day=day.isoformat())


def streak(listings: Iterable[Listing], today: date) -> int:
    """The days in a row whose first try was won, on the day and unassisted.

    Until today's board has been tried, the streak up to yesterday stands.
    """
    first_tries: dict[str | None, Listing] = {}
    for game in sorted(_tries(listings), key=lambda game: game.id):  # as they were begun
        earliest = first_tries.setdefault(game.day, game)
        if game.sequence < earliest.sequence:  # in another copy, a later try showed the board first
            first_tries[game.day] = earliest._replace(assisted=True)
    day = today if today.isoformat() in first_tries else today - timedelta(days=1)
    days = 0
    while (first := first_tries.get(day.isoformat())) and _counts(first):
        day, days = day - timedelta(days=1), days + 1
    return days


def is_first_try(record: Record, listings: Iterable[Listing], today: date) -> bool:
    """Whether the game in hand is the first try at a daily board on its day, and not practice."""
    tries = [game for game in _tries(listings) if game.day == record.day]
    if tries and not record.outcome.unfinished:  # so it is among them itself
        return len(tries) == 1 and tries[0].played_day == record.day
    return not tries and record.day == today.isoformat()


def daily_note(record: Record, history: History) -> str:
    """Before the first reveal, what is at stake; after the ending, the streak."""
    games, today = history.daily_games(), history.today()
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


def _tries(listings: Iterable[Listing]) -> list[Listing]:
    """An imported game may be a friend's."""
    return [game for game in listings if game.day and not game.imported]


def _counts(first: Listing) -> bool:
    return first.won and not first.assisted and first.played_day == first.day
