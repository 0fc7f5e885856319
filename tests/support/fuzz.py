"""Seeded mutations of files in every format, and what must hold for any bytes."""

import json
import re
from contextlib import suppress

from minesweeper.formats.board import Board, BoardError, Purpose
from minesweeper.formats.board_files import read_board
from minesweeper.formats.drawing import draw
from minesweeper.formats.exchange.one_line import board_from_text, game_id
from minesweeper.formats.exchange.ptt import ptt_link
from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError, game_text
from minesweeper.rules.record import record_of
from support import replays

_PIECES = [b"\0", b"\xff\xff", b"\x7f\xff", b"\x1b[2J", b"9" * 12, b"\xff\xfe", b"\r\n", b"0 0\n"]
_PIECES += [
    text.encode() for text in [*"\n\t ,;:|[]{}()\"'-.x*019#&=%\u00b2\u0663\u2028\u00a0\x0c"]
]


def random_game(chance):
    height, width = chance.randint(1, 6), chance.randint(2, 6)
    marks = ["-", "x", *chance.choices("x----", k=height * width - 2)]
    rows = ["".join(marks[start : start + width]) for start in range(0, len(marks), width)]
    events = replays.script("lc lr 0 0")
    for step in range(chance.randint(0, 8)):
        square = chance.randrange(height + 1), chance.randrange(width + 1)
        names = chance.choice(["lc lr", "rc rr", "rc rr", "lc rc lr rr", "mc mr", "mv"])
        events += [(step * 400, name, *square) for name in names.split()]
    return rows, events


def samples(chance):
    """A small file of every kind, by name."""
    rows, events = random_game(chance)
    files = {name: write(rows, events) for name, write in replays.WRITERS.items()}
    layout = Board("b", rows).mines_only()
    grid, size = "\n".join(rows), f"{len(rows)} {len(rows[0])}"
    labels = " ".join(map(str, range(len(rows[0]))))
    clues = "\n".join(layout.rows(layout.opening(0)))
    texts = {
        "JSON": game_text(read_game(files["AVF"], "g")),
        "text": f"A title\n{clues}\n",
        "drawing": draw(rows),
        "size line": f"{size}\n{grid}\n0 0\n",
        "spaces": grid.replace("-", " "),
        "dots": clues.replace("0", "."),
        "ones": grid.replace("-", "0").replace("x", "1"),
        "labels": f"  {labels}" + "".join(f"\n{n} {' '.join(row)}" for n, row in enumerate(rows)),
        "CSV": "\n".join(f",{','.join(row)}," for row in rows),
        "list": json.dumps([list(row) for row in rows]).replace("], ", "],\n"),
        "ID": game_id(record_of(layout)._replace(dealt_for=0)),
        "link": ptt_link(layout),
        "hex": replays.mbf(rows).hex(" "),
        ".mine": f"{len(rows[0])}x{len(rows)}x1\n" + re.sub("[x-]", "H", clues),
        "analysis": "?board=5x5x3&analysis=afafaaaddObb2eOe",
    }
    return (
        files | {"MBF": replays.mbf(rows)} | {name: text.encode() for name, text in texts.items()}
    )


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 1, 2, 3, 8])):
        # Headers are short, and decide the most.
        start = chance.randint(0, min(len(data), chance.choice([40, len(data)])))
        end = start + chance.choice([0, 1, 1, 2, 8])
        match chance.randrange(6):
            case 0:
                data[start:end] = chance.randbytes(end - start)
            case 1:
                data[start:end] = chance.choice(_PIECES)
            case 2:
                data[start : start + 1] = [chance.randrange(13)]
            case 3:
                del data[start:end]
            case 4:
                data[start:end] *= chance.choice([2, 3, 300])
            case 5:
                del data[start:]
    return bytes(data)


def check(data):
    """Return whether the bytes gave anything; if not, they must give one line."""
    found = [_check_game(data)]
    found += [_check_board(read_board, data, "b\a", reading) for reading in Purpose]
    _check_board(board_from_text, data.decode("utf-8", "replace"))
    return any(found)


def _check_game(data):
    try:
        record = read_game(data, "g\a")
    except GameError as error:
        return _check_message(error)
    exported = game_text(record)
    assert game_text(read_game(exported.encode(), "g")) == exported
    assert board_from_text(game_id(record)).rows == record.layout.rows()
    return True


def _check_board(read, *arguments):
    try:
        board = read(*arguments)
    except BoardError as error:
        return _check_message(error)
    assert 1 <= len(board.rows) <= 255
    assert 1 <= len(board.rows[0]) <= 255
    assert all(re.fullmatch(f"[-x0-8]{{{len(board.rows[0])}}}", row) for row in board.rows)
    board.position()
    with suppress(BoardError):
        board.layout()
    return True


def _check_message(error):
    message = str(error)
    assert message.isprintable()
    assert len(message) < 400
    # Python's own ValueErrors would pass for ours.
    assert not re.search(r"invalid literal|unpack|fromhex|substring|sequence|codec", message)
    return False
