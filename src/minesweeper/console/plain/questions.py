"""What plain play asks before its first game."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper.console.prompts import ask, tell
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.text import narrowed, quoted
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.play import wording
from minesweeper.rules.setup import LEVELS, Setup, usual_mines

Answer = TypeVar("Answer")


def ask_setup(setup: Setup, spoken: bool = False) -> Setup:
    """Ask for the size and the mines; an empty line takes the usual. Q raises EOFError."""
    size = f"{setup.rows}{' by ' if spoken else 'x'}{setup.columns}"
    while True:
        rows, columns = _ask_until_valid("Size", size, _parse_size, spoken)
        usual = str(usual_mines(rows, columns))
        parse = partial(parse_mines, rows=rows, columns=columns)
        mines = _ask_until_valid("Mines", usual, parse, spoken)
        try:
            check_dealable(chosen := setup.sized(rows, columns, mines))
        except DealError as error:
            tell(wording.refusal(error))
        else:
            return chosen


def _parse_size(text: str) -> tuple[int, int]:
    if text.lower() in LEVELS:
        rows, columns, _ = LEVELS[text.lower()]
        return rows, columns
    return parse_size(text.lower().replace("by", "x"))


def _ask_until_valid(what: str, usual: str, parse: Callable[[str], Answer], spoken: bool) -> Answer:
    prompt = f"{what}, or Enter for {usual}: " if spoken else f"{what} [{usual}]: "
    while True:
        answer = narrowed(ask(prompt)) or usual
        if answer.lower() in ("q", "quit"):
            raise EOFError
        try:
            return parse(answer)
        except ValueError as error:
            tell(f"{what} {error}, not {quoted(answer)}.")
