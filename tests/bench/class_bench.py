"""A class of 30 one-clue players, the manual's, over 200 Beginner games each."""

import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.common import heading, report
from support.needs import ROOT


def seconds_for(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "minesweeper", "bot", "--seed", "1", "--games", "200"]
    subprocess.run([*command, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    heading()
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    program = next(
        each
        for each in re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
        if "known_mines" in each
    )
    with TemporaryDirectory() as folder:
        for number in range(30):
            Path(folder, f"student_{number}.py").write_text(program)
        alone = seconds_for("--json", "--player", str(Path(folder, "student_0.py")))
        seconds = seconds_for("--player", folder)
    report("30 players", f"{seconds:.0f} s; one alone takes {alone:.1f} s", "60 s", seconds < 60)
