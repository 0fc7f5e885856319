"""Any file that holds a board: text, MBF, a position, a replay or an export."""

from contextlib import suppress

from minesweeper.formats.board import Board, BoardError, Purpose, board_error, board_of
from minesweeper.formats.exchange.mbf import parse_mbf
from minesweeper.formats.game_files import MAX_BYTES, read_game
from minesweeper.formats.game_json import GameError
from minesweeper.formats.kinds import Kind, kind_of
from minesweeper.formats.text_board.reader import TOO_LARGE, parse_board


def read_board(data: bytes, name: str, purpose: Purpose = Purpose.BOARD) -> Board:
    """Raises BoardError. The content tells the format: the name is only for messages."""
    if len(data) > MAX_BYTES:
        raise board_error(name, f"{TOO_LARGE}, and than 8 MB, which is too large for a game")
    kind = kind_of(data)
    if kind is Kind.OTHER:
        return parse_board(data, name, purpose)
    if kind is Kind.MBF:
        try:
            return board_of(name, parse_mbf(data))
        except ValueError as error:
            raise board_error(name, f"{kind.value}: {error}") from None
    try:
        layout = read_game(data, name).layout
    except GameError as error:
        if kind in (Kind.RAWVF, Kind.JSON):
            with suppress(BoardError):  # what looked like a header may be a board's title
                return parse_board(data, name, purpose)
        raise BoardError(str(error)) from None
    assert layout is not None
    return board_of(name, layout)
