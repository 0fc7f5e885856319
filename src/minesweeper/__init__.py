"""Minesweeper for the terminal. The names in `__all__` are the whole public library."""

from importlib import import_module

__version__ = "2.0.0"

__all__ = [
    "BoardError",
    "DealError",
    "ImpossiblePosition",
    "analyze",
    "game_from",
    "menu",
    "mineCount",
    "new_game",
    "printBoard",
    "readBoard",
    "saveBoard",
]

_HOMES = {
    "BoardError": "formats.board",
    "DealError": "dealer.deal",
    "ImpossiblePosition": "solver.frontier",
    "analyze": "solver.analysis",
    "game_from": "console.assignment",
    "menu": "console.assignment",
    "mineCount": "console.assignment",
    "new_game": "dealer.deal",
    "printBoard": "console.assignment",
    "readBoard": "console.assignment",
    "saveBoard": "console.assignment",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper.console.assignment import (
        game_from,
        menu,
        mineCount,
        printBoard,
        readBoard,
        saveBoard,
    )
    from minesweeper.dealer.deal import DealError, new_game
    from minesweeper.formats.board import BoardError
    from minesweeper.solver.analysis import analyze
    from minesweeper.solver.frontier import ImpossiblePosition


def __getattr__(name: str) -> object:
    """Load a public name on first use, so that launching the game stays quick."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
