"""The settings: their one table, and those of a run as settings.ini and the player set them."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from minesweeper.formats.text import quoted
from minesweeper.storage.files import cause_of
from minesweeper.storage.settings_file import (
    Change,
    SettingError,
    SettingLine,
    change_settings,
    read_settings,
    settings_lock,
)
from minesweeper.tui.bindings import Actions, Chosen, Keys, first_clash, parse_keys
from minesweeper.tui.drawing.themes import THEMES

if sys.platform == "win32":
    import locale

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
        "The size of the squares. Auto is large if the whole board fits.",
    ),
    "zeros": Setting(
        "Zeros",
        ("shown", "blank"),
        "shown",
        "Show each 0, or leave it blank. Without colour it is always shown.",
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
        "Wrap the cursor",
        SWITCH,
        "no",
        "The cursor leaves by one edge and comes back by the other.",
    ),
    "letters": Setting(
        "Play by letters",
        SWITCH,
        "no",
        "Squares near the cursor show a letter. Type it to reveal one.",
    ),
    "clock": Setting(
        "Clock",
        ("shown", "hidden"),
        "shown",
        "If it is hidden, you see your time only at the ending.",
    ),
    "spoken": Setting(
        "Spoken play", SWITCH, "no", "From the next start, play in words for a screen reader."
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
    if sys.platform == "win32":
        names.append(locale.setlocale(locale.LC_CTYPE))
    name = next(filter(None, names), "")
    return bool(re.match(r"(zh|ja|ko|yue|cmn)(\b|_)|Chinese|Japanese|Korean", name))


class Preferences(NamedTuple):
    keys: Chosen
    errors: tuple[SettingError, ...]
    theme: str
    tiles: str
    zeros: str
    mark_clues: bool
    animations: bool
    ascii: bool
    mouse: bool
    swap_buttons: bool
    flag_from_clue: bool
    wrap: bool
    letters: bool
    clock: str
    spoken: bool

    def text_of(self, name: str) -> str:
        """The value of a setting, as the table spells it."""
        value = getattr(self, name)
        return value if isinstance(value, str) else "yes" if value else "no"


def _judged(
    lines: Iterable[SettingLine],
    unread: Iterable[SettingError],
    actions: Callable[[], Actions] | None,
) -> Preferences:
    """An error costs that one setting and no other. Without `actions`, the keys go unchecked."""
    values, errors = default_values(), list(unread)
    chosen: dict[str, Keys] = {}
    numbers = {}
    for line in lines:
        try:
            if line.name in SETTINGS:
                values[line.name] = parse_choice(line.name, line.value)
            elif actions is None or line.name in actions():
                keys, numbers[line.name] = parse_keys(line.value), line.number
                chosen.pop(line.name, None)  # its place is that of its last line
                chosen[line.name] = keys
            else:
                raise ValueError(f"there is no setting called {quoted(line.name)}")
        except ValueError as error:
            errors.append(SettingError(line.number, str(error)))
    while chosen and actions and (clash := first_clash(actions(), chosen)):
        del chosen[clash[0]]
        errors.append(SettingError(numbers[clash[0]], clash[1]))
    fields: dict[str, Any] = {
        name: value == "yes" if SETTINGS[name].choices == SWITCH else value
        for name, value in values.items()
    }
    return Preferences(chosen, tuple(sorted(errors)), **fields)


Values = Mapping[str, str | None]  # by the name of a setting or an action; None is the default

_AFTER_ANY_LINE = 1_000_000  # of two lines that clash, the later is blamed


class NotSaved(Exception):
    """The change holds for this run, but the file is as it was. The message says why."""


class SettingsStore:
    """A change holds at once, and goes to settings.ini if it can."""

    def __init__(
        self, path: str, actions: Callable[[], Actions], for_this_run: Mapping[str, str] = {}
    ) -> None:
        """The values `for_this_run` hold until the player changes them, and are never saved."""
        self.path, self.actions = path, actions
        self._for_this_run = dict(for_this_run)
        self._unsaved: Values = {}
        self.preferences = self._read({}, check_keys=False)

    def check(self) -> tuple[SettingError, ...]:
        """Judging chosen keys loads every screen, so the first frame does not wait for it."""
        if self.preferences.keys or self.preferences.errors:
            self.preferences = self._read(self._unsaved)
        return self.preferences.errors

    @property
    def all_saved(self) -> bool:
        return not self._unsaved

    def change(self, values: Values) -> None:
        """All or none. Raises ValueError for keys that clash, and NotSaved."""
        with settings_lock(self.path) as is_locked:
            self._take(values)
            try:
                if not is_locked:
                    raise OSError("another copy of Minesweeper is changing it")
                change_settings(self.path, [_change(*each) for each in self._unsaved.items()])
            except OSError as error:
                raise NotSaved(f"settings.ini cannot be written: {cause_of(error)}") from None
        self._unsaved = {}

    def _take(self, values: Values) -> None:
        before = self._read(self._unsaved)  # an editor or another copy may have changed the file
        unsaved = {**self._unsaved, **values}
        known = {error.cause for error in before.errors}
        for error in self._read(unsaved).errors:
            if error.line == _AFTER_ANY_LINE or error.cause not in known:
                raise ValueError(error.cause)
        for name in values:
            self._for_this_run.pop(name, None)
        self._unsaved = unsaved
        self.preferences = self._read(unsaved)

    def _read(self, values: Values, check_keys: bool = True) -> Preferences:
        """The file, with these values laid over it."""
        lines, errors = read_settings(self.path)
        lines = [line for line in lines if line.name not in values]
        values = {**values, **self._for_this_run}
        lines += [SettingLine(_AFTER_ANY_LINE, name, text) for name, text in values.items() if text]
        return _judged(lines, errors, self.actions if check_keys else None)


def _change(name: str, value: str | None) -> Change:
    return Change("display" if name in SETTINGS else "keys", name, value)
