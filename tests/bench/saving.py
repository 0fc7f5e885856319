"""What saving costs a key, on a quick disk and a slow one, and how long a rescue and a merge take.

Give the `minesweeper` command of another installation, and it is timed in turns with this one.
Linux only, and the slow disk needs a C compiler.
"""

import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median

from bench.common import heading, report
from bench.history import MANY, expert_game, fill
from bench.screen import GAME, LEFT, RIGHT, Running

EXPERT = ["--level", "expert", "--seed", "1", "--no-bonus"]
ROUNDS = 5
SLOW_SYNC = """
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) { usleep(10000); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(10000); return syscall(SYS_fdatasync, file); }
"""


def to_a_hidden_square(running):
    for key in (b" ", b"\t"):
        running.press(key)
        time.sleep(0.2)
    return running


def beside_the_baseline(folder, commands):
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for number, command in enumerate(commands):
            with Running([*command, *EXPERT], folder / f"keys-{number}") as running:
                to_a_hidden_square(running)
                for _ in range(20):
                    times["key to frame, a flag", number].append(running.press(b"f")[0])
                    times["key to frame, a move", number] += [running.press(LEFT)[0]]
                    running.press(RIGHT)
                before = running.cpu_seconds()
                time.sleep(5)
                times["CPU", number].append((running.cpu_seconds() - before) / 5)
    for what in ("key to frame, a flag", "key to frame, a move"):
        ours, theirs = (median(times[what, number]) for number in (0, len(commands) - 1))
        report(what, f"{ours:.2f} ms, against {theirs:.2f} ms", "no slower", ours <= theirs * 1.05)
    ours, theirs = (median(times["CPU", number]) for number in (0, len(commands) - 1))
    report("CPU while the clock runs", f"{ours:.2%}, against {theirs:.2%}", "0.5%", ours < 0.005)


def on_a_slow_disk(folder):
    library = folder / "slow.so"
    compiler = ["cc", "-shared", "-fPIC", "-x", "c", "-o", library, "-"]
    subprocess.run(compiler, input=SLOW_SYNC, text=True, check=True)
    file, slow = folder / "slow" / "history.sqlite3", {"LD_PRELOAD": str(library)}
    with Running([*GAME, *EXPERT], file.parent, variables=slow) as running:
        to_a_hidden_square(running)
        for what, keys in (("flags", [b"f"]), ("moves", [LEFT, RIGHT])):
            waits, began = [], time.perf_counter()
            for number in range(200):
                time.sleep(max(began + number * 0.101 - time.perf_counter(), 0))
                waits.append(running.press(keys[number % len(keys)])[0])
            measured = f"median {median(waits):.1f} ms, slowest {max(waits):.1f} ms"
            report(f"ten {what} a second, each sync 10 ms", measured, "50 ms", max(waits) < 50)
        delays = [until_on_disk(running, file) for _ in range(30)]
    report("a move is on that disk, slowest", f"{max(delays):.0f} ms", "200 ms", max(delays) < 200)


def until_on_disk(running, file):
    """A save ends when the file's count of changes has moved and its journal is gone."""
    time.sleep(0.15)
    while os.path.exists(f"{file}-journal"):
        time.sleep(0.001)
    before, began = file.read_bytes()[24:28], time.perf_counter()
    running.press(b"f")
    while file.read_bytes()[24:28] == before or os.path.exists(f"{file}-journal"):
        time.sleep(0.001)
    return (time.perf_counter() - began) * 1000


def watched(command, home):
    """The seconds that it takes on a terminal, and its longest silence."""
    terminal, side = os.openpty()
    environment = os.environ | {"MINESWEEPER_HOME": str(home)}
    moments = [time.perf_counter()]
    child = subprocess.Popen([*GAME, *command], stdout=side, stderr=side, env=environment)
    while child.poll() is None:
        if select.select([terminal], [], [], 0.05)[0]:
            os.read(terminal, 65536)
            moments.append(time.perf_counter())
    moments.append(time.perf_counter())
    assert child.returncode == 0
    return moments[-1] - moments[0], max(b - a for a, b in pairwise(moments))


def a_long_history(folder):
    fill(home := folder / "long", MANY, [expert_game(seed) for seed in range(20)], graded=True)
    file = home / "history.sqlite3"
    backup = shutil.copyfile(file, folder / "backup")
    print(f"     {MANY:,} Expert games take {file.stat().st_size / 1e6:.0f} MB")
    Path(f"{file}.spare").unlink()
    with Running(GAME, home) as running:
        waits = []
        while not os.path.exists(f"{file}.spare"):
            waits += [running.press(key)[0] for key in (b"\x1b[A", b"\x1b[B")]
    measured = f"median {median(waits):.1f} ms, slowest of {len(waits)} {max(waits):.0f} ms"
    report("a key while their spare is made", measured, "50 ms", max(waits) < 50)
    file.write_bytes(bytes(100) + file.read_bytes()[100:])
    for what, command, place in (
        ("rescuing them", ["export"], home),
        ("merging them into an empty history", ["import", backup], folder / "empty"),
        ("merging them again", ["import", backup], home),
    ):
        seconds, silence = watched(command, place)
        measured = f"{seconds:.0f} s, with no sign of progress for {silence:.1f} s at most"
        report(what, measured, "5 s of silence", silence < 5)


if __name__ == "__main__":
    heading()
    with tempfile.TemporaryDirectory() as temporary:
        beside_the_baseline(Path(temporary), [GAME, *([name] for name in sys.argv[1:2])])
        on_a_slow_disk(Path(temporary))
        a_long_history(Path(temporary))
