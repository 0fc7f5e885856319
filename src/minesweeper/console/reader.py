"""Reading a board out, a part at a time, and the squares that a player types."""

import re
from collections.abc import Iterable
from itertools import groupby, zip_longest

from minesweeper.formats.drawing import percent
from minesweeper.formats.places import name_span, name_squares
from minesweeper.formats.text import capital, whole_number
from minesweeper.formats.typed_values import parse_square
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import CLUES
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution

# For each mark: what one square is, and what several are.
_NAMES = {
    "-": ("hidden", "hidden"),
    "F": ("flagged", "flagged"),
    "x": ("a mine", "mines"),
    "X": ("the mine that went off", "mines that went off"),
    "!": ("wrongly flagged", "wrongly flagged"),
    "$": ("the bonus square", "the bonus square"),
    "0": ("a 0", "zeros"),
    "1": ("a 1", "ones"),
    "2": ("a 2", "twos"),
    "3": ("a 3", "threes"),
    "4": ("a 4", "fours"),
    "5": ("a 5", "fives"),
    "6": ("a 6", "sixes"),
    "7": ("a 7", "sevens"),
    "8": ("an 8", "eights"),
}
_CLUES_AT_ONCE, _SQUARES_AT_ONCE = 8, 20
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_WAY = "|".join(_STEPS)
_SAID_AS_STEPS = 2  # rows and columns from the cursor; a square that is further has coordinates


class BadArguments(Exception):
    """A command's arguments make no sense. The message says what it needs."""


