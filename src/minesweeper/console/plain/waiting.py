"""Waiting for a line from the player, while signals are heeded and the history is kept up."""

from minesweeper.console.prompts import ask, tell
from minesweeper.play.keeper import Keeper
from minesweeper.play.signals import Signals


def ask_player(prompt: str, keeper: Keeper, signals: Signals) -> str:
    """Raises EOFError at the end of the input, and Stopped on a signal."""
    keeper.tick()
    for notice in keeper.history.take_notices():
        tell(notice)
    signals.at_once = lambda: handle_signals(keeper, signals)
    try:
        handle_signals(keeper, signals)
        return ask(prompt)
    finally:
        signals.at_once = None


def handle_signals(keeper: Keeper, signals: Signals) -> None:
    """Ctrl-Z stops the clock with the program."""
    if signals.check():
        keeper.pause()
        signals.suspend()
        keeper.unpause()
