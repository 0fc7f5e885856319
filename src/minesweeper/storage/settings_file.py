"""settings.ini as lines of name and value. What they mean is for the front end to judge.

It is parsed here because configparser stops at the first error, and keeps neither line numbers nor
comments.
"""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from minesweeper.formats.text import decode, encoding_of, split_lines
from minesweeper.storage.files import cause_of, make_folder, read_at_most, write_whole

_MAX_BYTES = 100_000


class SettingLine(NamedTuple):
    number: int
    name: str  # in lower case, with underscores
    value: str


class SettingError(NamedTuple):
    line: int  # 0 for the file as a whole
    cause: str

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line else ""
        return f"settings.ini{place}: {self.cause}"


class Change(NamedTuple):
    section: str  # where a new line goes
    name: str
    value: str | None  # None turns its lines into comments, so that they can be had back


def setting_name(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def read_settings(path: str) -> tuple[list[SettingLine], list[SettingError]]:
    try:
        data = _contents(path)
    except OSError as error:
        return [], [SettingError(0, f"cannot be read: {cause_of(error)}")]
    settings, errors = [], []
    for number, line in enumerate(split_lines(decode(data)) if data else [], 1):
        name, value, _ = _parts(line)
        if name:
            settings.append(SettingLine(number, name, _unquoted(" ".join(value.split()))))
        elif not _is_for_the_reader(line):
            errors.append(SettingError(number, "expected a line like 'theme = default'"))
    return settings, errors


def change_settings(path: str, changes: Iterable[Change]) -> None:
    """Whole or not at all; other lines, comments, line ends and encoding stay. Raises OSError."""
    data = _contents(path)
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape")
        lines = split_lines(text)
        if not lines[-1]:
            lines.pop()
        for change in changes:
            _apply(change, lines)
        line_end = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else os.linesep
        changed = "".join(line + line_end for line in lines).encode(encoding, "surrogateescape")
    except UnicodeError:
        raise OSError(errno.EINVAL, f"it is damaged, as {encoding.upper()} text") from None
    if changed != data:
        make_folder(os.path.dirname(os.path.abspath(path)))
        write_whole(path, changed)


@contextmanager
def settings_lock(path: str) -> Iterator[bool]:
    """Whether it could be had. Another copy may change the file between a read and a change."""
    from minesweeper.storage.connection import Lock  # the first frame needs no SQLite

    with closing(Lock(path, "settings", wait=10.0)) as lock:
        yield not lock.refused


def _contents(path: str) -> bytes:
    try:
        data = read_at_most(path, _MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    if len(data) > _MAX_BYTES:
        raise OSError(errno.EFBIG, "it is larger than 100 kB")
    return data


def _apply(change: Change, lines: list[str]) -> None:
    places = [place for place, line in enumerate(lines) if _parts(line)[0] == change.name]
    if change.value is None:
        for place in places:
            lines[place] = f"# {lines[place]}"
    elif places:
        line = lines[places[-1]]  # the last one is the one that counts
        _, value, comment = _parts(line)
        name = line.removesuffix(value + comment).rstrip()[:-1].rstrip()
        changed = f"{name} = {change.value}"
        if comment:  # it stays in its column
            changed = f"{changed:<{len(line) - len(comment.lstrip()) - 1}} {comment.lstrip()}"
        lines[places[-1]] = changed
    else:
        lines.insert(_end_of_section(change.section, lines), f"{change.name} = {change.value}")


def _end_of_section(section: str, lines: list[str]) -> int:
    """Just after its last line that is no comment. A section that is missing is added."""
    heading = f"[{section}]"
    if not any(line.strip().lower().startswith(heading) for line in lines):
        lines += ["", heading] if lines else [heading]
    end, inside = 0, False
    for place, line in enumerate(lines, 1):
        if _is_a_heading(line):
            inside = line.strip().lower().startswith(heading)
        if inside and (_is_a_heading(line) or not _is_for_the_reader(line)):
            end = place
    return end


def _parts(line: str) -> tuple[str, str, str]:
    """The name, and the value and the comment as they stand. No name if it sets nothing."""
    name, equals, rest = line.partition("=" if "=" in line else ":")
    if _is_for_the_reader(line) or not equals:
        return "", "", ""
    rest = rest.lstrip()
    # A value may begin with either sign, as a key.
    comment = re.search(r"\s+(#|;\s+[^#\s]).*", rest)
    end = comment.start() if comment else len(rest)
    return setting_name(name), rest[:end], rest[end:]


def _is_for_the_reader(line: str) -> bool:
    """Section headings are too: every setting has a name of its own."""
    return not line.strip() or line.strip()[0] in "#;" or _is_a_heading(line)


def _is_a_heading(line: str) -> bool:
    return line.strip().startswith("[") and "]" in line and "=" not in line


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 2 and value[0] == value[-1] in "\"'" else value