class Reader:
    """It says just what the drawing would show: the mines and the odds only when they are on."""

    def __init__(
        self, game: Game, mines_shown: bool = False, solution: Solution | None = None
    ) -> None:
        self.game = game
        self.grid = game.grid
        self.mines_shown = mines_shown
        self.solution = solution

    def square(self, index: int) -> str:
        """Such as 'row 3, column 4 is a 2'."""
        return f"{self.grid.name(index)} is {self._name(index)}"

    def look(self, index: int) -> str:
        """A square, and then its neighbours in reading order."""
        row, _ = self.grid.square(index)
        parts = [f"{capital(self.square(index))}."]
        for _, in_row in groupby(self.grid.around[index], lambda other: self.grid.square(other)[0]):
            squares = list(in_row)
            other_row, first = self.grid.square(squares[0])
            if other_row == row:
                parts += [
                    f"{'Left' if other < index else 'Right'}: {self._name(other)}."
                    for other in squares
                ]
            else:
                columns = name_span("column", first, first + len(squares) - 1)
                names = ", ".join(map(self._name, squares))
                parts.append(f"{'Above' if other_row < row else 'Below'}, {columns}: {names}.")
        return " ".join(parts)

    def row(self, row: int) -> str:
        start = self.grid.index(row, 0)
        return f"Row {row}: {self._runs(range(start, start + self.grid.columns), 'column')}."

    def column(self, column: int) -> str:
        squares = range(column, self.grid.size, self.grid.columns)
        return f"Column {column}: {self._runs(squares, 'row')}."

    def is_unfinished(self, clue: int) -> bool:
        """Whether it touches a hidden square, or too many flags."""
        return bool(self._around(clue, "-")) or len(self._around(clue, "F")) > self._clue(clue)

    def unfinished_clues(self, near: int, among: Iterable[int] | None = None) -> list[int]:
        squares = self.game.revealed() if among is None else filter(self.game.is_revealed, among)
        return self._nearest_first(filter(self.is_unfinished, squares), near)

    def _nearest_first(self, squares: Iterable[int], near: int) -> list[int]:
        return sorted(squares, key=lambda index: (self.grid.distance(index, near), index))

    def clue(self, index: int) -> str:
        """All that it takes to reason from one clue, and to act on it."""
        hidden, flags = self._around(index, "-"), len(self._around(index, "F"))
        text = f"{capital(self.grid.name(index))} is {_NAMES[str(self._clue(index))][0]}"
        if flags:
            text += f" with {plural(flags, 'flag')}"
        if flags > self._clue(index):
            text += ", which is too many"
        if not hidden:
            return f"{text}."
        return f"{text}. {len(hidden)} hidden: {name_squares(self.grid, hidden)}."

    def place(self, index: int, cursor: int) -> str:
        """As it can be typed: here, up left, 2 down 1 right, or else its row and column."""
        (row, column), (from_row, from_column) = map(self.grid.square, (index, cursor))
        down, right = row - from_row, column - from_column
        if max(abs(down), abs(right)) > _SAID_AS_STEPS:
            return self.grid.name(index)
        steps = (down, "down" if down > 0 else "up"), (right, "right" if right > 0 else "left")
        is_beside = max(abs(down), abs(right)) == 1
        words = [way if is_beside else f"{abs(count)} {way}" for count, way in steps if count]
        return " ".join(words) or "here"

    def places(self, squares: Iterable[int], cursor: int) -> str:
        return ", ".join(self.place(square, cursor) for square in squares)

    def demand(self, clue: int) -> tuple[int, tuple[int, ...]]:
        """The mines that it still needs by the player's own flags, and its hidden squares."""
        return self._clue(clue) - len(self._around(clue, "F")), tuple(self._around(clue, "-"))

    def need(self, clue: int) -> str:
        """Empty if it has too many flags."""
        needed, hidden = self.demand(clue)
        return f"{needed} of {len(hidden)}" if needed >= 0 else ""

    def needs(self, clues: list[int], cursor: int) -> str:
        """Such as 'Up needs 1 of 2. Left: 0 of 3.'"""
        parts, verb = [], " needs"
        for clue in clues:
            place = capital(self.place(clue, cursor))
            if need := self.need(clue):
                parts.append(f"{place}{verb} {need}.")
                verb = ":"
            else:
                parts.append(f"{place} has too many flags.")
        return " ".join(parts)

    def from_the_cursor(self, index: int) -> str:
        """The square that the cursor has come to. A clue's hidden squares are steps from it."""
        name = capital(self.grid.name(index))
        if not (self.game.is_revealed(index) and self.is_unfinished(index)):
            return f"{capital(self.square(index))}."
        if not (need := self.need(index)):
            return f"{name} has too many flags: {self.places(self._around(index, 'F'), index)}."
        return f"{name} needs {need}: {self.places(self._around(index, '-'), index)}."

    def listed(self, mark: str, text: str, cursor: int) -> str:
        """The hidden or the flagged squares: the nearest, unless more are asked for."""
        noun, command = ("hidden square", "hidden") if mark == "-" else ("flag", "flags")
        squares = [index for index, its in enumerate(self.game.marks) if its == ord(mark)]
        most = _how_many(text, command, _SQUARES_AT_ONCE, self.grid.size)
        if not squares:
            return f"There are no {noun}s."
        nearest = self._nearest_first(squares, cursor)[:most]
        count, names = plural(len(squares), noun), name_squares(self.grid, nearest)
        if len(nearest) == len(squares):
            return f"{count}: {names}."
        return f"{count}. The nearest {most}: {names}. Type {command} all for every one."

    def flags_changed(self, changed: list[int]) -> str:
        squares = capital(name_squares(self.grid, changed))
        state = "flagged" if self.game.look(changed[0]) == "F" else "no longer flagged"
        return f"{squares} {'is' if len(changed) == 1 else 'are'} {state}."

    def _clue(self, index: int) -> int:
        return CLUES.index(chr(self.game.marks[index]))

    def _around(self, index: int, mark: str) -> list[int]:
        return [other for other in self.grid.around[index] if self.game.marks[other] == ord(mark)]

    def _runs(self, squares: Iterable[int], noun: str) -> str:
        parts, first = [], 0
        for (one, several), run in groupby(map(self._names, squares)):
            count = len(list(run))
            span = name_span(noun, first, first + count - 1)
            parts.append(f"{span} is {one}" if count == 1 else f"{span} are {several}")
            first += count
        return "; ".join(parts)

    def _name(self, index: int) -> str:
        return self._names(index)[0]

    def _names(self, index: int) -> tuple[str, str]:
        mark = self.game.look(index, self.mines_shown)
        solution = self.solution
        if mark != "-" or solution is None:
            return _NAMES[mark]
        if index in solution.safe:
            return "proven safe", "proven safe"
        if index in solution.mines:
            return "a proven mine", "proven mines"
        name = f"hidden with odds of {percent(solution.odds[index], solution.is_estimate(index))}"
        return name, name


