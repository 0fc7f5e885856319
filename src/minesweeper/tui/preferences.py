"""Judging the lines of settings.ini. An error costs that one setting and no other."""

import os
import re
from typing import Any, NamedTuple

from minesweeper.formats.text import quoted
from minesweeper.storage.settings_file import SettingError, SettingLine, read_settings
from minesweeper.tui.actions import ACTIONS, Bindings, Keys, key_label
from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.terminal.events import NAMED_KEYS

_SWITCH = dict.fromkeys(("yes", "on", "true", "1"), True)
_SWITCH |= dict.fromkeys(("no", "off", "false", "0"), False)
_KEY_NAMES = {name.lower(): name for name in NAMED_KEYS}
_KEY_NAMES |= {"escape": "Esc", "return": "Enter", "pgup": "PageUp", "pgdn": "PageDown"}
_KEY_NAMES["shifttab"] = "BackTab"
TILE_CHOICES = ("auto", "small", "large")
SWITCHES = {
    "wrap": "Whether the cursor wraps round at the edges of the board.",
    "mouse": "With the mouse off, the terminal's own text selection works.",
    "swap_buttons": "Whether the right button reveals and the left one flags.",
    "ascii": "Whether to draw without half blocks.",
    "mark_clues": "Whether a finished clue dims, and one with too many flags shows as wrong.",
    "flag_from_clue": "Whether flagging a clue flags its neighbours, if they must all be mines.",
    "animations": "Whether an ending sends a wave over the board.",
}


class Preferences(NamedTuple):
    bindings: Bindings
    theme: str = "default"
    tiles: str = "auto"
    wrap: bool = False
    mouse: bool = True
    swap_buttons: bool = False
    ascii: bool = False
    mark_clues: bool = True
    flag_from_clue: bool = True
    animations: bool = True
    errors: tuple[SettingError, ...] = ()


def load_preferences(path: str) -> Preferences:
    entries, errors = read_settings(path)
    chosen: dict[str, Any] = {"ascii": has_wide_blocks()}
    remapped: dict[str, tuple[int, Keys]] = {}
    for entry in entries:
        name = entry.key.replace("-", "_").replace(" ", "_")
        try:
            if name == "theme":
                chosen[name] = parse_theme(entry.value)
            elif name == "tiles":
                chosen[name] = _parse_tiles(entry.value)
            elif name in SWITCHES:
                chosen[name] = _parse_switch(entry)
            elif name in ACTIONS:
                remapped[name] = entry.line, _parse_keys(entry.value)
            else:
                raise ValueError(f"there is no setting called {quoted(entry.key)}")
        except ValueError as error:
            errors.append(SettingError(entry.line, str(error)))
    while clash := _first_clash(remapped):
        name, cause = clash
        errors.append(SettingError(remapped.pop(name)[0], cause))
    bindings = Bindings(_all_keys(remapped))
    return Preferences(bindings, errors=tuple(sorted(errors)), **chosen)


def has_wide_blocks() -> bool:
    """In a Chinese, Japanese or Korean locale, a terminal may give a half block two cells."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if (name := next(filter(None, names), None)) is None:  # as on Windows
        import locale

        name = locale.setlocale(locale.LC_CTYPE)
    return bool(re.match(r"(zh|ja|ko|yue|cmn)(\b|_)|Chinese|Japanese|Korean", name))


def parse_theme(text: str) -> str:
    spelling = "".join(filter(str.isalpha, text.lower())).replace("color", "colour")
    for theme in THEMES:
        if spelling.removesuffix("safe") == theme.replace("-", ""):
            return theme
    raise ValueError(f"theme must be one of {', '.join(THEMES)}, not {quoted(text)}")


def _parse_tiles(text: str) -> str:
    if text.lower() not in TILE_CHOICES:
        raise ValueError(f"tiles must be auto, small or large, not {quoted(text)}")
    return text.lower()


def _parse_switch(entry: SettingLine) -> bool:
    if entry.value.lower() not in _SWITCH:
        raise ValueError(f"{entry.key} must be yes or no, not {quoted(entry.value)}")
    return _SWITCH[entry.value.lower()]


def _parse_keys(text: str) -> Keys:
    words = [key for word in text.lower().split() for key in word.split(",") if key] or text.split()
    if not words:
        raise ValueError("an action needs at least one key")
    for word in words:
        if "\ufffd" in word:
            raise ValueError("this key is not in UTF-8; save the file as UTF-8")
        if word not in _KEY_NAMES and not (len(word) == 1 and word.isprintable()):
            raise ValueError(f"{quoted(word)} is not a key; use a character, or a name like Space")
    return tuple(dict.fromkeys(_KEY_NAMES.get(word, word) for word in words))


def _rivals(name: str, keys: dict[str, Keys]) -> list[str]:
    """The other actions that share a screen with this one."""
    screens = set(ACTIONS[name].screens)
    return [other for other in keys if other != name and screens & set(ACTIONS[other].screens)]


def _all_keys(remapped: dict[str, tuple[int, Keys]]) -> dict[str, Keys]:
    """The chosen keys, and the default ones that no choice has taken over.

    An action that gives way is left out unless its keys are chosen, so it is nobody's rival.
    """
    keys = {name: action.keys for name, action in ACTIONS.items() if not action.gives_way}
    for name, (_, chosen) in remapped.items():
        keys[name] = chosen
        for rival in _rivals(name, keys):
            if rival not in remapped:
                keys[rival] = tuple(key for key in keys[rival] if key not in chosen)
    return keys


def _first_clash(remapped: dict[str, tuple[int, Keys]]) -> tuple[str, str] | None:
    """A choice that shares a key with another, or leaves an action with none, and the cause."""
    keys = _all_keys(remapped)
    # A line that only repeats a default is the last to be blamed; otherwise the later line is.
    for name in sorted(remapped, key=lambda n: (keys[n] == ACTIONS[n].keys, -remapped[n][0])):
        for rival in _rivals(name, keys):
            for key in keys[name]:
                if key in (keys[rival] or ACTIONS[rival].keys):
                    return (
                        name,
                        f"{key_label(key)} is the key for {rival}; give {rival} another one",
                    )
    return None
