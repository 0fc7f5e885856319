"""What a command would cost the player, in words. Empty where it costs nothing.

`Commands` says each of these first, so that nothing which took effort is lost without a word.
"""

from minesweeper.formats.text import clock_text
from minesweeper.play.keeper import Keeper
from minesweeper.rules.record import Outcome


def of_leaving(keeper: Keeper) -> str:
    """Of putting another game in the place of the one in hand."""
    if not (keeper.in_hand and keeper.in_hand.game.state == "running"):
        return ""
    if keeper.first_try:
        return "A new game ends your try at the daily board."
    return "That gives up your running game."


def of_a_new_game(keeper: Keeper) -> str:
    """That, or of giving up the saved game that is offered. A daily try is left to wait."""
    saved = keeper.offered
    if saved and saved.outcome is Outcome.RUNNING and not saved.day:
        return "That gives up your saved game."
    return of_leaving(keeper)


def of_the_first_move(keeper: Keeper) -> str:
    """In a game from the command line, where there was no chance to ask."""
    saved = keeper.waiting
    if saved is None or saved.outcome is not Outcome.RUNNING:
        return ""
    if saved.day:
        return "Your try at the daily board waits for you."
    game = f"{saved.rows}x{saved.columns} game, at {clock_text(saved.seconds)}"
    return f"A move here gives up your saved {game}. To keep it, quit now and use --resume."


def of_an_assist(keeper: Keeper) -> str:
    in_hand = keeper.in_hand
    if in_hand and keeper.first_try and not (in_hand.assists or in_hand.game.over):
        return "That is an assist, so this try will not count for your daily streak."
    return ""
