"""A board as one line to pass on: a game ID, a link or hex. A link is parsed, never fetched."""

import re
from urllib.parse import unquote

from minesweeper.formats.board import Board, board_error, board_of, board_of_position
from minesweeper.formats.exchange.jsminesweeper import parse_analysis
from minesweeper.formats.exchange.mbf import is_mbf, parse_mbf
from minesweeper.formats.exchange.ptt import parse_ptt
from minesweeper.formats.exchange.tatham import id_text, looks_like_id, parse_id
from minesweeper.rules.game import Game
from minesweeper.rules.layout import ZERO
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record

NO_BOARD_IN_LINK = "this link holds no board, and nothing is fetched"

_LONGEST = 400_000  # the largest board, as hex
_LONGEST_NAME = 40
_MOST_WORDS = 200
_WRAPPING = "\"'<>`()\u201c\u201d\u2018\u2019.,!"  # what a message puts around a link
_TATHAM_PAGE = "mines.html#"
_FIELD = re.compile(r"(?:^|[?&;#])(analysis|board|b|m)=([^&#\s]*)")
_HEX = re.compile(r"[0-9a-fA-F\s]{8,}")


def game_id(record: Record) -> str:
    """The masked Tatham ID of a dealt game, with its first reveal unless that was a mine."""
    assert record.layout is not None, "only a dealt game can be shared"
    return id_text(record.layout, _first_reveal(record))


def board_from_text(text: str) -> Board:
    """A game ID, a link or hex, given in place of a file's name. Raises BoardError."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise board_error(short_name(text), "too long for a game ID, a link or hex")
    if part := shared_part(text):
        return parse_shared(part, short_name(part))
    cause = NO_BOARD_IN_LINK if "://" in text else "not a game ID, a link to a board, or MBF as hex"
    raise board_error(short_name(text) or "''", cause)


def shared_part(message: str) -> str | None:
    """The game ID, link or hex that it is, or the ID or link among its words."""
    whole = message.strip().strip(_WRAPPING)
    if looks_shared(whole) or _is_unspaced_hex(whole):
        return whole
    words = [word.strip(_WRAPPING) for word in message.split()[:_MOST_WORDS]]
    # The longest, since a time such as 0:12 starts as an ID does.
    return max(filter(looks_shared, words), key=len, default=None)


def looks_shared(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    if len(words := text.split()) != 1:
        return bool(_HEX.fullmatch(text)) and all(len(word) == 2 for word in words)
    fields = _fields(text)
    is_link = _TATHAM_PAGE in text or "analysis" in fields or "board" in fields
    return is_link or fields.get("b", "").isdigit() or looks_like_id(text)


def stands_for_board(name: str) -> bool:
    """Whether what was typed for a file's name is meant as a board itself."""
    is_address = name.lower().startswith(("http://", "https://"))
    return is_address or looks_shared(name) or _is_unspaced_hex(name)


def parse_shared(text: str, name: str, line: int = 1) -> Board:
    """Raises BoardError."""
    if _TATHAM_PAGE in text:
        text = unquote(text.partition(_TATHAM_PAGE)[2])
        if not looks_like_id(text):
            raise board_error(name, "this link to Mines holds no game ID")
    if looks_like_id(text):
        return parse_id(text, name, line)
    fields = _fields(text)
    what = "PTT link" if "b" in fields else "JSMinesweeper link" if fields else "MBF as hex"
    try:
        if "b" in fields:
            return board_of(name, parse_ptt(fields["b"], fields.get("m")))
        if "analysis" in fields:
            return board_of_position(name, parse_analysis(fields["analysis"]))
        if fields:
            raise ValueError("it only sets up a new game, and holds no position")
        return board_of(name, parse_mbf(bytes.fromhex("".join(text.split()))))
    except ValueError as error:
        raise board_error(name, f"{what}: {error}") from None


def short_name(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3]}..."


def _fields(link: str) -> dict[str, str]:
    """LlamaSweeper has its query after the '#', where a URL parser would not look."""
    return dict(_FIELD.findall(unquote(link)))


def _is_unspaced_hex(text: str) -> bool:
    """Only if it is a whole board, since a file's name can be such digits too."""
    try:
        return is_mbf(bytes.fromhex(text))
    except ValueError:
        return False


def _first_reveal(record: Record) -> int | None:
    layout = record.layout
    assert layout is not None
    if layout.revealed:
        # The game began with squares given, as one from an ID does. A 0 gives its opening again.
        return min(layout.revealed, key=lambda index: (layout.solution[index] != ZERO, index))
    game = Game.of(layout)
    for move, index in replay(game, record.moves):
        if move.kind == "reveal" and game.targets(move.kind, index):
            return None if index in layout.mines else index
    return record.dealt_for
