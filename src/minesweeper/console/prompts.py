"""Asking and telling, on a terminal or through a pipe."""

import sys
from contextlib import suppress

from minesweeper.formats.text import narrowed, printable

if sys.platform == "win32":
    import msvcrt
else:
    import termios


def ask(prompt: str) -> str:
    """One line, stripped. Raises EOFError when there is no more input."""
    if sys.stdin is None:
        raise EOFError
    try:
        # PowerShell puts a byte order mark in front of what it pipes.
        return input(prompt).lstrip("\ufeff").strip()
    except UnicodeDecodeError:
        return "\ufffd"


def tell(line: str) -> None:
    """Print a line that may hold a user's text, whatever the output can encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding))


def tell_each(lines: list[str]) -> None:
    for line in filter(None, lines):
        tell(line)


def is_yes(answer: str) -> bool:
    return narrowed(answer).lower() in ("y", "yes")


def drop_typed_ahead() -> None:
    """Forget what was typed on a terminal while the player waited. A pipe's lines are kept."""
    if sys.stdin is None or not sys.stdin.isatty():
        return
    if sys.platform == "win32":
        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
