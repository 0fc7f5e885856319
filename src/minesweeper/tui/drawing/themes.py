"""What each role looks like. Tiles set both colours, so the terminal's background is no matter.

A colour is a number from the 256-colour table, one of the eight names, or None for the terminal's
own. Words keep to mid tones, which read on dark and on light. Nothing is told by colour alone.
"""

from typing import NamedTuple

Colour = int | str | None

THEMES = ("default", "classic", "colour-blind", "high-contrast", "monochrome")
ODDS_SHADES = ("low odds", "middle odds", "high odds")
CLUE_POINTERS = ("first clue", "second clue", "third clue")

# Before a tile's role, these name its other cells: its bar, and the half block under its face.
BAR_OF, UNDER = "bar of ", "under "
BOLD = "bold "  # a large clue; a small one is not, as every cursor move would cost 20 bytes more
DARK = "dark "  # the second shade of a small tile that shows odds or a letter
_LETTERS = ("letter", DARK + "letter")
UNDERLINED = "underlined "  # an estimate, on a tile with no room for its ~
SHADOW_OF = "shadow of "  # the half block under a face that stands on no board


class Style(NamedTuple):
    ink: Colour = None
    paper: Colour = None
    effects: str = ""  # any of: bold dim reverse underline


Palette = dict[str, Style]


class _Colours(NamedTuple):
    """What differs between the themes on 256 colours. Grey is for tiles, colour for meaning."""

    ground: int = 235
    tiles: tuple[int, int] = (243, 241)
    pressed: int = 238
    bar: int = 238
    zero: int = 240
    finished: int = 244
    faded_tiles: tuple[int, int] = (238, 237)
    faded_inks: tuple[int, int] = (241, 131)  # a clue, a flag
    proven_mine: Style = Style(174, 238)
    clues: tuple[int, ...] = (75, 114, 210, 141, 215, 80, 231, 250)
    odds: tuple[int, int, int] = (255, 223, 216)
    dark_odds: tuple[int, int, int] = (250, 180, 173)
    good: int = 114
    bad: int = 167
    mine: Style = Style(224, 52)
    exploded: Style = Style(231, 160, "bold")
    cursor: Style = Style(16, 220)
    pointers: tuple[int, int, int] = (117, 183, 216)
    shared: int = 249
    letters: tuple[int, int] = (254, 251)
    supposed: int = 127
    good_words: int = 35


_THEME_COLOURS = {
    "default": _Colours(),
    "classic": _Colours(
        ground=255,
        tiles=(250, 248),
        pressed=253,
        bar=252,
        zero=250,
        finished=245,
        faded_tiles=(254, 253),
        faded_inks=(249, 138),
        proven_mine=Style(124, 252),
        clues=(21, 28, 160, 18, 88, 30, 16, 241),  # Microsoft's
        odds=(230, 223, 216),
        dark_odds=(187, 180, 173),
        shared=245,
        letters=(153, 117),  # white would look revealed
        mine=Style(231, 238),
        cursor=Style(231, 57),
    ),
    # Blue against orange, and light against dark.
    "colour-blind": _Colours(
        clues=(75, 222, 208, 183, 229, 123, 231, 250),
        odds=(255, 230, 223),
        dark_odds=(250, 187, 180),
        faded_inks=(241, 137),
        proven_mine=Style(180, 238),
        good=75,
        bad=130,
        mine=Style(223, 16),
        exploded=Style(16, 208, "bold"),
        pointers=(216, 219, 79),
        supposed=90,
        good_words=33,
    ),
    "high-contrast": _Colours(
        ground=16,
        tiles=(242, 240),
        bar=240,
        zero=244,
        finished=248,
        faded_tiles=(236, 234),
        faded_inks=(243, 138),
        proven_mine=Style(217, 236),
        clues=(51, 46, 217, 219, 226, 123, 231, 253),
        good=46,
        bad=124,
        exploded=Style(16, 196, "bold"),
        cursor=Style(16, 226),
    ),
}


