"""Reading files: an Expert replay, and the worst that each reader can be given. Unix only."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.common import heading, report
from minesweeper.formats.board import BoardError, Purpose
from minesweeper.formats.board_files import read_board
from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError
from support.needs import DATA


def expert_replays():
    """A won game of about 100 seconds, with the pointer's place every 10 ms."""
    from support.replays import WRITERS

    chance = random.Random(1)
    mines = set(chance.sample(range(480), 99))
    rows = ["".join("x" if r * 30 + c in mines else "-" for c in range(30)) for r in range(16)]
    events = []
    for index in sorted(set(range(480)) - mines):
        for name in ["lc", "lr", *["mv"] * 24]:
            events.append((len(events) * 10, name, *divmod(index, 30)))
    written = {name: write(rows, events) for name, write in WRITERS.items()}
    real = (
        path for path in sorted(DATA.glob("replays/expert_*")) if path.suffix[1:] in "avf rmv evf"
    )
    return written | {path.name: path.read_bytes() for path in real}


def cpu_milliseconds(function, *arguments):
    times = []
    for _ in range(3):
        began = time.process_time()
        function(*arguments)
        times.append((time.process_time() - began) * 1000)
    return min(times)


def peak_megabytes():
    """Linux's ru_maxrss starts from the parent's, so its own count is used where there is one."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def read_one(path, reader):
    """Run in a process of its own, so that the peak of memory is this file's."""
    data = Path(path).read_bytes()
    began = time.process_time()
    try:
        if reader == "game":
            result = f"{len(read_game(data, '').moves)} moves"
        elif reader == "board":
            result = f"{len(read_board(data, '', Purpose.POSITION).rows)} rows"
        else:
            result = f"{len(json.loads(data))} fields"
    except (BoardError, GameError) as error:
        result = str(error).lstrip(":, ")[:60]
    print(json.dumps([time.process_time() - began, peak_megabytes(), result]))


def measure(data, reader):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "file")).write_bytes(data)
        command = [sys.executable, "-m", "bench.formats", str(path), reader]
        return json.loads(subprocess.check_output(command))


def main():
    from support.hard_files import BOARDS, GAMES

    heading()
    for name, data in expert_replays().items():
        taken = cpu_milliseconds(read_game, data, name)
        report(f"Expert replay, {name}", f"{taken:.1f} ms", "under 50 ms", taken < 50)
    for name in ("export of flags", "JSON of nested lists"):
        seconds, megabytes, _ = measure(GAMES[name](), "json")
        print(f"     baseline, json.loads alone on {name}: {seconds:.2f} s, {megabytes:.0f} MB")
    for reader, files in (("game", GAMES), ("board", BOARDS)):
        for name, build in files.items():
            seconds, megabytes, result = measure(build(), reader)
            measured = f"{seconds:.2f} s, {megabytes:.0f} MB, {result}"
            report(name, measured, "2 s, 400 MB", seconds < 2 and megabytes < 400)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        read_one(*sys.argv[1:])
    else:
        main()
