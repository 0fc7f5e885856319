"""Text from outside: decoding it, cutting it into lines, and making it safe to show."""

import codecs

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or UTF-32, or else Windows-1252."""
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without a mark, UTF-16 shows itself by a zero in every other byte.
    for high, low, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if data and len(data) % 2 == 0 and not any(data[high::2]) and all(data[low::2]):
            return data.decode(encoding)
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR alone, so that line numbers match an editor's."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, limit: int = 40) -> str:
    """A user's value as a message shows it."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def whole_number(text: str) -> int | None:
    """The number that plain digits spell, with or without a sign; None for anything else."""
    text = text.strip()
    digits = text[1:] if text.startswith(("-", "+")) else text
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 100 else None


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
