"""The board on the screen: the `N| |x|` drawing, scrolled to the cursor."""

from collections.abc import Callable, Collection

from minesweeper.formats.drawing import column_labels, label_width, square_text
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.arrangement import Body
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.viewport import Window

Look = Callable[[int], tuple[str, str]]  # the mark and the role of the square at an index

ROLES = {"-": "hidden", "F": "flag", "x": "mine", "X": "exploded", "!": "wrong", "$": "bonus"}
ROLES |= {clue: clue for clue in "012345678"}

_UNCOVERED = frozenset("012345678")


class BoardView:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._rows, self._columns = Window(), Window()
        self._origin = (0, 0)  # where the first square in view was drawn
        self._clicked: int | None = None
        self._width = 0
        self._labels: list[list[str]] = []
        self.set_width(1)

    def set_width(self, width: int) -> None:
        """How many characters a square takes."""
        if width != self._width:
            self._width, self._labels = width, column_labels(self.grid.columns, width)
            self._columns = Window()  # centre on the cursor again

    @property
    def height(self) -> int:
        return self.grid.rows + len(self._labels)

    @property
    def page(self) -> tuple[int, int]:
        """How many rows and columns are in view."""
        return len(self._rows.span), len(self._columns.span)

    def click(self, y: int, x: int) -> int | None:
        """The square that was drawn here. A bar belongs to the square on its left."""
        down, across = y - self._origin[0], (x - self._origin[1]) // (self._width + 1)
        if 0 <= down < len(self._rows.span) and 0 <= across < len(self._columns.span):
            self._clicked = self.grid.index(self._rows.span[down], self._columns.span[across])
            return self._clicked
        return None

    def draw(
        self,
        frame: Frame,
        body: Body,
        look: Look,
        cursor: int,
        in_view: Collection[int] = (),
        show_cursor: bool = True,
    ) -> None:
        grid, step, margin = self.grid, self._width + 1, label_width(self.grid.rows)
        # A board that scrolls gives up a line or a column on each side for the arrows.
        tall = self.height > body.height
        wide = margin + 1 + grid.columns * step > frame.width
        row, column = grid.square(cursor)
        # Keys scroll a square ahead. A click must not move the board from under the pointer.
        ahead = () if cursor == self._clicked else grid.around[cursor]
        others = [grid.square(index) for index in (*ahead, *in_view)]
        room = body.height - len(self._labels) - 2 * tall
        rows = self._rows.follow(grid.rows, room, row, [square[0] for square in others])
        room = (frame.width - margin - 1 - 4 * wide) // step
        columns = self._columns.follow(grid.columns, room, column, [square[1] for square in others])
        length = len(columns) * step + 1
        left, top = (frame.width - margin - length) // 2, body.top + tall
        self._origin = top, left + margin + 1
        lit_row = row if show_cursor else None

        for y, number in enumerate(rows, top):
            frame.put(y, left, f"{number:>{margin}}", "lit label" if number == lit_row else "label")
            first = number * grid.columns
            squares = [look(first + place) for place in columns]
            chars, roles = self._cells(squares)
            if number == lit_row:
                start = (column - columns.start) * step + 1
                roles[start : start + self._width] = ["cursor"] * self._width
            frame.put_cells(y, left + margin, chars, roles)
            if columns.start:
                frame.put(y, left - 2, "<", "key", "page_left")
            if columns.stop < grid.columns:
                frame.put(y, left + margin + length + 1, ">", "key", "page_right")

        bottom = top + len(rows)
        for y, labels in enumerate(self._labels, bottom):
            corner = "_" if labels is self._labels[-1] else ""
            text = f"{corner:>{margin}}|{'|'.join(labels[columns.start : columns.stop])}|"
            frame.put(y, left, text, "label")
        if show_cursor:  # the units alone: lighting the tens too makes every move cost more bytes
            x = self._origin[1] + (column - columns.start) * step
            frame.put(y, x, self._labels[-1][column], "lit label")
        arrows = "   ".join("^" * (length // 4)).center(length)
        if rows.start:
            frame.put(body.top, left + margin, arrows, "key", "page_up")
        if rows.stop < grid.rows:
            y = bottom + len(self._labels)
            frame.put(y, left + margin, arrows.replace("^", "v"), "key", "page_down")

    def _cells(self, squares: list[tuple[str, str]]) -> tuple[list[str], list[str]]:
        """One row. A bar between two tiles takes their shade, so hidden ground reads as one."""
        width = self._width
        text = "|".join([square_text(mark, width) for mark, _ in squares])
        roles: list[str] = []
        after_tile = True
        for mark, role in squares:
            tile = mark not in _UNCOVERED
            roles.append("hidden bar" if tile and after_tile else "bar")
            roles += [role] * width
            after_tile = tile
        roles.append("hidden bar" if after_tile else "bar")
        return list(f"|{text}|"), roles
