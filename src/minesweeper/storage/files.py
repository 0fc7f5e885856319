"""The player's folders, and reading and writing files in them or by a name that was typed."""

import errno
import os
import re
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from minesweeper.formats.board import board_error, board_text
from minesweeper.formats.text import printable

_NAME = "minesweeper-curses"


class Folders(NamedTuple):
    data: str
    settings: str

    @property
    def settings_file(self) -> str:
        return os.path.join(self.settings, "settings.ini")


def user_folders(environ: Mapping[str, str] = os.environ, platform: str = sys.platform) -> Folders:
    """By their real paths, since Microsoft Store's Python keeps its files somewhere else."""

    def under(variable: str, *usual: str) -> str:
        base = environ.get(variable, "")
        if not os.path.isabs(base):
            base = os.path.join(os.path.expanduser("~"), *usual)
        return os.path.realpath(os.path.join(base, _NAME))

    if chosen := environ.get("MINESWEEPER_HOME"):
        folder = os.path.realpath(os.path.expanduser(chosen))
    elif platform == "win32":
        folder = under("LOCALAPPDATA", "AppData", "Local")
    elif platform == "darwin":
        folder = under("", "Library", "Application Support")
    else:
        data = under("XDG_DATA_HOME", ".local", "share")
        return Folders(data, under("XDG_CONFIG_HOME", ".config"))
    return Folders(folder, folder)


def make_folder(path: str) -> None:
    """Every folder that this makes is its owner's alone, which os.makedirs does for the last."""
    parent = os.path.dirname(path)
    if parent != path and not os.path.exists(parent):
        make_folder(parent)
    os.makedirs(path, 0o700, exist_ok=True)


FileName = str | os.PathLike[str]

_SHELL_ESCAPE = r"""\\([ !"#$&'()*,;<=>?\[\\\]^`{|}~])"""


def typed_path(name: FileName) -> str:
    """The path as meant: without quotes, outer spaces or a shell's escapes; ~ expanded."""
    path = os.fspath(name)
    if os.path.exists(path):
        return path
    path = path.strip()
    if len(path) > 1 and path[0] + path[-1] in ('""', "''", "\u201c\u201d", "\u2018\u2019"):
        return _expanded(path[1:-1].strip())
    # On Windows a backslash parts folders. Elsewhere a file dragged to a terminal brings them.
    if os.sep == "\\" or os.path.exists(_expanded(path)):
        return _expanded(path)
    return re.sub(_SHELL_ESCAPE, r"\1", _expanded(path))


def read_at_most(path: str, limit: int) -> bytes:
    """Up to one byte past the limit, which is enough to tell that a file is too large."""
    _check(path)
    with open(path, "rb") as file:
        return file.read(limit + 1)


def write_whole(path: str, contents: str | bytes) -> None:
    """Replace the file whole or not at all. A link is followed, and permissions are kept."""
    _check(path)
    data = contents if isinstance(contents, bytes) else contents.replace("\n", os.linesep).encode()
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    # A pipe or a device cannot be replaced, and a file behind standard output must not be.
    if is_a_stream(path) or (mode is not None and not stat.S_ISREG(mode)):
        with open(path, "ab") as file:
            file.write(data)
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    path = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(path), f".minesweeper-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(draft, stat.S_IMODE(mode))
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def save_board(name: FileName, rows: list[str]) -> None:
    """Raises BoardError."""
    path = typed_path(name)
    try:
        write_whole(path, board_text(rows))
    except OSError as error:
        raise board_error(path or "''", f"cannot be written: {cause_of(error)}") from error


def is_a_stream(path: str) -> bool:
    return path.startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))


def cause_of(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]


def _expanded(path: str) -> str:
    return path if "\0" in path else os.path.expanduser(path)


def _check(path: str) -> None:
    if not path:
        raise OSError(errno.EINVAL, "no file name was given")
    try:
        usable = b"\0" not in os.fsencode(path)
    except UnicodeError:
        usable = False
    if not usable:
        raise OSError(errno.EINVAL, "this is not a possible file name")
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise IsADirectoryError(errno.EISDIR, "this is a folder, not a file")


class HistoryError(Exception):
    """The history cannot do what was asked. The message names the cause, and is safe to print."""

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause))


class Damaged(Exception):
    """What is stored makes no sense. It never leaves storage: a rescue is the answer to it."""
