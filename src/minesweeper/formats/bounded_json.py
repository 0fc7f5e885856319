"""Loading a game's JSON in bounded time and memory, whatever it holds."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from minesweeper.formats.text import decode

# Two characters of JSON can become a hundred bytes, so what is costly is counted first. An export
# of 8 MB has at most 381,000 moves, of a list, a string and four commas each.
_MOST = {
    "[": (420_000, "lists"),
    '"': (2 * 400_000, "quotation marks"),
    ",": (1_600_000, "values"),
    "{": (10_000, "objects"),
    ":": (50_000, "fields"),
}


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would search a long game's moves again and again for cycles that they cannot have."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def load_object(data: bytes) -> dict[str, Any]:
    """Raises ValueError."""
    text = decode(data)
    if not text.strip():
        raise ValueError("the file is empty")
    for char, (most, what) in _MOST.items():
        if text.count(char) > most:
            raise ValueError(f"this JSON has more than {most:,} {what}, too many for a game")
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "more follows the game" if error.msg == "Extra data" else f"not JSON ({error.msg})"
        raise ValueError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError):
        raise ValueError("not a game: it is nested too deeply or has an endless number") from None
    if not isinstance(fields, dict):
        raise ValueError('not a game: expected an object with "rows" and "moves"')
    return fields
