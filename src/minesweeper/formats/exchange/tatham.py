"""Game IDs from Simon Tatham's Mines, such as `9x9:4,2,m871eab80179c3544327b0`."""

import re

from minesweeper.formats.board import Board, BoardError, board_error
from minesweeper.formats.exchange.bitmap import pack, unpack
from minesweeper.rules.grid import MAX_SIDE, grid_of
from minesweeper.rules.layout import Layout

_PARAMETERS = re.compile(
    r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:n[0-9]*%?|a|X([0-9]{1,9})|Y([0-9]{1,9})){0,9}(?=[:#])"
)
_DESCRIPTION = re.compile(r":(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-fA-F]*)")


def looks_like_id(text: str) -> bool:
    parameters = _PARAMETERS.match(text)
    if parameters is None or any(map(str.isspace, text)):
        return False
    # A row of a position can be clues and then # for hidden. A seed follows both sides of a size.
    rest = text[parameters.end() :]
    return rest.startswith(":") or bool(parameters[2] and rest[1:].isalnum())


def parse_id(text: str, name: str, line: int = 1) -> Board:
    def error(cause: str, offset: int) -> BoardError:
        return board_error(name, cause, line, offset + 1)

    parameters = _PARAMETERS.match(text)
    assert parameters, "looks_like_id comes first"
    columns, rows = int(parameters[1]), int(parameters[2] or parameters[1])
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise error(f"a board has 1 to {MAX_SIDE} rows and columns", 0)
    description = _DESCRIPTION.match(text, parameters.end())
    if description is None or text.startswith(":r", parameters.end()):
        cause = "this game ID holds no layout: click a square in Mines, then copy the game ID"
        raise error(cause, parameters.end())
    if description.end() < len(text):
        stray = text[description.end()]
        raise error(f"{stray!a} does not belong in a game ID", description.end())
    x, y, masking, digits = description.groups()
    if x is None and parameters[3] and parameters[4]:
        x, y = parameters[3], parameters[4]  # a first click that the settings fix
    grid = grid_of(rows, columns)
    if len(digits) != (expected := (grid.size + 3) // 4):
        cause = f"this game ID has {len(digits)} hex digits, and its size needs {expected}"
        raise error(cause, description.start(4))
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masking == "m":
        bitmap = _unmask(bitmap, grid.size)
    board = Board(name, unpack(grid, bitmap).rows(), None if x is None else (int(y), int(x)))
    if board.first_click:
        row, column = board.first_click
        if row >= rows or column >= columns or board.rows[row][column] == "x":
            raise error("the first click is off the board or on a mine", description.start() + 1)
    return board


def id_text(layout: Layout, first_click: int | None) -> str:
    grid = layout.grid
    click = ""
    if first_click is not None:
        row, column = grid.square(first_click)
        click = f"{column},{row},"
    digits = _mask(bytes(pack(layout)), grid.size).hex()[: (grid.size + 3) // 4]
    return f"{grid.columns}x{grid.rows}:{click}m{digits}"


def _mask(bitmap: bytes, bits: int) -> bytes:
    front, back = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    front = _mix(front, back)
    return front + _without_padding(_mix(back, front), bits)


def _unmask(bitmap: bytes, bits: int) -> bytes:
    """Undo the two rounds that keep an ID from giving its mines away at a glance."""
    front, back = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    back = _without_padding(_mix(back, front), bits)
    return _mix(front, back) + back


def _without_padding(data: bytes, bits: int) -> bytes:
    return data[:-1] + bytes([data[-1] & (0xFF << (-bits % 8))])


def _mix(data: bytes, key: bytes) -> bytes:
    from hashlib import sha1  # slow to import, and only game IDs need it

    blocks = (key + str(number).encode() for number in range(len(data) // 20 + 1))
    mask = b"".join(sha1(block, usedforsecurity=False).digest() for block in blocks)
    return bytes(byte ^ other for byte, other in zip(data, mask))
