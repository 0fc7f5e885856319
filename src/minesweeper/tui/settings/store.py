"""The settings of one run. A change holds at once, and goes to settings.ini if it can."""

from collections.abc import Mapping
from contextlib import closing

from minesweeper.storage.files import cause_of
from minesweeper.storage.settings_file import (
    Change,
    SettingLine,
    change_settings,
    read_settings,
    settings_lock,
)
from minesweeper.tui.actions import ACTIONS
from minesweeper.tui.settings.preferences import Preferences, preferences_of
from minesweeper.tui.settings.table import SETTINGS

Values = Mapping[str, str | None]  # by the name of a setting or an action; None is the default

_AFTER_ANY_LINE = 1_000_000  # of two lines that clash, the later is blamed


class NotSaved(Exception):
    """The change holds for this run, but the file is as it was. The message says why."""


class SettingsStore:
    def __init__(self, path: str, for_this_run: Mapping[str, str] = {}) -> None:
        """The values `for_this_run` hold until the player changes them, and are never saved."""
        self.path = path
        self._for_this_run = dict(for_this_run)
        self._unsaved: Values = {}
        self.preferences = self._read({})

    @property
    def all_saved(self) -> bool:
        return not self._unsaved

    def change(self, values: Values) -> None:
        """All or none. Raises ValueError for keys that clash, and NotSaved."""
        with closing(settings_lock(self.path)) as lock:
            self._take(values)
            try:
                if lock.refused:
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

    def restore_defaults(self) -> None:
        """Raises NotSaved."""
        self.change(dict.fromkeys([*SETTINGS, *ACTIONS]))

    def _read(self, values: Values) -> Preferences:
        """The file, with these values laid over it."""
        lines, errors = read_settings(self.path)
        lines = [line for line in lines if line.name not in values]
        values = {**values, **self._for_this_run}
        lines += [SettingLine(_AFTER_ANY_LINE, name, text) for name, text in values.items() if text]
        return preferences_of(lines, errors)


def _change(name: str, value: str | None) -> Change:
    return Change("display" if name in SETTINGS else "keys", name, value)
