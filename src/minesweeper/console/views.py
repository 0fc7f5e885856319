"""The two ways in which plain play shows a game: drawn, or spoken, whole or a part at a time."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from minesweeper.console.reports import draw_marks, draw_odds, for_the_ear, time_in_words
from minesweeper.formats.drawing import percent
from minesweeper.formats.places import name_area, name_span, name_squares
from minesweeper.formats.text import capital, clock_text, whole_number
from minesweeper.formats.typed_values import parse_square
from minesweeper.play.controller import Controller
from minesweeper.play.ending import Ending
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
_CLUES_AT_ONCE = 8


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


def square_from(text: str, grid: Grid, what: str, start: str = "") -> int:
    """It may be typed as it is spoken: row 4, column 4. `start` is the command, for an example."""
    try:
        return grid.index(*parse_square(re.sub("(?i)row|column", " ", text), grid))
    except ValueError as error:
        raise BadArguments(f"{what} {error}, like {start}0 0.") from None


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


def line_number(text: str, noun: str, count: int) -> int:
    number = whole_number(text)
    if number is None or not 0 <= number < count:
        raise BadArguments(f"A {noun} is a number from 0 to {count - 1}, like {noun} 0.")
    return number


START_MARK = "S"

_MOST_NAMED = 8  # squares in one line: as many as a chord can reveal without an opening


class Snapshot(NamedTuple):
    """What was so before a command, to tell what it changed."""

    marks: bytes
    moves: int
    mines_shown: bool
    odds_on: bool


def snapshot(controller: Controller) -> Snapshot:
    current = controller.current
    return Snapshot(
        bytes(current.game.marks), len(current.moves), current.mines_shown, controller.odds_on
    )


def drawn_board(controller: Controller, message: str) -> list[str]:
    current, game, ending = controller.current, controller.current.game, controller.ending
    grid, clock = game.grid, f"Time {clock_text(current.seconds)}"
    status = f"Minesweeper {grid.rows}x{grid.columns}   Mines {game.mines_left}   {clock}"
    marks = [game.look(index, current.mines_shown) for index in range(grid.size)]
    if current.start_square is not None:
        marks[current.start_square] = START_MARK
    solution = controller.solution
    drawing = draw_odds(grid, marks, solution) if solution else draw_marks(grid, marks)
    race = controller.race.status if controller.race else ""
    lines = [f"{status}   {controller.tag}".rstrip(), race, *drawing.splitlines()]
    if controller.odds_on and current.protected:
        lines.append(current.first_reveal_note)
    if ending:
        time, bonus = f"Time {ending.time}.", ending.bonus_note
        news = ["You win!", bonus, time] if ending.won else ["You lose.", time, bonus]
        lines += [" ".join(filter(None, news)), ending.bonus_mark_note, _figures(ending)]
    return [*lines, message]


class Spoken:
    """What a command has changed, in words. Of a game that is new, it says how things stand."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._current, self._game = (
            controller,
            controller.current,
            controller.current.game,
        )

    def board(self, before: Snapshot | None, message: str) -> list[str]:
        moves, ending = len(self._current.moves), self._controller.ending
        if before and moves > before.moves:
            parts = [self._move(before), message]
        elif before and moves < before.moves:
            parts = [message, self._undone(before)]
        elif before and self._current.mines_shown != before.mines_shown:
            return [f"{self._mines()} {message}".strip()]
        elif before and self._controller.odds_on != before.odds_on:
            return [f"{self._odds()} {message}".strip()]
        else:
            parts = [message, self._status()]
        if ending is None:
            return [" ".join(filter(None, parts))]
        figures = _figures(ending)
        return [
            " ".join(filter(None, [*parts, self._ending(ending)])),
            figures and for_the_ear(figures),
        ]

    def _status(self) -> str:
        game, race = self._game, self._controller.race
        size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}"
        parts = [f"{size}, {plural(game.mines, 'mine')}."]
        if not game.over:
            if game.revealed() or game.flags():
                parts += [self._safe_left(), self._flags_left()]
            else:
                parts.append("Nothing is revealed yet.")
            parts += [race.status] if race and race.status else []
            if game.state == "running":
                parts.append(f"Time {time_in_words(self._current.seconds)}.")
        if self._controller.tag:
            parts.append(f"{self._controller.tag}.")
        return " ".join(parts)

    def _move(self, before: Snapshot) -> str:
        game, move = self._game, self._current.moves[-1]
        changed = self._changed(before)
        if move.kind == "flag":
            return f"{Reader(game).flags_changed(changed)} {self._flags_left()}"
        if game.exploded:
            verb = "is a mine" if len(game.exploded) == 1 else "are mines"
            return f"{capital(name_squares(game.grid, game.exploded))} {verb}."
        # A win flags the last mines, which is no news.
        revealed = [index for index in changed if game.is_revealed(index)]
        text = self._revealed(game.grid.index(*move.square), revealed)
        return text if game.over else f"{text} {self._safe_left()}"

    def _revealed(self, chosen: int, revealed: list[int]) -> str:
        game = self._game
        reader, area = Reader(game), name_area(game.grid, revealed)
        if chosen in revealed and len(revealed) > 1:
            more = plural(len(revealed) - 1, "more square")
            return f"{capital(reader.square(chosen))}, and opens {more} within {area}."
        if len(revealed) > _MOST_NAMED:
            return f"The chord opens {len(revealed)} squares within {area}."
        return " ".join(f"{capital(reader.square(index))}." for index in revealed)

    def _undone(self, before: Snapshot) -> str:
        game, changed = self._game, self._changed(before)
        hidden = [index for index in changed if chr(before.marks[index]).isdigit()]
        if len(hidden) == 1:
            return f"{capital(game.grid.name(hidden[0]))} is hidden again. {self._safe_left()}"
        if hidden:
            return f"{len(hidden)} squares are hidden again. {self._safe_left()}"
        if changed:
            return f"{Reader(game).flags_changed(changed)} {self._flags_left()}"
        return self._safe_left()  # the move hit a mine, and uncovered nothing

    def _changed(self, before: Snapshot) -> list[int]:
        marks = self._game.marks
        return [index for index, mark in enumerate(before.marks) if mark != marks[index]]

    def _safe_left(self) -> str:
        game = self._game
        left = game.grid.size - game.mines - len(game.revealed())
        return f"{plural(left, 'safe square')} left."

    def _flags_left(self) -> str:
        left = self._game.mines_left
        if left < 0:
            return f"{plural(-left, 'flag')} more than there are mines."
        return f"{plural(left, 'mine')} left."

    def _mines(self) -> str:
        game = self._game
        if not self._current.mines_shown:
            return "The mines are no longer shown."
        text = "The mines are shown: look, row and column now name them."
        bonus = game.layout.bonus if game.layout else None
        if bonus is None or game.is_revealed(bonus):
            return text
        return f"{text} The bonus square is {game.grid.name(bonus)}."

    def _odds(self) -> str:
        if not self._controller.odds_on:
            return "The odds are off."
        text = "The odds are on: look, row and column now give them."
        return f"{text} {self._current.first_reveal_note}" if self._current.protected else text

    def _ending(self, ending: Ending) -> str:
        time = f"Time {time_in_words(self._current.seconds)}."
        if not ending.won:
            return f"You lose. {time} {ending.bonus_note}".strip()
        return f"You win by the bonus! {time}" if self._game.can_play_on else f"You win! {time}"


def _figures(ending: Ending) -> str:
    parts = [", ".join(ending.figures), ending.today]
    return " ".join(f"{part}." for part in parts if part)
