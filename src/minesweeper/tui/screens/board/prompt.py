"""A question on the message line, with a line of text or a yes or no for its answer."""

from collections.abc import Callable

from minesweeper.formats.text import narrowed
from minesweeper.tui.drawing.arrangement import KeyHint
from minesweeper.tui.drawing.text_flow import Paragraph, Span, unbroken
from minesweeper.tui.terminal.events import CLEAR_LINE

_LONGEST = 1000


class Prompt:
    """`accept` gets the answer, and raises ValueError to say what is wrong with it."""

    def __init__(self, question: str, accept: Callable[[str], None], yes_or_no: bool = False):
        self.question = question
        self.accept = accept
        self.yes_or_no = yes_or_no
        self.text = ""
        self.error = ""
        self.open = True

    def key(self, key: str) -> None:
        refused = self.yes_or_no and key in ("n", "N", "Enter")
        if key == "Esc" or refused or (key == "Enter" and not self.text.strip()):
            self.open = False
        elif key in (("y", "Y") if self.yes_or_no else ("Enter",)):
            try:
                self.accept(self.text)
                self.open = False
            except ValueError as error:
                self.error = str(error)
        elif key in ("Backspace", CLEAR_LINE):
            self.text, self.error = self.text[:-1] if key == "Backspace" else "", ""
        elif not self.yes_or_no and len(char := " " if key == "Space" else key) == 1:
            self.text = (self.text + char)[:_LONGEST]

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
