"""A judged form: row and column labels around a board that is drawn without bars."""

from minesweeper.formats.text_board.grid import cells_of_grid, rows_of
from minesweeper.formats.text_board.lines import Block, CellTable, Reading, TextCell, spread

# No layout has the clues 0 1 2 or 1 2 3 along a whole edge, so that many can only be labels.
_SURELY_LABELS = 3


def read_labelled(block: Block, plain: Reading | None) -> Reading | None:
    table, notes = cells_of_grid(block)
    if (found := _without_labels(table)) is None:
        return None
    squares, labels, count = found
    if plain and count < _SURELY_LABELS:
        return None
    return Reading(rows_of(squares, block.purpose), notes).noting(f"its {labels} were skipped")


def _without_labels(table: CellTable) -> tuple[CellTable, str, int] | None:
    """The squares, which labels they had, and how many in a line.

    Column labels may be above, below or both, and row labels on the left.
    """
    top, bottom = _header(table[0]), _header(table[-1])
    choices = [(top, table[1:]), (bottom, table[:-1]), ([], table)]
    if top == bottom and len(table) > 2:
        choices.insert(0, (top, table[1:-1]))
    for header, body in choices:
        if not body:
            continue
        if all(len(row) > 1 for row in body) and _counts_up([row[0].text for row in body]):
            squares = [spread(row[1:]) for row in body]
            width = len(squares[0])
            # The corner may hold anything.
            if len(header) in (width, width + 1) and _counts_up(header[-width:]):
                return squares, "row and column labels", max(width, len(body))
            if not header and len(body) > 1:
                return squares, "row labels", len(body)
        squares = [spread(row) for row in body]
        if len(header) == len(squares[0]) > 1 and _counts_up(header):
            return squares, "column labels", len(header)
    return None


def _header(row: list[TextCell]) -> list[str]:
    return [cell.text for cell in spread([cell for cell in row if cell.text] or row)]


def _counts_up(texts: list[str]) -> bool:
    """From 0 or 1, perhaps in last digits alone, or from A; in either direction."""
    labels = [text.rstrip(":)").lower() for text in texts]
    places = range(len(labels))
    runs = [[chr(ord("a") + place) for place in places]]
    for start in (0, 1):
        runs.append([str(start + place) for place in places])
        runs.append([str(start + place)[-1] for place in places])
        runs.append([f"{start + place:02}" for place in places])
    return labels in runs or (len(labels) >= _SURELY_LABELS and labels[::-1] in runs)
