"""`minesweeper settings`"""

import os
import sys
from textwrap import wrap

from minesweeper.cli.arguments import Parser
from minesweeper.formats.text import printable
from minesweeper.storage.folders import user_folders
from minesweeper.tui.actions import ACTIONS, Bindings
from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.preferences import (
    SWITCHES,
    TILE_CHOICES,
    Preferences,
    has_wide_blocks,
    load_preferences,
)
from minesweeper.tui.terminal.events import NAMED_KEYS


def run(arguments: list[str]) -> int:
    Parser("settings", "Print where settings.ini is, and an example.").parse_args(arguments)
    folders = user_folders()
    path = folders.settings_file
    state = "are in" if os.path.exists(path) else "go in this file, which does not exist yet"
    print(f"# Your settings {state}:\n# {printable(path)}")
    print(f"# Your games are kept in:\n# {printable(folders.data)}")
    print("# Below is every setting at its default. Any line may be left out.\n")
    print(_example())
    for error in load_preferences(path).errors:
        print(f"minesweeper: {error}", file=sys.stderr)
    return 0


def _example() -> str:
    """Every setting at its default, ready to be saved as settings.ini."""
    lines = [
        "[display]",
        f"# One of: {', '.join(THEMES)}.",
        "theme = default",
        f"# One of: {', '.join(TILE_CHOICES)}. With auto they are large wherever the board fits.",
        "tiles = auto",
    ]
    defaults = Preferences._field_defaults | {"ascii": has_wide_blocks()}
    for name, meaning in SWITCHES.items():
        lines += [
            f"# {meaning}",
            f"{name} = {'yes' if defaults[name] else 'no'}",
        ]
    lines += [
        "",
        "[keys]",
        "# One or more keys for an action, with spaces between. A key is a character or one of:",
        *[f"# {line}" for line in wrap(" ".join(NAMED_KEYS), 76)],
    ]
    bindings = Bindings()
    lines += [
        f"{f'{name} = {bindings.labels(name)}':<28}# {action.help}"
        for name, action in ACTIONS.items()
    ]
    return "\n".join(lines)
