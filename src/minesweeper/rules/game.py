"""The game as a state machine: moves go in, and the squares and the state change."""

from collections.abc import Callable
from typing import Literal

from minesweeper.rules.grid import Grid
from minesweeper.rules.layout import FLAG, HIDDEN, ZERO, Layout
from minesweeper.rules.position import Position

State = Literal["ready", "running", "won", "lost"]
Dealer = Callable[[int], Layout]  # deals a layout that is fair to a first reveal at this index

MOVE_KINDS = ("reveal", "flag", "chord")


class Game:
    def __init__(self, grid: Grid, mines: int, deal: Dealer) -> None:
        self.grid = grid
        self.mines = mines
        self.layout: Layout | None = None
        self.state: State = "ready"
        self.marks = bytearray([HIDDEN]) * grid.size
        self.exploded: list[int] = []
        self.bonus_found = False
        self.bonus_missed = False
        self._deal = deal
        self._safe_left = grid.size - mines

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

    def position(self) -> Position:
        return Position(self.grid, self.marks.decode().replace("F", "-"), self.mines)

    def flags(self) -> frozenset[int]:
        return frozenset(index for index, mark in enumerate(self.marks) if mark == FLAG)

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
        if not targets:
            return []
        if kind != "flag":
            return self._reveal(targets, index)
        for target in targets:
            self.marks[target] = HIDDEN if self.marks[target] == FLAG else FLAG
        return targets

    def _reveal(self, targets: list[int], chosen: int) -> list[int]:
        layout = self.deal(chosen)
        self.state = "running"
        uncovered: list[int] = []
        for target in targets:
            if target in layout.mines:
                self.exploded.append(target)
            elif self.marks[target] == HIDDEN:
                uncovered += layout.uncover(self.marks, target)
        self._safe_left -= len(uncovered)
        if self.exploded:
            self.state = "lost"
        else:
            self._win_if_cleared(layout)
        if self.state == "running" and layout.bonus in uncovered:
            if layout.bonus == chosen:
                self.bonus_found = True
                self.state = "won"
            else:
                self.bonus_missed = True
        return uncovered + self.exploded

    def _win_if_cleared(self, layout: Layout) -> None:
        if self.cleared:
            self.state = "won"
            for mine in layout.mines:
                self.marks[mine] = FLAG