def _all(roles: str | tuple[str, ...], style: Style) -> Palette:
    return dict.fromkeys(roles, style)


_MONOCHROME: Palette = {
    **_all(("faint", "label", "ground", "0", "finished"), Style(effects="dim")),
    **_all(("faded clue", "faded flag", "faded hidden", "proven mine"), Style(effects="dim")),
    **_all(("light tile", "dark tile"), Style(effects="dim underline")),
    **_all(("faded light", "faded dark"), Style(effects="dim underline")),
    **_all((*ODDS_SHADES, "supposed mine"), Style(effects="underline")),
    **_all(("title", "key", "counter", "good", "bad", "warning"), Style(effects="bold")),
    **_all(("lit label", *"12345678", "flag", "mine", "bonus", "deadly"), Style(effects="bold")),
    **_all(("exploded", "wrong", "wrong clue", "safe", "start"), Style(effects="bold underline")),
    **_all((*CLUE_POINTERS, "shown mine", "chosen", "pressed"), Style(effects="bold underline")),
    **_all(_LETTERS, Style(effects="bold underline")),
    **_all(("shared", "spoken of", "cleared"), Style(effects="bold")),
    **_all(("cursor", "focus", "here"), Style(effects="reverse")),
    **_all(("win", "best", "loss", "button"), Style(effects="bold reverse")),
}


def palette(theme: str, colours: int) -> Palette:
    """The styles of a theme on a terminal with so many colours. A role left out is plain."""
    if theme == "monochrome" or colours < 8:
        return _MONOCHROME
    styles = _MONOCHROME | (_rich(_THEME_COLOURS[theme]) if colours >= 256 else _basic(theme))
    if theme == "high-contrast":
        styles |= _all(("faint", "label", "note"), Style())
        styles |= _all(("counter", "good", "bad", "warning"), Style(effects="bold"))
        styles |= {"lit label": Style(effects="reverse")}
    return styles


def style_of(styles: Palette, role: str) -> Style:
    ground = styles["ground"]
    if role.startswith(BAR_OF):
        paper = style_of(styles, role.removeprefix(BAR_OF)).paper
        return ground if paper == ground.paper else Style(paper, paper)
    if role.startswith(UNDER):
        face = style_of(styles, role.removeprefix(UNDER))
        if face.paper is None:
            return Style() if "reverse" in face.effects else ground
        return Style(face.paper, ground.paper)
    if role.startswith(BOLD):
        style = style_of(styles, role.removeprefix(BOLD))
        return style._replace(effects="bold") if isinstance(style.ink, int) else style
    if role.startswith(UNDERLINED):
        return style_of(styles, role.removeprefix(UNDERLINED))._replace(effects="underline")
    if role.startswith(SHADOW_OF):
        return Style(style_of(styles, role.removeprefix(SHADOW_OF)).paper)
    return styles.get(role, Style())


