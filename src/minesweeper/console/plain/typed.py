"""What a typed line means, in a game or a lesson, and the commands that read the board out."""

import re
from typing import NamedTuple

from minesweeper.console.plain.readings import Reader
from minesweeper.formats.text import is_of_another_script, narrowed, quoted, whole_number
from minesweeper.formats.typed_values import parse_square
from minesweeper.play.commands import Reply
from minesweeper.play.wording import SWITCH_KEYBOARD
from minesweeper.rules.grid import Grid
from minesweeper.rules.words import plural

READINGS = ("look", "row", "column", "clues")

# A word is easier to remember, and to dictate, than its letter.
_SHORT_FOR = {
    **{"f": "flag", "m": "mines", "o": "odds", "t": "hint", "why": "hint", "u": "undo"},
    **{"w": "write", "c": "continue", "r": "review", "a": "again", "i": "id", "s": "new"},
    **{"q": "quit", "n": "next", "col": "column", "l": "lessons", "list": "lessons"},
    **{"back": "lessons", "b": "before", "p": "pause", "e": "learn", "d": "daily"},
    **{"statistics": "stats"},
}
_CLUES_AT_ONCE = 8


class Typed(NamedTuple):
    command: str  # as a whole word in lower case; empty for an empty line
    argument: str = ""


PLACES = (Typed("learn"), Typed("daily"), Typed("quit"))  # they can be gone to from anywhere


class BadArguments(Exception):
    """A command's arguments make no sense. The message says what it needs."""


def parse_line(line: str) -> Typed:
    """A word that is no command is left for the caller to refuse."""
    typed, line = line, narrowed(line)
    if line == "?":
        return Typed("help")
    if line.startswith(tuple("+-0123456789")):
        return Typed("reveal", line)
    word = re.split("[^A-Za-z]", line, maxsplit=1)[0]
    command, rest = _SHORT_FOR.get(word.lower(), word.lower()), line[len(word) :]
    if command == "row" and "column" in rest.lower():
        return Typed("look", line)  # not a reveal: it may only be a question
    if not word or (command == "write" and rest[:1].strip()):  # a slip must not write a file
        return Typed(line)
    # A file is named as it was typed.
    return Typed(command, (typed[len(word) :] if command == "write" else rest).strip())


def not_a_command(line: str) -> str:
    advice = f" {SWITCH_KEYBOARD}" if any(map(is_of_another_script, narrowed(line))) else ""
    return f"{quoted(line)} is not a command.{advice}"


def square_from(typed: Typed, grid: Grid) -> int:
    """It may be typed as it is spoken: row 4, column 4."""
    try:
        return grid.index(*parse_square(re.sub("(?i)row|column", " ", typed.argument), grid))
    except ValueError as error:
        name = typed.command
        what, start = {"reveal": ("A reveal", ""), "flag": ("A flag", "F ")}.get(
            name, (name.title(), f"{name} ")
        )
        raise BadArguments(f"{what} {error}, like {start}0 0.") from None


def read_out(typed: Typed, reader: Reader, cursor: int) -> Reply:
    """One of READINGS. Without a place it reads at the cursor, and a look moves that."""
    grid, text = reader.grid, typed.argument
    row, column = grid.square(cursor)
    if typed.command == "look":
        square = square_from(typed, grid) if text else cursor
        return Reply(reader.look(square), square=square)
    if typed.command == "row":
        return Reply(reader.row(_line_number(text, "row", grid.rows) if text else row))
    if typed.command == "column":
        return Reply(reader.column(_line_number(text, "column", grid.columns) if text else column))
    return Reply("\n".join(read_clues(reader, text, cursor)))


def read_clues(reader: Reader, text: str, cursor: int) -> list[str]:
    """The nearest few, unless a number or `all` is asked for: a long list cannot be skimmed."""
    clues = reader.unfinished_clues(cursor)
    count = {"": _CLUES_AT_ONCE, "all": reader.grid.size}.get(text.lower(), whole_number(text))
    if count is None or count < 1:
        raise BadArguments("Clues takes a number or the word all, like clues 20.")
    if not clues:
        return ["No clue is unfinished." if reader.game.revealed() else "Nothing is revealed yet."]
    lines = [reader.clue(index) for index in clues[:count]]
    if len(clues) > count:
        lines.append(f"{plural(len(clues) - count, 'more clue')}: type clues all for every one.")
    return lines


def _line_number(text: str, noun: str, count: int) -> int:
    number = whole_number(text)
    if number is None or not 0 <= number < count:
        raise BadArguments(f"A {noun} is a number from 0 to {count - 1}, like {noun} 0.")
    return number
