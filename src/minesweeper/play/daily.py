"""The daily board: its game, which try counts, and the streak."""

from __future__ import annotations

from datetime import date, timedelta
from typing import TYPE_CHECKING

from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.words import plural

if TYPE_CHECKING:
    from minesweeper.rules.listing import Listing
    from minesweeper.storage.history import History

_DAY = timedelta(days=1)


def daily_record(day: date) -> Record:
    """A game not yet begun, whose start square is `dealt_for`. Slow: it deals the board."""
    from minesweeper.dealer.daily import daily_setup, deal_daily  # it loads the solver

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


def is_first_try(history: History, record: Record, stored: Listing | None) -> bool:
    """Whether a daily game that is being taken in hand is the one that counts."""
    if first := first_tries(history).get(record.day):
        return stored is not None and first.id == stored.id
    # A board that was flagged on its day is still that day's.
    opened = stored.played_day if stored else history.today().isoformat()
    return record.day == opened and not record.assists


def unfinished_daily(history: History, day: str) -> Listing | None:
    """The stored game on this daily board to go on with: the first try, or else a free one."""
    first = first_tries(history).get(day)
    if first and first.outcome.unfinished:
        return first
    games = [game for game in history.daily_games() if game.day == day and game.outcome.unfinished]
    return next((game for game in reversed(games) if not history.is_held(game.id)), None)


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
    """Before the first reveal, what the try counts for; after the ending, the streak."""
    if record.outcome is Outcome.READY:
        promise = (
            "Win this first try with no assist to add to your streak."
            if first_try
            else "This is practice."
        )
        note = f"The daily board of {record.day}: no-guess, {record.setup.difficulty}. {promise}"
    elif first_try:
        note = f"Your daily streak is {plural(days, 'day')}." if (days := streak(history)) else ""
    else:
        return "That was practice."
    before = (date.fromisoformat(record.day or "") - _DAY).isoformat() if first_try else None
    if before and _can_still_count(first_tries(history).get(before)):
        note += f" The days before count only once you win your unfinished try of {before}."
    return note.strip()


def _can_still_count(first: Listing | None) -> bool:
    return first is not None and first.outcome.unfinished and not first.assisted
