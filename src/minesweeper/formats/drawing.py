"""The `N| |x|` drawing, shared by the classic functions, plain play and the full screen."""

from collections.abc import Sequence

ODDS_WIDTH = 3


def draw(board: Sequence[Sequence[str]], width: int = 1) -> str:
    """Draw rows of marks, in squares of the given width. A '-' is drawn blank."""
    margin = label_width(len(board))
    lines = [
        _line(str(number), margin, [square_text(mark, width) for mark in row])
        for number, row in enumerate(board)
    ]
    labels = column_labels(len(board[0]), width)
    lines += [_line("_" if line is labels[-1] else "", margin, line) for line in labels]
    return "\n".join(lines)


def label_width(rows: int) -> int:
    return len(str(rows - 1))


def square_text(mark: str, width: int) -> str:
    return (" " if mark == "-" else mark).center(width)


def column_labels(columns: int, width: int) -> list[list[str]]:
    """Lines of labels. Squares one character wide have their tens above their units."""
    if width > 1:
        return [[str(column).rjust(2).ljust(width) for column in range(columns)]]
    digits = label_width(columns)
    labels = [str(column).rjust(digits) for column in range(columns)]
    return [[label[place] for label in labels] for place in range(digits)]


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


def _whole_percent(odds: float) -> int:
    return min(max(round(odds * 100), 1), 99)


def _line(label: str, margin: int, squares: Sequence[str]) -> str:
    return f"{label:>{margin}}|{'|'.join(squares)}|"
