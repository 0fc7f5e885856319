"""Where the mines and the bonus square are, and what a reveal uncovers."""

from collections.abc import Iterable

from minesweeper.rules.grid import Grid

# Boards are held as bytes, one a square, in the characters that draw them.
HIDDEN, FLAG, MINE, ZERO = b"-Fx0"


class Layout:
    """Fixed once dealt. `revealed` holds the squares that a board file gives away at the start."""

    def __init__(
        self,
        grid: Grid,
        mines: Iterable[int],
        bonus: int | None = None,
        revealed: Iterable[int] = (),
    ) -> None:
        self.grid = grid
        self.mines = frozenset(mines)
        self.bonus = bonus
        self.revealed = frozenset(revealed)
        self.solution = _solution(grid, self.mines)

    def blank(self) -> bytearray:
        """The marks of a board with every square hidden."""
        return bytearray([HIDDEN]) * self.grid.size

    def uncover(self, marks: bytearray, start: int) -> list[int]:
        """Reveal a safe square in `marks`, with its opening; return the squares revealed."""
        solution, steps = self.solution, self.grid.steps
        marks[start] = solution[start]
        uncovered = [start]
        for index in uncovered:
            if solution[index] == ZERO:
                for step in steps[index]:
                    if marks[index + step] == HIDDEN:
                        neighbour = index + step
                        marks[neighbour] = solution[neighbour]
                        uncovered.append(neighbour)
        return uncovered

    def opening(self, start: int) -> list[int]:
        """The squares that a first reveal here uncovers."""
        return self.uncover(self.blank(), start)

    def rows(self, revealed: Iterable[int] = ()) -> list[str]:
        """The board as a file holds it: 'x', '-', and the clues of the squares given."""
        marks = self.blank()
        for index in (*self.mines, *revealed):
            marks[index] = self.solution[index]
        return self.grid.split(marks.decode())


def _solution(grid: Grid, mines: frozenset[int]) -> bytes:
    """Every square's clue, and 'x' on the mines."""
    marks = bytearray([ZERO]) * grid.size
    for mine in mines:
        for step in grid.steps[mine]:
            marks[mine + step] += 1
    for mine in mines:
        marks[mine] = MINE
    return bytes(marks)
