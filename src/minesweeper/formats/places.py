"""Several squares in words, as briefly as a listener can follow."""

from collections.abc import Iterable
from itertools import groupby

from minesweeper.rules.grid import Grid, Square


def name_span(noun: str, first: int, last: int) -> str:
    if first == last:
        return f"{noun} {first}"
    return f"{noun}s {first} {'and' if last == first + 1 else 'to'} {last}"


def name_area(grid: Grid, squares: Iterable[int]) -> str:
    """The rectangle that holds the squares."""
    rows, columns = zip(*map(grid.square, squares))
    down, across = (min(rows), max(rows)), (min(columns), max(columns))
    return f"{name_span('row', *down)}, {name_span('column', *across)}"


def name_squares(grid: Grid, squares: Iterable[int]) -> str:
    """Such as 'row 2, columns 3 to 5; rows 3 and 4, column 5'. The row always comes first."""
    places = sorted(map(grid.square, squares))
    by_rows = _blocks(places)
    by_columns = [(rows, columns) for columns, rows in _blocks(sorted((c, r) for r, c in places))]
    blocks = min(by_rows, by_columns, key=len)
    return "; ".join(f"{_listed('row', rows)}, {_listed('column', each)}" for rows, each in blocks)


def _blocks(places: list[Square]) -> list[tuple[list[int], list[int]]]:
    """Lines that have the same places along them go together."""
    lines_with: dict[tuple[int, ...], list[int]] = {}
    for line, in_line in groupby(places, lambda place: place[0]):
        lines_with.setdefault(tuple(along for _, along in in_line), []).append(line)
    return [(lines, list(along)) for along, lines in lines_with.items()]


def _listed(noun: str, numbers: list[int]) -> str:
    *others, last = numbers
    if last - numbers[0] == len(others):
        return name_span(noun, numbers[0], last)
    return f"{noun}s {', '.join(map(str, others))} and {last}"
