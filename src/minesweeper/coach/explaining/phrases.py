"""Sentences that are written once and told twice: with the board's marks, and in coordinates."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from minesweeper.coach.explaining.letters import LETTERS
from minesweeper.coach.explaining.pages import HintPage, Pointer, PointerRole
from minesweeper.formats.text import capital
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import Position

MOST_WORDS = 30  # on a page of the full screen
CLUE_ROLES: tuple[PointerRole, ...] = ("first clue", "second clue", "third clue")

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_MOST_NAMED = 4


class Clue(NamedTuple):
    """On the screen "the left 2"; in plain text, the first time, "the 2 at row 1, column 4"."""

    square: int


class Either(NamedTuple):
    screen: "Phrase"
    plain: "Phrase"


# A number is a hidden square: its letter on the screen, its row and column in plain text.
Phrase = str | int | Clue | Either | list["Phrase"]
Reason = tuple[list[Phrase], dict[int, Pointer]]  # paragraphs, and the squares that they point at


def say(template: str, *phrases: Phrase) -> Phrase:
    """The template, with a phrase in place of each @."""
    first, *rest = template.split("@")
    return [first, *[[phrase, after] for phrase, after in zip(phrases, rest, strict=True)]]


def listed(items: Iterable[Phrase], last: str = "and") -> Phrase:
    *others, final = items
    if len(others) < 2:
        return [*others, f" {last} ", final] if others else final
    # A row and column has a comma of its own.
    comma = Either(", ", "; ")
    return [
        *[[item, comma] for item in others[:-1]],
        others[-1],
        Either("", ";"),
        f" {last} ",
        final,
    ]


def some_of(items: Sequence[Phrase], noun: str) -> Phrase:
    """A list for plain text, cut short if it is long."""
    if len(items) <= _MOST_NAMED:
        return listed(items)
    shown = _MOST_NAMED - 1
    return listed([*items[:shown], counted(len(items) - shown, f"more {noun}")])


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def are(squares: Collection[int], mine: bool) -> str:
    if len(squares) == 1:
        return "is a mine" if mine else "is safe"
    return "are mines" if mine else "are safe"


def so(squares: Sequence[int], mine: bool) -> Phrase:
    return say("so @ @.", listed(squares), are(squares, mine))


def lettered(*groups: tuple[PointerRole, Iterable[int]]) -> dict[int, Pointer]:
    """Letters from A on, for groups of squares in the order in which they are spoken of."""
    roles = [(square, role) for role, squares in groups for square in sorted(squares)]
    return {square: Pointer(role, letter) for (square, role), letter in zip(roles, LETTERS)}


def lit(clues: Collection[int]) -> dict[int, Pointer]:
    """A colour for each clue, or one for all if they are too many."""
    if len(clues) > len(CLUE_ROLES):
        return dict.fromkeys(clues, Pointer("first clue"))
    return {clue: Pointer(role) for clue, role in zip(clues, CLUE_ROLES)}


def known_mines(mines: Iterable[int], flags: Collection[int]) -> dict[int, Pointer]:
    flagged, marked = Pointer("known mine"), Pointer("known mine", "x")
    return {mine: flagged if mine in flags else marked for mine in mines}


def given_away(position: Position, clue: int, flags: Collection[int]) -> dict[int, Pointer]:
    """The mines of a clue that has no square to spare."""
    squares = [square for square in position.grid.around[clue] if position.marks[square] == "-"]
    return {square: Pointer("mine", "" if square in flags else "x") for square in squares}


def only_touching(position: Position, clue: int, flags: Collection[int]) -> str:
    """All that a clue has to put its mines on. A flagged square is never called hidden."""
    squares = given_away(position, clue, flags)
    flagged = sum(square in flags for square in squares)
    counts = (flagged, "flag"), (len(squares) - flagged, "hidden square")
    return "only " + " and ".join(counted(count, noun) for count, noun in counts if count)


def count_words(words: Iterable[str | int]) -> int:
    return len("".join(word if isinstance(word, str) else "#" for word in words).split())


def page_of(
    position: Position,
    paragraphs: Sequence[Phrase],
    pointers: Mapping[int, Pointer],
    title: str = "",
    cursor: int | None = None,
) -> HintPage:
    clues = [square for square, pointer in pointers.items() if pointer.role in CLUE_ROLES]
    screen, plain = _Telling(position, clues, True), _Telling(position, clues, False)
    text = " ".join(filter(None, ("".join(map(str, plain.tell(part))) for part in paragraphs)))
    words: list[str | int] = []
    for paragraph in filter(None, map(screen.tell, paragraphs)):
        words += ["\n", *paragraph] if words else paragraph
    return HintPage(text, title, tuple(words), pointers, cursor)


class _Telling:
    """One page, for the screen or in plain text."""

    def __init__(self, position: Position, clues: list[int], on_screen: bool) -> None:
        self.position, self.clues, self.on_screen = position, clues, on_screen
        self.named: set[int] = set()

    def tell(self, paragraph: Phrase) -> list[str | int]:
        words: list[str | int] = []
        for piece in self._pieces(paragraph):
            if words and isinstance(piece, str) and isinstance(words[-1], str):
                words[-1] += piece
            elif piece != "":
                words.append(piece)
        if words and isinstance(words[0], str):
            words[0] = capital(words[0])
        return [_capitals(word) if isinstance(word, str) else word for word in words]

    def _pieces(self, phrase: Phrase) -> list[str | int]:
        if isinstance(phrase, list):
            return [piece for part in phrase for piece in self._pieces(part)]
        if isinstance(phrase, Either):
            return self._pieces(phrase.screen if self.on_screen else phrase.plain)
        if isinstance(phrase, Clue):
            return self._clue(phrase.square)
        if isinstance(phrase, int) and not self.on_screen:
            return [self.position.grid.name(phrase)]
        return [phrase]

    def _clue(self, clue: int) -> list[str | int]:
        grid, marks = self.position.grid, self.position.marks
        if not self.on_screen and clue not in self.named:
            self.named.add(clue)
            return [f"the {marks[clue]} at {grid.name(clue)}"]
        equals = [other for other in self.clues if marks[other] == marks[clue]]
        which = f"the {_place(grid, clue, equals)} " if len(equals) > 1 else "the "
        return [which, clue if self.on_screen else marks[clue]]


def _capitals(text: str) -> str:
    return re.sub(r"(?<=\. )[a-z]", lambda letter: letter[0].upper(), text)


def _place(grid: Grid, clue: int, equals: list[int]) -> str:
    """Which of two or three equal clues this is, so that a page reads without colour."""
    row, column = grid.square(clue)
    rows, columns = zip(*map(grid.square, equals))
    across = "left" if column == min(columns) else "right" if column == max(columns) else "middle"
    down = "upper" if row == min(rows) else "lower" if row == max(rows) else "middle"
    by_row, by_column = len(set(rows)) == len(equals), len(set(columns)) == len(equals)
    if by_row and (not by_column or max(rows) - min(rows) > max(columns) - min(columns)):
        return down
    if by_column:
        return across
    return down if rows.count(row) == 1 else f"{down} {across}"
