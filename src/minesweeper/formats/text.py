"""Text from outside: decoding it, cutting it into lines, and making it safe to show."""

import re
import unicodedata

# An East Asian keyboard types ASCII's characters in a second, full-width form.
_NARROW = {0x3000: " "} | {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark. Any other byte becomes U+FFFD."""
    return data.decode(encoding_of(data), "replace")


def encoding_of(data: bytes) -> str:
    import json  # 2 ms, which a launch without settings is spared

    return json.detect_encoding(data)


def without_fence(text: str) -> str:
    """Without the code fence that a chat puts around it. The lines keep their numbers."""
    return re.sub(r"(?m)^```[a-z]*(?=\r?$)", "", text)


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


def narrowed(text: str) -> str:
    return text.translate(_NARROW)


def is_of_another_script(char: str) -> bool:
    return char.isalpha() and "LATIN" not in unicodedata.name(char, "")


def whole_number(text: str) -> int | None:
    """The number that plain digits spell, with or without a sign; None for anything else."""
    text = narrowed(text).strip()
    digits = text[1:] if text.startswith(("-", "+")) else text
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 100 else None


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