def odds_of(grid: Grid, solution: Solution, index: int) -> str:
    square = grid.name(index)
    if index in solution.safe:
        return f"{capital(square)} is proven safe."
    if index in solution.mines:
        return f"{capital(square)} is a proven mine."
    odds = percent(solution.odds[index], solution.is_estimate(index))
    return f"The odds of a mine at {square} are {odds}."


def square_from(text: str, grid: Grid, cursor: int, what: str, start: str = "") -> int:
    """It may be typed as it is said: row 4, column 4; or 2 up 1 left; or here.

    `start` is the command, for an example.
    """
    text = text.lower().strip()
    if text == "here":
        return cursor
    if not is_a_step(text):
        try:
            return grid.index(*parse_square(re.sub("row|column", " ", text), grid))
        except ValueError as error:
            raise BadArguments(f"{what} {error}, like {start}0 0.") from None
    ways, counts = re.findall(_WAY, text), re.findall(r"\d+", text)
    if counts and len(counts) != len(ways):  # "down 2 left" could mean two things
        raise BadArguments("Give each direction its number, like 2 up 1 left.")
    row, column = grid.square(cursor)
    for way, count in zip_longest(ways, counts, fillvalue="1"):
        down, right = _STEPS[way]
        row, column = row + down * int(count), column + right * int(count)
    if not (0 <= row < grid.rows and 0 <= column < grid.columns):
        raise BadArguments(f"That is off the board. You are at {grid.name(cursor)}.")
    return grid.index(row, column)


def is_a_step(line: str) -> bool:
    words = re.split(r"[ ,]+", line.lower().strip())
    numbers = [word for word in words if re.fullmatch(r"[0-9]{1,3}", word)]
    return 0 < sum(word in _STEPS for word in words) == len(words) - len(numbers)


class Listening:
    """The cursor of plain play, and the clues that `next` has yet to go to."""

    def __init__(self) -> None:
        self.cursor = 0
        self._visited: set[int] = set()  # since they last changed

    def forget(self, clues: Iterable[int]) -> None:
        """These have changed, so they are worth hearing again."""
        self._visited.difference_update(clues)

    def start_afresh(self) -> None:
        self._visited.clear()

    def next_clue(self, reader: Reader) -> str:
        """The nearest that it has not gone to since that last changed."""
        clues, again = reader.unfinished_clues(self.cursor), ""
        if not clues:
            return no_clues(reader, self.cursor)
        if self._visited.issuperset(clues):
            self._visited, again = (
                {self.cursor} if len(clues) > 1 else set(),
                "That was all. Again: ",
            )
        self.cursor = next(clue for clue in clues if clue not in self._visited)
        self._visited.add(self.cursor)
        return again + reader.from_the_cursor(self.cursor)


def no_clues(reader: Reader, cursor: int) -> str:
    """Then only the list of hidden squares can lead on."""
    if not reader.game.revealed():
        return "Nothing is revealed yet."
    left = "" if reader.game.over else f" {reader.listed('-', '', cursor)}"
    return f"No clue is unfinished.{left}"


def _how_many(text: str, command: str, usual: int, every: int) -> int:
    count = {"": usual, "all": every}.get(text.lower(), whole_number(text))
    if count is None or count < 1:
        raise BadArguments(f"{capital(command)} takes a number or the word all, like {command} 20.")
    return count


def read_clues(reader: Reader, text: str, cursor: int) -> list[str]:
    """The nearest few, unless a number or `all` is asked for: a long list cannot be skimmed."""
    clues = reader.unfinished_clues(cursor)
    count = _how_many(text, "clues", _CLUES_AT_ONCE, reader.grid.size)
    if not clues:
        return [no_clues(reader, cursor)]
    lines = [reader.clue(index) for index in clues[:count]]
    if len(clues) > count:
        lines.append(f"{plural(len(clues) - count, 'more clue')}: type clues all for every one.")
    return lines


def line_number(text: str, noun: str, count: int) -> int:
    number = whole_number(text)
    if number is None or not 0 <= number < count:
        raise BadArguments(f"A {noun} is a number from 0 to {count - 1}, like {noun} 0.")
    return number
