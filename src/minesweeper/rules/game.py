"""The game as a state machine: moves go in, and the squares and the state change."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import FLAG, HIDDEN, ZERO, Layout
from minesweeper.rules.position import Position

State = Literal["ready", "running", "won", "lost"]
Dealer = Callable[[int], Layout]  # deals a layout that is fair to a first reveal at this index

MOVE_KINDS = ("reveal", "flag", "chord")


class _Change(NamedTuple):
    """What it takes to undo one move."""

    kind: str
    squares: list[int]  # toggled, or uncovered
    state_before: State


class Game:
    def __init__(self, grid: Grid, mines: int, deal: Dealer) -> None:
        self.grid = grid
        self.mines = mines
        self.layout: Layout | None = None
        self.state: State = "ready"
        self.marks = bytearray([HIDDEN]) * grid.size
        self.exploded: list[int] = []
        self.bonus_move: int | None = None  # the moves made up to and with a bonus win
        self._deal = deal
        self._safe_left = grid.size - mines
        self._changes: list[_Change] = []
        self._flagged_by_win: list[int] = []

    @classmethod
    def of(cls, layout: Layout) -> "Game":
        """A game of exactly this layout; its first reveal is not protected."""
        game = cls(layout.grid, len(layout.mines), lambda _: layout)
        game.layout = layout
        for index in layout.revealed:
            game.marks[index] = layout.solution[index]
        game._safe_left -= len(layout.revealed)
        game._win_if_cleared(layout)
        return game

    def reveal(self, row: int, column: int) -> bool:
        """Reveal a hidden square, or chord on a clue. Return whether the board changed."""
        return bool(self.apply("reveal", self.grid.index(row, column)))

    def flag(self, row: int, column: int) -> bool:
        """Set or remove a flag; on a clue, flag its neighbours if they must all be mines."""
        return bool(self.apply("flag", self.grid.index(row, column)))

    def chord(self, row: int, column: int) -> bool:
        """On a clue with that many flags around it, reveal its other neighbours."""
        return bool(self.apply("chord", self.grid.index(row, column)))

    def square(self, row: int, column: int) -> str:
        """What the player sees on a square: one of '-', '0' to '8', 'F', 'x', 'X', '!', '$'."""
        return self.look(self.grid.index(row, column))

    def play_on(self) -> bool:
        """After a bonus win, go on with the rest of the board. Return whether it did."""
        if not self.can_play_on:
            return False
        self.state = "running"
        return True

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def columns(self) -> int:
        return self.grid.columns

    @property
    def bonus_found(self) -> bool:
        return self.bonus_move is not None

    @property
    def mines_left(self) -> int:
        return self.mines - self.marks.count(FLAG)

    @property
    def over(self) -> bool:
        return self.state in ("won", "lost")

    @property
    def cleared(self) -> bool:
        return self._safe_left == 0

    @property
    def can_play_on(self) -> bool:
        return self.state == "won" and not self.cleared

    def position(self) -> list[str]:
        """A string for each row, of clues, '-' and 'F'. An ending adds no mine to it."""
        return self.grid.split(self.marks.decode())

    def as_position(self) -> Position:
        return Position(self.grid, self.marks.decode().replace("F", "-"), self.mines)

    def flags(self) -> frozenset[int]:
        return frozenset(found.start() for found in re.finditer(bytes([FLAG]), self.marks))

    def revealing_moves(self) -> list[int]:
        """Of the moves made so far, counted from 0, those that uncovered a square or a mine."""
        return [number for number, change in enumerate(self._changes) if change.kind == "reveal"]

    def clicks_of_move(self, number: int) -> int:
        """One, but flagging from a clue counts one for each flag."""
        change = self._changes[number]
        return max(len(change.squares), 1) if change.kind == "flag" else 1

    def revealed(self) -> set[int]:
        return {index for index, mark in enumerate(self.marks) if mark not in (HIDDEN, FLAG)}

    def is_revealed(self, index: int) -> bool:
        return self.marks[index] not in (HIDDEN, FLAG)

    def look(self, index: int, show_mines: bool = False) -> str:
        mark, layout = self.marks[index], self.layout
        if layout is None:
            return chr(mark)
        if index == layout.bonus and (self.over or (show_mines and not self.is_revealed(index))):
            return "$"
        if show_mines or self.state == "lost":
            if mark == HIDDEN and index in layout.mines:
                return "X" if index in self.exploded else "x"
            if mark == FLAG and index not in layout.mines:
                return "!"
        return chr(mark)

    def deal(self, first: int) -> Layout:
        """The layout; if there is none yet, deal it for a first reveal at this index."""
        if self.layout is None:
            self.layout = self._deal(first)
        return self.layout

    def targets(self, kind: str, index: int) -> list[int]:
        """The squares that a move would act on, openings aside; none if it would do nothing."""
        if self.over:
            return []
        marks = self.marks
        if not self.is_revealed(index):
            allowed = kind == "flag" or (kind == "reveal" and marks[index] == HIDDEN)
            return [index] if allowed else []
        around = self.grid.around[index]
        hidden = [neighbour for neighbour in around if marks[neighbour] == HIDDEN]
        unflagged = marks[index] - ZERO - sum(marks[neighbour] == FLAG for neighbour in around)
        return hidden if unflagged == (len(hidden) if kind == "flag" else 0) else []

    def apply(self, kind: str, index: int) -> list[int]:
        """Make a move, and return the squares that it changed."""
        targets = self.targets(kind, index)
        if targets and kind != "flag":
            return self._reveal(targets, index)
        self._changes.append(_Change("flag", targets, self.state))
        self._toggle_flags(targets)
        return targets

    def take_back(self) -> None:
        """Undo the last `apply`, even one that changed nothing."""
        if self.bonus_move == len(self._changes):
            self.bonus_move = None
        kind, squares, self.state = self._changes.pop()
        if kind == "flag":
            self._toggle_flags(squares)
            return
        for square in squares + self._flagged_by_win:
            self.marks[square] = HIDDEN
        self._safe_left += len(squares)
        self.exploded, self._flagged_by_win = [], []

    def _toggle_flags(self, squares: list[int]) -> None:
        for square in squares:
            self.marks[square] = HIDDEN if self.marks[square] == FLAG else FLAG

    def _reveal(self, targets: list[int], chosen: int) -> list[int]:
        layout = self.deal(chosen)
        uncovered: list[int] = []
        for target in targets:
            if target in layout.mines:
                self.exploded.append(target)
            elif self.marks[target] == HIDDEN:
                uncovered += layout.uncover(self.marks, target)
        self._changes.append(_Change("reveal", uncovered, self.state))
        self._safe_left -= len(uncovered)
        self.state = "lost" if self.exploded else "running"
        if not self.exploded:
            self._win_if_cleared(layout)
        if self.state == "running" and layout.bonus == chosen and chosen in uncovered:
            self.bonus_move = len(self._changes)
            self.state = "won"
        return uncovered + self.exploded

    def _win_if_cleared(self, layout: Layout) -> None:
        if self.cleared:
            self.state = "won"
            self._flagged_by_win = [mine for mine in layout.mines if self.marks[mine] == HIDDEN]
            self._toggle_flags(self._flagged_by_win)
