"""settings.ini as the game takes it, once the keys are checked."""

from minesweeper.tui.app import all_actions, screen_class
from minesweeper.tui.bindings import Keymap, keys_text
from minesweeper.tui.question import Place
from minesweeper.tui.settings import SettingsStore


def preferences_in(path):
    (settings := SettingsStore(str(path), all_actions)).check()
    return settings.preferences


def labels(preferences, action):
    return keys_text(keymap(preferences).keys(action))


def keymap(preferences, screen="board"):
    return Keymap(screen_class(Place[screen.upper()]).bindings, preferences.keys)
