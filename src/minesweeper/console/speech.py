"""Short forms as words, since a screen reader takes "1.5 s" for "ess" and "1-2" for a range."""

import re
from calendar import month_name

from minesweeper.formats.text import capital
from minesweeper.rules.words import plural

_DATE = r"(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?: (\d\d:\d\d))?"
# Each stands alone, so that no file's name and no game ID is touched.
_SHORT_FORMS = re.compile(
    r"(?<![^\s(])(?:"
    rf"(?P<date>{_DATE})"
    r"|(?P<clock>(?<!\d{4} at )\d+:[0-5]\d)"  # not a time of day
    r"|(?P<size>\d+x\d+)"
    r"|(?P<seconds>[\d.]*\d s)"
    r"|(?P<pattern>1-(?:1|2|2-1|2-2-1)(?:-drill)?)"
    r"|(?P<plural>[12]s)"
    r"|(?P<part>(?<=3BV )\d+/\d+)"
    r"|(?P<speed>3BV/s)"
    r")(?=[.,:;!?)]*(?:\s|$))"
)


def aloud(text: str) -> str:
    return _SHORT_FORMS.sub(_in_words, text)


def _in_words(found: re.Match[str]) -> str:
    text = found[0]
    if found["date"]:
        year, month, day, time = found.group(2, 3, 4, 5)
        return f"{int(day)} {month_name[int(month)]} {year}" + (f" at {time}" if time else "")
    if found["clock"]:
        minutes, seconds = map(int, text.split(":"))
        return time_in_words(60 * minutes + seconds)
    if found["size"]:
        return text.replace("x", " by ")
    if found["seconds"]:
        return "1 second" if text == "1 s" else text.replace(" s", " seconds")
    if found["part"]:
        return text.replace("/", " of ")
    if found["speed"]:
        return "3BV a second"
    return text.replace("1", "one").replace("2", "two").replace("-", " ")


def for_the_ear(line: str) -> str:
    """A line of a table as a sentence: each gap becomes a pause."""
    return f"{capital(aloud(re.sub(r' {2,}', ', ', line.strip()))).removesuffix('.')}."


def time_in_words(seconds: float) -> str:
    """A screen reader takes 1:05 for a time of day."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    amounts = (hours, "hour"), (minute, "minute"), (second, "second")
    return " ".join(plural(count, unit) for count, unit in amounts if count) or "0 seconds"
