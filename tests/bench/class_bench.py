"""A class of 30 one-clue players, the manual's, over 200 Beginner games each."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.common import heading, report
from support.manual import blocks


def seconds_for(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "minesweeper", "bot", "--seed", "1", "--games", "200"]
    subprocess.run([*command, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    heading()
    _, program = blocks("class.md", "python")
    with TemporaryDirectory() as folder:
        for number in range(30):
            Path(folder, f"student_{number}.py").write_text(program)
        alone = seconds_for("--json", "--player", str(Path(folder, "student_0.py")))
        seconds = seconds_for("--player", folder)
    report("30 players", f"{seconds:.0f} s; one alone takes {alone:.1f} s", "60 s", seconds < 60)
