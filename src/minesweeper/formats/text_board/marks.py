"""What the marks in a board's text mean, where only the whole board can tell."""

from minesweeper.rules.grid import grid_of
from minesweeper.rules.position import CLUES

MINES = "xX*"
MARKS = dict.fromkeys(MINES, "x") | {"-": "-", ".": "-"} | {clue: clue for clue in CLUES}
_FLAGS = "Ff!"
# How other games show the squares of a position that are not clues.
POSITION_MARKS = MARKS | dict.fromkeys(_FLAGS + "?$_#Hh", "-")


def is_zeros_and_ones(rows: list[str]) -> bool:
    """With no square hidden, a 1 can be no clue."""
    return set("".join(rows)) in ({"0", "1"}, {"1"})


def dots_are_zeros(rows: list[str]) -> bool:
    """Whether another mark stands for hidden, and clues part it from every '.'."""
    marks = "".join(rows)
    covered = [index for index, mark in enumerate(marks) if mark not in CLUES + "."]
    kinds = {marks[index] for index in covered}
    if "." not in marks or "0" in marks or kinds <= set(_FLAGS):
        return False
    steps = grid_of(len(rows), len(rows[0])).steps
    if any(marks[index + step] == "." for index in covered for step in steps[index]):
        return False
    # Mines that are just what the clues around them ask for do not stand for hidden squares.
    are_mines = kinds <= set(MINES + _FLAGS) and clues_fit(rows, mines=MINES + _FLAGS)
    return not are_mines or not all(
        any(marks[index + step] in CLUES for step in steps[index]) for index in covered
    )


def clues_fit(rows: list[str], mines: str | None, count: int | None = None) -> bool:
    """Whether the clues of the first `count` rows touch that many of the marks in `mines`.

    With None the mines are not shown, and a clue needs only enough hidden neighbours.
    """
    marks = "".join(rows)
    steps = grid_of(len(rows), len(rows[0])).steps
    for index, mark in enumerate("".join(rows[:count])):
        if mark in CLUES:
            around = [marks[index + step] for step in steps[index]]
            if mines is None:
                if int(mark) > sum(other not in CLUES for other in around):
                    return False
            elif int(mark) != sum(other in mines for other in around):
                return False
    return True
