"""Play by letters: the hidden squares beside clues that are nearest the cursor each wear a letter.

The letters go by what the player sees alone, so they are no assist.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper.play.replies import Reply
from minesweeper.rules.game import Game
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.layout import FLAG, HIDDEN
from minesweeper.tui.bindings import DIRECTIONS, Bind
from minesweeper.tui.drawing.board import Geometry, Tile
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.question import Response
from minesweeper.tui.scene import SceneScreen
from minesweeper.tui.screen import IDLE

# The easiest to type come first. F, M, Q and S are keys, and i, l, o and x look like marks.
ALPHABET = "jkdhgaeurnvcwtypbz"
_SPARE = 4  # letters that are kept free, or resting, for the squares that the next move brings
_URGENT = 5  # of the nearest squares, those that may take a spare letter
_FEWEST = 8  # letters that stay in view, even on squares that the cursor has left behind
_REST = 2  # moves
_READING_TIME = 0.2  # seconds for which a letter is shown before it works
_BURST = 0.5  # seconds after a move in which no letter leaves a hidden square
_BESIDE_LETTERS = ("reveal", "flag", "mines", "new", "quit", "back", "help", "by_letters")
_AFTER_A_BURST = 0.7  # seconds


class _Rest(NamedTuple):
    moves_left: int
    square: int | None  # that the letter was used on; None if it was left behind by the cursor


class Letters:
    """A letter never surprises: it acts on the square on which it was read, or not at all."""

    def __init__(self, alphabet: str = ALPHABET) -> None:
        self.alphabet = alphabet
        self.worn: dict[int, str] = {}  # by square
        self._shown_at: dict[str, float] = {}
        self._resting: dict[str, _Rest] = {}
        self._marks, self._cursor, self._view = b"", 0, (range(0), range(0))
        self._nearest: list[int] = []
        self._moved_at = -math.inf

    def square_of(self, key: str, now: float) -> int | None:
        """The square that a letter reveals, or that its capital flags."""
        letter = key.lower()
        rest = self._resting.get(letter)
        if key.isupper() and rest and rest.square is not None and self._marks[rest.square] == FLAG:
            return rest.square
        square = next((square for square, worn in self.worn.items() if worn == letter), None)
        return (
            square if square is not None and now - self._shown_at[letter] >= _READING_TIME else None
        )

    def update(self, marks: bytes, cursor: int, geometry: Geometry, now: float) -> None:
        """Before each frame that shows them."""
        has_moved, view = marks != self._marks, (geometry.rows, geometry.columns)
        wanted = max(len(self.alphabet) - _SPARE, 1)
        if has_moved or cursor != self._cursor:
            self._count_a_move(only_of_the_cursor=not has_moved)
        if has_moved or cursor != self._cursor or view != self._view:
            self._nearest = _nearest(marks, cursor, geometry, wanted)
        if has_moved and self._marks:
            self._moved_at = now
        self._marks, self._cursor, self._view = marks, cursor, view
        for square in [each for each in self.worn if marks[each] != HIDDEN]:
            self._resting[self.worn.pop(square)] = _Rest(_REST, square)
        if now - self._moved_at >= _BURST:
            for square in self._left_behind(geometry):
                self._resting[self.worn.pop(square)] = _Rest(_REST, None)
        free = [each for each in self.alphabet if each not in (*self._resting, *self.worn.values())]
        for rank, square in enumerate(self._nearest):
            if free and square not in self.worn and (rank < _URGENT or len(self.worn) < wanted):
                self.worn[square] = letter = free.pop(0)
                self._shown_at[letter] = now

    def seconds_until_change(self, geometry: Geometry, now: float) -> float:
        if (geometry.rows, geometry.columns) != self._view:
            return 0  # the frame has scrolled other squares into view
        if not self._left_behind(geometry):
            return math.inf
        return max(self._moved_at + _BURST - now, 0) + 0.001

    def _left_behind(self, geometry: Geometry) -> list[int]:
        """The squares that are to give up their letters."""
        place = geometry.grid.square
        far = [square for square in self.worn if square not in self._nearest]
        in_view = sorted(
            filter(geometry.shows, far),
            key=lambda square: math.dist(place(square), place(self._cursor)),
        )
        lacking = min(_FEWEST, len(self._nearest)) - (len(self.worn) - len(far))
        return [square for square in far if square not in in_view[: max(lacking, 0)]]

    def _count_a_move(self, only_of_the_cursor: bool) -> None:
        """A step counts for the letters that were left behind, so that they can follow it."""
        for letter, rest in list(self._resting.items()):
            if rest.square is None or not only_of_the_cursor:
                self._resting[letter] = rest._replace(moves_left=rest.moves_left - 1)
                if rest.moves_left == 1:
                    del self._resting[letter]


def _nearest(marks: bytes, cursor: int, geometry: Geometry, count: int) -> list[int]:
    """Of the hidden squares in view that touch a clue, the nearest first."""
    grid, (row, column) = geometry.grid, geometry.grid.square(cursor)
    rows, columns, reach = geometry.rows, geometry.columns, 4
    while True:  # most boards have enough of them close by
        found = sorted(
            ((down - row) ** 2 + (across - column) ** 2, square)
            for down in range(max(row - reach, rows.start), min(row + reach + 1, rows.stop))
            for across in range(
                max(column - reach, columns.start), min(column + reach + 1, columns.stop)
            )
            if marks[square := down * grid.columns + across] == HIDDEN
            and any(marks[square + step] not in (HIDDEN, FLAG) for step in grid.steps[square])
        )[:count]
        if (len(found) == count and found[-1][0] <= reach**2) or reach >= MAX_SIDE:
            return [square for _, square in found]
        reach = reach * 2 if reach < 16 else MAX_SIDE


class PlayScreen(SceneScreen):
    """A screen on which moves are made, by the cursor or by letters."""

    _letters: Letters | None = None  # they are kept while they give way
    _shown: Letters | None = None  # the same, unless they give way or are turned off
    _letter_typed_at = -math.inf

    def move(self, kind: str) -> Response:
        """At the cursor."""
        raise NotImplementedError

    def forget_letters(self) -> None:
        """Another board has come."""
        self._letters = self._shown = None

    def update_letters(self, game: Game | None) -> None:
        """None while they give way, to odds or a page, or there is no move to make."""
        self._shown = None
        if game and self.context.preferences.letters:
            alphabet = "".join(each for each in ALPHABET if not self._keeps_its_meaning(each))
            if self._letters is None or self._letters.alphabet != alphabet:
                self._letters = Letters(alphabet)
            self._shown, now = self._letters, self.controller.now()
            self._shown.update(bytes(game.marks), self.cursor.square, self.cursor.geometry, now)

    def letter_tiles(self) -> dict[int, Tile]:
        worn = self._shown.worn if self._shown else {}
        return {square: (letter, "letter") for square, letter in worn.items()}

    def switch_letters(self) -> Reply:
        is_on = not self.context.preferences.letters
        self.context.change_settings({"letters": "yes" if is_on else "no"})
        how = (
            "A square's letter reveals it, and its capital flags it. "
            "Even T may reveal a square, so use the menu for a hint."
        )
        return Reply(f"Play by letters is on. {how}" if is_on else "Play by letters is off.")

    def as_text(self, key: str) -> Callable[[], Response] | None:
        if not (len(key) == 1 and key.isascii() and key.isalpha()) or self._keeps_its_meaning(key):
            return None
        # The rest of a burst must not be taken for other keys, once a move has ended the game.
        is_in_a_burst = self.controller.now() - self._letter_typed_at < _AFTER_A_BURST
        return partial(self._type_letter, key) if self._shown or is_in_a_burst else None

    def takes_as_typed(self, keys: list[str], key: str) -> bool | None:
        if not (self._shown and self.as_text(key)):
            return None
        return self._shown.square_of(key, self.controller.now()) is not None

    def seconds_until_change(self) -> float:
        if not self._shown or self.context.is_too_small:
            return IDLE
        return self._shown.seconds_until_change(self.cursor.geometry, self.controller.now())

    def key_bar(self) -> list[KeyHint]:
        if self.context.prompt or not self._shown:
            return super().key_bar()
        moves = [KeyHint("a-z", "reveal"), KeyHint("Shift", "flag")]
        if not self.letter_tiles():
            moves = [self.keys.hint(action, action) for action in ("reveal", "flag")]
        ways_out = [hint for hint in super().key_bar() if hint.action in ("back", "quit")]
        hints = [self.keys.hint("move", "move"), self.keys.hint("by_letters", "letters off")]
        return [*moves, *hints, *ways_out[:1], self.keys.hint("help", "menu")]

    def _keeps_its_meaning(self, key: str) -> bool:
        action = self.keys.action(key)
        if action in DIRECTIONS:  # unless an arrow can take its place
            return all(len(each) == 1 and each.isalpha() for each in self.keys.keys(action))
        return action in _BESIDE_LETTERS

    def _type_letter(self, key: str) -> Response:
        now = self._letter_typed_at = self.controller.now()
        square = self._shown.square_of(key, now) if self._shown else None
        if square is None:
            return None
        self.cursor.go_to(square)
        return self.move("flag" if key.isupper() else "reveal")


BY_LETTERS: Bind[PlayScreen] = Bind(
    "by_letters", "/", "play by letters, on or off", PlayScreen.switch_letters
)
