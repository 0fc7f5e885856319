"""A question on the message line, with a line of text or a yes or no for its answer."""

import os
from collections.abc import Callable

from minesweeper.formats.text import narrowed, quoted
from minesweeper.formats.typed_values import parse_square
from minesweeper.play.commands import Reply
from minesweeper.storage.files import typed_path
from minesweeper.tui.drawing.frame import Paragraph, Span, unbroken
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.screens.scene.cursor import Cursor
from minesweeper.tui.terminal.events import CLEAR_LINE

Accept = Callable[[str], "Prompt | None"]

_LONGEST = 1000


class Prompt:
    """`accept` gets the answer, and may ask another question. ValueError says what is wrong."""

    def __init__(self, question: str, accept: Accept, yes_or_no: bool = False) -> None:
        self.question = question
        self.accept = accept
        self.yes_or_no = yes_or_no
        self.text = ""
        self.error = ""

    def key(self, key: str) -> "Prompt | None":
        """Return the prompt that is open now."""
        refused = self.yes_or_no and key in ("n", "N", "Enter")
        if key == "Esc" or refused or (key == "Enter" and not self.text.strip()):
            return None
        if key in (("y", "Y") if self.yes_or_no else ("Enter",)):
            try:
                return self.accept(self.text)
            except ValueError as error:
                self.error = str(error)
        elif key in ("Backspace", CLEAR_LINE):
            self.text, self.error = self.text[:-1] if key == "Backspace" else "", ""
        elif not self.yes_or_no and len(char := " " if key == "Space" else key) == 1:
            self.text = (self.text + char)[:_LONGEST]
        return self

    def paste(self, text: str) -> None:
        """Its line ends do not answer the question."""
        if not self.yes_or_no:
            self.text = (self.text + " ".join(text.splitlines()))[:_LONGEST]

    def words(self, width: int) -> list[Paragraph]:
        typed = "" if self.yes_or_no else " " + unbroken(f"{narrowed(self.text)[1 - width :]}_")
        return [[Span(self.question, "title"), Span(typed)], [Span(self.error, "warning")]]

    def keys(self) -> list[KeyHint]:
        if self.yes_or_no:
            return [KeyHint("Y", "yes"), KeyHint("N", "no")]
        return [KeyHint("Enter", "accept"), KeyHint("Esc", "cancel")]


def square_prompt(cursor: Cursor) -> Prompt:
    def go(text: str) -> None:
        grid = cursor.geometry.grid
        try:
            cursor.square, cursor.follows_page = grid.index(*parse_square(text, grid)), False
        except ValueError as error:
            raise ValueError(f"A square {error}.") from None

    return Prompt("Go to row and column (like 2 5):", go)


def file_prompt(
    question: str, write: Callable[[str], Reply], show: Callable[[Reply], None]
) -> Prompt:
    """It asks before it replaces a file, and stays open if the file cannot be written."""

    def go_ahead(name: str) -> None:
        if (reply := write(name)).failed:
            raise ValueError(reply.text)
        show(reply)

    def check(name: str) -> Prompt | None:
        if os.path.isfile(typed_path(name)):
            replace = f"{quoted(name.strip())} exists. Replace it?"
            return Prompt(replace, lambda _: go_ahead(name), yes_or_no=True)
        go_ahead(name)
        return None

    return Prompt(question, check)
