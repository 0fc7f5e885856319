"""Ending a job whose player takes too long, and finding out afterwards where it was.

It rests on faulthandler, which can stop even a loop inside one of Python's own functions.
"""

import faulthandler
import linecache
import os
import re
from itertools import takewhile
from pathlib import Path

from minesweeper.formats.text import split_lines

_TIMED_OUT = "Timeout ("  # how faulthandler begins
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_CALLER = "player_file.py"
_MOST_FRAMES = 8


class Watchdog:
    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, str(os.getpid()))

    def __enter__(self) -> None:
        self._notes = open(self._path, "wb", buffering=0)

    def __exit__(self, *_: object) -> None:
        self.rest()
        self._notes.close()

    def allow(self, seconds: float, report: list[str]) -> None:
        """After so long the job ends, and leaves this report with its stack under it."""
        self._notes.seek(0)
        self._notes.write("".join(f"{line}\n" for line in report).encode())
        self._notes.truncate()
        faulthandler.dump_traceback_later(seconds, file=self._notes, exit=True)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()


def report_of_timeout(folder: str) -> list[str]:
    """That of a job which ran out of time, with the lines that it was on. Empty if none did."""
    for notes in Path(folder).iterdir():
        report, timed_out, stacks = notes.read_text("utf-8", "replace").partition(_TIMED_OUT)
        if timed_out:
            # The innermost call comes first there, and the main thread last.
            frames = _FRAME.findall(stacks.rpartition("Thread 0x")[2])
            own = list(takewhile(lambda frame: not frame[0].endswith(_CALLER), frames))
            lines = [*split_lines(report.strip()), "It was here (most recent call last):"]
            for file, number, function in reversed(own[:_MOST_FRAMES]):
                lines.append(f'  File "{file}", line {number}, in {function}')
                lines.append(f"    {linecache.getline(file, int(number)).strip()}")
            return lines
    return []
