"""Writing replays in every format, from rows and events: (milliseconds, name, row, column)."""

import struct

PLAYER = b"Ann Onymous"
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
EVF_CODES = CODES | {"pf": 8, "cc": 9, "l": 10, "r": 11, "m": 12}
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


def script(text):
    """'lc lr 0 2; rc 1 1' presses at row 0, column 2, and a second later at row 1, column 1."""
    events = []
    for second, step in enumerate(text.split(";")):
        *names, row, column = step.split()
        events += [(second * 1000, name, int(row), int(column)) for name in names]
    return events


def mines_of(rows):
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "x"]


def in_pixels(events, size=16):
    return [(time, name, c * size + size - 1, r * size) for time, name, r, c in events]


def mbf(rows):
    mines = mines_of(rows)
    places = bytes(number for row, column in mines for number in (column, row))
    return struct.pack(">BBH", len(rows[0]), len(rows), len(mines)) + places


def avf(rows, events, marks=False):
    mines = mines_of(rows)
    data = b"4abcd\x06" + struct.pack(">BBH", len(rows[0]) - 1, len(rows) - 1, len(mines))
    data += bytes(number + 1 for mine in mines for number in mine)
    stamp = b"[3|1.2.2025.17:33:58:9980|B2T99.00]"
    data += b"[?" + bytes([17 if marks else 127, len(stamp)]) + stamp + b"\3\4\5\6\7"
    parts = []
    for time, name, x, y in in_pixels(events):
        high, low = divmod(time // 1000 + 1, 256)
        fields = [AVF_CODES[name], x >> 8, low, x & 255, time % 1000 // 10, y >> 8, high, y & 255]
        parts.append(bytes(fields))
    return data + b"".join(parts) + bytes(8) + b"cs=" + bytes(17) + PLAYER + b"\r"


def rmv(rows, events, marks=False, version=1, mode=0, flags=()):
    """The first press is left out, as Viennasweeper does."""
    size, left, top = (16, 12, 56) if version == 1 else (24, 0, 0)
    parts = []
    for time, name, x, y in in_pixels(events[1:], size):
        parts.append(bytes([CODES[name]]) + time.to_bytes(3, "big"))
        parts.append(struct.pack(">Bhh", 0, x + left, y + top) + b"\x09\0\0")
        parts.append(b"\0skip" if version == 1 else b"\x1c\0\x11")
    played = b"".join(parts) + b"\x11" + events[-1][0].to_bytes(3, "big") + bytes(5)
    early = bytes(number for row, column in flags for number in (column, row))
    sections = [
        b"Vienna",
        b"\0\1" + bytes([len(PLAYER)]) + PLAYER,
        bytes(4) + mbf(rows),
        struct.pack(">H", len(flags)) + early if flags else b"",
        bytes([marks, 0, mode, 3]) + (b"" if version == 1 else bytes([2, 0, size])),
    ]
    sections = [b"#3BV:2#", *sections] if version == 1 else [*sections, b"\0\0"]
    start = b"*rmv" + (b"\0\1" if version == 1 else b"\0\2\0\0")
    sizes = struct.pack(">I6HIH", 0, *map(len, sections), len(played), 0)
    return start + sizes + b"".join(sections) + played


def evf(rows, events, version=3, mode=0, transcoded=False):
    bits = "".join(rows).replace("x", "1").replace("-", "0")
    bits += "0" * (-len(bits) % 8)
    bitmap = int(bits, 2).to_bytes(len(bits) // 8, "big")
    size = len(rows), len(rows[0]), bits.count("1")
    header = struct.pack(">BBBBBHBHH", version, 8 if transcoded else 0, 0, *size, 20, mode, 2)
    if version == 3:
        parts = [header, bytes(3), (PLAYER + b"\0") * 8, bitmap]
        for time, name, x, y in in_pixels(events, 20):
            parts += [bytes([EVF_CODES[name]]), time.to_bytes(3, "big"), struct.pack(">HH", x, y)]
        return b"".join(parts) + b"\xff"
    names = (PLAYER + b"\0") * (6 if transcoded else 4)
    parts = [header, bytes(22), names, b"\0\2id", bitmap, b"\0\1ioe\0", b"\x51\0"]
    last_time = last_x = last_y = 0
    for time, name, x, y in in_pixels(events, 20):
        passed = time - last_time
        if passed > 255:
            parts.append(struct.pack(">BH", 255, passed - 7))
            passed = 7
        parts.append(struct.pack(">BBhh", EVF_CODES[name], passed, x - last_x, y - last_y))
        last_time, last_x, last_y = time, x, y
    return b"".join(parts) + bytes(3)


def rawvf(rows, events, marks=False, header=""):
    lines = [f"Player: {PLAYER.decode()}", f"Width: {len(rows[0])}", f"Height: {len(rows)}"]
    lines += [f"Marks: {'On' if marks else 'Off'}", header, "Board:"]
    lines += [row.replace("x", "*").replace("-", "0") for row in rows]
    lines += ["Events:", "0.000 start"]
    lines += [f"{time / 1000:.3f} {name} 9 9 ({x} {y})" for time, name, x, y in in_pixels(events)]
    return "".join(f"{line}\n" for line in lines).encode()


WRITERS = {
    "AVF": avf,
    "RMV 1": rmv,
    "RMV 2": lambda *game, **options: rmv(*game, version=2, **options),
    "EVF 3": evf,
    "EVF 4": lambda *game, **options: evf(*game, version=4, **options),
    "EVF transcoded": lambda *game: evf(*game, version=4, transcoded=True),
    "RAWVF": rawvf,
}
