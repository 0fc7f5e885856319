"""`minesweeper settings`"""

import os
import sys
from textwrap import wrap

from minesweeper.cli.arguments import Parser
from minesweeper.cli.main import Failure, UsageError
from minesweeper.formats.text import printable, quoted
from minesweeper.storage.files import Folders, user_folders
from minesweeper.storage.settings_file import setting_name
from minesweeper.tui.app import all_actions
from minesweeper.tui.bindings import Chosen, keys_text, parse_keys
from minesweeper.tui.settings import SETTINGS, NotSaved, SettingsStore, default_values, parse_choice
from minesweeper.tui.terminal.events import NAMED_KEYS

_USAGE = """\
examples:
  minesweeper settings set theme classic
  minesweeper settings set flag X F       an action takes one key or more"""


def run_settings(arguments: list[str]) -> int:
    parser = Parser("settings", "Print where settings.ini is and an example, or change it.", _USAGE)
    parser.add_argument("words", nargs="*", metavar="set NAME VALUE", help="change one setting")
    words, folders = parser.parse(arguments).words, user_folders()
    settings = SettingsStore(folders.settings_file, all_actions)
    if not words:
        print(_example(folders))
    elif words[0].lower() == "set":
        print(_set(settings, words[1] if words[1:] else "", " ".join(words[2:])))
    else:
        raise UsageError(f"expected 'settings set NAME VALUE', not {quoted(words[0])}")
    for error in settings.check():
        print(f"minesweeper: {error}", file=sys.stderr)
    return 0


def _set(settings: SettingsStore, typed_name: str, text: str) -> str:
    """Return the line as it now stands."""
    name = setting_name(typed_name)
    if name not in SETTINGS and name not in all_actions():
        choices = f"use {', '.join(SETTINGS)}; or for a key, {', '.join(all_actions())}"
        cause = f"there is no setting called {quoted(typed_name)}" if name else "a name is missing"
        raise UsageError(f"{cause}: {choices}")
    try:
        value = parse_choice(name, text) if name in SETTINGS else keys_text(parse_keys(text))
        settings.change({name: value})
    except ValueError as error:
        raise UsageError(str(error)) from None
    except NotSaved as error:
        raise Failure(str(error)) from None
    if name not in SETTINGS:
        _tell_of_keys_taken(name, settings.preferences.keys)
    return f"{name} = {value}"


def _tell_of_keys_taken(name: str, chosen: Chosen) -> None:
    """A key that is chosen beats another action's default."""
    actions = all_actions()
    for other in sorted(actions[name].neighbours - chosen.keys()):
        if taken := tuple(key for key in actions[other].keys if key in chosen.get(name, ())):
            print(f"minesweeper: {other} no longer has {keys_text(taken)}", file=sys.stderr)


def _example(folders: Folders) -> str:
    """Every setting at its default, ready to be saved as settings.ini."""
    path = folders.settings_file
    state = "are in" if os.path.exists(path) else "go in this file, which does not exist yet"
    lines = [
        f"# Your settings {state}:\n# {printable(path)}",
        f"# Your games are kept in:\n# {printable(folders.data)}",
        "# Below is every setting at its default. Any line may be left out.",
        "",
        "[display]",
    ]
    for name, value in default_values().items():
        setting = SETTINGS[name]
        lines.append(f"# {setting.meaning}")
        lines.append(f"{f'{name} = {value}':<28}# {', '.join(setting.choices)}")
    lines += [
        "",
        "[keys]",
        "# One or more keys for an action, with spaces between. A key is a character or one of:",
        *[f"# {line}" for line in wrap(" ".join(NAMED_KEYS), 76)],
    ]
    lines += [
        f"{f'{name} = {keys_text(action.keys)}':<28}# {action.help}"
        for name, action in all_actions().items()
    ]
    return "\n".join(lines)
