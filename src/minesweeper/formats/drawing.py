"""The `N| |x|` drawing, shared by the classic functions, plain play and the full screen."""

from collections.abc import Sequence
from math import ceil

ODDS_WIDTH = 3


def draw(board: Sequence[Sequence[str]], width: int = 1, columns: slice = slice(None)) -> str:
    """Draw rows of marks, in squares of the given width. A '-' is drawn blank."""
    margin = label_width(len(board))
    lines = [
        _line(str(number), margin, [square_text(mark, width) for mark in row[columns]])
        for number, row in enumerate(board)
    ]
    labels = column_labels(len(board[0]), width)
    lines += [_line("_" if line is labels[-1] else "", margin, line[columns]) for line in labels]
    return "\n".join(lines)


def draw_in_bands(board: Sequence[Sequence[str]], width: int, longest_line: int) -> str:
    """Where it is too wide, some columns at a time, each band with its own labels."""
    columns = len(board[0])
    most = max((longest_line - label_width(len(board)) - 1) // (width + 1), 1)
    each = ceil(columns / ceil(columns / most))
    bands = [slice(first, first + each) for first in range(0, columns, each)]
    return "\n\n".join(draw(board, width, band) for band in bands)


def label_width(rows: int) -> int:
    return len(str(rows - 1))


def square_text(mark: str, width: int) -> str:
    return (" " if mark == "-" else mark).rjust(min(width, 2)).ljust(width)


def column_labels(columns: int, width: int) -> list[list[str]]:
    """Lines of labels. Squares too narrow for them have their tens above their units."""
    digits = label_width(columns)
    if width > 1 and width >= digits:
        return [[str(column).rjust(2).ljust(width) for column in range(columns)]]
    labels = [str(column).rjust(digits) for column in range(columns)]
    return [[label[place].rjust(width) for label in labels] for place in range(digits)]


def odds_text(odds: float, estimate: bool) -> str:
    """Three characters that cannot be taken for a clue. '0%' and '100' are kept for proofs."""
    if estimate:
        return f"~{_whole_percent(odds)}".rjust(ODDS_WIDTH)
    if odds in (0, 1):
        return "100" if odds else " 0%"
    return "<1%" if odds < 0.01 else f"{_whole_percent(odds)}%".rjust(ODDS_WIDTH)


def percent(odds: float, estimate: bool = False) -> str:
    """Odds in a sentence, to a decimal. Only a proof is shown as 0% or 100%."""
    if estimate:
        return f"about {_whole_percent(odds)}% (an estimate)"
    if odds in (0, 1):
        return f"{odds:.0%}"
    return "under 0.1%" if odds < 0.001 else "over 99.9%" if odds > 0.999 else f"{odds:.1%}"


def chance_texts(chances: Sequence[float]) -> list[str]:
    """In whole percents, or all to a decimal if that tells two of them apart."""
    whole, finer = ([_chance_text(chance, decimals) for chance in chances] for decimals in (0, 1))
    return finer if len(set(finer)) > len(set(whole)) else whole


def _chance_text(chance: float, decimals: int) -> str:
    """Only a certainty is 0% or 100%."""
    step = 0.01 / 10**decimals
    if 0 < chance < step:
        return f"<{step:.{decimals}%}"
    return f">{1 - step:.{decimals}%}" if 1 - step < chance < 1 else f"{chance:.{decimals}%}"


def reads_lower(first: float, second: float, estimate: bool = False) -> bool:
    """Whether a sentence can show the difference: 8.0% is no better than 8.0%."""
    return first < second and percent(first, estimate) != percent(second, estimate)


def _whole_percent(odds: float) -> int:
    return min(max(round(odds * 100), 1), 99)


def _line(label: str, margin: int, squares: Sequence[str]) -> str:
    return f"{label:>{margin}}|{'|'.join(squares)}|"
