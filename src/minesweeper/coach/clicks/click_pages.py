"""What a click gained or lost, as a page to draw on the board before it, and the sum of all."""

from minesweeper.coach.clicks.ledger import Account, Click
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import counted
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.measures import Measures
from minesweeper.rules.words import plural

NOT_COUNTED = "This game is from before clicks were counted."


def balance_of(measures: Measures) -> str:
    clicks, solved = measures.clicks, measures.earned
    return f"{plural(clicks, 'click')} - {solved} 3BV = {clicks - solved:+}"


def summary_text(measures: Measures, losses: dict[Account, int], fewest: int | None) -> str:
    """In sentences, for where there is no room for a list, or no screen."""
    found = "" if fewest is None else f" The fewest found, knowing the mines, is {fewest}."
    if measures.efficiency is None:
        return NOT_COUNTED + found
    parts = ", ".join(f"{loss:+} {account.value}" for account, loss in losses.items() if loss)
    return f"{balance_of(measures)}{': ' if parts else ''}{parts}.{found}"


def click_page(game: Game, click: Click) -> HintPage:
    """`game` is as it was before the click. Only a loss points at anything, so only that fades."""
    text, pointers = _why(game, click), {}
    if click.loss > 0 and click.square is not None:
        if click.account is Account.POOR_CHORD:
            pointers = dict.fromkeys(game.targets("chord", click.square), Pointer("shared", "o"))
        elif click.account is Account.NEEDLESS_REVEAL and game.layout:
            around, solution = game.grid.around[click.square], game.layout.solution
            pointers = {each: Pointer("safe", "0") for each in around if solution[each] == ZERO}
        pointers |= dict.fromkeys(click.flags, Pointer("mine", "F"))
        pointers.setdefault(click.square, Pointer("spoken of"))
    return HintPage(text, words=(text,), pointers=pointers)


def _why(game: Game, click: Click) -> str:
    if click.account is Account.WASTED:
        return (
            "It missed the board."
            if click.square is None
            else "It changed nothing, or was taken back."
        )
    if click.kind == "flag":
        if click.account is Account.EVEN:
            return "A later chord uses this flag, so its click is counted there."
        if click.square in game.flags():
            return "It took a flag off."
        return (
            "No chord used this flag."
            if click.loss == 1
            else f"No chord used {counted(click.loss, 'flag')} of these."
        )
    if click.kind == "chord":
        flags = f" and {counted(len(click.flags), 'new flag')}" if click.flags else ""
        return f"One chord{flags} solved {click.solved} 3BV."
    if click.account is Account.FATAL:
        return "It was a mine, and solved nothing."
    if click.account is Account.NEEDLESS_REVEAL:
        return "It solved no 3BV: the opening beside it would have revealed it."
    return "It solved 1 3BV."
