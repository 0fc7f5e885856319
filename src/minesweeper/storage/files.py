"""Reading and writing the files that a user names."""

import errno
import os
import re
import stat
from contextlib import suppress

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
