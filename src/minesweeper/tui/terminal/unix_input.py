"""A Unix terminal's bytes as events.

Escape sequences are decoded here and not by ncurses, which merges, reorders or drops quick clicks
and knows only one form of each key.
"""

from collections.abc import Callable

from minesweeper.tui.terminal.events import Click, Event, key_of

NextByte = Callable[[float], int]  # waits up to so many seconds, then gives -1

ESCAPE = 27
_ESCAPE_WAIT = 0.025  # a lone Esc must feel instant
_SEQUENCE_WAIT = 0.2  # the rest of a sequence can be late on a slow link

_SEQUENCES = {"A": "Up", "B": "Down", "C": "Right", "D": "Left", "H": "Home", "F": "End"}
_SEQUENCES |= {"1~": "Home", "7~": "Home", "4~": "End", "8~": "End", "Z": "BackTab"}
_SEQUENCES |= {"5~": "PageUp", "6~": "PageDown", "3~": "Delete", "2~": "Insert"}
_BUTTONS = {0: "left", 1: "middle", 2: "right", 64: "wheel up", 65: "wheel down"}
_MODIFIERS = 4 | 8 | 16


def read_events(first: int, next_byte: NextByte) -> list[Event]:
    """The events that start with this byte. An unknown sequence is swallowed whole."""
    if first != ESCAPE:
        return [_character(first, next_byte)]
    events: list[Event] = []
    while (second := next_byte(_ESCAPE_WAIT)) == ESCAPE:
        events.append("Esc")
    if second < 0:
        return [*events, "Esc"]
    if second == ord("["):
        return [*events, _control_sequence(next_byte)]
    if second == ord("O"):
        text = _up_to_final(next_byte)
        return [*events, "Enter" if text == "M" else _SEQUENCES.get(text)]
    if second in b"]P_^X":  # a terminal's reply, which ends with a bell or with Esc and a backslash
        while (byte := next_byte(_ESCAPE_WAIT)) not in (-1, 7):
            if byte == ESCAPE:
                next_byte(_ESCAPE_WAIT)
                break
    return events


def _character(first: int, next_byte: NextByte) -> str | None:
    following = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)
    data = [first, *[next_byte(_ESCAPE_WAIT) for _ in range(following)]]
    try:
        return key_of(bytes(data).decode())
    except ValueError:
        return None


def _control_sequence(next_byte: NextByte) -> Event:
    text = _up_to_final(next_byte)
    if text == "M":  # the old mouse report: three bytes, each 32 more than its value
        button, x, y = (next_byte(_SEQUENCE_WAIT) - 32 for _ in range(3))
        return _click(button, x, y)
    if text == "[":  # a function key on the Linux console
        next_byte(_SEQUENCE_WAIT)
    elif text.startswith("<") and text.endswith("M"):
        numbers = text[1:-1].split(";")
        if len(numbers) == 3 and all(number.isdecimal() and len(number) < 6 for number in numbers):
            return _click(*map(int, numbers))
    return _SEQUENCES.get(text)


def _up_to_final(next_byte: NextByte) -> str:
    text = ""
    while (byte := next_byte(_SEQUENCE_WAIT)) >= 0:
        text += chr(byte)
        if byte >= ord("@"):
            break
    return text


def _click(code: int, x: int, y: int) -> Click | None:
    button = _BUTTONS.get(code & ~_MODIFIERS)
    return Click(y - 1, x - 1, button) if button else None
