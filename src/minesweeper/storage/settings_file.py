"""settings.ini as lines of key and value. What they mean is for the front end to judge."""

from typing import NamedTuple

from minesweeper.formats.text import decode, split_lines
from minesweeper.storage.files import cause_of, read_at_most

_MAX_BYTES = 100_000


class SettingLine(NamedTuple):
    line: int
    key: str  # in lower case
    value: str


class SettingError(NamedTuple):
    line: int  # 0 for the file as a whole
    cause: str

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line else ""
        return f"settings.ini{place}: {self.cause}"


def read_settings(path: str) -> tuple[list[SettingLine], list[SettingError]]:
    """Parsed here because configparser stops at the first error and keeps no line numbers."""
    try:
        data = read_at_most(path, _MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as error:
        return [], [SettingError(0, f"cannot be read: {cause_of(error)}")]
    if len(data) > _MAX_BYTES:
        return [], [SettingError(0, "larger than 100 kB, so it is not used")]
    settings, errors = [], []
    for number, line in enumerate(split_lines(decode(data)), 1):
        line = " ".join(line.split())
        # Section headings only help the reader: every key has a name of its own.
        if not line or line[0] in "#;" or (line[0] == "[" and "]" in line and "=" not in line):
            continue
        key, equals, value = line.partition("=" if "=" in line else ":")
        if equals and key.strip():
            settings.append(SettingLine(number, key.strip().lower(), _bare(value.strip())))
        else:
            errors.append(SettingError(number, "expected a line like 'theme = default'"))
    return settings, errors


def _bare(value: str) -> str:
    """Without a comment after it or quotes around it."""
    value = value.partition(" #")[0].partition(" ; ")[0].strip()
    return value[1:-1] if len(value) > 2 and value[0] == value[-1] in "\"'" else value
