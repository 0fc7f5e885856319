"""The installed game on a pseudo-terminal, beside a bare curses script. Linux only."""

import fcntl
import os
import pty
import select
import signal
import struct
import sys
import sysconfig
import tempfile
import termios
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench.common import heading, percentile, report
from bench.history import MANY, expert_game, fill
from minesweeper.dealer.deal import deal
from minesweeper.formats.board import board_text
from minesweeper.rules.setup import Setup
from minesweeper.tui.letters import ALPHABET
from support.boards import scattered

GAME = [sys.executable, os.path.join(sysconfig.get_path("scripts"), "minesweeper")]
BARE = [
    sys.executable,
    "-c",
    "import curses; curses.wrapper(lambda w: (w.addstr('quit'), w.getch()))",
]
UP, DOWN, RIGHT, LEFT = (b"\x1b[" + letter for letter in (b"A", b"B", b"C", b"D"))
TOUR = ([RIGHT] * 14 + [DOWN] * 7 + [LEFT] * 28 + [UP] * 14 + [RIGHT] * 14 + [DOWN] * 7) * 2
QUIET = 0.02  # a frame is whole once nothing more has come for this long


class Running:
    def __init__(self, command, home, window=(24, 80), variables=None):
        main, side = pty.openpty()
        fcntl.ioctl(side, termios.TIOCSWINSZ, struct.pack("HHHH", *window, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "MINESWEEPER_HOME": str(home)}
        environment |= {"LC_ALL": "C.UTF-8", **(variables or {})}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game is compiled
        streams = [(os.POSIX_SPAWN_DUP2, side, stream) for stream in range(3)]
        self.terminal, began = main, time.perf_counter()
        self.pid = os.posix_spawn(command[0], command, environment, file_actions=streams)
        os.close(side)
        self._until(b"quit")  # the key bar ends the first frame
        self.launch = self.filled_in = (time.perf_counter() - began) * 1000
        # The start screen's choices and notes follow it.
        if select.select([main], [], [], 5 * QUIET)[0]:
            self.filled_in = self._read(began, b"")[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.terminal)

    def press(self, key, until=b""):
        """The milliseconds until the frame was sent, and its bytes."""
        began = time.perf_counter()
        os.write(self.terminal, key)
        return self._read(began, until)

    def press_if_it_works(self, key):
        """The milliseconds, or None for a key that changes nothing."""
        while select.select([self.terminal], [], [], 0)[0]:
            os.read(self.terminal, 65536)
        began = time.perf_counter()
        os.write(self.terminal, key)
        has_changed = select.select([self.terminal], [], [], 5 * QUIET)[0]
        return self._read(began, b"")[0] if has_changed else None

    def _until(self, text):
        data = b""
        while not (data and text in data):
            if not select.select([self.terminal], [], [], 10)[0]:
                raise TimeoutError(data[-300:])
            data += os.read(self.terminal, 65536)
        return data

    def _read(self, began, until):
        data, ended = self._until(until), time.perf_counter()
        while select.select([self.terminal], [], [], QUIET)[0]:
            data, ended = data + self._until(b""), time.perf_counter()
        return (ended - began) * 1000, len(data)

    def cpu_seconds(self):
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e9

    def peak_megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def launch(home, label):
    commands = {"bare": BARE, "start screen": GAME, "Expert": [*GAME, "--level", "expert"]}
    times, filled_in = defaultdict(list), defaultdict(list)
    for _ in range(25):
        for name, command in commands.items():
            with Running(command, home) as running:
                times[name].append(running.launch)
                filled_in[name].append(running.filled_in)
    bare = median(times.pop("bare"))
    for name, game in zip(times, map(median, times.values())):
        measured = f"{game:.1f} ms, {game / bare:.1f}x the bare script's {bare:.1f} ms"
        most = 4 if name == "Expert" else 3.5
        report(f"launch to {name}, {label}", measured, f"{most}x", game <= most * bare)
    print(f"     the start screen is filled in at {median(filled_in['start screen']):.1f} ms")


def tour(home, options, keys, window=(24, 80)):
    """Move about a board with an opening, and flag on the way."""
    with Running([*GAME, "--seed", "1", "--no-bonus", *options], home, window) as running:
        running.press(b" ")
        moves, flags = [], []
        for key in keys:
            moves.append(running.press(key))
            flags.append(running.press(b"f")[0])
            running.press(b"p")  # clears any message, so that the next move sends only itself
            running.press(b"p")
        return [move[0] for move in moves], flags, [move[1] for move in moves]


def latencies(moves, flags):
    slow = percentile(moves + flags, 0.95)
    return f"move {median(moves):.2f} ms, flag {median(flags):.2f} ms, 95% under {slow:.2f} ms"


def expert_keys(home, label, window, most_ms, most_bytes):
    moves, flags, sent = tour(home, ["--level", "expert"], TOUR, window)
    met = max(median(moves), median(flags)) < most_ms
    report(f"key to frame, Expert, {label}", latencies(moves, flags), f"{most_ms} ms", met)
    over = sum(count >= most_bytes for count in sent)
    measured = f"median {median(sent):.0f}, most {max(sent)}, {over} of {len(sent)} over"
    report("bytes for a cursor move", measured, str(most_bytes), not over)
    return median(moves)


def keys(home, label):
    expert = expert_keys(home, f"small tiles, {label}", (24, 80), 3, 150)
    expert_keys(home, f"large tiles at 200x60, {label}", (60, 200), 5, 300)
    moves, flags, sent = tour(home, ["--size", "255"], TOUR + [RIGHT] * 60 + [DOWN] * 60)
    met = median(moves) <= 2 * expert
    report(f"key to frame, 255x255, {label}", latencies(moves, flags), "2x Expert", met)
    print(f"     a move there sends a median of {median(sent):.0f} bytes, at most {max(sent)}")


def with_help(home):
    """Halfway through an Expert game, beside the same keys with no help on."""
    layout = deal(Setup(16, 30, 99, seed=1), 0)
    clues = [index for index in range(480) if index % 30 < 18 and index not in layout.mines]
    (home / "halfway").write_text(board_text(layout.rows(clues)))
    medians = {}
    for name, keys in (("no help", ""), ("the odds", "o"), ("a hint", "tt"), ("both", "ott")):
        with Running([*GAME, "--board", str(home / "halfway")], home) as running:
            for key in keys:
                running.press(key.encode())
                time.sleep(0.3)
            running.press(UP)
            medians[name] = median(running.press(key)[0] for key in [LEFT, RIGHT] * 60)
    without = medians.pop("no help")
    for name, taken in medians.items():
        measured = f"{taken:.2f} ms, against {without:.2f} ms without"
        report(f"key to frame, Expert, with {name}", measured, "5 ms", taken < 5)


def by_letters(home):
    """Flag by each letter in turn, and walk on, so that the letters have to follow."""
    home.mkdir()
    # A tick of the clock must not pass for the frame of a letter that no square wears.
    (home / "settings.ini").write_text("letters = yes\nclock = hidden\n")
    with Running([*GAME, "--level", "expert", "--seed", "1", "--no-bonus"], home) as running:
        running.press(b" ")
        moves = [running.press(key)[0] for key in TOUR]
        flags = []
        for letter in ALPHABET.upper() * 3:
            time.sleep(0.8)  # until the letters have settled, and work
            flags.append(running.press_if_it_works(letter.encode()))
    flags = [taken for taken in flags if taken is not None]
    met = max(median(moves), median(flags)) < 5
    report("key to frame, Expert, by letters", latencies(moves, flags), "5 ms", met)


def waiting(home):
    with Running([*GAME, "--level", "expert", "--seed", "1"], home) as running:
        running.press(b" ")
        before = running.cpu_seconds()
        time.sleep(10)
        share = (running.cpu_seconds() - before) / 10
    report("CPU while the clock runs", f"{share:.2%}", "0.5%", share < 0.005)


def one_mine(home):
    results = []
    for seed in range(5):
        with Running(
            [*GAME, "--size", "255", "--mines", "1", "--seed", str(seed)], home
        ) as running:
            results.append((running.press(b" ", b"You win")[0], running.peak_megabytes()))
    slowest, megabytes = map(max, zip(*results))
    measured = f"{slowest:.0f} ms, {megabytes:.0f} MB"
    met = slowest < 100 and megabytes < 60
    report("255x255 with one mine, slowest of 5", measured, "100 ms, 60 MB", met)


def while_solving(home):
    position, layout = scattered(255, 255, 16000, 19000, seed=1)
    clues = [index for index, mark in enumerate(position.marks) if mark != "-"]
    (home / "tangled").write_text(board_text(layout.rows(clues)))
    with Running([*GAME, "--board", str(home / "tangled")], home) as running:
        running.press(b"t", b"Working")
        times = [running.press(key)[0] for key in [LEFT, RIGHT] * 25]
    measured = f"median {median(times):.1f} ms, slowest {max(times):.0f} ms"
    report("cursor while the solver works", measured, "50 ms", max(times) < 50)


if __name__ == "__main__":
    heading()
    with tempfile.TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        fill(full, MANY, [expert_game(seed) for seed in range(20)], graded=True)
        for home, label in ((empty, "no history"), (full, "10,000 games")):
            launch(home, label)
            keys(home, label)
        for benchmark in (with_help, waiting, one_mine, while_solving):
            benchmark(empty)
        by_letters(Path(folder, "letters"))
