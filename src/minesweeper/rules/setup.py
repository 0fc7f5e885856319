"""What a player chooses before a game: the size, the mines and the variants of the rules."""

from typing import NamedTuple

from minesweeper.rules.grid import MAX_SIDE, Grid, grid_of

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
FIRST_CLICKS = ("open", "safe")
DIFFICULTIES = ("easy", "normal", "hard")


class Setup(NamedTuple):
    rows: int = 9
    columns: int = 9
    mines: int = 10
    bonus: bool = True
    first_click: str = "open"
    no_guess: bool = False
    seed: int | None = None
    deal: int = 0  # which of the seed's games this is
    difficulty: str = "normal"  # of a no-guess board

    @property
    def grid(self) -> Grid:
        return grid_of(self.rows, self.columns)

    @property
    def size(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.mines

    def sized(self, rows: int, columns: int, mines: int) -> "Setup":
        return self._replace(rows=rows, columns=columns, mines=mines)

    def checked(self) -> "Setup":
        """Return this setup, or raise ValueError with the value at fault and its range."""
        _check_range("rows", self.rows, 1, MAX_SIDE)
        _check_range("columns", self.columns, 1, MAX_SIDE)
        _check_range("mines", self.mines, 0, self.rows * self.columns - 1)
        if self.first_click not in FIRST_CLICKS:
            raise ValueError(f"first_click must be 'open' or 'safe', not {self.first_click!a}")
        if self.no_guess and self.first_click != "open":
            raise ValueError("a no-guess board needs first_click 'open'")
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be easy, normal or hard, not {self.difficulty!a}")
        return self


def level_of(rows: int, columns: int, mines: int) -> str | None:
    return next((name for name, size in LEVELS.items() if size == (rows, columns, mines)), None)


def usual_mines(rows: int, columns: int) -> int:
    """A level's own count; else Beginner's density up to its size, and Intermediate's beyond."""
    for level_rows, level_columns, mines in LEVELS.values():
        if sorted((rows, columns)) == [level_rows, level_columns]:
            return mines
    squares = rows * columns
    density = 10 / 81 if squares <= 81 else 40 / 256
    return min(max(round(squares * density), 1), squares - 1)


def _check_range(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!a}")
