"""Board files. Every failure is a BoardError."""

import os

from minesweeper.formats.board import Board, Purpose, board_error, board_text
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.one_line import board_from_text, stands_for_board
from minesweeper.formats.game_files import MAX_BYTES
from minesweeper.storage.files import FileName, cause_of, read_at_most, typed_path, write_whole


def load_board(name: FileName, purpose: Purpose = Purpose.BOARD) -> Board:
    """Read a file; a name that is no file may be a game ID, a link or hex."""
    path = typed_path(name)
    if stands_for_board(path) and not os.path.exists(path):
        return board_from_text(path)
    try:
        data = read_at_most(path, MAX_BYTES)
    except OSError as error:
        raise board_error(path or "''", f"cannot be read: {cause_of(error)}") from error
    return read_board(data, path, purpose)


def save_board(name: FileName, rows: list[str]) -> None:
    path = typed_path(name)
    try:
        write_whole(path, board_text(rows))
    except OSError as error:
        raise board_error(path or "''", f"cannot be written: {cause_of(error)}") from error
