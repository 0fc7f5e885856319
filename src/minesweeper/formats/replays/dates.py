"""When a replay was played, as seconds since 1970. A date that makes no sense is no date."""

import re
from contextlib import suppress
from datetime import datetime

_EARLIEST = 631_152_000  # 1990, so that a clock which was never set does not count
_ARBITERS = re.compile(r"(\d{1,2})\.(\d{1,2})\.(\d{4})\.(\d{1,2}):(\d{1,2}):(\d{1,2})", re.ASCII)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)[t ](\d\d):(\d\d):(\d\d)", re.ASCII | re.IGNORECASE)


def moment(seconds: float) -> float | None:
    return seconds if seconds >= _EARLIEST else None


def written_moment(text: str) -> float | None:
    """The first date in the text. It is in its player's local time, which is taken for ours."""
    with suppress(ValueError, OverflowError, OSError):
        if found := _ARBITERS.search(text):
            day, month, year, hour, minute, second = map(int, found.groups())
        elif found := _ISO.search(text):
            year, month, day, hour, minute, second = map(int, found.groups())
        else:
            return None
        return moment(datetime(year, month, day, hour, minute, second).timestamp())
    return None
