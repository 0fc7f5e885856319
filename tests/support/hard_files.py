"""The files that cost each reader the most time or memory, each built when it is asked for."""

import json

from minesweeper.formats import game_files
from minesweeper.formats.replays import mouse
from minesweeper.formats.text_board import reader
from support import replays

GAME, BOARD = game_files.MAX_BYTES, reader.MOST_BOARD_BYTES
SMALL = ["x--x-", "---x-", "---x-"]
AROUND = [(row, column) for row in range(3) for column in range(3) if row or column]
STRIPED = ["x-" * 127 + "x", "-" * 255] * 127 + ["x-" * 127 + "x"]
FLAG_AROUND = [0.0, "flag", 1, 1], [0.0, "flag", 0, 0]
REVEAL = replays.script("lc lr 1 1")


def filled(start, piece, end="", size=GAME):
    start, piece, end = (
        part if isinstance(part, bytes) else part.encode() for part in (start, piece, end)
    )
    return start + piece * ((size - len(start) - len(end)) // len(piece)) + end


def export(*moves, rows=STRIPED, first=((1, 1),)):
    """As many of these moves as fit, written as `export` writes them."""
    reveals = [[0.0, "reveal", *square] for square in first]
    start = json.dumps({"format": 1, "rows": rows, "moves": reveals})[:-2]
    return filled(start, "".join(f", {json.dumps(move)}" for move in moves), "]}")


def compact_moves():
    moves = [[0, "reveal", *square] for square in AROUND] + [[0, "flag", 2, 2]] * 29_000
    moves += [[0, "flag", 1, 1], [0, "flag", 0, 0]] * 185_000
    return json.dumps({"rows": SMALL, "moves": moves}, separators=(",", ":")).encode()


def unknown_field(*counted, rest):
    """So many of each piece, then the rest, after a character that makes the whole text wide."""
    pieces = "".join(piece * count for piece, count in counted)
    return filled(f'{{"rows": ["x-"], "moves": [], "\U0001f600": [{pieces}', rest, "0]}")


def most_clicks(write, moving=mouse.MOST_EVENTS):
    """Chords that do nothing cost the most, and then the pointer moves until the limit."""
    chords = [(0, "mr", 1, 1)] * (mouse.MOST_BUTTON_EVENTS - 3)
    return write(STRIPED, REVEAL + chords + [(0, "mv", 0, 0)] * moving)[:GAME]


def every_square():
    safe = [(r, c) for r, row in enumerate(STRIPED) for c, mark in enumerate(row) if mark == "-"]
    return replays.avf(STRIPED, [(0, name, *square) for square in safe for name in ("lc", "lr")])


def rawvf_with(piece):
    return filled(replays.rawvf(SMALL, REVEAL), piece)


GAMES = {
    "export of flags": lambda: export([0.0, "flag", 0, 0]),
    "export of idle chords": lambda: export([0.0, "chord", 1, 1]),
    "export of flags around a clue": lambda: export(*FLAG_AROUND, rows=SMALL, first=AROUND),
    "JSON of compact moves": compact_moves,
    "JSON of revealed squares": lambda: filled('{"rows":["x-"],"revealed":[', "[0,1],", "0]}"),
    "JSON of nested lists": lambda: unknown_field(rest="[[[[]]]],"),
    "JSON of objects": lambda: unknown_field(rest='{"a":{}},'),
    "JSON of strings": lambda: unknown_field(rest='"\u0101",'),
    "JSON of numbers": lambda: unknown_field(rest="-9,"),
    "JSON of long numbers": lambda: unknown_field(rest="9" * 4000 + ","),
    "JSON of one number": lambda: filled('{"format": ', "9", "}"),
    "JSON of everything": lambda: unknown_field(
        ("[[[[-9]]]],", 104_900), ('"\u0101",', 399_900), ("-9,", 1_090_000), rest=" "
    ),
    "AVF of clicks": lambda: most_clicks(replays.avf),
    "AVF of every square": every_square,
    "RMV of clicks": lambda: most_clicks(replays.rmv, moving=100_000),
    "EVF 3 of clicks": lambda: most_clicks(replays.evf),
    "EVF 4 of clicks": lambda: most_clicks(replays.WRITERS["EVF 4"]),
    "RAWVF of clicks": lambda: most_clicks(replays.rawvf),
    "RAWVF of blank lines": lambda: rawvf_with("\n"),
    "RAWVF of other lines": lambda: rawvf_with("0 0\n"),
    "RAWVF of spaces": lambda: rawvf_with(" "),
    "RAWVF of one long event": lambda: rawvf_with("0 mv "),
}

BOARDS = {
    "leading spaces": lambda: filled("", " ", "x-", BOARD),
    "blank lines": lambda: filled("1 1\n", "\n", " x", BOARD),
    "short blank lines": lambda: filled("9 9\n x\n", "  \n", " x", BOARD),
    "titles": lambda: filled("", "abc\n", "x-", BOARD),
    "one long title": lambda: filled("", "xxx ", "", BOARD),
    "words under a size": lambda: filled("9 9\n", "xxx " * 1000 + "\n", "", BOARD),
    "commas under a size": lambda: filled("9 9\n", "-" + "," * 4000 + "-\n", "", BOARD),
    "largest with labels": lambda: (
        "255 255\n" + "".join(f"{n} {' '.join(row)}\n" for n, row in enumerate(STRIPED))
    ).encode(),
    "largest position": lambda: (
        "255 255\n" + (".1" * 127 + ".\n") * 254 + "1" * 254 + "x"
    ).encode(),
    "list of quotes": lambda: filled("[", "'\"", "", BOARD),
    "list of lines": lambda: filled("[", "\n", "]", BOARD),
    "ID of settings": lambda: filled("9x9", "an1", ":m0", BOARD),
    "link of fields": lambda: filled("b=1", "&m=%41", "", 400_000),
    "link of runs": lambda: filled("analysis=eheh" + "aaab", "aR", "", 400_000),
    "link of one run": lambda: filled("analysis=eheh" + "aaab", "j", "", 400_000),
    "largest hex": lambda: replays.mbf(["x" * 255] * 255).hex(" ").encode(),
    "binary": lambda: filled("", bytes(range(5, 256))),
}
