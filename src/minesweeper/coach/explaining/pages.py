"""An explanation as data. The full screen draws it on the board; plain play reads out its text."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

PointerRole = Literal[
    "first clue",  # the clues of a step, in three colours so that the words can tell them apart
    "second clue",
    "third clue",
    "shared",  # a hidden square that the clues argue over
    "spoken of",  # a hidden square with a letter, not shown to be safe or a mine
    "safe",
    "mine",  # shown to be one on this page
    "supposed mine",  # for the sake of an argument, or in one layout of many
    "known mine",  # flagged, given away by one clue, or shown on an earlier page
]


class Pointer(NamedTuple):
    """How a square is picked out on the board."""

    role: PointerRole
    label: str = ""  # one character in place of its mark; a clue keeps its number


class GuessTable(NamedTuple):
    heads: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]  # a square, and its figure under each head


class HintPage(NamedTuple):
    text: str  # with rows and columns
    title: str = ""  # such as "the 1-1 pattern"
    # For the full screen, without coordinates. A number is a square, drawn as it is pointed at.
    words: tuple[str | int, ...] = ()
    pointers: Mapping[int, Pointer] = {}
    cursor: int | None = None  # only ever a clue, a safe square or the advised guess
    table: GuessTable | None = None  # under the words; the text has it as sentences
    area: frozenset[int] = frozenset()  # the part of the board that a question is about
    in_view: tuple[int, ...] = ()  # once it is cut for a window: the squares that go with it

    def followed_by(self, other: "HintPage") -> "HintPage":
        """With the other's words as one more paragraph."""
        words = (*self.words, "\n", *other.words)
        return self._replace(text=f"{self.text} {other.text}", words=words)


class Loss(NamedTuple):
    pages: list[HintPage]  # the first is the verdict
    by_mistake: bool
