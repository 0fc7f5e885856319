"""What each role looks like. Squares set both colours, so the terminal's background is no matter.

A colour is a number from the 256-colour table, one of the eight names, or None for the terminal's
own. Nothing is told by colour alone.
"""

from typing import NamedTuple

Colour = int | str | None

THEMES = ("default", "colour-blind", "high-contrast", "monochrome")
ODDS_ROLES = ("safe", "low odds", "middle odds", "high odds", "deadly")


class Style(NamedTuple):
    ink: Colour = None
    paper: Colour = None
    effects: str = ""  # any of: bold dim reverse underline


Palette = dict[str, Style]

_MONOCHROME: Palette = {
    **dict.fromkeys(("faint", "label", "bar", "hidden bar", "0"), Style(effects="dim")),
    **dict.fromkeys(("title", "key", "win", "lose", "warning"), Style(effects="bold")),
    **dict.fromkeys(("lit label", *"12345678", "flag", "mine", "bonus"), Style(effects="bold")),
    **dict.fromkeys(("exploded", "wrong", "cited", "marked"), Style(effects="bold underline")),
    "cursor": Style(effects="reverse"),
    "focus": Style(effects="reverse"),
}


def palette(theme: str, colours: int) -> Palette:
    """The styles of a theme on a terminal with so many colours. A role left out is plain."""
    if theme == "monochrome" or colours < 8:
        return _MONOCHROME
    styles = _MONOCHROME | (_rich(theme) if colours >= 256 else _basic(theme))
    if theme == "high-contrast":
        styles |= dict.fromkeys(("faint", "label", "win", "lose", "warning"), Style())
        styles |= {"lit label": Style(effects="reverse")}
    return styles


def _rich(theme: str) -> Palette:
    paper, tile, line, zero = 255, 249, 251, 247
    clues = (21, 28, 160, 18, 88, 30, 16, 241)  # Microsoft's
    odds = (114, 151, 229, 216, 203)
    good, bad, flag, cursor = 34, 196, Style(88, 217), 57
    if theme == "colour-blind":  # blue against orange, and light against dark
        clues = (26, 130, 90, 17, 52, 24, 16, 241)
        odds = (75, 153, 230, 222, 208)
        good, bad, flag, cursor = 33, 166, Style(17, 117), 19
    elif theme == "high-contrast":
        paper, tile, line, zero = 16, 240, 242, 245
        clues = (51, 46, 217, 219, 226, 123, 231, 253)
        odds = (46, 157, 226, 214, 210)
        flag, cursor = Style(231, 88), 231
    ink = 231 if theme == "high-contrast" else 16
    return {
        **{str(clue): Style(colour, paper) for clue, colour in enumerate(clues, 1)},
        **{role: Style(16, colour) for role, colour in zip(ODDS_ROLES, odds)},
        # Grey and plain, because dim and bold would cost every cursor move 20 bytes more.
        "label": Style(245),
        "lit label": Style(),
        "0": Style(zero, paper),
        "bar": Style(line, paper),
        "hidden": Style(245, tile),
        "hidden bar": Style(245, tile),
        "flag": flag,
        "mine": Style(ink, tile, "bold"),
        "exploded": Style(231, 160, "bold"),
        "wrong": Style(16, 214, "bold"),
        "bonus": Style(16, 220, "bold"),
        "cited": Style(16, 226, "bold"),
        "marked": Style(16, 209, "bold"),
        "cursor": Style(cursor, 16 if cursor == 231 else 231, "reverse"),
        "win": Style(good, None, "bold"),
        "lose": Style(bad, None, "bold"),
        "warning": Style(166, None, "bold"),
    }


def _basic(theme: str) -> Palette:
    """On black, because too few of the eight colours can be read on white."""
    clues = ("cyan", "green", "red", "magenta", "yellow", "cyan", "white", "white")
    good, bad = "green", "red"
    if theme != "default":  # without red and green
        clues = ("cyan", "yellow", "white", "magenta", "cyan", "yellow", "white", "magenta")
        good, bad = "cyan", "magenta"
    return {
        # There are too few colours for eight clues, so one that comes again is not bold.
        **{
            str(clue): Style(colour, "black", "" if colour in clues[: clue - 1] else "bold")
            for clue, colour in enumerate(clues, 1)
        },
        "safe": Style("black", good),
        "low odds": Style("white", "blue", "bold"),
        "middle odds": Style("yellow", "blue", "bold"),
        "high odds": Style("black", "yellow"),
        "deadly": Style("white", bad, "bold"),
        "0": Style("white", "black", "dim"),
        "bar": Style("blue", "black"),
        "hidden": Style("black", "blue"),
        "hidden bar": Style("black", "blue"),
        "flag": Style("yellow", "blue", "bold"),
        "mine": Style("white", "blue", "bold"),
        "exploded": Style("white", "red", "bold"),
        "wrong": Style("white", "magenta", "bold"),
        "bonus": Style("black", "yellow"),
        "cited": Style("black", "yellow"),
        "marked": Style("white", "red", "bold"),
        "cursor": Style("white", "black", "reverse"),
        "win": Style(good, None, "bold"),
        "lose": Style(bad, None, "bold"),
        "warning": Style(bad, None, "bold"),
    }
