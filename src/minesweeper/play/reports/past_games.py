"""The list of past games, and the names of their boards."""

import time

from minesweeper.formats.text import clock_text
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Origin, Outcome
from minesweeper.rules.words import plural


def size_name(rows: int, columns: int, mines: int) -> str:
    return f"{rows}x{columns}, {plural(mines, 'mine')}"


def game_line(game: Listing) -> str:
    """It starts with the ID that export and review take."""
    when, result, board = game_parts(game)
    return f"{game.id:>4} {when:<16} {result:<9} {clock_text(game.seconds):>5} {board}"


def game_parts(game: Listing) -> tuple[str, str, str]:
    """When it was played, its result, and its board."""
    try:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    except (OverflowError, OSError, ValueError):
        when = "no date"
    board = size_name(*game.size)
    if game.no_guess:  # in short, so that the longest line fits 80 columns
        board += ", no-guess" if game.difficulty == "normal" else f", {game.difficulty}"
    lost_later = game.bonus and game.outcome is Outcome.LOST
    return when, "won, then lost" if lost_later else game.result, board + _note(game)


def what_forgetting_costs(games: list[Listing]) -> str:
    what = f"game {games[0].id}, with its" if len(games) == 1 else f"{len(games)} games, with their"
    records = " Its place in the records goes too." if any(game.counts for game in games) else ""
    return f"This removes {what} mistakes, for good.{records}"


def _note(game: Listing) -> str:
    if game.imported:
        return " (imported)"
    if game.origin in (Origin.DAILY, Origin.RACE):
        return f" ({game.origin.value})"
    return "" if game.counts else " (not counted)"