def _rich(colours: _Colours) -> Palette:
    ground, (light, dark) = colours.ground, colours.tiles
    good, bad = Style(16, colours.good), Style(231, colours.bad)
    faded_light, faded_dark = colours.faded_tiles
    faded_clue, faded_flag = colours.faded_inks
    return {
        **{str(clue): Style(ink, ground) for clue, ink in enumerate(colours.clues, 1)},
        **{role: Style(16, paper) for role, paper in zip(ODDS_SHADES, colours.odds)},
        **{DARK + role: Style(16, paper) for role, paper in zip(ODDS_SHADES, colours.dark_odds)},
        **{role: Style(16, paper) for role, paper in zip(CLUE_POINTERS, colours.pointers)},
        **{role: Style(16, paper, "bold") for role, paper in zip(_LETTERS, colours.letters)},
        **_all(("safe", "start", "cleared"), good),
        **_all(("flag", "deadly", "shown mine"), bad),
        **_all(("win", "button"), good._replace(effects="bold")),
        **_all(("cursor", "focus"), colours.cursor),
        # The cursor is easy to find here, and lighting its labels would cost a move 50 bytes more.
        **_all(("faint", "label", "lit label"), Style(244)),
        "ground": Style(colours.bar, ground),
        "0": Style(colours.zero, ground),
        "finished": Style(colours.finished, ground),
        "hidden": Style(colours.clues[6], light),
        "title tile": Style(colours.clues[6], light, "bold"),
        "light tile": Style(dark, light),
        "dark tile": Style(light, dark),
        "pressed": Style(colours.pressed, colours.pressed),
        "proven mine": colours.proven_mine,
        "faded clue": Style(faded_clue, ground),
        "faded flag": Style(faded_flag, faded_dark),
        "faded hidden": Style(faded_clue, faded_light),
        "faded light": Style(faded_dark, faded_light),
        "faded dark": Style(faded_light, faded_dark),
        "supposed mine": Style(231, colours.supposed),
        "mine": colours.mine,
        "known mine": colours.mine,
        "exploded": colours.exploded,
        "wrong": Style(16, 214, "bold"),
        "wrong clue": Style(231, 125, "bold"),
        "bonus": Style(231, 92, "bold"),
        "shared": Style(16, colours.shared),
        "spoken of": Style(16, 230),
        "chosen": Style(16, 250),
        "here": Style(231, 21, "bold"),
        "best": Style(16, 214, "bold"),
        "loss": colours.exploded._replace(effects="bold"),
        "guess": Style(16, 117),
        "counter": Style(167, None, "bold"),
        "good": Style(colours.good_words, None, "bold"),
        "bad": Style(167, None, "bold"),
        "note": Style(32),
        "warning": Style(166, None, "bold"),
    }


def _basic(theme: str) -> Palette:
    """On black, because too few of the eight colours can be read on white."""
    clues = ("cyan", "green", "red", "magenta", "yellow", "cyan", "white", "white")
    good, bad = "green", "red"
    if theme in ("colour-blind", "high-contrast"):  # without red and green
        clues = ("cyan", "yellow", "white", "magenta", "cyan", "yellow", "white", "magenta")
        good, bad = "cyan", "magenta"
    return {
        # There are too few colours for eight clues, so one that comes again is not bold.
        **{
            str(clue): Style(colour, "black", "" if colour in clues[: clue - 1] else "bold")
            for clue, colour in enumerate(clues, 1)
        },
        **_all(("safe", "start", "cleared", "win", "button"), Style("black", good)),
        **_all(("flag", "deadly", "shown mine", "loss"), Style("white", bad, "bold")),
        **_all(("cursor", "focus", "best"), Style("black", "yellow")),
        **_all(("0", "finished", "faded clue"), Style("white", "black", "dim")),
        **_all(("faded flag", "faded hidden", "proven mine"), Style("white", "blue", "dim")),
        **_all((DARK + "low odds", DARK + "middle odds"), Style("white", "blue", "bold")),
        **_all(("low odds", "middle odds", "chosen", "here"), Style("black", "white")),
        **_all(("shared", "spoken of", "third clue", *_LETTERS), Style("black", "white")),
        **_all(("first clue", "guess"), Style("black", "cyan")),
        **_all(("second clue", "wrong", "wrong clue", "bonus"), Style("white", "magenta", "bold")),
        **_all(("mine", "known mine"), Style("yellow", "blue", "bold")),
        **_all(("counter", "bad", "warning"), Style(bad, None, "bold")),
        # With one shade only, an underline parts the rows.
        **_all(("light tile", "dark tile"), Style("black", "blue", "underline")),
        **_all(("faded light", "faded dark"), Style("black", "blue", "underline")),
        "ground": Style("blue", "black"),
        **_all(("hidden", "title tile"), Style("white", "blue", "bold")),
        "pressed": Style("blue", "black"),
        "high odds": Style(bad, "white"),
        DARK + "high odds": Style("yellow", "blue", "bold"),
        "supposed mine": Style(bad, "white", "bold"),
        "exploded": Style("white", "red", "bold"),
        "good": Style(good, None, "bold"),
    }
