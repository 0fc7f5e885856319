"""Board files, and whether a file may be written over. Every failure is a BoardError."""

import os
from enum import Enum

from minesweeper.formats.board import Board, BoardError, Purpose, board_error
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.one_line import board_from_text, stands_for_board
from minesweeper.formats.game_files import MAX_BYTES
from minesweeper.formats.game_json import GameError, parse_game
from minesweeper.formats.text import decode
from minesweeper.formats.text_board.reader import parse_board
from minesweeper.storage.files import FileName, cause_of, is_a_stream, read_at_most, typed_path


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


class Written(Enum):
    BOARD = "a board"
    GAME = "an exported game"


def refuse_to_replace(name: str, kind: Written) -> None:
    """For a command. Raises BoardError."""
    if holds_something_else(name, kind):
        raise board_error(name, f"this file is not {kind.value}; to write over it, add --force")


def holds_something_else(name: str, kind: Written) -> bool:
    path = typed_path(name)
    if is_a_stream(path) or not os.path.isfile(path) or not os.path.getsize(path):
        return False
    try:
        data = read_at_most(path, MAX_BYTES)
        if kind is Written.GAME:
            parse_game(data, name)
        else:
            parse_board(data, name, Purpose.AS_SAVED).check_has_layout()
            # The reader also takes words over a rule, or a table of small numbers, for a board.
            text = decode(data).lower()
            return any(map(str.isalpha, text.replace("x", ""))) or set("x*-").isdisjoint(text)
    except (OSError, BoardError, GameError):
        return True
    return False
