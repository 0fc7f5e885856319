"""What plain play says before and after a game on the daily board."""

from datetime import date

from minesweeper.play.daily import count_mistakes, is_first_try, result_line, streak
from minesweeper.play.in_hand import Play
from minesweeper.play.keeper import Keeper
from minesweeper.rules.words import plural


def daily_opening(keeper: Keeper, play: Play, today: date) -> list[str]:
    """Nothing once the start square is revealed."""
    if play.start_square is None:
        return []
    record = play.record()
    first_try = is_first_try(record, keeper.history.ended(), today)
    stakes = "Win this first try unassisted for your streak." if first_try else "This is practice."
    start = play.game.grid.name(play.start_square)
    return [
        f"The daily board of {record.day} is {record.setup.difficulty}. {stakes}",
        f"Start at {start}: its reveal starts the clock.",
    ]


def daily_ending(keeper: Keeper, play: Play, today: date) -> list[str]:
    record, games = play.record(), keeper.history.ended()
    first_try = is_first_try(record, games, today)
    lines = [result_line(record, count_mistakes(record), first_try)]
    if first_try and (days := streak(games, today)):
        lines.append(f"Your daily streak is {plural(days, 'day')}.")
    return lines
