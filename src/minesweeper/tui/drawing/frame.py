"""A screen as a value: characters, their theme roles, and the places that can be clicked."""

import unicodedata
from typing import NamedTuple

PLAIN = "plain"

HALF_BLOCK = "\u2580"  # the upper half
BAR_BLOCK = "\u25a0"  # a square, so that the bars of a chart stay apart
AS_ASCII = str.maketrans(HALF_BLOCK + BAR_BLOCK, "-#")  # for a terminal that cannot show them


class Window(NamedTuple):
    height: int
    width: int


class Frame:
    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.chars = [[" "] * width for _ in range(height)]
        self.roles = [[PLAIN] * width for _ in range(height)]
        self._buttons: list[tuple[int, range, object]] = []

    def put(self, y: int, x: int, text: str, role: str = PLAIN, button: object = None) -> int:
        """Write text, clipped; a click on it presses `button`. Return the x after it."""
        if not (text.isascii() and text.isprintable()):
            text = "".join(char if _fills_one_cell(char) else "?" for char in text)
        self.put_cells(y, x, list(text), [role] * len(text))
        if button is not None:
            self._buttons.append((y, range(x, x + len(text)), button))
        return x + len(text)

    def put_cells(self, y: int, x: int, chars: list[str], roles: list[str]) -> None:
        """Write characters of our own, each with its role."""
        first, last = max(-x, 0), min(len(chars), self.width - x)
        if 0 <= y < self.height and first < last:
            self.chars[y][x + first : x + last] = chars[first:last]
            self.roles[y][x + first : x + last] = roles[first:last]

    def button_at(self, y: int, x: int) -> object:
        return next((button for row, span, button in self._buttons if row == y and x in span), None)


def _fills_one_cell(char: str) -> bool:
    """Control codes must not reach the terminal, and wide characters would shift the line."""
    return (
        char.isprintable()
        and unicodedata.east_asian_width(char) not in "WF"
        and not unicodedata.category(char).startswith("M")
    )
