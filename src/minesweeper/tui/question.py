"""What a screen answers an input with: where to go next, a reply to show, or a question.

The app keeps the one open question. A screen only returns it.
"""

import os
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from minesweeper.formats.text import capital, narrowed, quoted
from minesweeper.play.replies import Reply
from minesweeper.rules.game import Game
from minesweeper.rules.record import Record
from minesweeper.storage.files import typed_path
from minesweeper.tui.drawing.frame import Paragraph, Span, unbroken
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.terminal.events import CLEAR_LINE

if TYPE_CHECKING:
    from minesweeper.play.analysis import Draft
else:
    Draft = object  # the first frame does not load the analysis board

_LONGEST_ANSWER = 1000


class Place(Enum):
    """All but the last two name a screen's class, which is imported when it is first needed."""

    BOARD = "board.BoardScreen"
    START = "start.StartScreen"
    REVIEW = "review.ReviewScreen"
    CLICKS = "review.ClicksScreen"
    TIME = "review.TimeScreen"
    PAST_GAMES = "past_games.PastGamesScreen"
    PROGRESS = "progress.ProgressScreen"
    RECORDS = "progress.RecordsScreen"
    ANALYSIS = "analysis.AnalysisScreen"
    COURSE = "course.CourseScreen"
    LESSON = "course.LessonScreen"
    SETTINGS = "settings.SettingsScreen"
    KEYS = "settings.KeysScreen"
    MENU = "menu.MenuScreen"
    HELP = "menu.HelpScreen"
    FIGURES = "menu.FiguresScreen"
    BACK = ""
    QUIT = None


class MenuLine(NamedTuple):
    action: str
    text: str
    key: str
    is_assist: bool = False


class Go(NamedTuple):
    place: Place
    record: Record | None = None  # to review
    cursor: int | None = None  # on the board
    lesson: str | None = None  # a topic's name; for LESSON, None is the mistake that lost the game
    game: Game | None = None  # whose position is to be analysed
    draft: Draft | None = None  # to analyse; without it or a game, the last position is
    note: str = ""  # on how the draft was read
    shared: Any = None  # what the tabs of one screen have in common
    replaces: bool = False  # the screen that is left, so that going back does not return to it
    shows_fewest: bool = False  # on the screen of clicks
    topic: str = ""  # of the help; by default, how to play
    lines: Sequence[MenuLine] = ()  # of the menu
    action: str = ""  # to press on arrival, or that was chosen in the menu


class Choice(NamedTuple):
    """An answer of one key."""

    keys: str  # with spaces between; the key bar names the first
    caption: str
    call: Callable[[], "Response"] = lambda: None


class Prompt:
    """A question on the screen. The arguments after `words` are the ways to answer it.

    `again` is called if the same input comes again, and any other input closes the question.
    The others take the keyboard: `on_text` a line, `choices` one key, and `on_key` any other key.
    """

    def __init__(
        self,
        words: str,
        *,
        again: "Callable[[], Response] | None" = None,
        on_text: "Callable[[str], Response] | None" = None,
        choices: Sequence[Choice] = (),
        on_key: "Callable[[str], Response] | None" = None,
        role: str = "title",
    ) -> None:
        self.words, self.role, self.again, self._on_key = words, role, again, on_key
        self._on_text, self._choices = on_text, choices
        self._text = self._error = ""
        if on_text:
            self._choices = Choice("Enter", "accept", self._accept), Choice("Esc", "cancel")
        self.takes_text = not choices

    def key(self, key: str) -> "Response":
        """The question stays open if it returns itself, as it does when a command fails."""
        for choice in self._choices:
            if (key.lower() if len(key) == 1 else key) in choice.keys.split():
                if isinstance(response := choice.call(), Reply) and response.failed:
                    self._error = response.text
                    return self
                return response
        if self._on_key:
            return self._on_key(key)
        if key in ("Backspace", CLEAR_LINE):
            self._text, self._error = self._text[:-1] if key == "Backspace" else "", ""
        elif len(char := " " if key == "Space" else key) == 1:
            self.paste(char)
        return self

    def paste(self, text: str) -> None:
        """Its line ends do not answer the question."""
        if self._on_text:
            self._text = (self._text + " ".join(text.splitlines()))[:_LONGEST_ANSWER]

    def paragraphs(self, width: int) -> list[Paragraph]:
        typed = " " + unbroken(f"{narrowed(self._text)[1 - width :]}_") if self._on_text else ""
        return [[Span(self.words, self.role), Span(typed)], [Span(self._error, "warning")]]

    def key_bar(self) -> list[KeyHint]:
        """A click on an answer is its key."""
        choices = self._choices or [Choice("Esc", "cancel")]
        return [KeyHint(capital(each.keys.split()[0]), each.caption, each) for each in choices]

    def _accept(self) -> "Response":
        return self._on_text(self._text) if self._on_text and self._text.strip() else None


Response = Go | Reply | Prompt | None


def file_prompt(words: str, write: Callable[[str], Reply]) -> Prompt:
    """It asks before it replaces a file."""

    def check(name: str) -> Response:
        if not os.path.isfile(typed_path(name)):
            return write(name)
        choices = Choice("y", "yes", partial(write, name)), Choice("n Enter Esc", "no")
        return Prompt(f"{quoted(name.strip())} exists. Replace it?", choices=choices)

    return Prompt(words, on_text=check)
