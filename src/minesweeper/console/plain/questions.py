"""What plain play asks before its first game."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper.console.plain import help_texts
from minesweeper.console.plain.dialogue import Dialogue
from minesweeper.console.plain.typed import PLACES, Typed, parse_line
from minesweeper.console.prompts import tell, tell_each
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.text import narrowed, quoted
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.play import wording
from minesweeper.rules.setup import LEVELS, Setup, usual_mines

Answer = TypeVar("Answer")


class Elsewhere(Exception):
    """In place of an answer, the player has typed one of PLACES, or resume."""

    def __init__(self, place: str) -> None:
        self.place = place


def ask_setup(setup: Setup, dialogue: Dialogue, spoken: bool) -> Setup:
    """Ask for the size and the mines; an empty line takes the usual. Raises Elsewhere."""
    size = f"{setup.rows}{' by ' if spoken else 'x'}{setup.columns}"
    while True:
        rows, columns = _ask_until_valid("Size", size, _parse_size, dialogue, spoken)
        usual = str(usual_mines(rows, columns))
        parse = partial(parse_mines, rows=rows, columns=columns)
        mines = _ask_until_valid("Mines", usual, parse, dialogue, spoken)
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


def _ask_until_valid(
    what: str, usual: str, parse: Callable[[str], Answer], dialogue: Dialogue, spoken: bool
) -> Answer:
    prompt = f"{what}, or Enter for {usual}: " if spoken else f"{what} [{usual}]: "
    while True:
        answer = narrowed(dialogue.ask(prompt)) or usual
        typed = parse_line(answer)
        if typed in (*PLACES, Typed("resume")):
            raise Elsewhere(typed.command)
        if typed.command == "help":
            tell_each(help_texts.FIRST_HELP.splitlines())
        elif typed == Typed("stats"):
            dialogue.tell_statistics(spoken)
        else:
            try:
                return parse(answer)
            except ValueError as error:
                tell(f"{what} {error}, not {quoted(answer)}.")
