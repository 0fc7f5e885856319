"""Judging the lines of settings.ini. An error costs that one setting and no other."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from minesweeper.formats.text import quoted
from minesweeper.storage.settings_file import SettingError, SettingLine
from minesweeper.tui.actions import ACTIONS, Bindings
from minesweeper.tui.settings.keys import Remapped, all_keys, first_clash, parse_keys
from minesweeper.tui.settings.table import SETTINGS, SWITCH, default_values, parse_choice


class Preferences(NamedTuple):
    bindings: Bindings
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

    def text_of(self, name: str) -> str:
        """The value of a setting, as the table spells it."""
        value = getattr(self, name)
        return value if isinstance(value, str) else "yes" if value else "no"


def preferences_of(lines: Iterable[SettingLine], unread: Iterable[SettingError]) -> Preferences:
    values, errors = default_values(), list(unread)
    remapped: Remapped = {}
    for line in lines:
        try:
            if line.name in SETTINGS:
                values[line.name] = parse_choice(line.name, line.value)
            elif line.name in ACTIONS:
                remapped[line.name] = line.number, parse_keys(line.value)
            else:
                raise ValueError(f"there is no setting called {quoted(line.name)}")
        except ValueError as error:
            errors.append(SettingError(line.number, str(error)))
    while clash := first_clash(remapped):
        name, cause = clash
        errors.append(SettingError(remapped.pop(name)[0], cause))
    fields: dict[str, Any] = {
        name: value == "yes" if SETTINGS[name].choices == SWITCH else value
        for name, value in values.items()
    }
    return Preferences(Bindings(all_keys(remapped)), tuple(sorted(errors)), **fields)
