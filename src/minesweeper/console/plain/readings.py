"""Parts of the board in words, to be listened to: a square, a row, a column, the open clues."""

from collections.abc import Iterable
from itertools import groupby

from minesweeper.formats.drawing import percent
from minesweeper.formats.places import name_span, name_squares
from minesweeper.formats.text import capital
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

    def unfinished_clues(self, near: int) -> list[int]:
        """The clues that touch a hidden square or too many flags, nearest first."""
        game = self.game
        clues = [
            index
            for index in game.revealed()
            if self._around(index, "-") or len(self._around(index, "F")) > self._clue(index)
        ]
        return sorted(clues, key=lambda index: (self.grid.distance(index, near), index))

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
