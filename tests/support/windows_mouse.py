"""Plays the file `board` on a Windows console with real mouse records, and writes `moves`."""

import ctypes
import struct
import time
from pathlib import Path
from threading import Thread

from minesweeper.cli.main import main
from minesweeper.tui.app import App

LEFT, RIGHT, MOVED, DOUBLE, CTRL = 1, 2, 1, 2, 8
# The square, the buttons that are down, the event's flags, and the modifier keys.
RECORDS = [
    *[((0, 0), LEFT, 0, 0), ((0, 1), LEFT, MOVED, 0), ((1, 1), LEFT, MOVED, 0), ((1, 1), 0, 0, 0)],
    *[((0, 0), RIGHT, 0, 0), ((0, 1), RIGHT, MOVED, 0), ((0, 2), RIGHT, MOVED, 0)],
    *[((0, 2), 0, 0, 0), ((2, 3), LEFT, 0, CTRL), ((2, 3), 0, 0, CTRL)],
    *[((1, 1), LEFT, 0, 0), ((1, 1), LEFT | RIGHT, 0, 0), ((1, 1), LEFT, 0, 0), ((1, 1), 0, 0, 0)],
    *[((1, 1), LEFT, 0, 0), ((1, 1), 0, 0, 0), ((1, 1), LEFT, DOUBLE, 0), ((1, 1), 0, 0, 0)],
    *[((2, 3), RIGHT, 0, 0), ((2, 3), 0, 0, 0)],
]


def use_the_mouse(app):
    kernel = ctypes.windll.kernel32
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console, written = ctypes.c_void_p(kernel.GetStdHandle(-10)), ctypes.c_ulong()
    while not app.screen.cursor.geometry.rows:
        time.sleep(0.1)
    geometry = app.screen.cursor.geometry
    for (row, column), buttons, flags, keys in RECORDS:
        x, y = geometry.x_of(column) + 1, geometry.y_of(row)
        record = struct.pack("<HHhhIII", 2, 0, x, y, buttons, keys, flags)
        kernel.WriteConsoleInputW(console, record, 1, ctypes.byref(written))
        time.sleep(0.3)
    moves = app.context.controller.current.moves
    Path("moves").write_text("\n".join(f"{move.kind} {move.row} {move.column}" for move in moves))
    app.running = False


def start_with_a_mouse(app, *arguments, start=App.__init__):
    start(app, *arguments)
    Thread(target=use_the_mouse, args=[app], daemon=True).start()


if __name__ == "__main__":
    App.__init__ = start_with_a_mouse
    main(["--board", "board"])
