"""A file that holds a game ID, a link or hex."""

from minesweeper.formats.board import Board
from minesweeper.formats.exchange.mbf import is_mbf
from minesweeper.formats.exchange.one_line import looks_shared, parse_shared
from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.formats.text_board.lines import SEVERAL_BOARDS, Block, TextLine, Unreadable


def read_shared(block: Block, titles: list[TextLine], name: str) -> Board | None:
    """A link has words in it, so it is among the titles; and it is one, if a board follows."""
    if len(block.lines) <= 1:
        found = [line for line in block.lines or titles if looks_shared(line.text.strip())]
        if len(found) > 1:
            raise Unreadable(SEVERAL_BOARDS, found[1].number)
        return parse_shared(found[0].text.strip(), name, found[0].number) if found else None
    first, second, *_ = block.lines
    if looks_like_id(first.text.strip()):
        several = looks_like_id(second.text.strip())
        raise Unreadable(
            SEVERAL_BOARDS if several else "nothing may follow a game ID", second.number
        )
    # Hex may be wrapped. But lines of two digits are rows, and pairs may be a size and places.
    text, pairs = " ".join(" ".join(block.texts).split()), len(first.text.split())
    if pairs > 1 and looks_shared(text) and (pairs > 3 or is_mbf(bytes.fromhex(text))):
        return parse_shared(text, name)
    return None
