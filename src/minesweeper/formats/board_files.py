"""Any file that holds a board: text, MBF, a position, a replay or an export."""

import re
from contextlib import suppress

from minesweeper.formats.board import Board, BoardError, Purpose, board_error, board_of
from minesweeper.formats.exchange.jsminesweeper import ASSUMED
from minesweeper.formats.exchange.mbf import is_mbf, parse_mbf
from minesweeper.formats.exchange.metasweeper import is_metasweeper_board, parse_metasweeper_board
from minesweeper.formats.exchange.one_line import (
    NO_BOARD_IN_LINK,
    looks_shared,
    parse_shared,
    shared_part,
)
from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.formats.game_files import MAX_BYTES, read_game
from minesweeper.formats.game_json import GameError
from minesweeper.formats.kinds import Kind, kind_of
from minesweeper.formats.text import decode, split_lines, without_fence
from minesweeper.formats.text_board.lines import SEVERAL_BOARDS
from minesweeper.formats.text_board.reader import MOST_BOARD_BYTES, TOO_LARGE, parse_board
from minesweeper.formats.text_board.titles import has_word

# A whole line or clause of a title, such as "Mines: 7" or "9x9, 10 mines".
_STATED_TOTAL = re.compile(
    r"(?:^|[,;] |\()[ \t#]*(?:(total )?mines ?[:=]? ?(\d{1,5})|(?:with )?(\d{1,5}) mines?)"
    r"(?=[ \t.]*\r?$|[,;] |\))",
    re.IGNORECASE | re.MULTILINE,
)
_SOME_COUNT = re.compile(r"\d (mine|bomb)|(mine|bomb)s?\b.{0,12}\d", re.IGNORECASE)
_SHORTEST_SHARED = 9  # characters; among words, a shorter look-alike is a time


def read_board(data: bytes, name: str, purpose: Purpose = Purpose.BOARD) -> Board:
    """Raises BoardError. The content tells the format: the name is only for messages."""
    if len(data) > MAX_BYTES:
        raise board_error(name, f"{TOO_LARGE}, and than 8 MB, which is too large for a game")
    kind = kind_of(data)
    if kind is Kind.OTHER:
        return _read_text(data, name, purpose)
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


def _read_text(data: bytes, name: str, purpose: Purpose) -> Board:
    text = without_fence(decode(data)).lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if is_metasweeper_board(text):
        return parse_metasweeper_board(text, name)
    try:
        board = parse_board(data, name, purpose)
    except BoardError:
        if len(data) <= MOST_BOARD_BYTES and (shared := _shared_board(text, name)):
            return shared
        raise
    if board.total is not None:
        return board._replace(total_is_assumed=text.endswith(ASSUMED))
    stated = {int(found[2] or found[3]): bool(found[1]) for found in _STATED_TOTAL.finditer(text)}
    if purpose is Purpose.POSITION:
        return _with_stated_total(board, stated, text)
    if stated:
        return board._replace(total_is_assumed=set(stated) != {"".join(board.rows).count("x")})
    # A '*' is a mine in some programs, and a flag in others.
    return board._replace(total_is_assumed="*" in text and board.mines_look_like_flags)


def _shared_board(text: str, name: str) -> Board | None:
    """A game ID, a link or hex, with nothing but words around it. Raises BoardError."""
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    wordless = [line for _, line in lines if not has_word(line)]
    # Hex may be wrapped. But lines of two digits are rows, and pairs may be a size and places.
    pairs = " ".join(" ".join(wordless).split())
    if len(wordless) > 1 and looks_shared(pairs) and len(width := wordless[0].split()) > 1:
        return parse_shared(pairs, name) if len(width) > 3 or is_mbf(bytes.fromhex(pairs)) else None
    found = [
        (number, part)
        for number, line in lines
        if (part := shared_part(line))
        and (len(lines) == 1 or looks_shared(part))  # among rows, digits are a row and no hex
        and (part == line.strip() or len(part) >= _SHORTEST_SHARED)
    ]
    if not found:
        if len(lines) == 1 and "://" in text:
            raise board_error(name, NO_BOARD_IN_LINK)
        return None
    (first, part), *others = found
    if others:
        raise board_error(name, SEVERAL_BOARDS, others[0][0])
    if strays := [number for number, line in lines if not (has_word(line) or part in line)]:
        if looks_like_id(part) and part == lines[0][1].strip():
            raise board_error(name, "nothing but words may follow a game ID", strays[0])
        return None  # a title with a link, over a board that is damaged
    return parse_shared(part, name, first)


def _with_stated_total(board: Board, stated: dict[int, bool], text: str) -> Board:
    """`stated` has each count in its title, and whether the title calls that the total."""
    if len(stated) != 1:
        has_a_count = _SOME_COUNT.search(text)
        return board.noting("its title is not read as a total") if has_a_count else board
    ((count, is_called_total),) = stated.items()
    if board.flags and not is_called_total:  # a game's counter goes down with each flag
        return board.noting(f"its title's {count} is not read as the total, since it has flags")
    return board._replace(total=count).noting(f"its title gives the total of mines: {count}")
