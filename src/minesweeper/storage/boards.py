"""Board files. Every failure is a BoardError."""

import os

from minesweeper.formats.board import Board, board_error, board_text
from minesweeper.formats.board_parser import MAX_BYTES, parse_board
from minesweeper.formats.tatham import looks_like_id, parse_id
from minesweeper.storage.files import FileName, cause_of, read_at_most, typed_path, write_whole


def load_board(name: FileName, any_hidden: bool = False) -> Board:
    """Read a file; a name that is no file may be a game ID."""
    path = typed_path(name)
    if looks_like_id(path) and not os.path.exists(path):
        return parse_id(path, path if len(path) <= 40 else f"{path[:37]}...")
    try:
        data = read_at_most(path, MAX_BYTES)
    except OSError as error:
        raise board_error(path or "''", f"cannot be read: {cause_of(error)}") from error
    return parse_board(data, path, any_hidden)


def save_board(name: FileName, rows: list[str]) -> None:
    path = typed_path(name)
    try:
        write_whole(path, board_text(rows))
    except OSError as error:
        raise board_error(path or "''", f"cannot be written: {cause_of(error)}") from error
