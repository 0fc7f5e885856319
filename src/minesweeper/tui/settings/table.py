"""The one table of settings. It feeds the screen, the command, the example file and the docs."""

import os
import re
from typing import NamedTuple

from minesweeper.formats.text import quoted
from minesweeper.tui.drawing.themes import THEMES

SWITCH = ("yes", "no")

_SWITCH_SPELLINGS = dict.fromkeys(("on", "true", "1"), "yes")
_SWITCH_SPELLINGS |= dict.fromkeys(("off", "false", "0"), "no")


class Setting(NamedTuple):
    title: str
    choices: tuple[str, ...]
    default: str
    meaning: str


SETTINGS = {
    "theme": Setting("Theme", THEMES, "default", "The colours. Each works on dark and on light."),
    "tiles": Setting(
        "Tiles",
        ("auto", "small", "large"),
        "auto",
        "Their size. With auto they are large wherever the whole board fits.",
    ),
    "zeros": Setting(
        "Zeros",
        ("shown", "blank"),
        "shown",
        "A 0 can be left blank, where colour tells it from a hidden square.",
    ),
    "mark_clues": Setting(
        "Mark clues",
        SWITCH,
        "yes",
        "A finished clue dims, and one with too many flags shows as wrong.",
    ),
    "animations": Setting("Animations", SWITCH, "yes", "An ending sends a wave over the board."),
    "ascii": Setting(
        "ASCII only", SWITCH, "no", "Draw without half blocks, if your terminal garbles them."
    ),
    "mouse": Setting(
        "Mouse", SWITCH, "yes", "Play with the mouse. Without it, the terminal can select text."
    ),
    "swap_buttons": Setting(
        "Swap buttons", SWITCH, "no", "The right button reveals, and the left one flags."
    ),
    "flag_from_clue": Setting(
        "Flag on a clue",
        SWITCH,
        "yes",
        "Flagging a clue flags its neighbours, if they must all be mines.",
    ),
    "wrap": Setting(
        "Wrap the cursor", SWITCH, "no", "Past an edge, the cursor comes in at the other side."
    ),
}


def default_values() -> dict[str, str]:
    values = {name: setting.default for name, setting in SETTINGS.items()}
    return values | {"ascii": "yes"} if _has_wide_blocks() else values


def parse_choice(name: str, text: str) -> str:
    """The choice as the table spells it. Raises ValueError, which lists the choices."""
    choices, spelling = SETTINGS[name].choices, text.lower()
    if name == "theme":
        letters = "".join(filter(str.isalpha, spelling)).replace("color", "colour")
        themes = {theme.replace("-", ""): theme for theme in choices}
        spelling = themes.get(letters.removesuffix("safe"), "")
    elif choices == SWITCH:
        spelling = _SWITCH_SPELLINGS.get(spelling, spelling)
    if spelling not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise ValueError(f"{name} must be {listed}" + (f", not {quoted(text)}" if text else ""))
    return spelling


def _has_wide_blocks() -> bool:
    """In a Chinese, Japanese or Korean locale, a terminal may give a half block two cells."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if (name := next(filter(None, names), None)) is None:  # as on Windows
        import locale

        name = locale.setlocale(locale.LC_CTYPE)
    return bool(re.match(r"(zh|ja|ko|yue|cmn)(\b|_)|Chinese|Japanese|Korean", name))
