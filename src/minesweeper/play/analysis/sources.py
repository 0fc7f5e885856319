"""Where a position to analyse comes from: a file, a paste, or the last run."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.formats.board import Board, BoardError, Purpose, board_error
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.jsminesweeper import SIZE_LINE, parse_mine_file
from minesweeper.formats.exchange.one_line import board_from_text
from minesweeper.formats.game_files import MAX_BYTES
from minesweeper.formats.text import capital, decode
from minesweeper.play.analysis.draft import Draft
from minesweeper.rules.setup import usual_mines
from minesweeper.rules.words import plural
from minesweeper.storage.files import read_at_most, write_whole
from minesweeper.storage.folders import make_folder

_LAST_POSITION = "analysis.mine"


def read_draft(read: Callable[[Purpose], Board], mines: int | None = None) -> tuple[Draft, str]:
    """And a note on how it was read. Raises BoardError.

    It is read as `odds` reads it. If that gives no total, it is read as with `--mines`.
    """
    board = None
    if mines is None:
        with suppress(BoardError):
            board = read(Purpose.BOARD)
    if board is None or (board.total is None and not board.position().mines):
        board = read(Purpose.POSITION)
    position = board.position(mines)
    notes = [f"{capital(board.note)}."] if board.note else []
    if mines is None and board.total is None and not position.mines:
        position = position._replace(mines=usual_mines(position.grid.rows, position.grid.columns))
        notes.append(f"No total of mines was given, so {position.mines} is assumed.")
    if position.mines > position.grid.size:
        squares = plural(position.grid.size, "square")
        raise board_error(board.name, f"{position.mines} mines do not go on {squares}")
    return Draft(*position), " ".join(notes)


def pasted_draft(text: str) -> tuple[Draft, str]:
    """A grid, or a link or an ID with words around it. Raises BoardError."""
    with suppress(BoardError):
        board = board_from_text(text)
        return read_draft(lambda _: board)
    return read_draft(partial(read_board, text.encode(errors="replace"), "the paste"))


def last_draft(folder: str) -> Draft | None:
    """None if there is none. Raises OSError, and ValueError if it is damaged."""
    try:
        lines = decode(read_at_most(os.path.join(folder, _LAST_POSITION), MAX_BYTES)).split()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not (lines and SIZE_LINE.fullmatch(lines[0])):
        raise ValueError("it has no size line")
    position = parse_mine_file(lines)
    marks = [
        kept if kept == "F" else mark for kept, mark in zip("".join(lines[1:]), position.marks)
    ]
    return Draft(position.grid, "".join(marks), position.mines)


def keep_draft(folder: str, draft: Draft) -> None:
    """Raises OSError."""
    make_folder(folder)
    write_whole(os.path.join(folder, _LAST_POSITION), draft.text)
