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

    def without_bonus(self) -> "Layout":
        return Layout(self.grid, self.mines, revealed=self.revealed)

    def blank(self) -> bytearray:
        """The marks of a board with every square hidden."""
        return bytearray([HIDDEN]) * self.grid.size

    def uncover(self, marks: bytearray, start: int) -> list[int]:
        """Reveal a hidden safe square in `marks`, with its opening; return the squares revealed.

        Zeros are taken a run at a time, by methods of bytes, which is fast on the largest board.
        """
        solution, columns = self.solution, self.grid.columns
        uncovered: list[int] = []
        spans = [(start, start + 1)]  # stretches of a row in which every hidden square is safe
        while spans:
            low, high = spans.pop()
            while (index := marks.find(HIDDEN, low, high)) >= 0:
                left, right = index, index + 1
                if solution[index] == ZERO:
                    first = index - index % columns
                    end = first + columns
                    before, after = slice(first, index), slice(index, end)
                    left = first + max(
                        len(solution[before].rstrip(b"0")), len(marks[before].rstrip(b"-"))
                    )
                    right = end - max(
                        len(solution[after].lstrip(b"0")), len(marks[after].lstrip(b"-"))
                    )
                    for shift in (-columns, 0, columns) if first else (0, columns):
                        spans.append((max(left - 1, first) + shift, min(right + 1, end) + shift))
                marks[left:right] = solution[left:right]
                uncovered += range(left, right)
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
